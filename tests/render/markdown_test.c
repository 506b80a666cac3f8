#include "parse/parser.h"
#include "render/summary_output.h"
#include "support/shell.h"
#include "support/steady_log.h"

static const char *markdown_of(const char *path)
{
	struct studies studies;
	struct parser *parser;
	struct error err;
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	studies_init(&studies, STUDY_ADVICE);
	parser = parser_new(&studies.sink);
	cr_assert(parser_read_paths(parser, &path, 1, &err) == 0, "%s", err.message);
	cr_assert(parser_finish(parser, &err) == 0, "%s", err.message);
	summary_markdown(&studies, out);
	fclose(out);
	parser_free(parser);
	studies_release(&studies);
	return keep(text);
}

Test(markdown, one_run_has_verdict_figures_and_blind_spots)
{
	const char *text;

	write_steady_log("gc.log", 6, 20);
	append_unread_line("gc.log");
	text = markdown_of(scratch_path("gc.log"));
	cr_expect(strstr(text, "### GC: Unsure\n") == text, "%s", text);
	expect_contains(text,
			"|\n| 99.80% | 20.0 ms | 20.0 ms | 0 | 10.0 MB/s | &lt;= 10.0 MB |\n");
	expect_contains(text, "> **Incomplete:** 1 GC line was not understood");
}

Test(markdown, findings_nest_and_advice_can_be_copied)
{
	expect_contains(markdown_of(SOURCE_DIR "/fixtures/jvm/jdk7-serial-leak-oom-loggc.log"),
			"\n  - **critical** `heap-exhausted`: ");
	expect_contains(markdown_of(SOURCE_DIR "/fixtures/jvm/jdk8-serial-overflow-tenuring.log"),
			":\n\n    -X");
}

Test(markdown, a_fleet_fits_in_a_comment)
{
	const char *text = markdown_of(SOURCE_DIR "/fixtures/jvm");

	expect_contains(text, "These are the worst; there are ");
	expect_contains(text, "**Outliers**");
	cr_expect(strlen(text) < 65536);
}

Test(markdown, hostile_names_gain_no_markup)
{
	const char *name = "<script>\"`id`|*[a](b)&\033[2J\xff\n# @all #1 www.log", *text;

	write_steady_log(name, 6, 20);
	shell_ok("sed -i '4s/Young (Allocation Failure)/Full (<script>`id`)/' *.log");
	text = markdown_of(scratch_path(name));
	expect_contains(text,
			"&lt;script&gt;\"\\`id\\`\\|\\*\\[a\\](b)&amp;\\\\x1b\\[2J\\\\xff\\\\x0a# "
			"@&#8288;all #&#8288;1 www&#8288;.log");
	expect_lacks(text, "<script");
}

#include "chart/timeline.h"
#include "cli/console.h"
#include "cli/reference.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/comparison_output.h"
#include "render/html/comparison_page.h"
#include "render/own_files.h"

#include <stdlib.h>
#include <string.h>

static const struct command_option compare_options[] = {
	{ "json", NULL, "print the comparison as JSON" },
	{ "output", "FILE.html",
	  "also write it as a page with overlaid charts; - is standard output", 'o' },
	FORCE_OPTION,
	{ 0 },
};

static int check_usage(const struct arguments *arguments, struct error *err)
{
	const char *page = argument(arguments, "output");

	if (arguments->operand_count != 2)
		return error_set(err,
				 "compare takes two inputs, BASE and NEW, and got %zu; give a "
				 "rotated set as its folder",
				 arguments->operand_count);
	if (strcmp(arguments->operands[0], "-") == 0 && strcmp(arguments->operands[1], "-") == 0)
		return error_set(err, "standard input cannot be both BASE and NEW; name a file");
	if (argument(arguments, "run") || argument(arguments, "label"))
		return error_set(err,
				 "compare names stored runs in place of BASE and NEW, as run:ID "
				 "or label:NAME");
	return page ? check_replaceable(page, argument(arguments, "force"), err) : 0;
}

static int answer(const struct arguments *arguments, const struct study *base,
		  const struct study *new, struct error *err)
{
	const char *page = argument(arguments, "output");
	struct terminal terminal = console_terminal(page);
	struct comparison comparison;
	int status;

	warn_of_blind_spots_in(base);
	warn_of_blind_spots_in(new);
	comparison_init(&comparison, base, new);
	status = page ? comparison_page_write(&comparison, page, err) : 0;
	if (status == 0 && argument(arguments, "json"))
		json_print(comparison_json(&comparison), terminal.out);
	else if (status == 0)
		comparison_print(&comparison, &terminal);
	comparison_release(&comparison);
	return status;
}

/* NEW comes first, so that a label as BASE can pass over it. */
static int read_and_answer(const struct arguments *arguments, struct studies *studies,
			   struct error *err)
{
	struct reference reference = { arguments, arguments->operands[SIDE_NEW], WINDOW_PLAIN, NULL,
				       1 };
	struct study_list base = { 0 }, new = { 0 };
	int status = reference_read(&reference, &studies[SIDE_NEW], &new, err);
	struct studies under_test = { .items = (struct study **)new.items, .count = new.count };

	reference.name = arguments->operands[SIDE_BASE];
	reference.under_test = &under_test;
	if (status == 0)
		status = reference_read(&reference, &studies[SIDE_BASE], &base, err);
	if (status == 0 && run_is_among(base.items[0], &under_test))
		console_say("warning: BASE and NEW are the same JVM run");
	if (status == 0)
		status = answer(arguments, base.items[0], new.items[0], err);
	free(base.items);
	free(new.items);
	return status;
}

static int run_compare(const struct arguments *arguments, struct error *err)
{
	struct observer timelines = timeline_observer();
	struct studies studies[SIDE_COUNT];
	int status;

	if (check_usage(arguments, err) < 0)
		return -1;
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		studies_init(&studies[side], STUDY_FINGERPRINT);
		studies[side].observer = argument(arguments, "output") ? &timelines : NULL;
	}
	status = read_and_answer(arguments, studies, err);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		studies_release(&studies[side]);
	return status;
}

const struct command compare_command = {
	.name = "compare",
	.usage = "[--json] [-o FILE.html] BASE NEW",
	.purpose = "Show two runs side by side",
	.details =
		"BASE and NEW are each a log, a folder or an archive or, with --db, run:ID or\n"
		"label:NAME (its latest run; as BASE, the latest but NEW); so --run and --label\n"
		"do not apply. Where the runs differ in length, totals are compared per unit of\n"
		"time and of allocation.",
	.options = { compare_options, source_options, context_options },
	.run = run_compare,
};

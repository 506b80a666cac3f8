/* Causes, thread names, labels, hosts and file names must stay text in every output. */
#include "base/memory.h"
#include "support/shell.h"
#include "support/steady_log.h"

#include <stdlib.h>

/* Markup, quotes, a command, terminal escapes (C0 and C1), a bad byte and a character XML bans. */
#define IN_LINE "<script>\"'`id`|*&\033[2J\xc2\x9b\xff\xef\xbf\xbf"
#define IN_NAME IN_LINE "\n# @all"
#define STAMP(s) "[2026-06-02T12:00:0" #s ".000+0000][" #s ".000s][info][gc] "

static void write_hostile_inputs(void)
{
	write_scratch(IN_NAME ".log",
		      STAMP(0) "Using The Z Garbage Collector\n" STAMP(
			      1) "Allocation Stall (" IN_LINE
				 ") 900.000ms\n" STAMP(2) "GC(0) Garbage Collection (" IN_LINE
							  ") 90M(90%)->10M(10%)\n");
	write_scratch(
		IN_NAME ".txt",
		STAMP(0) "Using Serial\n" STAMP(
			1) "GC(0) Pause Full (" IN_LINE
			   ") 9M->8M(10M) 900.000ms\n" STAMP(
				   2) "GC(1) Pause Young (Allocation Failure) " IN_LINE
				      " ms\n" STAMP(
					      3) "GC(2) Pause Young (Allocation Failure) 9M->8M(10M) 9.000ms\n");
	setenv("HOSTILE", IN_NAME, 1);
	shell_ok("for log in *.log *.txt; do gcsift ingest --db h.db --label \"$HOSTILE\" "
		 "--host \"$HOSTILE\" --jvm-flags \"-XX:OnError=$log\" \"$log\" || exit; done");
}

TestSuite(hostile_text, .init = write_hostile_inputs);

static void expect_inert(const char *text)
{
	expect_lacks(text, "\033");
	expect_lacks(text, "\xc2\x9b");
	expect_lacks(text, "\xff");
	expect_lacks(text, "\n# @all");
}

Test(hostile_text, the_terminal_gets_no_escape_and_no_forged_line)
{
	static const char *const commands[] = {
		"summary *.log",
		"summary *.txt",
		"summary --db h.db",
		"compare *.log *.txt",
		"compare --db h.db run:1 run:2",
		"check --fail-on warning *.txt",
		"check --fail-on warning --db h.db",
	};

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		struct outcome got = shell("gcsift %s", commands[i]);

		cr_expect(got.status <= 1, "%s: %s", commands[i], got.err);
		expect_contains(got.out, "<script>\"'`id`|*&\\x1b[2J");
		expect_inert(got.out);
		expect_inert(got.err);
		expect_tidy_lines(got.out);
	}
	expect_inert(shell("gcsift check --budget \"$HOSTILE\" *.log").err);
	expect_contains(shell_ok("gcsift *.txt"), "By cause\n    <script>\"'`id`|");
}

Test(hostile_text, json_stays_ascii_and_keeps_valid_text_exactly)
{
	static const char *const commands[] = { "summary --json *.txt", "summary --json --db h.db",
						"compare --json *.log *.txt" };
	json_t *run;

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		shell_json("gcsift %s", commands[i]);
		cr_expect_str_eq(shell_ok("gcsift %s | LC_ALL=C tr -d '\\n -~'", commands[i]), "");
	}
	write_steady_log("\"\n\033é.gc", 2, 5);
	run = run_of(shell_json("gcsift --json *.gc"), 0);
	cr_expect_str_eq(json_string_value(json_object_get(run, "file")), "\"\n\033é.gc");
}

Test(hostile_text, junit_is_well_formed_and_gains_no_element)
{
	const char *xml = shell_ok("gcsift check --fail-on warning --db h.db --junit out.xml >&2; "
				   "xmllint --noout out.xml && cat out.xml");

	expect_inert(xml);
	expect_lacks(xml, "<script");
	expect_contains(shell_ok("xmllint --xpath 'string(//testsuite/@name)' out.xml"),
			"run 1 <script>\"'`id`|*&\\x1b[2J");
}

Test(hostile_text, openmetrics_labels_are_escaped)
{
	const char *text = shell_ok("gcsift export --db h.db --add-label \"note=$HOSTILE\"");

	expect_inert(text);
	expect_contains(text, "{note=\"<script>\\\"'`id`|*&\\\\x1b[2J");
	expect_contains(text, ",label=\"<script>\\\"'`id`");
	cr_expect_str_eq(shell("gcsift export --db h.db | grep -vE '^(# (TYPE|UNIT|HELP|EOF)|"
			       "gcsift_[a-z_]+\\{([a-z]+=\"([^\"\\\\]|\\\\[\"\\\\])*\",?)+\\} "
			       "[-0-9.e]+ [0-9.]+$)'")
				 .out,
			 "");
}

#include "analysis/figure.h"
#include "base/memory.h"
#include "support/shell.h"
#include "support/steady_log.h"

/* Over five seconds, a megabyte of noise would read as a gigabyte an hour. */
Test(summary, a_level_live_set_has_no_trend)
{
	const char *text = shell_ok("gcsift $FIXTURES/sizing/orders-g1-25-128-crowded.log.gz");

	expect_contains(text, "and level");
	expect_lacks(text, "trend");
	expect_contains(shell_ok("gcsift $JVM/jdk17-g1-leak-gcstar.log"), "trend +");
}

static size_t count_lines(const char *text)
{
	size_t count = 0;

	for (; *text; text++)
		count += *text == '\n';
	return count;
}

Test(summary, a_healthy_log_gets_its_verdict_first_and_one_screen)
{
	const char *text = shell_ok("gcsift < $JVM/jdk8-parallel-steady-datestamps.log");

	cr_expect(
		strstr(text,
		       "Healthy: No problems found. Too few old collections ran to judge a leak.\nstdin: Parallel, JDK 8") ==
			text,
		"%s", text);
	cr_expect(count_lines(text) <= 45, "%s", text);
}

Test(summary, figures_read_in_human_units)
{
	const char *text;

	write_steady_log("gc.log", 6, 20);
	text = shell_ok("gcsift gc.log | tr -s ' '");
	expect_contains(text, "gc.log: Serial, 60.0 s from 2026-06-02 12:00:00 UTC\n");
	expect_contains(text, "\n 99.80% 20.0 ms 20.0 ms 0 10.0 MB/s <= 10.0 MB\n");
	expect_contains(text, "\n <= 20 ms 6 ####");
	expect_contains(text, "\n young 6 120 ms 100% 20.0 ms\n");
	expect_contains(text, "\n Allocation Failure 6 120 ms 100% 20.0 ms\n");
	expect_contains(text, "600 MB in all");
}

Test(summary, every_fixture_fits_80_columns_without_escapes)
{
	const char *text = shell_ok("for log in $JVM/* $FIELD/*; do gcsift \"$log\"; "
				    "[ $? -le 2 ] || exit; done; gcsift --all $JVM");

	expect_tidy_lines(text);
	expect_lacks(text, "\033");
	expect_lacks(text, "(null)");
	expect_lacks(text, " nan");
}

Test(summary, colour_needs_a_terminal_that_wants_it)
{
	write_steady_log("gc.log", 6, 20);
	expect_contains(shell_ok("NO_COLOR= TERM=xterm script -qec 'gcsift gc.log' /dev/null"),
			"\033[1m");
	expect_lacks(shell_ok("NO_COLOR=1 TERM=xterm script -qec 'gcsift gc.log' /dev/null"),
		     "\033");
}

Test(summary, symptoms_stand_under_their_root_cause)
{
	const char *text = shell_ok("gcsift $JVM/jdk7-serial-leak-oom-loggc.log");
	const char *cause = strstr(text, "\n  1. memory-leak: ");

	cr_expect(strstr(text, "Critical: ") == text);
	cr_assert(cause != NULL, "%s", text);
	expect_contains(cause, "-> heap-exhausted");
}

Test(summary, what_is_wrong_and_what_to_do_fit_the_first_screen)
{
	static const char *const logs[] = { "jdk8-serial-overflow-tenuring", "jdk17-g1-leak-gcstar",
					    "jdk17-parallel-guarantee-gcstar",
					    "jdk21-zgc-gen-stall-gc",
					    "jdk25-parallel-systemgc-gcstar" };

	for (size_t i = 0; i < COUNT_OF(logs); i++) {
		const char *text = shell_ok("gcsift < $JVM/%s.log | sed '/^Advice/,$d'", logs[i]);

		expect_contains(text, "\nWhat is wrong\n  1. ");
		expect_contains(text, "\nWhat to do\n  1. ");
		cr_expect(count_lines(text) <= 26, "%s", text);
	}
}

Test(summary, the_doubt_leads_an_unsure_log_and_nothing_a_healthy_one)
{
	expect_contains(shell_ok("gcsift $JVM/jdk17-g1-steady-safepoint.jstat"),
			"\nWhat is unclear\n  1. thin-log: ");
	expect_lacks(shell_ok("gcsift $JVM/jdk8-parallel-steady-datestamps.log"), "\nWhat ");
}

/* CMS derives a threshold of 6 only while SurvivorRatio is not set. */
Test(summary, a_flag_that_keeps_its_value_is_no_change_and_later_jdks_stand_apart)
{
	const char *text = shell_ok("gcsift $JVM/jdk8-cms-overflow-datestamps.log");

	expect_lacks(
		shell_ok(
			"gcsift --json $JVM/jdk8-cms-overflow-datestamps.log | grep -E '\"(flags|present)\"'"),
		"MaxTenuringThreshold");
	expect_contains(text, "-XX:MaxTenuringThreshold=6\n");
	expect_contains(text, "\n  Before you upgrade: Later JDKs");
	expect_lacks(text, "* Later JDKs");
}

Test(summary, guarantee_incidents_have_their_place)
{
	const char *log = "$JVM/jdk7-cms-guarantee-promofail.log";
	json_t *run = run_of(shell_json("gcsift --json %s", log), 0);
	json_t *first = json_array_get(json_object_get(run, "guarantee_incidents"), 0);

	/* Line 13 has "ParNew: 29504K->29504K", and then CMS at 48008K of 65536K. */
	cr_expect(figure_of(first, "line") == 13);
	cr_expect(figure_of(first, "old_free_bytes") == (65536 - 48008) * 1024);
	expect_contains(shell_ok("gcsift %s", log), "* Young GC skipped: 17.1 MB free, ");
	expect_contains(shell_ok("gcsift %s", log), " expected (line 13, 22:55:39 UTC)");
}

Test(summary, advice_has_the_flags_that_advise_prints)
{
	const char *log = "$JVM/jdk8-serial-overflow-tenuring.log";
	const char *text = shell_ok("gcsift %s | sed -n '/^Advice/,$p' | xargs", log);

	expect_contains(text, "(now -Xmn32m");
	expect_contains(text, " Effect: ");
	expect_contains(
		text,
		shell_ok("printf 'collector flags: %%s' \"$(gcsift advise --flags %s)\"", log));
}

Test(summary, a_long_line_of_flags_and_a_long_flag_stay_whole)
{
	const char *log = "$JVM/jdk8-cms-guarantee-tenuring.log";
	const char *line = shell_ok("gcsift advise --flags %s", log);

	cr_assert(strlen(line) > 80);
	expect_contains(shell_ok("gcsift %s", log), line);
	expect_contains(shell_ok("gcsift $JVM/jdk21-g1-leak-oom-gc.log"),
			":time,uptime,level,tags'");
}

Test(summary, an_unknown_figure_names_the_flag_of_its_jdk)
{
	const char *squeeze = "| tr -s ' \\n' ' '";

	write_steady_log("gc.log", 6, 20);
	expect_contains(shell_ok("gcsift gc.log %s", squeeze), "log with '-Xlog:gc*' ");
	expect_contains(shell_ok("gcsift $FIELD/legacy-no-timestamps.log %s", squeeze),
			"log with -XX:+PrintGCTimeStamps");
	expect_contains(shell_ok("gcsift $FIELD/zgc-no-pause-lines.log"),
			"Unknown: log with '-Xlog:gc*'");
	expect_contains(shell_ok("gcsift $JVM/jdk17-g1-steady-safepoint.jstat"), "jstat samples");
	expect_contains(shell_ok("gcsift $JVM/jdk7-parallel-systemgc-verbose.log %s", squeeze),
			"Promotion unknown: log with -XX:+PrintGCDetails -XX:+PrintGCTimeStamps");
	expect_contains(shell_ok("gcsift $JVM/jdk11-epsilon-steady-gcstar.log"),
			"Live set     unknown: Epsilon does not log it");
	expect_contains(shell_ok("gcsift $FIELD/no-collections.log"), "Pauses\n  None.");
}

Test(summary, an_unread_line_is_shown_and_spoils_the_verdict)
{
	const char *text;
	struct outcome json;

	write_steady_log("gc.log", 6, 20);
	append_unread_line("gc.log");
	text = shell_ok("gcsift gc.log");
	cr_expect(strstr(text, "Unsure: ") == text, "%s", text);
	expect_contains(text, "    gc.log:8: ");
	expect_contains(text, "1M=>??");
	json = shell("gcsift --json gc.log");
	expect_contains(json.out, "\"line\": 8");
	expect_contains(json.err, "gc.log:8");
}

Test(summary, gaps_are_shown_with_their_place)
{
	const char *text;

	write_log_with_gap("gc.log");
	expect_contains(shell_ok("gcsift gc.log.*"), "The log has a gap of 50.0 s");
	cr_expect(json_array_size(json_object_get(run_of(shell_json("gcsift --json gc.log.*"), 0),
						  "gaps")) == 1);
	write_steady_log("whole", 20, 5);
	text = shell_ok("tail -n 4 whole > gc.log.4 && gcsift gc.log.*");
	expect_contains(text, "gaps of 100 s in all");
	expect_contains(text, "    50.0 s (gc.log.");
}

Test(summary, a_pause_in_which_the_log_ends_is_shown)
{
	write_scratch("gc.log",
		      "1.000: [GC 4096K->1024K(8192K), 0.0010000 secs]\n2.000: [Full GC 8000K");
	expect_contains(
		shell_ok("gcsift gc.log | tr -s ' \\n' ' '"),
		"Incomplete The log ends inside a Full GC, which the figures leave out (gc.log:2");
}

Test(summary, rare_causes_are_added_up)
{
	write_steady_log("gc.log", 9, 20);
	expect_contains(shell_ok("awk '{ sub(/Allocation Failure/, \"Cause \" NR) } 1' gc.log | "
				 "gcsift | tr -s ' '"),
			" 4 others 4 80.0 ms 44% 20.0 ms\n");
}

Test(summary, json_has_every_figure_in_its_type_and_no_noise)
{
	json_t *run;

	write_steady_log("gc.log", 3, 0.1);
	expect_contains(shell_ok("gcsift --json gc.log"), "\"pause_total_ms\": 0.3,");
	run = run_of(shell_json("gcsift summary --json $JVM/jdk8-cms-guarantee-tenuring.log"), 0);
	for (size_t i = 0; i < FIGURE_COUNT; i++) {
		json_t *value = json_object_get(run, figure_table[i].name);
		enum figure_unit unit = figure_table[i].unit;

		cr_assert(value != NULL, "%s", figure_table[i].name);
		if (unit == UNIT_COUNT || unit == UNIT_BYTES)
			cr_expect(json_is_integer(value) || json_is_null(value));
	}
}

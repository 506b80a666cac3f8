#include "support/shell.h"
#include "support/steady_log.h"

#define UNDATED "\"$JVM/jdk17-g1-leak-gcstar.log\""

Test(window, uptimes_and_dates_select_the_same_pauses)
{
	json_t *by_uptime, *by_date;

	write_steady_log("gc.log", 12, 100);
	by_uptime = run_of(shell_json("gcsift --json --from 25 --to 1m gc.log"), 0);
	by_date = run_of(
		shell_json(
			"gcsift --json --from 2026-06-02T14:00:25+02:00 --to '2026-06-02 12:01' gc.log"),
		0);
	cr_expect_eq(figure_of(by_uptime, "pause_count"), 4);
	cr_expect_float_eq(figure_of(by_uptime, "elapsed_s"), 35, 0.11);
	cr_expect(json_equal(by_uptime, by_date));
}

Test(window, a_quiet_window_has_no_pause_and_one_outside_the_log_is_refused)
{
	write_steady_log("gc.log", 12, 100);
	cr_expect_eq(figure_of(run_of(shell_json("gcsift --json --from 22 --to 28 gc.log"), 0),
			       "pause_count"),
		     0);
	expect_contains(shell("gcsift --from 1h gc.log").err, "no part of the input");
	expect_contains(shell("gcsift --from 9 --to 5 gc.log").err, "--from lies after --to");
	expect_contains(shell("gcsift --from noon gc.log").err, "give an uptime");
}

Test(window, a_gap_counts_only_as_far_as_it_lies_in_the_window)
{
	json_t *run;

	write_scratch(
		"gc.log",
		"[10.0s] GC(1) Pause Young 9M->5M(92M) 1ms\n[70.0s] GC(40) Pause Young 9M->5M(92M) 1ms\n"
		"[80.0s] GC(41) Pause Young 9M->5M(92M) 1ms\n[90.0s] GC(42) Pause Young 9M->5M(92M) 1ms\n");
	run = run_of(shell_json("gcsift --json --from 50 --to 85 gc.log"), 0);
	cr_expect_float_eq(figure_of(run, "elapsed_s"), 35, 0.01);
	cr_expect_float_eq(figure_of(run, "observed_s"), 15, 0.01);
}

Test(window, dates_need_a_log_with_dates_or_a_start)
{
	expect_contains(shell("gcsift --from 2026-01-01 " UNDATED).err, "--started-at");
	cr_expect_str_eq(
		shell_ok(
			"gcsift query --format csv --started-at 2026-01-01 --to 2026-01-01T00:00:00.25 "
			"'SELECT started_at FROM pauses' " UNDATED " | tr -d '\\r'"),
		"started_at\n2026-01-01 00:00:00.247\n");
	expect_contains(shell("gcsift --started-at soon " UNDATED).err, "give a date");
}

Test(window, given_flags_fill_in_what_the_log_does_not_say)
{
	json_t *run = run_of(shell_json("echo '[GC 9K->1K(10K), 0.1 secs]' | "
					"gcsift --json --jvm-flags '-XX:+UseSerialGC -Xmx3g'"),
			     0);

	cr_expect_str_eq(json_string_value(json_object_get(run, "collector")), "serial");
	cr_expect_eq(figure_of(run, "heap_max_bytes"), 3.0 * 1024 * 1024 * 1024);
	run = run_of(shell_json("gcsift --json --jvm-flags '-XX:+UseSerialGC -Xmx3g' " UNDATED), 0);
	cr_expect_str_eq(json_string_value(json_object_get(run, "collector")), "g1");
	cr_expect_eq(figure_of(run, "heap_max_bytes"), 112.0 * 1024 * 1024);
}

#define LONG_PAUSE_LOG                                                                   \
	"10.000: [GC 9K->1K(10K), 1.0 secs]\n20.000: [Full GC 9K->1K(10K), 30.0 secs]\n" \
	"55.000: [GC 9K->1K(10K), 1.0 secs]\n70.000: [GC 9K->1K(10K), 1.0 secs]\n"

Test(window, the_rest_of_an_earlier_pause_is_not_free_time)
{
	json_t *run;

	write_scratch("gc.log", LONG_PAUSE_LOG);
	run = run_of(shell_json("gcsift --json --from 25 --to 60 gc.log"), 0);
	cr_expect_float_eq(figure_of(run, "observed_s"), 10, 0.001);
	cr_expect_float_eq(figure_of(run, "throughput_pct"), 90, 0.001);
}

Test(window, one_inside_a_pause_is_refused)
{
	struct outcome outcome;

	write_scratch("gc.log", LONG_PAUSE_LOG);
	outcome = shell("gcsift check --budget 'throughput_pct>=99' --from 25 --to 45 gc.log");
	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "gc.log stood still in one pause");
}

Test(window, a_run_without_its_clock_is_named_and_fails_a_check)
{
	struct outcome outcome;

	write_steady_log("gc.log", 12, 100);
	outcome = shell("gcsift --from 2026-01-01 gc.log " UNDATED);
	cr_expect_eq(outcome.status, 0);
	expect_contains(outcome.err, "jdk17-g1-leak-gcstar.log has no dates");
	outcome = shell("gcsift check --budget 'pause_max_ms<=1s' --from 1 gc.log "
			"\"$JVM/jdk8-serial-steady-notime.log\"");
	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "notime.log has no time stamps");
}

Test(window, a_header_without_a_stamp_does_not_make_a_log_clockless)
{
	expect_contains(shell("gcsift --to 0.3 \"$JVM/jdk8-cms-guarantee-tenuring.log\"").err,
			"no part of the input");
}

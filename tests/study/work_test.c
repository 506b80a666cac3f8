/* Figures per operation, and several baselines. Each steady pause follows 100 MB of allocation. */
#include "support/steady_log.h"
#include "support/stored.h"

#include <math.h>

static json_t *summary(const char *options)
{
	return run_of(shell_json("gcsift summary --json %s", options), 0);
}

static const char *check(int status, const char *options)
{
	struct outcome got =
		shell("gcsift check %s 2>&1 | tr -s ' \n' ' '; exit ${PIPESTATUS[0]}", options);

	cr_expect(got.status == status, "%s: status %d\n%s", options, got.status, got.out);
	return got.out;
}

/* Runs of five days, with pauses of 10, 11, 12, 13 and 90 ms. */
static void write_five_builds(void)
{
	for (int day = 1; day <= 5; day++) {
		write_steady_log("build.log", 6, day < 5 ? 9 + day : 90);
		shell_ok("sed s/2026-06-02/2026-05-0%d/ build.log >%d.log", day, day);
	}
}

Test(work, divides_the_totals)
{
	write_steady_log("gc.log", 6, 20);
	cr_expect_eq(figure_of(summary("--work 1024 gc.log"), "allocated_bytes_per_op"),
		     600 * 1024);
	cr_expect_eq(figure_of(summary("--work 1000 gc.log"), "pause_ms_per_op"), 0.12);
	cr_expect(isnan(figure_of(summary("gc.log"), "allocated_bytes_per_op")));
	expect_contains(check(1, "--budget 'allocated_bytes_per_op<=1G' gc.log"), "--work N");
}

Test(work, counts_what_was_allocated_after_the_last_collection)
{
	write_scratch(
		"gc.log",
		"[0.003s][info][gc] Using G1\n"
		"[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 100M->10M(160M) 5.000ms\n"
		"[2.000s][info][gc,heap,exit] Heap\n"
		"[2.000s][info][gc,heap,exit]  garbage-first heap   total 163840K, used 61440K [0x00000000f6000000, 0x0000000100000000)\n");
	cr_expect_eq(figure_of(summary("--work 1024 gc.log"), "allocated_bytes_per_op"),
		     150 * 1024);
}

Test(work, a_tiny_share_is_not_rounded_to_zero)
{
	write_steady_log("gc.log", 6, 20);
	cr_expect_eq(figure_of(summary("--work 1000000000 gc.log"), "pause_ms_per_op"), 1.2e-7);
	check(1, "--work 6291456000 --budget 'allocated_bytes_per_op<=0' gc.log");
}

Test(work, must_be_a_count)
{
	static const char *const wrong[] = {
		"0", "-5", "1e6", "10k", "''", "99999999999999999999"
	};

	write_steady_log("gc.log", 6, 20);
	for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
		cr_expect_eq(shell("gcsift summary --work %s gc.log", wrong[i]).status, 2);
}

Test(work, is_not_shown_by_a_log_with_a_gap)
{
	write_log_with_gap("gc.log");
	cr_expect(
		isnan(figure_of(summary("--work 10 gc.log.0 gc.log.2"), "allocated_bytes_per_op")));
}

Test(work, is_stored_and_replaced_and_is_not_that_of_a_window)
{
	write_steady_log("gc.log", 6, 20);
	shell_ok("gcsift ingest --db h.db gc.log && gcsift ingest --db h.db --work 100 gc.log");
	expect_answer("SELECT work_ops, pause_ms_per_op FROM runs", "100|1.2");
	shell_ok("gcsift ingest --db h.db --work 200 gc.log && gcsift ingest --db h.db gc.log");
	expect_answer("SELECT work_ops, pause_ms_per_op FROM runs", "200|0.6");
	cr_expect_eq(figure_of(summary("--db h.db --work 10"), "pause_ms_per_op"), 12);
	cr_expect(isnan(figure_of(summary("--db h.db --from 35s"), "pause_ms_per_op")));
	cr_expect_eq(figure_of(summary("--db h.db --from 35s --work 10"), "pause_ms_per_op"), 6);
}

Test(work, is_dropped_when_the_stored_run_goes_on_and_not_when_it_is_filled_in)
{
	shell_ok(WITH_LOG "add() { gcsift ingest --db h.db --started-at 2026-03-01 \"$@\"; };"
			  "log 1 0 5 | add; log 1 15 5 | add --work 100; log 1 3 14 | add");
	expect_answer("SELECT pause_count, work_ops FROM runs", "20|100");
	expect_contains(shell(WITH_LOG "log 1 0 30 | gcsift ingest --db h.db").err, "--work");
	expect_answer("SELECT pause_count, work_ops, pause_ms_per_op FROM runs", "30||");
	cr_expect(isnan(figure_of(summary("--db h.db"), "allocated_bytes_per_op")));
	shell_ok(WITH_LOG "log 1 0 40 | gcsift ingest --db h.db --work 200");
	expect_answer("SELECT pause_count, work_ops FROM runs", "40|200");
}

Test(work, a_stored_baseline_keeps_its_own)
{
	write_five_builds();
	shell_ok("gcsift ingest --db h.db --work 2000 1.log && gcsift ingest --db h.db 2.log");
	check(1,
	      "--db h.db --baseline run:1 --work 1000 --budget 'allocated_bytes_per_op<=+15%' 3.log");
	check(0,
	      "--db h.db --baseline run:1 --work 1800 --budget 'allocated_bytes_per_op<=+15%' 3.log");
	expect_contains(
		check(1,
		      "--db h.db --baseline run:2 --work 1000 --budget 'allocated_bytes_per_op<=+15%' 3.log"),
		"unknown in the baseline");
	check(0, "--baseline 2.log --work 1000 --budget 'allocated_bytes_per_op<=+0%' 3.log");
}

Test(baselines, are_judged_by_their_median_and_each_counts_once)
{
	write_five_builds();
	write_steady_log("gc.log", 6, 14);
	expect_contains(
		check(1,
		      "--baseline 1.log --baseline 3.log --baseline 5.log --baseline 5.log --baseline 5.log --budget 'pause_max_ms<=+10%' gc.log"),
		"baseline 12.0 ms (median of 3 runs, from 10.0 ms to 90.0 ms), limit 13.2 ms");
	check(0,
	      "--baseline 3.log --baseline 4.log --baseline 5.log --budget 'pause_max_ms<=+10%' gc.log");
	check(2, "--baseline 3.log --baseline gc.log --budget 'pause_max_ms<=+10%' gc.log");
}

Test(baselines, last_takes_as_many_as_there_are_but_not_the_run_under_test)
{
	write_five_builds();
	shell_ok(
		"for n in 3 5 1 2 4; do gcsift ingest --db h.db --label main --host h$((n %% 2)) $n.log; done");
	expect_contains(
		check(0,
		      "--db h.db --baseline label:main --last 2 --budget 'pause_max_ms<=+10%' 4.log"),
		"2 runs, from 12.0 ms to 90.0 ms");
	expect_contains(
		check(1,
		      "--db h.db --baseline label:main --last 9 --budget 'pause_max_ms<=+10%' 4.log"),
		"baseline 11.5 ms (median of 4 runs");
	expect_contains(
		check(0,
		      "--db h.db --baseline label:main --last 9 --host h1 --budget 'pause_max_ms<=+10%' 4.log"),
		"baseline 12.0 ms (median of 3 runs");
	check(1, "--db h.db --run 2 --baseline label:main --last 9 --budget 'pause_max_ms<=+10%'");
	check(2, "--last 3 --budget 'pause_max_ms<=100' 4.log");
}

Test(baselines, each_must_be_complete)
{
	write_five_builds();
	append_unread_line("2.log");
	expect_contains(
		check(1, "--baseline 1.log --baseline 2.log --budget 'pause_max_ms<=+50%' 3.log"),
		"That is 2.log");
}

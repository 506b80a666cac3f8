/* `check` passes only with proof, from logs and from the database alike. */
#include "base/memory.h"
#include "support/shell.h"
#include "support/steady_log.h"

#define BUDGETS "--budget 'pause_max_ms<=1h' --budget 'full_count==0'"
#define RELATIVE "--budget 'pause_max_ms<=+10%%'"
#define EXIT_LINES                             \
	"[70.000s][info][gc,heap,exit] Heap\n" \
	"[70.000s][info][gc,heap,exit]  garbage-first heap   total 65536K, used 1024K [0x00000000fc000000, 0x0000000100000000)\n"
#define HEADER "[0.005s][info][gc] Using G1\n"

static void write_logs(void)
{
	write_steady_log("gc.log", 12, 20);
	write_steady_log("slow.log", 12, 200);
}

TestSuite(proof, .init = write_logs);

/* The status, the text and the JUnit file must agree. */
static void expect_result(int status, const char *options, const char *words)
{
	struct outcome got =
		shell("set -o pipefail; gcsift check --junit out.xml %s 2>&1 | tr -s ' \\n' ' '",
		      options);
	const char *xml =
		shell_ok("xmllint --xpath 'concat(count(//failure) > 0, count(//error), \" \", "
			 "//failure/@message, //testcase[last()]/*)' out.xml");

	cr_expect(got.status == status, "%s: status %d\n%s", options, got.status, got.out);
	expect_contains(got.out, words);
	expect_contains(xml, status == 0 ? "false0" : status == 1 ? "true0" : "false1");
	if (status != 0)
		expect_contains(xml, words);
}

static void expect_either_way(int status, const char *window, const char *logs, const char *words)
{
	shell_ok("rm -f h.db; gcsift ingest --db h.db %s", logs);
	expect_result(status, keep(xasprintf(BUDGETS " %s %s", window, logs)), words);
	expect_result(status, keep(xasprintf(BUDGETS " %s --db h.db", window)), words);
}

/* As the log under test, and as the baseline of a log that is beyond doubt. */
static void expect_unproven(const char *log, const char *words)
{
	expect_either_way(1, "", log, words);
	expect_result(1, keep(xasprintf("--budget 'pause_count<=+99' --baseline %s slow.log", log)),
		      words);
}

Test(proof, a_lost_start_fails_unless_the_window_leaves_it_out)
{
	/* Its first pause ends at 50 s. */
	shell_ok("tail -n 8 gc.log > late.log");
	expect_unproven("late.log", "first collection");
	expect_either_way(1, "--from 30", "late.log", "first collection");
	expect_either_way(1, "", "late.log", "--from 49.980s leaves the start out");
	expect_either_way(0, "--from 49.980s", "late.log", "PASSED");
	expect_either_way(0, "--from 50", "late.log", "PASSED");
	expect_either_way(0, "--from 65", "late.log", "PASSED");
}

Test(proof, a_log_that_ends_inside_a_pause_fails)
{
	shell_ok(
		"{ cat gc.log; echo '[2026-06-02T12:02:10.000+0000][130.000s][info][gc,start] GC(12) "
		"Pause Full (Allocation Failure)'; } > cut.log");
	expect_unproven("cut.log", "ends inside a Full GC");
	expect_either_way(1, "--from 125", "cut.log", "ends inside a Full GC");
	expect_either_way(0, "--to 125", "cut.log", "PASSED");
}

Test(proof, dropped_lines_fail)
{
	shell_ok(
		"sed '5a [2026-06-02T12:00:45.000+0000][45.000s][warning][  ]     31 messages dropped "
		"due to async logging' gc.log > async.log");
	expect_unproven("async.log", "-Xlog:async dropped 31 lines");
	expect_either_way(1, "--to 42", "async.log", "a gap");
	expect_either_way(0, "--from 46", "async.log", "PASSED");
}

Test(proof, no_collection_needs_the_start_and_the_end_of_the_run)
{
	write_scratch("header.log", HEADER);
	expect_unproven("header.log", "shows no collection");
	expect_lacks(shell("gcsift check " BUDGETS " header.log").out, "  ok");
	write_scratch("exit.log", EXIT_LINES);
	expect_unproven("exit.log", "neither its start nor a collection");
	/* Under -Xlog:gc+init,gc+heap+exit no collection would show. */
	write_scratch("untagged.log",
		      "[0.005s][info][gc,init] Version: 17.0.9+9 (release)\n" EXIT_LINES);
	expect_either_way(1, "--from 60", "untagged.log", "neither its start nor a collection");
	write_scratch("whole.log", HEADER EXIT_LINES);
	expect_either_way(0, "", "whole.log", "PASSED");
	expect_either_way(0, "--from 60", "whole.log", "PASSED");
	expect_either_way(0, "--from 22 --to 28", "gc.log", "PASSED");
	expect_either_way(0, "--from 12:00:22 --to 12:00:28", "gc.log", "PASSED");
	expect_either_way(0, "--from -8s --to -2s", "gc.log", "PASSED");
}

Test(proof, an_empty_file_or_other_text_is_an_error)
{
	shell_ok(": > empty.log; echo 'INFO we are now Using G1 [GC' > app.log");
	expect_result(2, BUDGETS " gc.log empty.log", "empty.log");
	expect_result(2, BUDGETS " app.log", "no HotSpot GC log");
}

Test(proof, a_run_that_the_window_leaves_empty_fails)
{
	write_scratch(
		"died.log", HEADER
		"[3.000s][info][gc] GC(0) Pause Full (G1 Compaction Pause) 63M->63M(64M) 90.000ms\n");
	expect_either_way(1, "--from 60", "gc.log died.log", "ended before --from");
	shell_ok("tail -n 4 slow.log | sed s/2026-/2027-/ > late.log");
	expect_either_way(1, "--to 60", "gc.log late.log", "begins after --to");
	shell_ok("cat slow.log died.log > restarted.log");
	expect_result(1, "--budget 'pause_max_ms<=+0' --from 60 --baseline restarted.log gc.log",
		      "ended before --from");
}

Test(proof, a_run_is_never_its_own_baseline)
{
	static const char *const baselines[] = {
		"gc.log gc.log",	   "copy.log.gz gc.log",	"- gc.log < gc.log",
		"earlier.log gc.log",	   "gc.log slow.log gc.log",	"run:1 --db h.db gc.log",
		"run:1 --db h.db --run 1", "gc.log --from 50 tail.log",
	};

	shell_ok(
		"gzip < gc.log > copy.log.gz; head -n 6 gc.log > earlier.log; tail -n 8 gc.log > tail.log; "
		"gcsift ingest --db h.db --label main gc.log");
	for (size_t i = 0; i < COUNT_OF(baselines); i++)
		expect_result(2, keep(xasprintf(RELATIVE " --baseline %s", baselines[i])),
			      "the very run under test");
	expect_result(2, keep(xasprintf(RELATIVE " --db h.db --baseline label:main gc.log")),
		      "its own baseline");
}

Test(proof, a_like_run_is_a_baseline)
{
	shell_ok(
		"sed s/2026-06-02/2026-06-03/ gc.log > next-day.log; sed '7s/20.000ms/21.000ms/' gc.log > near.log");
	expect_result(0, keep(xasprintf(RELATIVE " --baseline gc.log next-day.log")), "PASSED");
	expect_result(0, keep(xasprintf(RELATIVE " --baseline gc.log near.log")), "PASSED");
}

Test(proof, a_label_gives_its_latest_other_run)
{
	shell_ok(
		"sed -i s/2026-06-02/2026-06-03/ slow.log; gcsift ingest --db h.db --label main gc.log; "
		"head -n 9 slow.log | gcsift ingest --db h.db --label main");
	expect_result(1, keep(xasprintf(RELATIVE " --db h.db --baseline label:main slow.log")),
		      "baseline 20.0 ms");
	expect_result(1, keep(xasprintf(RELATIVE " --db h.db --baseline label:main --run 2")),
		      "baseline 20.0 ms");
	cr_expect_str_eq(
		shell_ok(
			"for new in slow.log label:main; do gcsift compare --json --db h.db label:main $new; done"
			" | grep -c '\"pause_max_ms\": 20.0,'"),
		"2\n");
	expect_contains(shell("gcsift compare gc.log gc.log").err, "the same JVM run");
}

Test(proof, a_bound_in_the_baseline_sets_no_upper_limit)
{
	expect_result(1, "--budget 'live_set_bytes<=+10%' --baseline gc.log slow.log",
		      "only a bound");
}

Test(proof, only_an_upper_limit_allows_unread_lines)
{
	append_unread_line("gc.log");
	expect_result(1, "--budget 'unread_lines!=5' gc.log", "not understood");
}

#include "base/memory.h"
#include "support/shell.h"
#include "support/steady_log.h"

/* Run n is stored from a log with pauses of lengths_ms[n - 1]. */
static void store_fleet(const double *lengths_ms, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		write_steady_log("gc.log", 6, lengths_ms[i]);
		shell_ok("gcsift ingest --db h.db --label shop --host web-%zu gc.log", i + 1);
	}
}

static const char *fleet_member(const char *name)
{
	json_t *fleet = json_object_get(shell_json("gcsift --json --db h.db"), "fleet");

	return keep(must_exist(json_dumps(json_object_get(fleet, name), JSON_COMPACT)));
}

Test(fleet, the_slow_host_ranks_first_and_stands_out)
{
	const char *text;

	store_fleet((const double[]){ 10, 11, 40, 9, 12 }, 5);
	cr_expect_str_eq(fleet_member("ranking"), "[2,4,1,0,3]");
	expect_contains(fleet_member("outliers"),
			"{\"run\":2,\"figure\":\"pause_p99_ms\",\"value\":40.0,\"median\":11.0}");
	expect_lacks(fleet_member("outliers"), "\"run\":4");
	text = shell_ok("gcsift --db h.db");
	expect_contains(text, "Outliers\n  run 3 shop on web-3\n"
			      "    pause p99 is 40.0 ms, against a median of 11.0 ms\n");
	expect_contains(text, "worst of 5 runs");
	expect_tidy_lines(text);
}

Test(fleet, a_wide_spread_has_no_outlier)
{
	store_fleet((const double[]){ 10, 20, 40, 60, 90 }, 5);
	cr_expect_str_eq(fleet_member("outliers"), "[]");
}

Test(fleet, a_difference_too_small_to_notice_is_no_outlier)
{
	store_fleet((const double[]){ 0.1, 0.1, 0.1, 0.9 }, 4);
	cr_expect_str_eq(fleet_member("outliers"), "[]");
}

Test(fleet, a_label_has_its_history_by_date)
{
	const char *text;

	write_steady_log("june.log", 6, 10);
	write_steady_log("may.log", 6, 20);
	shell_ok(
		"sed -i s/2026-06/2026-05/ may.log && gcsift ingest --db h.db --label shop june.log "
		"&& gcsift ingest --db h.db --label shop may.log");
	text = shell_ok("gcsift --db h.db | tr -s ' '");
	expect_contains(text, "History of shop In pauses Pause p99\n"
			      " run 2 2026-05-02 12:00:00 0.20% ########## 20.0 ms ##########\n"
			      " run 1 2026-06-02 12:00:00 0.10% ##### 10.0 ms #####\n");
}

Test(fleet, a_bad_verdict_outranks_throughput_and_blind_spots_are_listed)
{
	const char *text;

	write_steady_log("slow.log", 6, 30);
	write_steady_log("torn.log", 6, 1);
	append_unread_line("torn.log");
	shell_ok("for log in slow.log torn.log $JVM/jdk21-g1-leak-oom-gc.log; do "
		 "gcsift ingest --db h.db $log || exit; done");
	cr_expect_str_eq(fleet_member("ranking"), "[2,0,1]");
	text = shell_ok("gcsift --db h.db");
	cr_expect(strstr(text, "3 runs: 1 critical, ") == text, "%s", text);
	expect_contains(text, "Incomplete\n  run 2 torn.log: 1 GC line was not understood");
}

Test(fleet, a_long_list_is_cut_until_all_is_asked_for)
{
	shell_ok(
		"for i in $(seq 25); do printf '[0.00%%ds][info][gc] Using G1\\n[9.000s][info][gc] "
		"GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->2M(64M) %%d.000ms\\n' 1 $i; "
		"done > gc.log");
	expect_contains(shell_ok("gcsift gc.log"), "and 5 more, which --all lists");
	cr_expect_str_eq(shell_ok("gcsift --all gc.log | grep -c '^Pauses'"), "25\n");
}

Test(fleet, the_worst_run_has_its_advice_wherever_it_stands)
{
	static const char *const orders[] = { "bad a a a a", "a a a a bad bad a" };

	shell_ok("zcat $FIXTURES/advice/overflow-serial17.log.gz > bad.log");
	write_steady_log("a.log", 6, 10);
	for (size_t i = 0; i < COUNT_OF(orders); i++) {
		const char *text = shell_ok(
			"rm -f h.db; n=0; for log in %s; do n=$((n + 1)); "
			"gcsift ingest --db h.db --host web-$n $log.log > out; done; gcsift --db h.db",
			orders[i]);

		expect_contains(text, "That was the worst of");
		expect_contains(text, shell_ok("gcsift advise --changes bad.log"));
	}
}

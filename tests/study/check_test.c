#include "support/shell.h"
#include "support/steady_log.h"

static void write_logs(void)
{
	/* 120 ms of pauses in 60 s, which is 99.8% throughput, at 10 MB/s. */
	write_steady_log("gc.log", 6, 20);
	write_steady_log("slower.log", 6, 22);
}

TestSuite(check, .init = write_logs);

static void expect_status(int status, const char *options)
{
	struct outcome got = shell("gcsift check %s", options);

	cr_expect(got.status == status, "%s: status %d\n%s%s", options, got.status, got.out,
		  got.err);
}

static void expect_refusal(const char *options, const char *words)
{
	struct outcome got = shell("gcsift check %s", options);

	cr_expect(got.status == 2, "%s: status %d", options, got.status);
	expect_contains(got.err, words);
}

Test(check, limits_take_units_as_people_type_them)
{
	static const char *const holding[] = {
		"pause_p99_ms<=20",
		"pause_p99_ms <= 0.02s",
		"pause_max_ms==20000us",
		"pause_max_ms>19.999",
		"throughput_pct>=99.8%",
		"full_count==0",
		"young_count!=5",
		"elapsed_s=1min",
		"allocated_bytes==600M",
		"collector==serial",
		"allocation_bytes_per_s<11MB/s",
		"format!=jstat",
		"allocation_bytes_per_s>590M/min",
		"live_set_is_upper_bound==true",
	};
	static const char *const broken[] = {
		"pause_p99_ms<20", "pause_p99_ms<=19.999ms", "throughput_pct>99.8",
		"full_count>=1",   "young_count!=6",	     "allocation_bytes_per_s<=9m",
		"collector==G1",
	};

	for (size_t i = 0; i < sizeof holding / sizeof *holding; i++)
		cr_expect(shell("gcsift check --budget '%s' gc.log", holding[i]).status == 0, "%s",
			  holding[i]);
	for (size_t i = 0; i < sizeof broken / sizeof *broken; i++)
		cr_expect(shell("gcsift check --budget '%s' gc.log", broken[i]).status == 1, "%s",
			  broken[i]);
}

Test(check, each_budget_is_printed_with_its_measured_value)
{
	struct outcome got =
		shell("gcsift check --budget 'pause_max_ms<=5' --budget 'full_count==0' < gc.log");

	cr_expect(got.status == 1);
	expect_contains(got.out, "  FAIL  pause_max_ms<=5  20.0 ms\n  ok    full_count==0    0\n");
	expect_contains(got.out, "FAILED: 1 of 2 checks held, 1 broken.");
}

Test(check, a_narrow_miss_shows_enough_digits)
{
	write_steady_log("close.log", 6, 20.004);
	expect_contains(shell("gcsift check --budget 'pause_max_ms<=20' close.log").out, "20.004");
}

Test(check, a_wrong_budget_is_refused_with_a_remedy)
{
	expect_refusal("--budget 'pause_99_ms<=200' gc.log", "did you mean pause_p99_ms?");
	expect_refusal("--budget pause_p99_ms gc.log", "in quotes");
	expect_refusal("--budget 'pause_p99_ms<=' gc.log", "a limit");
	expect_refusal("--budget 'pause_p99_ms<=200MB' gc.log", "a time such as");
	expect_refusal("--budget 'pause_p99_ms<=10%' gc.log", "+10%");
	expect_refusal("--budget 'full_count<=nan' gc.log", "a number");
	expect_refusal("--budget 'throughput_pct<=990' gc.log", "0 to 100");
	expect_refusal("--budget 'allocated_bytes<=1G/s' gc.log", "a size");
	expect_refusal("--budget 'collector<g1' gc.log", "== or !=");
	expect_refusal("--budget 'collector==c4' gc.log", "serial, parallel");
	expect_refusal("--budget 'jdk>=new' gc.log", "major version");
	expect_refusal("--budget 'pause_p99_ms<=+10%' gc.log", "add --baseline");
	expect_refusal("--budget 'pause_p99_ms<=+10%' --baseline - < gc.log", "cannot be both");
	expect_refusal("--budget 'pause_p99_ms<=+10%' --baseline no.log gc.log", "no.log");
	expect_refusal("--fail-on error gc.log", "warning or critical");
	expect_refusal("gc.log", "nothing to check");
	expect_refusal("--fail-on warning /dev/null", "empty");
}

Test(check, an_unknown_figure_fails_and_names_the_flag)
{
	struct outcome got = shell("gcsift check --budget 'throughput_pct>=1' "
				   "$FIELD/legacy-no-timestamps.log");

	cr_expect(got.status == 1);
	expect_contains(got.out, "unknown: log with -XX:+PrintGCTimeStamps");
	expect_status(1, "--budget 'pause_max_ms<=1h' $JVM/jdk17-g1-steady-safepoint.jstat");
	expect_status(1, "--budget 'jdk>=8' gc.log");
	expect_status(0, "--budget 'jdk==17' $JVM/jdk17-g1-leak-gcstar.log");
}

Test(check, a_pause_budget_holds_only_where_the_log_proves_no_pause)
{
	expect_status(0, "--budget 'pause_p99_ms<=1' $FIELD/no-collections.log");
	expect_status(1, "--budget 'pause_p99_ms>=1' $FIELD/no-collections.log");
	expect_status(1, "--budget 'pause_p99_ms<=1h' $FIELD/zgc-no-pause-lines.log");
}

Test(check, an_upper_bound_proves_no_lower_one)
{
	expect_status(0, "--budget 'live_set_bytes<=20M' gc.log");
	expect_status(1, "--budget 'live_set_bytes>=1M' gc.log");
}

Test(check, unread_lines_fail_unless_they_have_a_budget)
{
	struct outcome got;

	append_unread_line("gc.log");
	got = shell("gcsift check --budget 'pause_max_ms<=1s' gc.log");
	cr_expect(got.status == 1);
	expect_contains(got.out, "gc.log:8");
	expect_status(1, "--budget 'pause_max_ms<=+1s' --baseline gc.log slower.log");
	expect_status(0, "--budget 'pause_max_ms<=1s' --budget 'unread_lines<=1' gc.log");
	expect_status(1, "--budget 'pause_max_ms<=1s' --budget 'unread_lines>=0' gc.log");
}

Test(check, a_gap_fails_unless_the_window_avoids_it)
{
	write_log_with_gap("set.log");
	expect_status(1, "--budget 'pause_max_ms<=1s' set.log.*");
	expect_status(0, "--budget 'pause_max_ms<=1s' --from 95s set.log.*");
}

Test(check, every_run_must_pass)
{
	/* The longest pauses of the two runs are 15.395 and 17.417 ms. */
	expect_status(1, "--budget 'pause_max_ms<=16' $FIELD/restart-appended-unified.log");
	expect_status(0, "--budget 'pause_max_ms<=18' $FIELD/restart-appended-unified.log");
}

Test(check, a_signed_limit_is_a_change_from_the_baseline)
{
	expect_status(0, "--baseline gc.log --budget 'pause_p99_ms<=+10%' slower.log");
	expect_status(1, "--baseline gc.log --budget 'pause_p99_ms<=+9.9%' slower.log");
	expect_status(0, "--baseline gc.log --budget 'pause_p99_ms<=+2ms' slower.log");
	expect_status(1, "--baseline gc.log --budget 'throughput_pct>=-0.01' slower.log");
	expect_status(0, "--baseline slower.log --budget 'pause_p99_ms<=-9%' gc.log");
	expect_status(1, "--baseline $FIELD/legacy-no-timestamps.log "
			 "--budget 'throughput_pct>=-50%' gc.log");
	expect_contains(shell("gcsift check --baseline gc.log --budget 'full_count==0' gc.log").err,
			"no budget uses --baseline");
}

Test(check, totals_of_unequal_runs_say_so)
{
	write_steady_log("short.log", 3, 21);
	expect_contains(shell_ok("gcsift check --baseline gc.log --budget 'pause_count<=+0' "
				 "short.log | tr -s ' \\n' ' '"),
			"a total over 30.0 s, against one over 60.0 s");
}

Test(check, the_baseline_may_be_stored)
{
	shell_ok("gcsift ingest --db h.db --label main gc.log && "
		 "gcsift ingest --db h.db --label next slower.log");
	expect_status(0,
		      "--db h.db --baseline label:main --budget 'pause_p99_ms<=+10%' slower.log");
	expect_status(1, "--db h.db --baseline run:1 --label next --budget 'pause_p99_ms<=+5%'");
}

Test(check, findings_fail_from_the_given_severity)
{
	struct outcome got = shell("gcsift check --fail-on critical $JVM/jdk21-g1-leak-oom-gc.log");

	cr_expect(got.status == 1);
	expect_contains(got.out, "(critical)");
	expect_status(0, "--fail-on critical $JVM/jdk8-parallel-steady-datestamps.log");
	expect_status(1, "--fail-on warning $JVM/jdk8-serial-overflow-tenuring.log");
	expect_status(0, "--fail-on warning gc.log");
	expect_status(1, "--fail-on critical $JVM/jdk17-g1-steady-safepoint.jstat");
}

Test(check, junit_tells_the_same)
{
	const char *xml;

	expect_status(1, "--budget 'pause_max_ms<=5' --budget 'full_count==0' --budget 'jdk>8' "
			 "--junit out.xml gc.log");
	xml = shell_ok("xmllint --xpath 'concat(//testsuite/@tests, \" \", //testsuite/@failures, "
		       "\" \", //testcase[failure/@type=\"broken\"]/@name, \" \", "
		       "//failure/@message)' out.xml");
	expect_contains(xml, "3 2 pause_max_ms<=5 20.0 ms");
	expect_contains(
		shell_ok("gcsift check --budget 'full_count==0' --junit /dev/stdout gc.log"),
		"held.\n<?xml");
}

Test(check, junit_never_replaces_a_log)
{
	expect_refusal("--budget 'full_count==0' --junit gc.log slower.log", "gc.log exists");
	expect_refusal("--budget 'full_count==0' --junit no/out.xml gc.log", "no/out.xml");
	expect_contains(shell_ok("cat gc.log"), "Using Serial");
}

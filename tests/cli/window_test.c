#include "base/memory.h"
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

Test(window, a_pause_that_overlaps_it_belongs_to_it_with_its_time)
{
	static const struct {
		const char *window;
		double count, observed_s, paused_s;
	} cases[] = {
		{ "--from 25 --to 60", 2, 40, 31 },
		{ "--from 5 --to 21", 2, 40, 31 },
		{ "--from 25 --to 45", 1, 30, 30 },
		{ "--from 51 --to 60", 1, 9, 1 },
	};

	write_scratch("gc.log", LONG_PAUSE_LOG);
	shell_ok("gcsift ingest --db h.db gc.log");
	for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
		json_t *run = run_of(shell_json("gcsift --json %s %s", cases[i / 2].window,
						i % 2 ? "--db h.db" : "gc.log"),
				     0);

		cr_expect_eq(figure_of(run, "pause_count"), cases[i / 2].count);
		cr_expect_float_eq(figure_of(run, "observed_s"), cases[i / 2].observed_s, 0.001);
		cr_expect_float_eq(figure_of(run, "pause_total_ms"), cases[i / 2].paused_s * 1000,
				   0.001);
	}
	cr_expect_eq(
		shell("gcsift check --budget 'throughput_pct>=1' --from 25 --to 45 gc.log").status,
		1);
}

Test(window, so_do_a_stall_and_a_safepoint)
{
	json_t *run;

	write_scratch(
		"gc.log",
		"[0.010s][info][gc] Using The Z Garbage Collector\n"
		"[1.000s][info][gc,phases] GC(0) Pause Mark Start 0.010ms\n"
		"[12.000s][info][gc] Allocation Stall (main) 4000.000ms\n"
		"[12.500s][info][safepoint] Safepoint \"ThreadDump\", Time since last: 1 ns, "
		"Reaching safepoint: 2900000000 ns, At safepoint: 100000000 ns, Total: 3000000000 ns\n"
		"[20.000s][info][gc,phases] GC(0) Pause Mark End 0.010ms\n");
	run = run_of(shell_json("gcsift --json --from 10 --to 11 gc.log"), 0);
	cr_expect_eq(figure_of(run, "stall_total_ms"), 4000);
	cr_expect_eq(figure_of(run, "safepoint_max_ms"), 3000);
}

Test(window, a_pause_outside_it_does_not_return_as_another_safepoint)
{
	json_t *run;

	/* The threads take from 5 s to 8 s to stop, and the pause lasts from then to 10 s. */
	write_scratch(
		"gc.log",
		"[0.010s][info][gc] Using Serial\n"
		"[10.000s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->1M(92M) 2000.000ms\n"
		"[10.000s][info][safepoint] Safepoint \"GenCollectForAllocation\", Time since last: 1 ns, "
		"Reaching safepoint: 3000000000 ns, At safepoint: 2000000000 ns, Total: 5000000000 ns\n");
	run = run_of(shell_json("gcsift --json --to 6 gc.log"), 0);
	cr_expect_eq(figure_of(run, "pause_count"), 0);
	cr_expect_eq(figure_of(run, "safepoint_max_ms"), 3000);
}

Test(window, a_cycle_that_outlasts_it_adds_no_free_time)
{
	write_scratch(
		"gc.log",
		"[0.000s][info][gc] Using G1\n"
		"[9.000s][info][gc] GC(0) Pause Young (Concurrent Start) (G1 Evacuation Pause) 9M->1M(92M) 1000.000ms\n"
		"[9.000s][info][gc] GC(1) Concurrent Mark Cycle\n"
		"[99.000s][info][gc] GC(1) Concurrent Mark Cycle 90000.000ms\n");
	cr_expect_float_eq(
		figure_of(run_of(shell_json("gcsift --json --to 10 gc.log"), 0), "throughput_pct"),
		90, 0.001);
}

Test(window, pauses_that_the_log_hides_stay_unknown)
{
	json_t *run = run_of(shell_json("gcsift --json --to 1 $FIELD/zgc-no-pause-lines.log"), 0);

	cr_expect(json_is_null(json_object_get(run, "pause_count")));
}

Test(window, exports_of_adjacent_windows_count_each_pause_once)
{
	/* At a pause's start, inside one, twice inside one, at one's end, and between two. */
	static const char *const cuts[] = { "20 55", "30 60", "25 45", "50 56", "15 52" };

	write_scratch("gc.log", LONG_PAUSE_LOG);
	for (size_t i = 0; i < COUNT_OF(cuts); i++)
		cr_expect_str_eq(
			shell_ok(
				"set -- %s; for window in \"--to $1\" \"--from $1 --to $2\" \"--from $2\"; do "
				"gcsift export --started-at 2026-01-01 $window gc.log; done | "
				"awk '/^gcsift_pause_seconds_(count|sum)/ { last[$1] = $2 } "
				"END { for (k in last) all[k ~ /_sum/] += last[k]; print all[0], all[1] }'",
				cuts[i]),
			"4 33\n", "%s", cuts[i]);
}

#define DATED "$JVM/jdk8-parallel-steady-datestamps.log"
#define DATE_PATTERN "'[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9][0-9:.]*[0-9])?(Z| UTC|[+-][0-9]{4})?'"

Test(window, every_printed_date_is_accepted)
{
	cr_expect_str_eq(
		shell_ok(
			"cp " DATED
			" gc.log; gcsift ingest --db h.db gc.log > out; { gcsift gc.log; "
			"gcsift --json gc.log; gcsift runs --db h.db; gcsift export gc.log; "
			"gcsift check --budget 'jdk==8' gc.log; gcsift report -o report gc.log; "
			"gcsift query --db h.db 'SELECT started_at FROM runs'; } >> out; "
			/* One date of each form will do. */
			"{ grep -ohE " DATE_PATTERN " out report/index.html report/summary.md; "
			"grep -oE ' [0-9]{10}\\.[0-9]{3}$' out | cut -c 2-; } | "
			"awk '{ form = $0; gsub(/[0-9]/, 0, form) } !seen[form]++' > dates; "
			"test $(wc -l < dates) -ge 5 || cat dates; while read -r date; do "
			"gcsift --json --from \"$date\" gc.log > /dev/null || echo \"$date\"; done < dates"),
		"");
}

Test(window, the_date_of_a_pause_selects_it)
{
	/* Its start, worked back from the stamp at its end, lies between two milliseconds. */
	write_steady_log("gc.log", 5, 20.4);
	cr_expect_str_eq(
		shell_ok(
			"gcsift query --format csv 'SELECT started_at FROM pauses' gc.log | tail -n +2 | "
			"tr -d '\\r' | while read -r at; do "
			"gcsift query --format csv --from \"$at\" --to \"$at\" 'SELECT line FROM pauses' gc.log; "
			"gcsift query --format csv --from \"${at%%.*} UTC\" 'SELECT min(line) FROM pauses' gc.log; "
			"done | tr -dc 0-9"),
		"2233445566");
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

/* Pause n ends at that time, and takes n ms. */
static void write_dated_log(const char *name, const char *const *dates, const int *uptimes)
{
	FILE *out = fopen(scratch_path(name), "w");

	for (int i = 0; dates[i]; i++)
		fprintf(out, "[%s][%d.000s] GC(%d) Pause Young 9M->5M(92M) %d.000ms\n", dates[i],
			uptimes[i], i, i + 1);
	fclose(out);
}

static const char *pauses_in(const char *arguments)
{
	return shell_ok("gcsift query --format csv 'SELECT CAST(pause_ms AS INT) FROM pauses' %s | "
			"tail -n +2 | tr -d '\\r' | xargs | tr -d '\\n'",
			arguments);
}

static void write_two_nights(void)
{
	write_dated_log(
		"gc.log",
		(const char *[]){ "2026-03-01T02:10:00.000-0500", "2026-03-01T02:20:00.000-0500",
				  "2026-03-01T23:30:00.000-0500", "2026-03-02T02:10:00.000-0500",
				  "2026-03-02T02:20:00.000-0500", NULL },
		(int[]){ 10, 610, 76810, 86410, 87010 });
}

Test(window, a_time_of_day_is_the_latest_in_the_zone_of_the_log)
{
	write_two_nights();
	cr_expect_str_eq(pauses_in("--from 02:15 gc.log"), "5");
	cr_expect_str_eq(pauses_in("--from 07:15Z gc.log"), "5");
	cr_expect_str_eq(pauses_in("--from 08:15:00+01:00 gc.log"), "5");
	cr_expect_str_eq(pauses_in("--from 23:00 --to 02:15 gc.log"), "3 4");
	cr_expect_str_eq(pauses_in("--from 02:00 --to 02:30 gc.log"), "4 5");
	expect_contains(shell("gcsift --from 02:15 gc.log").err,
			"--from 02:15 is 2026-03-02 02:15:00 -05:00 (07:15:00 UTC)");
	expect_contains(shell("gcsift --from 02:25 gc.log").err, "means the day before");
	expect_contains(shell("gcsift --from 02:15 --to 02:05 gc.log").err,
			"--from lies after --to");
}

Test(window, a_time_that_the_log_lacks_is_the_nearest)
{
	write_steady_log("gc.log", 3, 100);
	cr_expect_str_eq(pauses_in("--from 11:00 --to 13:00 gc.log"), "100 100 100");
	cr_expect_str_eq(pauses_in("--to 13:00 gc.log"), "100 100 100");
}

Test(window, pipes_and_stored_runs_resolve_times_alike)
{
	write_two_nights();
	shell_ok("gcsift ingest --db h.db gc.log");
	cr_expect_str_eq(pauses_in("--from 02:15 --db h.db"), "5");
	cr_expect_str_eq(pauses_in("--from 02:15 < gc.log"), "5");
	cr_expect_str_eq(pauses_in("--from -11m <(gzip < gc.log)"), "4 5");
	cr_expect_str_eq(pauses_in("--from -3h --to -1m --db h.db"), "3 4");
}

Test(window, summer_time_changes_the_zone_within_a_run)
{
	write_dated_log(
		"gc.log",
		(const char *[]){ "2026-10-25T01:40:00.000+0200", "2026-10-25T02:40:00.000+0200",
				  "2026-10-25T02:10:00.000+0100", "2026-10-25T02:40:00.000+0100",
				  "2026-10-25T03:10:00.000+0100", NULL },
		(int[]){ 10, 3610, 5410, 7210, 9010 });
	shell_ok("gcsift ingest --db h.db gc.log");
	cr_expect_str_eq(pauses_in("--from 02:30 gc.log"), "4 5");
	cr_expect_str_eq(pauses_in("--from 01:50 gc.log"), "2 3 4 5");
	cr_expect_str_eq(pauses_in("--from 01:50 --db h.db"), "2 3 4 5");
}

Test(window, of_an_hour_that_comes_twice_the_one_in_the_log_is_meant)
{
	/* The JVM is down during the second 02:19. */
	write_dated_log("a.log",
			(const char *[]){ "2026-10-25T02:10:00.000+0200",
					  "2026-10-25T02:20:00.000+0200", NULL },
			(int[]){ 10, 610 });
	write_dated_log("b.log",
			(const char *[]){ "2026-10-25T02:30:00.000+0100",
					  "2026-10-25T02:50:00.000+0100", NULL },
			(int[]){ 10, 1210 });
	expect_contains(shell_ok("gcsift explain --json --at 02:19 a.log b.log"),
			"2026-10-25 00:19:00");
	expect_contains(shell_ok("gcsift explain --json --at 02:40 a.log b.log"),
			"2026-10-25 01:40:00");
}

Test(window, the_offset_of_a_given_start_is_the_zone_of_the_log)
{
	shell_ok(
		"for i in 1 2 3; do echo \"[${i}00.0s] GC($i) Pause Young 9M->5M(92M) ${i}ms\"; done > gc.log;"
		"gcsift ingest --db h.db --started-at 2026-03-01T02:16-05:00 gc.log");
	cr_expect_str_eq(pauses_in("--from 02:19 --started-at 2026-03-01T02:16-05:00 gc.log"),
			 "2 3");
	cr_expect_str_eq(pauses_in("--from 02:19 --db h.db"), "2 3");
	expect_contains(
		shell_ok("gcsift explain --at 02:19 --started-at 2026-03-01T02:16+0530 gc.log"),
		"2026-03-01 02:19:00 +05:30");
	expect_contains(shell("gcsift --from 02:19 --started-at 2026-03-01T02:16 gc.log").err,
			"give 02:19Z");
}

Test(window, a_time_of_day_needs_one_known_zone)
{
	write_two_nights();
	shell_ok("sed 's/T02/T07/; s/-0500/+0000/; /T23/d; s/9M/8M/' gc.log > utc.log;"
		 "gzip -dc \"$FIXTURES/store/history-0.1.0.db.gz\" > old.db");
	expect_contains(shell("gcsift --from 02:15 gc.log utc.log").err, "different zones");
	expect_contains(shell("gcsift --from 02:15 --db old.db").err, "give 02:15Z");
	expect_contains(shell("gcsift --from 02:15Z " UNDATED).err, "--started-at");
	shell_ok("gcsift --from 07:15Z gc.log utc.log");
}

Test(window, logs_without_dates_count_back_from_their_own_ends)
{
	shell_ok("p() { echo \"[$1.0s] GC($2) Pause Young 9M->5M(92M) $3ms\"; };"
		 "{ p 10 0 1; p 20 1 2; p 30 2 3; p 1 0 4; p 20 1 5; } > a.log;"
		 "{ p 100 0 6; p 198 1 7; p 200 2 8; } > b.log");
	cr_expect_str_eq(pauses_in("--from -5s a.log b.log"), "5 7 8");
	cr_expect_str_eq(pauses_in("--from '3 min 19 s' b.log"), "8");
}

#include "support/shell.h"
#include "support/steady_log.h"

#include <math.h>
#include <stdlib.h>

/* "value time" of each sample of the series whose line matches, with times from the log's start. */
static const char *samples(const char *options, const char *pattern)
{
	return shell_ok("gcsift export --format openmetrics %s | grep -E '%s' | "
			"awk '{ printf \"%%s@%%g \", $(NF - 1), $NF - 1780401600 }'",
			options, pattern);
}

Test(export, counters_rise_from_zero_at_each_step_and_at_the_end)
{
	write_steady_log("gc.log", 7, 20);
	cr_expect_str_eq(samples("gc.log", "_count.*young"), "0@0 3@30 6@60 7@70 ");
	cr_expect_str_eq(samples("gc.log", "_count.*full"), "0@0 0@30 0@60 0@70 ");
	cr_expect_str_eq(samples("--step 1m gc.log", "_sum.*young"), "0@0 0.12@60 0.14@70 ");
	cr_expect_str_eq(samples("--step 1h gc.log", "^gcsift_allocated"), "0@0 734003200@70 ");
	cr_expect_str_eq(shell_ok("gcsift export gc.log | tail -n 1"), "# EOF\n");
}

Test(export, a_pause_on_a_bound_is_inside_its_bucket)
{
	write_steady_log("gc.log", 2, 25);
	cr_expect_str_eq(samples("gc.log", "young.*le=\"0.01\""), "0@0 0@20 ");
	cr_expect_str_eq(samples("gc.log", "young.*le=\"(0.025|1.0|.Inf)\""),
			 "0@0 0@0 0@0 2@20 2@20 2@20 ");
}

Test(export, the_longest_pause_is_of_its_own_step_and_gauges_wait_for_a_value)
{
	write_steady_log("gc.log", 2, 25);
	cr_expect_str_eq(samples("--step 5s gc.log", "^gcsift_longest"),
			 "0@0 0@5 0.025@10 0@15 0.025@20 ");
	cr_expect_str_eq(samples("--step 5s gc.log", "^gcsift_heap_after"),
			 "10485760@10 10485760@15 10485760@20 ");
}

Test(export, a_gap_has_no_samples_and_a_warning)
{
	write_log_with_gap("gc.log");
	cr_expect_str_eq(samples("--step 20s gc.log.*", "_count.*young"),
			 "0@0 2@20 4@40 6@100 8@120 ");
	expect_contains(shell("gcsift export gc.log.*").err, "has a gap");
}

Test(export, the_unknown_has_no_series)
{
	const char *text = shell_ok("gcsift export --started-at 2026-06-02 "
				    "$FIELD/zgc-no-pause-lines.log");

	expect_lacks(text, "gcsift_pause_seconds_count");
	expect_lacks(text, "gcsift_safepoint_seconds");
	expect_contains(text, "gcsift_unread_lines_total");
}

Test(export, jstat_gives_its_counters_without_buckets)
{
	const char *options = "--started-at 2026-06-02T12:00 $JVM/jdk17-g1-steady-safepoint.jstat";

	cr_expect_str_eq(samples(options, "_bucket.*young"), "4@0.6 18@5.4 ");
	cr_expect_str_eq(samples(options, "_sum.*young"), "0.033@0.6 0.063@5.4 ");
}

Test(export, each_run_has_series_of_its_own)
{
	const char *text = shell_ok("gcsift export --add-label job=shop --add-label collector=x "
				    "$FIELD/two-jvms-by-host.log");

	expect_contains(text, "_count{job=\"shop\",collector=\"x\",host=\"web-0\","
			      "run=\"2026-06-02T12:00:00.014Z\",kind=\"young\"} 5 ");
	expect_contains(text, "host=\"web-1\",run=\"2026-06-02T12:00:27.003Z\",kind=\"full\"} 1 ");
	write_steady_log("a.log", 3, 5);
	write_steady_log("b.log", 3, 9);
	shell_ok("gcsift ingest --db h.db a.log && gcsift ingest --db h.db b.log");
	expect_contains(shell_ok("gcsift export --db h.db"), "00.000Z #2\"");
}

Test(export, what_cannot_be_dated_is_refused_with_the_remedy)
{
	static const char *const cases[][2] = {
		{ "$JVM/jdk7-serial-leak-oom-loggc.log", "--started-at DATE" },
		{ "--started-at 2026-01-01 $FIELD/legacy-no-timestamps.log", "PrintGCDateStamps" },
		{ "--started-at 2026-01-01 twice.log", "several JVM runs" },
		{ "--step 1ms long.log", "longer --step" },
		{ "--step soon long.log", "such as 15s" },
		{ "--format csv long.log", "openmetrics" },
		{ "--add-label 1x=y long.log", "NAME=VALUE" },
		{ "--add-label le=1 long.log", "taken" },
		{ "--add-label a=1 --add-label a=2 long.log", "taken" },
	};

	write_steady_log("long.log", 200, 5);
	shell_ok(
		"cat long.log long.log | cut -d']' -f2- | sed '300,$s/5.000ms/6.000ms/' > twice.log");
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct outcome got = shell("gcsift export %s", cases[i][0]);

		cr_expect(got.status == 2 && !*got.out, "%s", cases[i][0]);
		expect_contains(got.err, cases[i][1]);
	}
}

Test(export, a_requested_full_gc_is_no_concurrent_mode_failure)
{
	write_scratch(
		"gc.log",
		"1.000: [Full GC (System.gc()) 1.000: [CMS (concurrent mode failure): 900K->500K(4096K), "
		"0.0100000 secs] 1000K->500K(5056K), 0.0100000 secs]\n"
		"5.000: [Full GC (Allocation Failure) 5.000: [CMS (concurrent mode failure): "
		"4000K->500K(4096K), 0.0100000 secs] 4900K->500K(5056K), 0.0100000 secs]\n");
	cr_expect_str_eq(samples("--started-at 2026-06-02T12:00 --step 2s gc.log",
				 "^gcsift_concurrent_mode"),
			 "0@1 0@2 0@4 1@5.01 ");
	cr_expect(figure_of(run_of(shell_json("gcsift --json gc.log"), 0),
			    "concurrent_mode_failures") == 1);
}

/* The last samples of a metric's series, added up; NAN without any. */
static double final_total(const char *text, const char *name)
{
	const char *line = text, *series = "";
	double total = NAN, last = 0;

	while ((line = strstr(line + 1, name))) {
		size_t length = strcspn(line, "}");
		double value = strtod(line + length + 1, NULL);

		if (strncmp(line, series, length) != 0)
			last = 0;
		total = (isnan(total) ? 0 : total) + value - last;
		series = line;
		last = value;
	}
	return total;
}

Test(export, counters_end_at_the_figures_of_the_summary_for_every_fixture)
{
	static const char *const pairs[][2] = {
		{ "\ngcsift_pause_seconds_count{", "pause_count" },
		{ "\ngcsift_allocated_bytes_total{", "allocated_bytes" },
		{ "\ngcsift_promoted_bytes_total{", "promoted_bytes" },
		{ "\ngcsift_promotion_failures_total{", "promotion_failures" },
		{ "\ngcsift_guarantee_skips_total{", "guarantee_skips" },
		{ "\ngcsift_concurrent_mode_failures_total{", "concurrent_mode_failures" },
		{ "\ngcsift_evacuation_failures_total{", "evacuation_failures" },
		{ "\ngcsift_stalls_total{", "stall_count" },
	};
	char *rest = keep(strdup(shell_ok("ls $JVM/*.log $JVM/*.jstat"))), *log;

	while ((log = strsep(&rest, "\n")) && *log) {
		json_t *run = run_of(shell_json("gcsift --json '%s'", log), 0);
		const char *text;

		if (isnan(figure_of(run, "elapsed_s")))
			continue;
		text = shell_ok("gcsift export --started-at 2026-01-01 '%s'", log);
		for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
			double want = figure_of(run, pairs[i][1]),
			       got = final_total(text, pairs[i][0]);

			cr_expect(got == want || (isnan(got) && isnan(want)),
				  "%s: %s is %.0f, not %.0f", log, pairs[i][1], got, want);
		}
	}
}

static const char *total(const char *options, const char *pattern)
{
	return shell_ok(
		"gcsift export --format prometheus %s | grep -E '^gcsift_%s' | sed 's/.*} //' | xargs",
		options, pattern);
}

Test(export, prometheus_gives_the_present_totals_without_time_stamps)
{
	write_steady_log("gc.log", 7, 20);
	cr_expect_str_eq(total("gc.log", "pause_seconds_(count|sum)"), "7 0.14 0 0\n");
	cr_expect_str_eq(total("gc.log", "allocated_bytes_total"), "734003200\n");
	cr_expect_str_eq(total("gc.log", "last_event"), "1780401670\n");
	cr_expect_str_eq(
		total("$JVM/jdk17-g1-leak-gcstar.log", "(last_event|finding.*memory-leak)"), "1\n");
}

Test(export, totals_that_rotation_lowers_get_new_labels)
{
	cr_expect_str_neq(
		shell_ok(
			"gcsift export --format prometheus $JVM/jdk17-g1-leak-gcstar.log | grep -o 'run=[^,}]*' | uniq"),
		shell_ok(
			"tail -n 300 $JVM/jdk17-g1-leak-gcstar.log | gcsift export --format prometheus | grep -o 'run=[^,}]*' | uniq"));
}

/* A remark frees nothing, and its sizes include a half-full eden. */
Test(export, the_heap_after_gc_is_that_of_a_collection)
{
	write_scratch(
		"gc.log",
		"[1.000s][info][gc] GC(0) Pause Young (Concurrent Start) (G1 Evacuation Pause) 124M->4M(256M) 3.000ms\n"
		"[2.000s][info][gc] GC(1) Pause Remark 90M->90M(512M) 1.000ms\n");
	cr_expect_str_eq(total("gc.log", "heap_(after_gc|committed)"), "4194304 536870912\n");
}

Test(export, a_dash_is_standard_output)
{
	write_steady_log("gc.log", 7, 20);
	expect_contains(shell_ok("gcsift export --format prometheus -o - gc.log && test ! -e ./-"),
			"gcsift_pause_seconds_count");
}

Test(export, a_failure_leaves_the_textfile_as_it_was)
{
	write_steady_log("gc.log", 7, 20);
	shell_ok("for n in 1 2; do gcsift export --format prometheus -o gc.prom gc.log; done");
	cr_expect_eq(shell("gcsift export --format prometheus -o gc.prom missing.log").status, 2);
	cr_expect_eq(shell("gcsift export --format prometheus -o gc.log gc.log").status, 2);
	shell_ok("gcsift export --format prometheus gc.log | cmp - gc.prom");
}

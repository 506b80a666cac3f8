/* What the charts say, against logs whose numbers are plain. */
#include "base/quantity.h"
#include "support/page.h"

#define REPORT " | gcsift report -o -"
/* One pause of 10 ms each second, with 20 MB allocated between them. `n` is its number. */
#define STEADY(first, last, before_each)                                                      \
	"awk 'BEGIN { for (n = " #first "; n <= " #last "; n++) { ms = 10; " before_each "; " \
	"printf \"[%%.3fs][info][gc] GC(%%d) Pause Young (Normal) (G1 Evacuation Pause) "     \
	"24M->4M(256M) %%.3fms\\n\", n + ms / 1000, n, ms } }'"

static size_t count_of(const char *text, const char *part)
{
	size_t count = 0;

	for (; (text = strstr(text, part)); text++)
		count++;
	return count;
}

Test(charts, show_each_collection_of_a_short_log_at_its_time)
{
	const char *page = shell_ok(STEADY(1, 3, "ms = n") REPORT);
	struct page_series young = chart_series(page, "pauses", "Young");
	struct page_series percentiles = chart_series(page, "percentiles", "Pause");
	struct page_point bin = chart_series(page, "histogram", "Number of pauses").items[2];

	cr_expect_str_eq(series_text(young, NS_PER_MS), "0:1 1000:2 2000:3");
	cr_expect_eq(young.items[2].line, 3);
	cr_expect_str_eq(young.items[2].cause, "G1 Evacuation Pause");
	expect_contains(chart_markup(page, "pauses"), "\"origin\":1000.0");
	cr_expect_str_eq(series_text(chart_series(page, "heap", "Before collection"), MB),
			 "0:24 1000:24 2000:24");
	cr_expect_str_eq(series_text(chart_series(page, "heap", "Capacity"), MB),
			 "0:256 1000:256 2000:256");
	cr_expect_str_eq(percentiles.items[percentiles.count - 1].heading, "Longest");
	cr_expect_eq(percentiles.items[percentiles.count - 1].y, 3e6);
	cr_expect_str_eq(bin.heading, "2 ms to 5 ms");
	cr_expect_str_eq(bin.text, "1 (33.3%)");
	expect_contains(chart_markup(page, "causes"), "6.00 ms · 100% · 3×");
}

Test(charts, keep_every_pause_of_a_week)
{
	const char *page = shell_ok(STEADY(1, 150000, "ms = 5 + 50 * rand()") REPORT);
	struct page_series young = chart_series(page, "pauses", "Young");

	cr_expect(young.count == 150000 && young.column_ms == 0);
	cr_expect_eq(young.items[31336].line, 31337);
	cr_expect(strlen(page) <= 3000000);
}

static size_t count_between(struct page_series series, int64_t first_line, int64_t last_line)
{
	size_t count = 0;

	for (size_t i = 0; i < series.count; i++)
		count += series.items[i].line >= first_line && series.items[i].line <= last_line;
	return count;
}

Test(charts, of_a_longer_log_keep_the_extremes_and_what_surrounds_them)
{
	const char *page = shell_ok(STEADY(
		1, 500000,
		"ms = n == 31337 ? 876 : n == 77777 ? 0.25 : 5 + 50 * rand()") " | sed '200000s/"
									       "Young (Normal)/Full/'" REPORT);
	struct page_series pauses = chart_series(page, "pauses", NULL);
	struct page_series heap = chart_series(page, "heap", "After collection");

	cr_expect(pauses.count < 400000 && pauses.column_ms > 0 && strlen(page) <= 3000000);
	cr_expect_eq(series_highest(pauses), 876e6);
	cr_expect_eq(chart_series(page, "heap", "Capacity").count,
		     chart_series(page, "heap", "Before collection").count);
	cr_expect_eq(count_between(pauses, 77777, 77777), 1);
	cr_expect(count_between(pauses, 31300, 31370) == 71 &&
		  count_between(heap, 31300, 31370) == 71);
	cr_expect(count_between(pauses, 199970, 200030) == 61 &&
		  count_between(heap, 199970, 200030) == 61);
}

/* A collection prints the capacity that it leaves behind. */
Test(charts, draw_the_capacity_that_each_collection_found)
{
	const char *page = shell_ok(
		"printf '%%s: [GC [PSYoungGen: %%sK->1024K(%%sK)] 9216K->2048K(65536K), 0.01 secs]\\n' "
		"1.000 8192 8192 2.000 8192 4096 3.000 4096 16384" REPORT);

	cr_expect_str_eq(series_text(chart_series(page, "young", "Capacity"), MB),
			 "0:8 1000:8 2000:4");
}

/* FGC rises in one row of the capture, and FGCT in the next. */
Test(charts, time_a_full_gc_that_spans_two_samples)
{
	const char *page = shell_ok(
		"{ echo 'Timestamp S0 S1 E O M CCS YGC YGCT FGC FGCT GCT'; printf '%%s 0.00 0.00 "
		"10.00 50.00 90.00 80.00 5 0.050 %%s %%s %%s\\n' 1.0 0 0.000 0.050 2.0 1 0.000 0.050 "
		"3.0 1 0.250 0.300; }" REPORT);

	cr_expect_str_eq(
		series_text(chart_series(page, "sampled-pauses", "Old or full (FGC)"), NS_PER_MS),
		"2000:250");
	expect_contains(page, "87.50%</dd><dd class=\"scope\">during the capture</dd><dd></dd>");
	expect_contains(page,
			">1</dd><dd class=\"scope\">since the JVM started</dd><dd>and 5 young");
}

Test(charts, show_the_curve_of_size_with_the_present_heap)
{
	const char *log = "$JVM/jdk8-parallel-overflow-tenuring.log";
	const char *page = shell_ok("gcsift report -o - %s", log);
	json_t *sizes = json_object_get(shell_json("gcsift size --json %s", log), "sizes");
	json_t *largest = json_array_get(sizes, json_array_size(sizes) - 1);
	struct page_series curve = chart_series(page, "heap-size", "Time in GC");
	struct page_series present = chart_series(page, "heap-size", "Present heap");

	cr_assert(curve.count > 3 && present.count == 1);
	/* The log has -XX:MaxHeapSize=100663296, and 1.30 s of pauses in 3.22 s. */
	cr_expect(present.items->x == 96 * MB && present.items->y > 40 && present.items->y < 41);
	cr_expect_eq(curve.items[curve.count - 1].x, figure_of(largest, "heap_bytes"));
	cr_expect_float_eq(curve.items[curve.count - 1].y,
			   figure_of(json_object_get(largest, "gc_time_pct"), "estimate"), 0.001);
}

Test(charts, give_the_rates_of_a_steady_log_throughout)
{
	const char *page = shell_ok(STEADY(1, 2000, "") REPORT);
	struct page_series allocation = chart_series(page, "allocation", "Allocated");
	struct page_series throughput = chart_series(page, "throughput", "Throughput");

	cr_assert(allocation.count == 1999 && throughput.count == 1999);
	for (size_t i = 0; i < 1999; i++) {
		cr_assert_float_eq(allocation.items[i].y / MB, 20, 0.001);
		/* The last interval holds the closing pause too. */
		cr_assert_float_eq(throughput.items[i].y, i < 1998 ? 99 : 100 - 2 / 1.01, 0.001);
	}
}

Test(charts, leave_a_gap_empty)
{
	const char *page = shell_ok(STEADY(0, 3, "") " >gc.log.0; " STEADY(
		2000, 2003, "") " >gc.log.2; gcsift report -o - gc.log.0 gc.log.2");
	struct page_series throughput = chart_series(page, "throughput", "Throughput");

	cr_expect_float_eq(series_highest(chart_series(page, "heap", "Not in the log")), 1997e9,
			   2e7);
	expect_contains(page, "Incomplete:");
	expect_contains(series_text(chart_series(page, "heap", "After collection"), MB),
			"3000:4 3010:nan 2000000:4");
	expect_contains(series_text(throughput, 1), "2000010:nan 2001000:98.9");
	expect_contains(series_text(chart_series(page, "allocation", "Allocated"), MB),
			"3000:20 2000010:nan 2001000:20");
	cr_expect_str_eq(throughput.items[throughput.count - 1].file, "gc.log.2");
}

Test(charts, use_dates_where_the_log_has_them)
{
	const char *page =
		shell_ok(STEADY(1, 600, "") REPORT " --started-at 2026-03-01T15:00+01:00");
	json_t *axis = json_object_get(chart_plot(page, "throughput"), "x");

	cr_expect_str_eq(json_string_value(json_object_get(axis, "measure")), "date");
	/* date -d '2026-03-01 14:00:01 UTC' +%s */
	cr_expect_eq(json_number_value(json_object_get(axis, "origin")), 1772373601000);
}

Test(charts, count_collections_in_a_log_without_a_clock)
{
	const char *page = shell_ok("printf '[GC %%dK->1024K(8192K), 0.00%%d0000 secs]\\n' "
				    "4096 1 5120 2 6144 3" REPORT);

	cr_expect_str_eq(series_text(chart_series(page, "pauses", "Young"), NS_PER_MS),
			 "1000:1 2000:2 3000:3");
	expect_contains(chart_markup(page, "pauses"), "Event number");
	cr_expect(!chart_markup(page, "throughput") && !chart_markup(page, "allocation"));
	expect_contains(strstr(page, "Charts left out"), "-XX:+PrintGCTimeStamps");
}

Test(charts, mark_every_promotion_failure)
{
	const char *log = "$JVM/jdk7-cms-guarantee-promofail.log";
	const char *page = shell_ok("gcsift report -o - %s", log);
	size_t failures = count_of(shell_ok("cat %s", log), "promotion failed");

	cr_assert(failures > 0);
	cr_expect(chart_series(page, "pauses", "Promotion failure").count == failures);
	cr_expect(chart_series(page, "guarantee", "Promotion failure").count == failures);
}

Test(charts, that_lack_data_are_left_out_with_their_flag)
{
	const char *page = shell_ok(STEADY(1, 9, "") REPORT);
	const char *left_out = strstr(page, "Charts left out");

	cr_expect(!chart_markup(page, "ages") && !chart_markup(page, "old"));
	expect_contains(left_out, "gc+age");
	expect_contains(left_out, "Old generation");
	expect_lacks(left_out, "Promotion guarantee");
}

Test(charts, are_drawn_for_each_kind_of_log)
{
	static const char *const cases[][6] = {
		{ "jdk8-cms-guarantee-tenuring.log", "guarantee", "ages", "threshold", "promotion",
		  "cycles" },
		{ "jdk17-g1-leak-gcstar.log", "young", "old", "metaspace", "phases",
		  "cycle-steps" },
		{ "jdk17-g1-steady-safepoint.log", "safepoints", "operations" },
		{ "jdk21-zgc-gen-steady-gcstar.log", "heap", "pauses", "cycles", "allocation" },
		{ "jdk21-zgc-gen-stall-gc.log", "heap", "stalls" },
		{ "jdk17-shenandoah-steady-gcstar.log", "heap", "pauses", "cycles" },
		{ "jdk11-epsilon-steady-gcstar.log", "heap" },
		{ "jdk8-parallel-steady-datestamps.jstat", "sampled-pauses", "throughput" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		const char *page = shell_ok("gcsift report -o - $JVM/%s", cases[i][0]);

		for (size_t j = 1; j < 6 && cases[i][j]; j++)
			cr_expect(chart_markup(page, cases[i][j]), "%s: %s", cases[i][0],
				  cases[i][j]);
	}
}

Test(charts, sum_up_the_causes_that_do_not_fit)
{
	const char *page =
		shell_ok("for n in $(seq 10); do echo \"[$n.000s][info][gc] GC($n) Pause "
			 "Full (Cause $n) 24M->4M(256M) $n.000ms\"; done" REPORT);

	expect_contains(chart_markup(page, "causes"), "3 others</span> <span>6.00 ms · 11% · 3×");
}

Test(charts, mark_an_out_of_memory_error_and_list_unread_lines)
{
	const char *page = shell_ok("{ " STEADY(
		1, 3, "") "; echo '[4.000s][info][gc] GC(4) Pause "
			  "Young (Normal) <b> 24M->ms'; echo 'Exception in thread \"main\" "
			  "java.lang.OutOfMemoryError: Java heap space'; }" REPORT);

	cr_expect_eq(series_highest(chart_series(page, "heap", "Out of memory")), 4 * MB);
	expect_contains(page, "(Normal) &#60;b&#62; 24M");
}

Test(charts, show_the_trend_of_a_leak)
{
	const char *page = shell_ok("gcsift report -o - $JVM/jdk7-serial-leak-oom-loggc.log");

	expect_contains(chart_markup(page, "heap"), "Live set trend");
}

Test(charts, of_two_runs_lie_over_each_other)
{
	const char *page = shell_ok(STEADY(1, 50, "") " >a.log; " STEADY(
		501, 590,
		"ms = 30") " >b.log; gcsift compare -o c.html a.log b.log >out; cat c.html");
	struct page_series base = chart_series(page, "pauses", "Base");
	struct page_series new = chart_series(page, "pauses", "New");

	cr_expect(base.count == 50 && base.items[4].x == 4000 && base.items[4].y == 10e6);
	cr_expect(new.count == 90 && new.items[80].x == 80000 && new.items[80].y == 30e6);
	expect_contains(page, "+200% <small>worse");
}

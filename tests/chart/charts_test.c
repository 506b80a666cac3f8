/* What the charts say, against logs whose numbers are plain. */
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

	cr_expect_str_eq(chart_tips(page, "pauses"), "Uptime 1.000 s|Young: 1.00 ms\n"
						     "Uptime 2.000 s|Young: 2.00 ms\n"
						     "Uptime 3.000 s|Young: 3.00 ms\n");
	expect_contains(chart_tips(page, "heap"), "Uptime 2.000 s|Before collection: 24.0 MB|"
						  "After collection: 4.00 MB|Capacity: 256 MB");
	expect_contains(chart_tips(page, "percentiles"), "Longest|Pause: 3.00 ms");
	expect_contains(chart_tips(page, "histogram"), "2 ms to 5 ms|Number of pauses: 1 (33.3%)");
	expect_contains(chart_markup(page, "causes"), "6.00 ms · 100% · 3×");
}

Test(charts, keep_one_long_and_one_short_pause_among_many)
{
	const char *page = shell_ok(
		STEADY(1, 100000, "if (n == 31337) ms = 876; if (n == 77777) ms = 0.25") REPORT);
	const char *tips = chart_tips(page, "pauses");

	cr_expect(count_of(tips, "10.0 ms – 876 ms") == 1 &&
		  count_of(tips, "0.250 ms – 10.0 ms") == 1);
	cr_expect(count_of(tips, "\n") <= 640);
	expect_contains(page, "<code>stdin:31337</code>");
	cr_expect(strlen(page) < 1000000);
}

/* The axis runs from 0 to 108 ms, and places count from the top in percent. */
Test(charts, draw_a_pause_at_its_height)
{
	const char *page = shell_ok(STEADY(1, 3, "ms = n == 2 ? 100 : 54") REPORT);

	expect_contains(chart_markup(page, "pauses"), "y=\"7.4%\"");
	cr_expect(count_of(chart_markup(page, "pauses"), "y=\"50.0%\"") == 2);
}

Test(charts, widen_a_line_into_a_band_in_a_long_log)
{
	const char *page = shell_ok(STEADY(1, 5000, "") " | sed '1~2s/->4M/->9M/'" REPORT);

	expect_contains(chart_markup(page, "heap"), "<svg class=\"band blue\"");
	expect_contains(chart_tips(page, "heap"), "After collection: 4.00 MB – 9.00 MB");
}

Test(charts, give_the_rates_of_a_steady_log_in_every_window)
{
	const char *page = shell_ok(STEADY(1, 20000, "") REPORT);
	const char *allocation = chart_tips(page, "allocation");
	const char *throughput = chart_tips(page, "throughput");
	size_t windows = count_of(throughput, "\n");

	cr_expect(windows >= 60);
	cr_expect(count_of(allocation, "Allocated: 20.0 MB/s\n") == windows, "%s", allocation);
	cr_expect(count_of(throughput, ": 99.0") + count_of(throughput, ": 98.99") == windows, "%s",
		  throughput);
}

Test(charts, leave_a_gap_empty)
{
	const char *page = shell_ok(STEADY(0, 999, "") " >gc.log.0; " STEADY(
		2000, 2999, "") " >gc.log.2; gcsift report -o - gc.log.0 gc.log.2");

	expect_contains(chart_markup(page, "heap"), "Not in the log");
	expect_contains(page, "Incomplete:");
	expect_lacks(chart_tips(page, "throughput"), "100.00%");
	expect_lacks(chart_tips(page, "allocation"), "Uptime 15");
}

Test(charts, use_dates_where_the_log_has_them)
{
	const char *page =
		shell_ok(STEADY(1, 600, "") REPORT " --started-at 2026-03-01T15:00+01:00");

	expect_contains(chart_tips(page, "pauses"), "2026-03-01 14:00:05.000|Young: 10.0 ms");
	expect_contains(chart_markup(page, "heap"), "<span>14:04</span>");
	expect_contains(chart_markup(page, "throughput"), "<span>14:04</span>");
}

Test(charts, count_collections_in_a_log_without_a_clock)
{
	const char *page = shell_ok("printf '[GC %%dK->1024K(8192K), 0.00%%d0000 secs]\\n' "
				    "4096 1 5120 2 6144 3" REPORT);

	expect_contains(chart_tips(page, "pauses"), "Event 2|Young: 2.00 ms\n");
	cr_expect(!chart_markup(page, "throughput") && !chart_markup(page, "allocation"));
	expect_contains(strstr(page, "Charts left out"), "-XX:+PrintGCTimeStamps");
}

Test(charts, mark_every_promotion_failure)
{
	const char *log = "$JVM/jdk7-cms-guarantee-promofail.log";
	const char *page = shell_ok("gcsift report -o - %s", log);
	size_t failures = count_of(shell_ok("cat %s", log), "promotion failed");

	cr_assert(failures > 0);
	cr_expect(count_of(chart_tips(page, "pauses"), "Promotion failure") == failures);
	cr_expect(count_of(chart_tips(page, "guarantee"), "Promotion failure") == failures);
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

	expect_contains(chart_tips(page, "heap"), "Out of memory: 4.00 MB");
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

	expect_contains(chart_tips(page, "pauses"), "At 4.000 s|Base: 10.0 ms|New: 30.0 ms\n");
	expect_contains(chart_tips(page, "pauses"), "At 80.000 s|New: 30.0 ms\n");
	expect_contains(page, "+200% <small>worse");
}

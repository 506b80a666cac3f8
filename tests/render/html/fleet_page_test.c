#include "support/page.h"

/* Run n has pauses of 10 + n ms and its own day, but run 7 has pauses of 900 ms. */
static void write_runs(int count)
{
	shell_ok(
		"awk 'BEGIN { for (run = 1; run <= %d; run++) for (n = 0; n < 6; n++) "
		"printf \"[2026-03-%%02dT10:0%%d:01.000+0000][%%d.000s][info][gc] GC(%%d) Pause Young "
		"(Normal) (G1 Evacuation Pause) 24M->4M(256M) %%.3fms\\n\", run, n, 60 * n + 1, n, "
		"run == 7 ? 900 : 10 + run > sprintf(\"%%02d.log\", run) }'",
		count);
}

Test(fleet_page, ranks_runs_and_charts_the_worst_and_the_last)
{
	write_runs(15);
	shell_ok("gcsift report -o r.html *.log");
	cr_expect_str_eq(
		shell_ok("grep -oP '<tr><td>\\d+<td><a href=\"#run-\\K\\d+' r.html | xargs"),
		"7 15 14 13 12 11 10 9 8 6 5 4 3 2 1\n");
	cr_expect_str_eq(
		shell_ok(
			"grep -oP '<details id=\"run-\\K\\d+(?=\" class=\"run charted)' r.html | xargs"),
		"7 15 14 13 12 11 10 9 8 6\n");
	cr_expect_str_eq(shell_ok("grep -c '<details id=\"run-' r.html"), "15\n");
	expect_contains(shell_ok("grep -A1 '<h2>Outliers' r.html"), "07.log</a><dd><span>");
	cr_expect_str_eq(shell_ok("grep -o 'stands-out\">900 ms' r.html | wc -l"), "2\n");
}

Test(fleet_page, charts_the_history_of_a_label_by_date)
{
	const char *page;

	write_runs(4);
	page = shell_ok(
		"sed 's/^\\[[^]]*\\]//' 03.log >undated.log; for log in 04 01 undated 02; do "
		"gcsift ingest --db d --label shop $log.log; done >out; "
		"gcsift report --db d -o -");
	/* Each log begins with its first pause, a millisecond earlier than the last. */
	cr_expect_str_eq(series_text(chart_series(page, "pauses", "Longest"), 1e6),
			 "0:11 86399999:12 259199997:14");
	cr_expect_str_eq(chart_series(page, "pauses", "Longest").items->heading,
			 "run 2 shop, 2026-03-01 10:00:00");
	expect_contains(chart_markup(page, "pauses"), "\"measure\":\"date\"");
	expect_contains(chart_markup(page, "pauses"), "for want of a date: 1 run;");
}

/* Each restart has shorter pauses than the one before, so the last ranks best. */
Test(fleet_page, of_thousands_of_runs_keeps_to_its_size_and_has_the_last)
{
	const char *page = shell_ok(
		"awk 'BEGIN { for (run = 1; run <= 2500; run++) { print \"[0.005s][info][gc] Using G1\"; "
		"for (n = 0; n < 3; n++) printf \"[%%d.000s][info][gc] GC(%%d) Pause Full (System.gc()) "
		"24M->4M(256M) %%.3fms\\n\", 3 * n + 3, n, 2900 - run } }' >gc.log; "
		"gcsift ingest --db d --label shop gc.log >out; gcsift report --db d -o -");
	struct page_series longest = chart_series(page, "pauses", "Longest");

	cr_expect(strlen(page) <= 3000000);
	expect_contains(page, "<details id=\"run-1\" class=\"run charted");
	expect_contains(page, "<details id=\"run-2500\" class=\"run charted");
	expect_contains(page, "more runs, which rank better");
	cr_expect(longest.count == 1000 && longest.items[999].y == 400e6);
	expect_contains(chart_markup(page, "pauses"), "the last 1,000 runs");
}

Test(fleet_page, pictures_of_several_runs_have_their_own_names)
{
	write_runs(2);
	shell_ok(
		"gcsift report -o out *.log && test -s out/run-1-heap.png -a -s out/run-2-heap.png");
}

/* What every chart must obey, in the page of every recorded log. $CHART_LOGS names other logs. */
#include "base/memory.h"
#include "base/quantity.h"
#include "support/page.h"

#include <math.h>
#include <stdlib.h>

struct checked_run {
	const char *log, *page;
	json_t *summary;
};

static void expect_within(const struct checked_run *run, const char *chart, const char *name)
{
	struct page_series use = chart_series(run->page, chart, name);
	struct page_series limit = chart_series(run->page, chart, "Capacity");

	for (size_t i = 0, at = 0; i < use.count; i++) {
		double most = NAN;

		while (at < limit.count && limit.items[at].moment < use.items[i].moment)
			at++;
		for (size_t j = at; j < limit.count && limit.items[j].moment == use.items[i].moment;
		     j++)
			most = fmax(most, limit.items[j].y);
		cr_expect(!(use.items[i].y > most), "%s:%ld: %s, %s: %.0f bytes of %.0f", run->log,
			  (long)use.items[i].line, chart, name, use.items[i].y, most);
	}
}

static void expect_equal(const struct checked_run *run, const char *figure, double charted,
			 double tolerance)
{
	double value = figure_of(run->summary, figure);

	cr_expect(fabs(value - charted) <= tolerance || (!(value > 0) && !(charted > 0)),
		  "%s: %s is %.10g, but charted as %.10g", run->log, figure, value, charted);
}

static double highest(const struct checked_run *run, const char *chart, const char *name)
{
	return series_highest(chart_series(run->page, chart, name));
}

static void expect_longest(const struct checked_run *run, const char *figure, double ns)
{
	expect_equal(run, figure, ns / NS_PER_MS, 0.00051 + ns * 1e-13);
}

static double sum_of(struct page_series series)
{
	double sum = 0;

	for (size_t i = 0; i < series.count; i++)
		sum += series.items[i].y;
	return sum;
}

static void expect_extremes(const struct checked_run *run)
{
	double heap = fmax(fmax(highest(run, "heap", "In use"),
				highest(run, "heap", "Peak, between collections")),
			   fmax(highest(run, "heap", "Before collection"),
				highest(run, "heap", "After collection")));

	expect_longest(run, "pause_max_ms", highest(run, "pauses", NULL));
	expect_longest(run, "pause_max_ms", highest(run, "percentiles", "Pause"));
	expect_longest(run, "stall_max_ms", highest(run, "stalls", "Stall of one thread"));
	expect_longest(run, "safepoint_max_ms", highest(run, "safepoints", "Stopped in all"));
	expect_longest(
		run, "cycle_max_ms",
		fmax(highest(run, "cycles", "Cycle"), highest(run, "cycles", "Young cycle")));
	expect_equal(run, "heap_peak_bytes", heap, KB + heap * 1e-7);
	expect_equal(run, "meta_peak_bytes", highest(run, "metaspace", "In use"), KB);
}

static void expect_counts(const struct checked_run *run)
{
	struct page_series pauses = chart_series(run->page, "pauses", NULL);

	if (pauses.count == 0 || pauses.column_ms > 0)
		return;
	expect_equal(run, "pause_count", (double)pauses.count, 0);
	expect_equal(run, "pause_count",
		     sum_of(chart_series(run->page, "histogram", "Number of pauses")), 0);
	expect_equal(run, "full_count", (double)chart_series(run->page, "pauses", "Full").count, 0);
	expect_equal(run, "pause_total_ms", sum_of(pauses) / NS_PER_MS,
		     0.00051 * (double)pauses.count + sum_of(pauses) * 1e-13);
}

/* A bar reads "6.00 ms · 11% · 3×", to three digits. */
static void expect_parts(const struct checked_run *run, const char *chart, double whole_ms)
{
	const char *at = chart_markup(run->page, chart);
	double sum_ms = 0;

	while (at && (at = strstr(at, "</span> <span>"))) {
		char *unit;
		double number = strtod(at += strlen("</span> <span>"), &unit);

		sum_ms += number * (strncmp(unit, " ms", 3) == 0    ? 1
				    : strncmp(unit, " s", 2) == 0   ? 1e3
				    : strncmp(unit, " min", 4) == 0 ? 60e3
								    : 3600e3);
	}
	cr_expect(!(sum_ms > 1.005 * whole_ms + 0.004), "%s: %s add up to %g ms of %g", run->log,
		  chart, sum_ms, whole_ms);
}

/* The mean over the chart's time is the figure, to the precision of a log's clock. */
static void expect_throughput(const struct checked_run *run)
{
	struct page_series rate = chart_series(run->page, "throughput", "Throughput");
	double sum = 0, covered_ms = 0;

	for (size_t i = 0; i < rate.count; i++) {
		double ms = rate.items[i].x - (i ? rate.items[i - 1].x : 0);

		cr_expect(!(rate.items[i].y > 100), "%s", run->log);
		sum += isnan(rate.items[i].y) ? 0 : ms * rate.items[i].y;
		covered_ms += isnan(rate.items[i].y) ? 0 : ms;
	}
	if (covered_ms > 500)
		expect_equal(run, "throughput_pct", sum / covered_ms, 0.5);
}

/* With the one that is under way at the end of the log. Their ends are known to 1 ms. */
static double cycles_ms(const struct checked_run *run)
{
	static const char *const names[] = { "Cycle", "Young cycle", "Aborted cycle" };
	double sum_ms = 0, last_end_ms = 0;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct page_series cycles = chart_series(run->page, "cycles", names[i]);

		for (const struct page_point *at = cycles.items; at < cycles.items + cycles.count;
		     at++) {
			sum_ms += at->y / NS_PER_MS + 1;
			last_end_ms = fmax(last_end_ms, at->x + at->y / NS_PER_MS);
		}
	}
	return sum_ms + 1000 * figure_of(run->summary, "elapsed_s") - last_end_ms;
}

static void check_run(const struct checked_run *run)
{
	static const char *const spaces[] = { "heap", "young", "old" };
	static const char *const uses[] = { "Before collection", "After collection", "In use" };
	struct page_series sampled = chart_series(run->page, "sampled-pauses", NULL);
	double paused_ms = figure_of(run->summary, "pause_total_ms");

	for (size_t i = 0; i < COUNT_OF(spaces) * COUNT_OF(uses); i++)
		expect_within(run, spaces[i / COUNT_OF(uses)], uses[i % COUNT_OF(uses)]);
	expect_extremes(run);
	for (size_t i = 0; i < sampled.count; i++)
		cr_expect(sampled.items[i].y > 0, "%s: a pause of no time", run->log);
	expect_counts(run);
	expect_throughput(run);
	expect_parts(run, "causes", paused_ms);
	expect_parts(run, "phases", paused_ms);
	expect_parts(run, "operations", figure_of(run->summary, "safepoint_total_ms"));
	expect_parts(run, "cycle-steps", cycles_ms(run));
	cr_expect(!(highest(run, "threshold", "Threshold, in collections survived") >
		    highest(run, "threshold", "Maximum")),
		  "%s", run->log);
}

static void check_log(const char *log)
{
	struct outcome summary = shell("gcsift summary --json '%s'", log);
	const char *page = summary.status == 0 ? shell_ok("gcsift report -o - '%s'", log) : NULL;
	json_t *answer = json_loads(summary.out, 0, NULL), *runs = json_object_get(answer, "runs");

	for (size_t i = 0; page && i < json_array_size(runs); i++) {
		const char *start = strstr(page, keep(xasprintf("<details id=\"run-%zu\"", i + 1)));
		const char *end = start ? strstr(start + 1, "<details id=\"run-") : NULL;

		/* A large fleet has charts of only some runs. */
		if (start && !strstr(keep(xstrndup(start, strcspn(start, ">"))), "charted"))
			continue;
		start = start ? start : page;
		check_run(&(struct checked_run){
			log, end ? keep(xstrndup(start, (size_t)(end - start))) : start,
			json_array_get(runs, i) });
	}
	json_decref(answer);
}

static void check_logs(const char *pattern)
{
	char *logs = keep(xstrdup(shell_ok("ls -d ${CHART_LOGS:-%s}", pattern))), *rest;

	cr_assert(*logs);
	for (char *log = strtok_r(logs, "\n", &rest); log; log = strtok_r(NULL, "\n", &rest))
		check_log(log);
}

Test(chart_truth, holds_for_recorded_logs)
{
	check_logs("$JVM/*");
}

Test(chart_truth, holds_for_field_logs)
{
	check_logs("$FIELD/*");
}

Test(chart_truth, holds_for_the_logs_of_advice)
{
	check_logs("$FIXTURES/advice/*");
}

Test(chart_truth, holds_for_all_other_logs)
{
	check_logs("$(ls -d $FIXTURES/*/* | grep -vE '/(jvm|field|advice)/[^/]*$')");
}

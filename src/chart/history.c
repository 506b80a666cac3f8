#include "chart/history.h"

#include "base/memory.h"
#include "study/phrases.h"

#include <math.h>

static const struct history_plan {
	const char *name, *title, *guide;
	enum measure measure;
	double scale; /* from the figure's unit to the measure's */
	struct {
		const char *name;
		enum figure figure;
		enum ink ink;
	} lines[2];
} history_plans[] = {
	{ "pauses",
	  "Pauses",
	  "A step that stays is a regression; a lone peak is one bad run.",
	  MEASURE_NS,
	  NS_PER_MS,
	  { { "Longest", FIGURE_PAUSE_MAX_MS, INK_ORANGE },
	    { "99th percentile", FIGURE_PAUSE_P99_MS, INK_BLUE } } },
	{ "throughput",
	  "Throughput",
	  "The share of each run that was not spent in pauses; mind where the axis begins.",
	  MEASURE_THROUGHPUT,
	  1,
	  { { "Throughput", FIGURE_THROUGHPUT_PCT, INK_GREEN } } },
	{ "rates",
	  "Allocation and promotion",
	  "A rise under the same load comes from the code.",
	  MEASURE_BYTES_PER_S,
	  1,
	  { { "Allocated", FIGURE_ALLOCATION_BYTES_PER_S, INK_BLUE },
	    { "Promoted", FIGURE_PROMOTION_BYTES_PER_S, INK_ORANGE } } },
	{ "live-set",
	  "Live set",
	  "What each run held on to; without an old collection it is an upper bound.",
	  MEASURE_BYTES,
	  1,
	  { { "Live set", FIGURE_LIVE_SET_BYTES, INK_PURPLE } } },
};

static void add_run_stop(struct chart *chart, const struct history *history, size_t from, size_t to)
{
	const struct fleet_member *first = history->items[from], *last = history->items[to - 1];
	int64_t wall_ns = first->study->diagnosis->first.wall_ns;
	double x = (double)(from + to + 1) / 2;

	if (first != last)
		chart_add_stop(chart, x, "%s – %s", first->name, last->name);
	else if (known(wall_ns))
		chart_add_stop(chart, x, "%s, %s", first->name, date_to_the_second(wall_ns).text);
	else
		chart_add_stop(chart, x, "%s", first->name);
}

static void add_runs(struct chart *chart, const struct history_plan *plan,
		     const struct history *history, size_t from, size_t to)
{
	double x = (double)(from + to + 1) / 2;
	bool has_any = false;

	for (size_t line = 0; line < chart->series.count; line++) {
		struct chart_point point = { x, x, NAN, NAN, .stop = chart->stops.count };

		for (size_t i = from; i < to; i++) {
			const double *figures = history->items[i]->study->diagnosis->figures;
			double value = figures[plan->lines[line].figure] * plan->scale;

			point.low = fmin(point.low, value);
			point.high = fmax(point.high, value);
		}
		if (isnan(point.high))
			continue;
		point_describe(&point, plan->measure, 1);
		*APPEND(&chart->series.items[line]) = point;
		has_any = true;
	}
	if (has_any)
		add_run_stop(chart, history, from, to);
}

static struct chart *history_chart(const struct history_plan *plan, const struct history *history,
				   size_t runs_per_column)
{
	struct chart *chart = xcalloc(1, sizeof *chart);

	*chart = (struct chart){ plan->name, plan->title, plan->guide, LAYOUT_HALF, "History" };
	chart->x = axis_of_ordinals((int64_t)history->count, 1, "Runs, oldest first");
	for (size_t line = 0; line < COUNT_OF(plan->lines) && plan->lines[line].name; line++)
		chart_add_series(chart, plan->lines[line].name, DRAW_BAND, plan->lines[line].ink);
	for (size_t from = 0, to; from < history->count; from = to) {
		to = history->count - from > runs_per_column ? from + runs_per_column
							     : history->count;
		add_runs(chart, plan, history, from, to);
	}
	chart_fit(chart, plan->measure);
	return chart;
}

void add_history_charts(struct charts *charts, const struct history *history, size_t most_columns)
{
	for (size_t i = 0; i < COUNT_OF(history_plans); i++) {
		struct chart *chart = history_chart(&history_plans[i], history,
						    (history->count - 1) / most_columns + 1);

		if (chart->series.count > 0)
			*APPEND(charts) = chart;
		else
			chart_free(chart);
	}
}

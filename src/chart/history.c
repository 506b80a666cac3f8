#include "chart/history.h"

#include "base/memory.h"
#include "study/phrases.h"

#include <math.h>

static const struct history_spec {
	const char *name, *title, *guide;
	enum measure measure;
	double scale; /* from the figure's unit to the measure's */
	struct {
		const char *name;
		enum figure figure;
		enum colour colour;
	} lines[2];
} history_chart_specs[] = {
	{ "pauses",
	  "Pauses",
	  "A step that stays is a regression; a lone peak is one bad run.",
	  MEASURE_NS,
	  NS_PER_MS,
	  { { "Longest", FIGURE_PAUSE_MAX_MS, COLOUR_ORANGE },
	    { "99th percentile", FIGURE_PAUSE_P99_MS, COLOUR_BLUE } } },
	{ "throughput",
	  "Throughput",
	  "The share of each run that was not spent in pauses; mind where the axis begins.",
	  MEASURE_THROUGHPUT,
	  1,
	  { { "Throughput", FIGURE_THROUGHPUT_PCT, COLOUR_GREEN } } },
	{ "rates",
	  "Allocation and promotion",
	  "A rise under the same load comes from the code.",
	  MEASURE_BYTES_PER_S,
	  1,
	  { { "Allocated", FIGURE_ALLOCATION_BYTES_PER_S, COLOUR_BLUE },
	    { "Promoted", FIGURE_PROMOTION_BYTES_PER_S, COLOUR_ORANGE } } },
	{ "live-set",
	  "Live set",
	  "What each run held on to; without an old collection it is an upper bound.",
	  MEASURE_BYTES,
	  1,
	  { { "Live set", FIGURE_LIVE_SET_BYTES, COLOUR_PURPLE } } },
};

static void add_run_hover_point(struct chart *chart, const struct history *history, size_t from,
				size_t to)
{
	const struct fleet_member *first = history->items[from], *last = history->items[to - 1];
	int64_t wall_ns = first->study->diagnosis->first.wall_ns;
	double x = (double)(from + to + 1) / 2;

	if (first != last)
		chart_add_hover_point(chart, x, "%s – %s", first->name, last->name);
	else if (known(wall_ns))
		chart_add_hover_point(chart, x, "%s, %s", first->name,
				      date_to_the_second(wall_ns).text);
	else
		chart_add_hover_point(chart, x, "%s", first->name);
}

static void add_runs(struct chart *chart, const struct history_spec *spec,
		     const struct history *history, size_t from, size_t to)
{
	double x = (double)(from + to + 1) / 2;
	bool has_any = false;

	for (size_t line = 0; line < chart->series.count; line++) {
		struct chart_point point = { x, x, NAN, NAN,
					     .hover_point = chart->hover_points.count };

		for (size_t i = from; i < to; i++) {
			const double *figures = history->items[i]->study->diagnosis->figures;
			double value = figures[spec->lines[line].figure] * spec->scale;

			point.low = fmin(point.low, value);
			point.high = fmax(point.high, value);
		}
		if (isnan(point.high))
			continue;
		point_describe(&point, spec->measure, 1);
		*APPEND(&chart->series.items[line]) = point;
		has_any = true;
	}
	if (has_any)
		add_run_hover_point(chart, history, from, to);
}

static struct chart *history_chart(const struct history_spec *spec, const struct history *history,
				   size_t runs_per_column)
{
	struct chart *chart = xcalloc(1, sizeof *chart);

	*chart = (struct chart){ spec->name, spec->title, spec->guide, SHAPE_HALF, "History" };
	chart->x = axis_of_ordinals((int64_t)history->count, 1, "Runs, oldest first");
	for (size_t line = 0; line < COUNT_OF(spec->lines) && spec->lines[line].name; line++)
		chart_add_series(chart, spec->lines[line].name, DRAW_BAND,
				 spec->lines[line].colour);
	for (size_t from = 0, to; from < history->count; from = to) {
		to = history->count - from > runs_per_column ? from + runs_per_column
							     : history->count;
		add_runs(chart, spec, history, from, to);
	}
	chart_fit(chart, spec->measure);
	return chart;
}

void add_history_charts(struct charts *charts, const struct history *history, size_t most_columns)
{
	for (size_t i = 0; i < COUNT_OF(history_chart_specs); i++) {
		struct chart *chart = history_chart(&history_chart_specs[i], history,
						    (history->count - 1) / most_columns + 1);

		if (chart->series.count > 0)
			*APPEND(charts) = chart;
		else
			chart_free(chart);
	}
}

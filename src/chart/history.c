#include "chart/history.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "study/phrases.h"

#include <string.h>

static const struct history_spec {
	const char *name, *title, *guide;
	enum chart_measure measure;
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

static int64_t date_of(const struct fleet_member *member)
{
	return member->study->diagnosis->first.wall_ns;
}

/* Dates, unless half the runs have none or all have the same. Says so if that leaves runs out. */
static void choose_axis(struct chart *chart, const struct history *history)
{
	int64_t first_ns = UNKNOWN, last_ns = UNKNOWN;
	size_t undated = 0;

	for (size_t i = 0; i < history->count; i++) {
		first_ns = min_known(first_ns, date_of(history->items[i]));
		last_ns = max_known(last_ns, date_of(history->items[i]));
		undated += !known(date_of(history->items[i]));
	}
	if (2 * undated >= history->count || first_ns == last_ns) {
		chart->x = (struct axis){ MEASURE_ORDINAL, 0.75 * NS_PER_S,
					  ((double)history->count + 0.25) * NS_PER_S,
					  .title = { "Runs, oldest first" } };
		return;
	}
	chart->x = (struct axis){
		MEASURE_DATE,
		0,
		(double)(last_ns - first_ns),
		false,
		first_ns,
		short_text_of("Start in UTC, from %.16s", date_to_the_second(first_ns).text)
	};
	if (undated > 0)
		chart->note = xasprintf("Left out for want of a date: %zu run%s; ingest with "
					"--started-at.",
					undated, plural((double)undated));
}

static void add_runs(struct chart *chart, struct chart_series *series, enum figure figure,
		     double scale, const struct history *history)
{
	for (size_t i = 0; i < history->count; i++) {
		const struct fleet_member *member = history->items[i];
		double value = member->study->diagnosis->figures[figure] * scale;
		double x = chart->x.measure == MEASURE_DATE
				   ? to_double(minus(date_of(member), chart->x.origin_ns))
				   : (double)(i + 1) * NS_PER_S;

		if (isnan(value + x))
			continue;
		series_add_point(series, x, x, value)->heading =
			known(date_of(member)) ? xasprintf("%s, %s", member->name,
							   date_to_the_second(date_of(member)).text)
					       : xstrdup(member->name);
	}
}

void add_history_charts(struct charts *charts, const struct history *history)
{
	for (const struct history_spec *spec = history_chart_specs;
	     spec < history_chart_specs + COUNT_OF(history_chart_specs); spec++) {
		struct chart *chart = xcalloc(1, sizeof *chart);

		*chart = (struct chart){ spec->name, spec->title, spec->guide, SHAPE_HALF,
					 "History" };
		choose_axis(chart, history);
		for (size_t line = 0; line < COUNT_OF(spec->lines) && spec->lines[line].name;
		     line++)
			add_runs(chart,
				 chart_add_series(chart, spec->lines[line].name, DRAW_LINE,
						  spec->lines[line].colour),
				 spec->lines[line].figure, spec->scale, history);
		charts_add(charts, chart, spec->measure);
	}
}

bool is_history_chart_name(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(history_chart_specs); i++)
		if (strcmp(name, history_chart_specs[i].name) == 0)
			return true;
	return false;
}

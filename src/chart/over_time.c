/* Fills the charts that run along the time axis, with an overview of a timeline. */
#include "base/date.h"
#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "chart/catalogue.h"
#include "chart/thinning.h"

#include <stdlib.h>
#include <string.h>

#define RATE_WINDOWS 120
/* With fewer in a window, throughput shows only where pauses happened to follow each other. */
#define PAUSES_PER_WINDOW 2

/* A run that is drawn alone stands for both sides. */
static const struct timeline *timeline_of(const struct chart_source *source, enum side side)
{
	return study_timeline(source->studies[source->studies[side] ? side : SIDE_BASE]);
}

bool source_has_one_clock(const struct chart_source *source)
{
	return known(timeline_of(source, SIDE_BASE)->origin_ns) ==
	       known(timeline_of(source, SIDE_NEW)->origin_ns);
}

static struct axis time_axis(const struct chart_source *source)
{
	const struct timeline *timeline = timeline_of(source, SIDE_BASE);
	int64_t end_ns = max_known(timeline->readings.end_ns,
				   timeline_of(source, SIDE_NEW)->readings.end_ns);
	struct axis axis = { MEASURE_ELAPSED, 0, (double)max_known(end_ns, NS_PER_MS),
			     .title = { "Time since the log began" } };

	if (!known(timeline->origin_ns)) {
		axis.measure = MEASURE_ORDINAL;
		axis.max += NS_PER_S;
		axis.title = short_text_of("%s number (no time stamps)",
					   source->studies[SIDE_BASE]->run.format == FORMAT_JSTAT
						   ? "Sample"
						   : "Event");
	} else if (source->studies[SIDE_NEW]) {
		axis.title = short_text_of("Time since each log began");
	} else if (timeline->wall_origin_ns >= 0) {
		axis.measure = MEASURE_DATE;
		axis.origin_ns = timeline->wall_origin_ns;
		axis.title =
			short_text_of("Time in UTC, from %.16s", date_text(axis.origin_ns).text);
	} else if (timeline->uptime_origin_ns >= 0) {
		axis.measure = MEASURE_UPTIME;
		axis.origin_ns = timeline->uptime_origin_ns;
		axis.title = short_text_of("JVM uptime");
	}
	return axis;
}

/* One point for the readings of each column, at the time of the highest. */
static void add_columns(struct chart_series *series, const struct readings *readings,
			const struct reading_list *list, int64_t width_ns)
{
	struct chart_point *point = NULL;
	int64_t start_ns = 0;
	bool after_gap = false;

	for (size_t i = 0; i < list->count; i++) {
		int64_t now_ns = reading_ns(readings, &list->items[i]);
		double x = (double)now_ns, value = list->items[i].value;

		if (isnan(value)) {
			after_gap = true;
		} else if (!point || now_ns - start_ns >= width_ns || width_ns == 0) {
			start_ns = width_ns ? now_ns - now_ns % width_ns : 0;
			point = series_add_point(series, x, x, value);
			point->after_gap = after_gap;
			after_gap = false;
		} else {
			if (value > point->high)
				point->x = point->x_end = x;
			point->low = min(point->low, value);
			point->high = max(point->high, value);
		}
	}
}

static void add_means(struct chart_series *series, const struct readings *readings,
		      const struct reading_list *rate, int64_t width_ns)
{
	struct reading_list list = { xcalloc(rate->count, sizeof *rate->items), rate->count };
	double from = 0;

	memcpy(list.items, rate->items, rate->count * sizeof *rate->items);
	readings_join_rate(readings, &list, width_ns);
	for (size_t i = 0; i < list.count; i++) {
		double to = (double)reading_ns(readings, &list.items[i]);

		if (!isnan(list.items[i].value))
			series_add_point(series, from, to, list.items[i].value)->after_gap =
				i > 0 && isnan(list.items[i - 1].value);
		from = to;
	}
	free(list.items);
}

static void add_overview(const struct chart *chart, struct chart_series *series)
{
	const struct series_spec *spec = series->spec;
	const struct readings *readings = &timeline_of(&chart->source, spec->side)->readings;
	int64_t span_ns = (int64_t)chart->x.max, columns = (int64_t)chart->source.columns;

	series->is_overview = true;
	for (enum series_id id = spec->id; id <= spec->id + spec->more_ids; id++) {
		const struct reading_list *list = &readings->series[id];
		int64_t count = (int64_t)list->count;

		if (id == SERIES_THROUGHPUT && count > 0)
			add_means(series, readings, list,
				  max_known(span_ns / RATE_WINDOWS,
					    span_ns / count * PAUSES_PER_WINDOW));
		else if (is_rate(id) && count > 0)
			add_means(series, readings, list, span_ns / RATE_WINDOWS);
		else
			add_columns(series, readings, list,
				    count > columns ? span_ns / columns + 1 : 0);
	}
	for (size_t i = 0; i < series->count && spec->id == SERIES_GAP; i++)
		series->items[i].x_end += series->items[i].high;
}

void fill_readings(struct chart *chart)
{
	static const struct series_spec gaps = { "Not in the log", SERIES_GAP, DRAW_SHADE,
						 COLOUR_GREY };

	if (!source_has_one_clock(&chart->source))
		return;
	chart->x = time_axis(&chart->source);
	if (!chart->source.studies[SIDE_NEW])
		chart_add_series(chart, &gaps);
	for (size_t i = 0; i < chart->series.count; i++)
		add_overview(chart, &chart->series.items[i]);
}

static void add_guide_line(struct chart *chart, const struct series_spec *spec, double from_x,
			   double from_y, double to_x, double to_y)
{
	struct chart_series *series = chart_add_series(chart, spec);

	if (!isnan(from_x + from_y + to_x + to_y)) {
		series_add_point(series, from_x, from_x, from_y);
		series_add_point(series, to_x, to_x, to_y);
	}
}

void fill_heap(struct chart *chart)
{
	static const struct series_spec trend = { "Live set trend", 0, DRAW_DASHED, COLOUR_RED };
	const struct diagnosis *diagnosis = chart->source.studies[SIDE_BASE]->diagnosis;
	int64_t origin_ns = timeline_of(&chart->source, SIDE_BASE)->origin_ns;

	fill_readings(chart);
	add_guide_line(chart, &trend, to_double(minus(diagnosis->live_trend.from_ns, origin_ns)),
		       to_double(diagnosis->live_trend.from_bytes),
		       to_double(minus(diagnosis->live_trend.to_ns, origin_ns)),
		       to_double(diagnosis->live_trend.to_bytes));
}

void fill_rates(struct chart *chart)
{
	static const struct series_spec mean = { "Whole run", 0, DRAW_DASHED, COLOUR_GREY };
	const struct study *const *studies = chart->source.studies;
	double value = studies[SIDE_BASE]->diagnosis->figures[chart->spec->series->figure];

	fill_readings(chart);
	if (!studies[SIDE_NEW])
		add_guide_line(chart, &mean, 0, value, chart->x.max, value);
}

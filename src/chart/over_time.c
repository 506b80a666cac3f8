/* Fills the charts that run along the time axis, from the buckets of a timeline. */
#include "base/memory.h"
#include "chart/time_axis.h"

#include <math.h>

#define MOST_WINDOWS 120
/* With fewer events in a window, a rate shows only where the window's edges fell. */
#define EVENTS_PER_WINDOW 4

static const struct timeline *timeline_for(const struct chart_source *source,
					   const struct series_spec *spec)
{
	return study_timeline(source->studies[spec->side]);
}

static void add_series_of(struct chart *chart, const struct chart_spec *spec,
			  const struct chart_source *source)
{
	chart->x = time_axis(source);
	for (const struct series_spec *series = spec->series; series->name; series++)
		chart_add_series(chart, series->name, series->drawing, series->colour);
}

static bool has_gap_between(const struct timeline *timeline, double after, double before)
{
	const struct buckets *buckets = &timeline->buckets;
	struct bucket gaps = buckets_between(buckets, SERIES_GAP, (int64_t)after,
					     (int64_t)before + (INT64_C(1) << buckets->shift));

	return gaps.count > 0 && (double)gaps.last_ns >= after && (double)gaps.first_ns < before;
}

static void shade_gaps(struct chart *chart, const struct chart_source *source)
{
	const struct buckets *buckets = &study_timeline(source->studies[SIDE_BASE])->buckets;
	struct chart_series *shade =
		chart_add_series(chart, "Not in the log", DRAW_SHADE, COLOUR_GREY);
	int64_t width = source_column_ns(source, source->columns);

	for (int64_t at = 0; at <= buckets->end_ns && !source->studies[SIDE_NEW]; at += width) {
		struct bucket gaps = buckets_between(buckets, SERIES_GAP, at, at + width);
		double half = (double)gaps.high / 2;

		if (gaps.high > 0)
			*APPEND(shade) = (struct chart_point){ (double)gaps.first_ns - half,
							       (double)gaps.last_ns + half,
							       .hover_point = NO_HOVER_POINT };
	}
}

static void add_column(struct chart *chart, const struct chart_spec *spec,
		       const struct chart_source *source, int64_t from_ns, int64_t to_ns)
{
	int64_t first_ns = UNKNOWN, last_ns = UNKNOWN;

	for (size_t i = 0; spec->series[i].name; i++) {
		const struct study *study = source->studies[spec->series[i].side];
		struct bucket bucket = buckets_between(&study_timeline(study)->buckets,
						       spec->series[i].id, from_ns, to_ns);
		struct chart_series *series = &chart->series.items[i];
		double x = ((double)bucket.first_ns + (double)bucket.last_ns) / 2;
		struct chart_point point = { x, x, (double)bucket.low, (double)bucket.high,
					     .hover_point = chart->hover_points.count };

		if (bucket.count == 0)
			continue;
		point.after_gap =
			series->count > 0 && has_gap_between(study_timeline(study),
							     series->items[series->count - 1].x, x);
		point_describe(&point, spec->measure,
			       spec->measure == MEASURE_NS || series->drawing == DRAW_CROSSES
				       ? bucket.count
				       : 1);
		*APPEND(series) = point;
		first_ns = min_known(first_ns, bucket.first_ns);
		last_ns = max_known(last_ns, bucket.last_ns);
	}
	if (known(first_ns))
		add_time_hover_point(chart, source, first_ns, last_ns);
}

void fill_readings(struct chart *chart, const struct chart_spec *spec,
		   const struct chart_source *source)
{
	int64_t width = source_column_ns(source, source->columns);

	if (!source_has_one_clock(source))
		return;
	add_series_of(chart, spec, source);
	for (int64_t at = 0; at <= source_span_ns(source); at += width)
		add_column(chart, spec, source, at, at + width);
	shade_gaps(chart, source);
}

static void add_guide_point(struct chart_series *series, double x, double y)
{
	*APPEND(series) = (struct chart_point){ x, x, y, y, .hover_point = NO_HOVER_POINT };
}

void fill_heap(struct chart *chart, const struct chart_spec *spec,
	       const struct chart_source *source)
{
	const struct study *study = source->studies[SIDE_BASE];
	const struct diagnosis *diagnosis = study->diagnosis;
	int64_t from_ns = minus(diagnosis->live_trend.from_ns, study_timeline(study)->origin_ns);
	int64_t to_ns = minus(diagnosis->live_trend.to_ns, study_timeline(study)->origin_ns);
	struct chart_series *trend;

	fill_readings(chart, spec, source);
	if (!known(from_ns) || !known(to_ns))
		return;
	trend = chart_add_series(chart, "Live set trend", DRAW_DASHED, COLOUR_RED);
	add_guide_point(trend, (double)from_ns, (double)diagnosis->live_trend.from_bytes);
	add_guide_point(trend, (double)to_ns, (double)diagnosis->live_trend.to_bytes);
}

/* NAN where the log covers too little of the window, which is from a bucket's edge to anywhere. */
static double rate_between(const struct study *study, enum series_id id, int64_t from_ns,
			   int64_t to_ns)
{
	const struct buckets *buckets = &study_timeline(study)->buckets;
	int64_t last_ns = to_ns < buckets->end_ns ? to_ns : INT64_MAX;
	struct bucket sum = buckets_between(buckets, id, from_ns, last_ns);
	double observed = (double)(to_ns - from_ns) -
			  buckets_between(buckets, SERIES_UNOBSERVED_NS, from_ns, last_ns).amount;

	if (!timeline_has(study_timeline(study), id) || observed <= (double)(to_ns - from_ns) / 4)
		return NAN;
	if (id == SERIES_PAUSED_NS)
		return isnan(study->diagnosis->figures[FIGURE_THROUGHPUT_PCT])
			       ? NAN
			       : 100 * fmax(1 - sum.amount / observed, 0);
	return sum.covered_ns > 0 ? sum.amount / sum.covered_ns * NS_PER_S : NAN;
}

/* A short last window would hold little but the pause that ends the log, so it is joined on. */
static int64_t window_end(const struct timeline *timeline, int64_t from_ns, int64_t width)
{
	int64_t end_ns = timeline->buckets.end_ns;

	if (from_ns > 0 && end_ns - from_ns < width / 2)
		return UNKNOWN;
	return end_ns - from_ns - width < width / 2 ? end_ns : from_ns + width;
}

static void add_window(struct chart *chart, const struct chart_spec *spec,
		       const struct chart_source *source, int64_t from_ns, int64_t width)
{
	int64_t last_ns = UNKNOWN;

	for (size_t i = 0; spec->series[i].name; i++) {
		const struct study *study = source->studies[spec->series[i].side];
		int64_t to_ns = window_end(study_timeline(study), from_ns, width);
		double rate = known(to_ns) ? rate_between(study, spec->series[i].id, from_ns, to_ns)
					   : NAN;
		struct chart_series *series = &chart->series.items[i];
		struct chart_point point = { (double)from_ns, (double)to_ns, rate, rate,
					     .hover_point = chart->hover_points.count };

		if (isnan(rate))
			continue;
		point.after_gap =
			series->count > 0 && series->items[series->count - 1].x_end != point.x;
		point_describe(&point, spec->measure, 1);
		*APPEND(series) = point;
		last_ns = max_known(last_ns, to_ns);
	}
	if (known(last_ns))
		add_time_hover_point(chart, source, from_ns, last_ns);
}

static int64_t window_count(const struct chart_spec *spec, const struct chart_source *source)
{
	const struct buckets *buckets = &timeline_for(source, spec->series)->buckets;
	int64_t events = 0;

	for (enum series_id id = SERIES_HEAP_AFTER; id <= SERIES_HEAP_USED; id++)
		events += buckets_between(buckets, id, 0, INT64_MAX).count;
	events = max_known(events, buckets_between(buckets, SERIES_PAUSE, 0, INT64_MAX).count / 4);
	events = max_known(events,
			   buckets_between(buckets, SERIES_OLD_PERMILLE, 0, INT64_MAX).count);
	/* Widths are powers of two, so there may be as few as half this many windows. */
	return min_known(max_known(2 * events / EVENTS_PER_WINDOW, 1),
			 min_known(source->columns, MOST_WINDOWS));
}

static void add_whole_run(struct chart *chart, const struct chart_spec *spec,
			  const struct chart_source *source)
{
	enum series_id id = spec->series->id;
	enum figure figure = id == SERIES_PAUSED_NS	    ? FIGURE_THROUGHPUT_PCT
			     : id == SERIES_ALLOCATED_BYTES ? FIGURE_ALLOCATION_BYTES_PER_S
							    : FIGURE_PROMOTION_BYTES_PER_S;
	double value = source->studies[SIDE_BASE]->diagnosis->figures[figure];
	struct chart_series *series =
		chart_add_series(chart, "Whole run", DRAW_DASHED, COLOUR_GREY);

	if (isnan(value))
		return;
	add_guide_point(series, 0, value);
	add_guide_point(series, (double)source_span_ns(source), value);
}

void fill_rates(struct chart *chart, const struct chart_spec *spec,
		const struct chart_source *source)
{
	int64_t width = source_column_ns(source, window_count(spec, source));

	if (!source_has_one_clock(source))
		return;
	add_series_of(chart, spec, source);
	for (int64_t at = 0; at < source_span_ns(source); at += width)
		add_window(chart, spec, source, at, width);
	if (!source->studies[SIDE_NEW])
		add_whole_run(chart, spec, source);
	shade_gaps(chart, source);
}

/* Fills the charts that run along the time axis, from the buckets of a timeline. */
#include "base/memory.h"
#include "chart/time_axis.h"

#include <math.h>

#define MOST_WINDOWS 120
/* With fewer events in a window, a rate shows only where the window's edges fell. */
#define EVENTS_PER_WINDOW 4

static const struct timeline *timeline_for(const struct canvas *canvas,
					   const struct series_plan *plan)
{
	return canvas->studies[plan->side]->timeline;
}

static void add_planned_series(struct chart *chart, const struct chart_spec *plan,
			       const struct canvas *canvas)
{
	chart->x = time_axis(canvas);
	for (const struct series_plan *series = plan->series; series->name; series++)
		chart_add_series(chart, series->name, series->drawing, series->ink);
}

static bool has_gap_between(const struct timeline *timeline, double after, double before)
{
	const struct buckets *buckets = &timeline->buckets;
	struct bucket gaps = buckets_between(buckets, TRACK_GAP, (int64_t)after,
					     (int64_t)before + (INT64_C(1) << buckets->shift));

	return gaps.count > 0 && (double)gaps.last_ns >= after && (double)gaps.first_ns < before;
}

static void shade_gaps(struct chart *chart, const struct canvas *canvas)
{
	const struct buckets *buckets = &canvas->studies[SIDE_BASE]->timeline->buckets;
	struct chart_series *shade =
		chart_add_series(chart, "Not in the log", DRAW_SHADE, INK_GREY);
	int64_t width = canvas_column_ns(canvas, canvas->columns);

	for (int64_t at = 0; at <= buckets->end_ns && !canvas->studies[SIDE_NEW]; at += width) {
		struct bucket gaps = buckets_between(buckets, TRACK_GAP, at, at + width);
		double half = (double)gaps.high / 2;

		if (gaps.high > 0)
			*APPEND(shade) = (struct chart_point){ (double)gaps.first_ns - half,
							       (double)gaps.last_ns + half,
							       .stop = NO_STOP };
	}
}

static void add_column(struct chart *chart, const struct chart_spec *plan,
		       const struct canvas *canvas, int64_t from_ns, int64_t to_ns)
{
	int64_t first_ns = UNKNOWN, last_ns = UNKNOWN;

	for (size_t i = 0; plan->series[i].name; i++) {
		const struct study *study = canvas->studies[plan->series[i].side];
		struct bucket bucket = buckets_between(&study->timeline->buckets,
						       plan->series[i].track, from_ns, to_ns);
		struct chart_series *series = &chart->series.items[i];
		double x = ((double)bucket.first_ns + (double)bucket.last_ns) / 2;
		struct chart_point point = { x, x, (double)bucket.low, (double)bucket.high,
					     .stop = chart->stops.count };

		if (bucket.count == 0)
			continue;
		point.after_gap =
			series->count > 0 &&
			has_gap_between(study->timeline, series->items[series->count - 1].x, x);
		point_describe(&point, plan->measure,
			       plan->measure == MEASURE_NS || series->drawing == DRAW_CROSSES
				       ? bucket.count
				       : 1);
		*APPEND(series) = point;
		first_ns = min_known(first_ns, bucket.first_ns);
		last_ns = max_known(last_ns, bucket.last_ns);
	}
	if (known(first_ns))
		add_time_stop(chart, canvas, first_ns, last_ns);
}

void fill_readings(struct chart *chart, const struct chart_spec *plan, const struct canvas *canvas)
{
	int64_t width = canvas_column_ns(canvas, canvas->columns);

	if (!canvas_has_one_clock(canvas))
		return;
	add_planned_series(chart, plan, canvas);
	for (int64_t at = 0; at <= canvas_span_ns(canvas); at += width)
		add_column(chart, plan, canvas, at, at + width);
	shade_gaps(chart, canvas);
}

static void add_guide_point(struct chart_series *series, double x, double y)
{
	*APPEND(series) = (struct chart_point){ x, x, y, y, .stop = NO_STOP };
}

void fill_heap(struct chart *chart, const struct chart_spec *plan, const struct canvas *canvas)
{
	const struct study *study = canvas->studies[SIDE_BASE];
	const struct diagnosis *diagnosis = study->diagnosis;
	int64_t from_ns = minus(diagnosis->live_trend.from_ns, study->timeline->origin_ns);
	int64_t to_ns = minus(diagnosis->live_trend.to_ns, study->timeline->origin_ns);
	struct chart_series *trend;

	fill_readings(chart, plan, canvas);
	if (!known(from_ns) || !known(to_ns))
		return;
	trend = chart_add_series(chart, "Live set trend", DRAW_DASHED, INK_RED);
	add_guide_point(trend, (double)from_ns, (double)diagnosis->live_trend.from_bytes);
	add_guide_point(trend, (double)to_ns, (double)diagnosis->live_trend.to_bytes);
}

/* NAN where the log covers too little of the window, which is from a bucket's edge to anywhere. */
static double rate_between(const struct study *study, enum track track, int64_t from_ns,
			   int64_t to_ns)
{
	const struct buckets *buckets = &study->timeline->buckets;
	int64_t last_ns = to_ns < buckets->end_ns ? to_ns : INT64_MAX;
	struct bucket sum = buckets_between(buckets, track, from_ns, last_ns);
	double observed = (double)(to_ns - from_ns) -
			  buckets_between(buckets, TRACK_UNOBSERVED_NS, from_ns, last_ns).amount;

	if (!timeline_has(study->timeline, track) || observed <= (double)(to_ns - from_ns) / 4)
		return NAN;
	if (track == TRACK_PAUSED_NS)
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

static void add_window(struct chart *chart, const struct chart_spec *plan,
		       const struct canvas *canvas, int64_t from_ns, int64_t width)
{
	int64_t last_ns = UNKNOWN;

	for (size_t i = 0; plan->series[i].name; i++) {
		const struct study *study = canvas->studies[plan->series[i].side];
		int64_t to_ns = window_end(study->timeline, from_ns, width);
		double rate = known(to_ns)
				      ? rate_between(study, plan->series[i].track, from_ns, to_ns)
				      : NAN;
		struct chart_series *series = &chart->series.items[i];
		struct chart_point point = { (double)from_ns, (double)to_ns, rate, rate,
					     .stop = chart->stops.count };

		if (isnan(rate))
			continue;
		point.after_gap =
			series->count > 0 && series->items[series->count - 1].x_end != point.x;
		point_describe(&point, plan->measure, 1);
		*APPEND(series) = point;
		last_ns = max_known(last_ns, to_ns);
	}
	if (known(last_ns))
		add_time_stop(chart, canvas, from_ns, last_ns);
}

static int64_t window_count(const struct chart_spec *plan, const struct canvas *canvas)
{
	const struct buckets *buckets = &timeline_for(canvas, plan->series)->buckets;
	int64_t events = 0;

	for (enum track track = TRACK_HEAP_AFTER; track <= TRACK_HEAP_USED; track++)
		events += buckets_between(buckets, track, 0, INT64_MAX).count;
	events = max_known(events, buckets_between(buckets, TRACK_PAUSE, 0, INT64_MAX).count / 4);
	events =
		max_known(events, buckets_between(buckets, TRACK_OLD_PERMILLE, 0, INT64_MAX).count);
	/* Widths are powers of two, so there may be as few as half this many windows. */
	return min_known(max_known(2 * events / EVENTS_PER_WINDOW, 1),
			 min_known(canvas->columns, MOST_WINDOWS));
}

static void add_whole_run(struct chart *chart, const struct chart_spec *plan,
			  const struct canvas *canvas)
{
	enum track track = plan->series->track;
	enum figure figure = track == TRACK_PAUSED_NS	      ? FIGURE_THROUGHPUT_PCT
			     : track == TRACK_ALLOCATED_BYTES ? FIGURE_ALLOCATION_BYTES_PER_S
							      : FIGURE_PROMOTION_BYTES_PER_S;
	double value = canvas->studies[SIDE_BASE]->diagnosis->figures[figure];
	struct chart_series *series = chart_add_series(chart, "Whole run", DRAW_DASHED, INK_GREY);

	if (isnan(value))
		return;
	add_guide_point(series, 0, value);
	add_guide_point(series, (double)canvas_span_ns(canvas), value);
}

void fill_rates(struct chart *chart, const struct chart_spec *plan, const struct canvas *canvas)
{
	int64_t width = canvas_column_ns(canvas, window_count(plan, canvas));

	if (!canvas_has_one_clock(canvas))
		return;
	add_planned_series(chart, plan, canvas);
	for (int64_t at = 0; at < canvas_span_ns(canvas); at += width)
		add_window(chart, plan, canvas, at, width);
	if (!canvas->studies[SIDE_NEW])
		add_whole_run(chart, plan, canvas);
	shade_gaps(chart, canvas);
}

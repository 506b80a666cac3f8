#include "analysis/live_set.h"

#define RECENT_POINTS 5
#define FULL_ROOM_SHARE 0.95
/* From 21 MB, Metaspace passes this many thresholds on the way to a large application's size. */
#define START_UP_THRESHOLDS 5

void live_set_break(struct live_set *live)
{
	live->reclaim = RECLAIM_IDLE;
	live->lowest_bytes = live->level_bytes = UNKNOWN;
	live->allocated_since_bytes = live->room_bytes = NAN;
}

static void note_trigger(struct live_set *live, const struct run *run, enum cause cause)
{
	live->metaspace_triggers += cause == CAUSE_METASPACE;
	live->starting_up = is_from_start(run) && cause == CAUSE_METASPACE &&
			    live->metaspace_triggers <= START_UP_THRESHOLDS;
}

static void plot(const struct live_set *live, struct series *series)
{
	series_add(series,
		   (struct series_point){ live->latest.time_ns, live->latest_bytes, live->work });
	if (live->starting_up && series->warm_up + 1 == series->count)
		series->warm_up++;
}

/* A thrashing JVM repeats one measurement, which must not outvote the rise before it. */
static bool repeats(const struct live_set *live, bool exact)
{
	double bytes = to_double(live->latest_bytes);

	if ((exact ? &live->exact : &live->all)->count == 0)
		return false;
	if (live->old_full && bytes >= FULL_ROOM_SHARE * live->room_bytes)
		return bytes < to_double(live->peak_bytes) + live->room_bytes / 100;
	return live->allocated_since_bytes < bytes / 10;
}

static void measure(struct live_set *live, const struct event *event, int64_t bytes, bool exact,
		    struct derived *derived)
{
	live->reclaim = RECLAIM_IDLE;
	live->lowest_bytes = UNKNOWN;
	if (!known(bytes))
		return;
	derived->live_bytes = live->latest_bytes = bytes;
	live->latest = moment_of(event);
	live->latest_is_exact = exact;
	live->collections_at_latest = live->collections;
	if (exact)
		live->collections_at_exact = live->collections;
	live->samples++;
	live->exact_samples += exact;
	if (repeats(live, exact))
		return;
	live->old_full = to_double(bytes) >= FULL_ROOM_SHARE * live->room_bytes;
	live->peak_bytes = max_known(live->peak_bytes, bytes);
	live->allocated_since_bytes = 0;
	plot(live, &live->all);
	if (exact)
		plot(live, &live->exact);
}

/* The first young collection after the sweep shows the old generation as the sweep left it. */
static void follow_cms(struct live_set *live, const struct pause_context *context,
		       struct derived *derived)
{
	const struct pause *pause = context->pause;
	int64_t bytes = known_or(context->old->before_bytes, context->heap->after_bytes);

	if (pause->kind == PAUSE_REMARK) {
		live->reclaim = RECLAIM_MARKED;
		return;
	}
	if (live->reclaim == RECLAIM_IDLE)
		return;
	if (pause->kind == PAUSE_YOUNG || known(context->old->before_bytes))
		live->lowest_bytes = min_known(live->lowest_bytes, bytes);
	if (live->reclaim == RECLAIM_SWEPT || pause->kind == PAUSE_INITIAL_MARK)
		measure(live, context->event, live->lowest_bytes, false, derived);
}

/* After the cleanup come one young pause and then the mixed ones, if any are worth while. */
static void follow_g1(struct live_set *live, const struct pause_context *context,
		      struct derived *derived)
{
	const struct pause *pause = context->pause;
	bool young = pause->kind == PAUSE_YOUNG;

	if (pause->kind == PAUSE_REMARK)
		live->reclaim = RECLAIM_REMARKED;
	else if (pause->kind == PAUSE_CLEANUP)
		live->reclaim = RECLAIM_MARKED;
	else if (pause->kind == PAUSE_MIXED)
		live->reclaim = RECLAIM_UNDER_WAY;
	if (live->reclaim == RECLAIM_IDLE)
		return;
	/* Elsewhere eden is in the figure, so it stands only where the pause freed something. */
	if (!has_failed(pause) && (pause->kind <= PAUSE_MIXED ||
				   context->heap->after_bytes < context->heap->before_bytes))
		live->lowest_bytes = min_known(live->lowest_bytes, context->heap->after_bytes);
	if (young && (live->reclaim == RECLAIM_UNDER_WAY || pause->marks & MARK_STARTS_CYCLE))
		measure(live, context->event, live->lowest_bytes, false, derived);
	else if (young && live->reclaim == RECLAIM_MARKED)
		live->reclaim = RECLAIM_UNDER_WAY;
}

static void move_level(struct live_set *live, int64_t level_bytes, bool by_old_collection)
{
	double rise = to_double(level_bytes) - to_double(live->level_bytes);

	if (rise < 0 && by_old_collection)
		live->taken_back_bytes -= rise;
	else if (!isnan(rise))
		live->climbed_bytes += rise;
	live->level_bytes = level_bytes;
}

/* Without the generations, a young collection's drop may just be fewer survivors. */
static void follow_level(struct live_set *live, const struct pause_context *context)
{
	enum pause_kind kind = context->pause->kind;

	if (known(context->old->after_bytes) && !live->level_is_old) {
		live->level_is_old = true;
		live->level_bytes = UNKNOWN;
	}
	if (!live->level_is_old) {
		move_level(live, context->heap->after_bytes,
			   kind != PAUSE_YOUNG || live->reclaim != RECLAIM_IDLE);
	} else if (known(context->old->after_bytes)) {
		/* What went straight into the old generation was not promoted. */
		move_level(live, min_known(context->old->before_bytes, live->level_bytes), true);
		live->level_bytes = context->old->before_bytes;
		move_level(live, context->old->after_bytes, kind != PAUSE_YOUNG);
	}
}

static void count_collection(struct live_set *live, const struct pause_context *context,
			     const struct derived *derived)
{
	int64_t old_bytes = has_trait(context->run, TRAIT_CONTIGUOUS_GENERATIONS)
				    ? context->old->capacity_bytes
				    : UNKNOWN;

	live->room_bytes = to_double(known_or(old_bytes, context->heap->capacity_bytes));
	live->collections++;
	live->work += !live->old_full || context->pause->kind != PAUSE_FULL;
	live->allocated_since_bytes += to_double(derived->allocated_bytes);
}

void live_set_take_pause(struct live_set *live, const struct pause_context *context,
			 struct derived *derived)
{
	enum pause_kind kind = context->pause->kind;
	int64_t after_bytes = context->heap->after_bytes;

	if (kind <= PAUSE_FULL && known(after_bytes)) {
		count_collection(live, context, derived);
		if (!has_failed(context->pause) || kind == PAUSE_FULL)
			follow_level(live, context);
		if (kind != PAUSE_FULL)
			series_add(&live->after_young,
				   (struct series_point){ context->event->time_ns, after_bytes });
	}
	if (kind == PAUSE_FULL)
		note_trigger(live, context->run, context->cause);
	if (kind == PAUSE_FULL)
		measure(live, context->event, after_bytes, true, derived);
	else if (kind == PAUSE_DEGENERATED && context->pause->generation == GENERATION_ALL)
		measure(live, context->event, after_bytes, false, derived);
	else if (has_trait(context->run, TRAIT_CONCURRENT_SWEEP))
		follow_cms(live, context, derived);
	else if (has_trait(context->run, TRAIT_MARKING_STARTS_IN_YOUNG))
		follow_g1(live, context, derived);
	/* After the measurement, which belongs to the cycle before. */
	if (context->pause->marks & MARK_STARTS_CYCLE ||
	    (kind == PAUSE_INITIAL_MARK && has_trait(context->run, TRAIT_CONCURRENT_SWEEP)))
		note_trigger(live, context->run, context->cause);
}

static void end_cycle(struct live_set *live, const struct event *event, struct derived *derived)
{
	const struct cycle *cycle = &event->cycle;
	int64_t after_bytes = known_or(live->lowest_bytes, cycle->heap.after_bytes);

	live->lowest_bytes = UNKNOWN;
	if (cycle->marks & MARK_ABORTED || !known(known_or(cycle->live_bytes, after_bytes)))
		return;
	live->collections++;
	live->work++;
	live->allocated_since_bytes = NAN;
	if (cycle->generation != GENERATION_YOUNG)
		measure(live, event, known_or(cycle->live_bytes, after_bytes),
			known(cycle->live_bytes), derived);
	else if (known(after_bytes))
		series_add(&live->after_young,
			   (struct series_point){ event->time_ns, after_bytes });
}

void live_set_take_cycle(struct live_set *live, const struct run *run, const struct event *event,
			 struct derived *derived)
{
	const struct cycle *cycle = &event->cycle;

	if (has_trait(run, TRAIT_CONCURRENT_EVACUATION) && cycle->step == STEP_WHOLE) {
		note_trigger(live, run, cause_of(cycle->cause));
		end_cycle(live, event, derived);
	} else if (has_trait(run, TRAIT_LOGS_HEAP_AT_STEPS) && cycle->step == STEP_CLEANUP) {
		live->lowest_bytes = min_known(live->lowest_bytes, cycle->heap.after_bytes);
	} else if (cycle->step == STEP_SWEEP && live->reclaim == RECLAIM_MARKED) {
		live->reclaim = RECLAIM_SWEPT;
	}
}

static bool exact_is_current(const struct live_set *live)
{
	return live->exact.count > 0 &&
	       live->collections_at_exact * 4 >= live->collections_at_latest * 3;
}

/* Upper bounds after exact measurements would make a trend of the difference between them. */
static const struct series *best_series(const struct live_set *live)
{
	bool enough = live->exact.count >= live->exact.warm_up + 3 &&
		      live->exact_samples * 4 >= live->samples;

	return (enough && exact_is_current(live)) || live->exact_samples == live->samples
		       ? &live->exact
		       : &live->all;
}

static bool still_rising(const struct series *series, const struct growth *growth)
{
	size_t late =
		growth->points < 4 ? 2 : (size_t)max_known(3, (int64_t)growth->points / 3 + 1);
	double pace = growth->trend.rise_bytes / (double)(growth->points - 1);

	return series_trend(series, series->count - late).rise_bytes / (double)(late - 1) >=
	       pace / 4;
}

/* The warm-up is the first tenth of the collections, and what Metaspace set off at start-up. */
static size_t first_after_warm_up(const struct live_set *live, const struct series *series)
{
	size_t from = series->warm_up;

	while (from < series->count && series->points[from].work * 10 <= live->work)
		from++;
	return from;
}

static struct growth growth_of(const struct live_set *live, const struct series *series,
			       double heap_bytes, double room_bytes)
{
	size_t from = first_after_warm_up(live, series);
	bool exact = series == &live->exact || live->latest_is_exact;
	struct growth growth = { 0 };
	double confirmed_bytes;

	/* Measurements that ended long ago say nothing of where the run is heading. */
	if (series->count < from + 3 || live->collections_at_latest * 4 < live->collections)
		return growth;
	growth.points = series->count - from;
	growth.trend = series_trend(series, from);
	growth.from_ns = series->points[from].time_ns;
	growth.to_ns = series->points[series->count - 1].time_ns;
	growth.first_bytes = to_double(series->points[from].bytes);
	growth.last_bytes = to_double(series->points[series->count - 1].bytes);
	/* One upper bound may be high by chance. */
	confirmed_bytes =
		series_lowest(series, series->count - (exact ? 1 : 2)) - growth.first_bytes;
	growth.is_leak = growth.trend.rise_bytes >= heap_bytes / 10 &&
			 confirmed_bytes >= heap_bytes / 10 && growth.trend.agreement >= 0.6 &&
			 (still_rising(series, &growth) ||
			  growth.last_bytes >= FULL_ROOM_SHARE * room_bytes);
	return growth;
}

struct growth live_set_growth(const struct live_set *live, double heap_bytes, double room_bytes)
{
	const struct series *series = best_series(live);
	struct growth growth = growth_of(live, series, heap_bytes, room_bytes), longer;

	if (growth.is_leak || series == &live->all || !live->latest_is_exact)
		return growth;
	/* Full collections may begin only when the leak has filled the heap. */
	longer = growth_of(live, &live->all, heap_bytes, room_bytes);
	return longer.is_leak ? longer : growth;
}

static size_t recent_from(const struct live_set *live, const struct series *series)
{
	size_t from = series->count > RECENT_POINTS ? series->count - RECENT_POINTS : 0;
	size_t settled = first_after_warm_up(live, series);

	return from < settled && settled < series->count ? settled : from;
}

static void report_size(const struct live_set *live, const struct growth *growth, double *figures)
{
	const struct series *young = &live->after_young;
	/* A collection during start-up says little of the long run that followed it. */
	bool stale = live->collections_at_latest * (live->starting_up ? 2 : 10) < live->collections;
	bool exact = false;

	if (young->count > 0 && (live->samples == 0 || stale)) {
		figures[FIGURE_LIVE_SET_BYTES] = series_lowest(young, young->count / 2);
	} else if (live->samples == 0) {
		return;
	} else if (growth->is_leak || live->old_full) {
		figures[FIGURE_LIVE_SET_BYTES] = to_double(live->latest_bytes);
		exact = live->latest_is_exact;
	} else if (exact_is_current(live)) {
		figures[FIGURE_LIVE_SET_BYTES] =
			series_median(&live->exact, recent_from(live, &live->exact));
		exact = true;
	} else {
		figures[FIGURE_LIVE_SET_BYTES] =
			series_lowest(&live->all, recent_from(live, &live->all));
	}
	figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] = !exact;
}

/* Growth slows as the heap fills, so the line is cut where it would leave the heap. */
static void report_line(const struct growth *growth, double heap_bytes, struct diagnosis *diagnosis)
{
	const struct trend *trend = &growth->trend;
	double span_ns = to_double(minus(growth->to_ns, growth->from_ns));

	diagnosis->live_trend.from_ns = growth->from_ns;
	diagnosis->live_trend.to_ns = growth->to_ns;
	diagnosis->live_trend.from_bytes = to_int(fmax(0, trend->from_bytes));
	diagnosis->live_trend.to_bytes = to_int(fmax(0, trend->to_bytes));
	if (trend->from_bytes < heap_bytes && trend->to_bytes > heap_bytes) {
		double share =
			(heap_bytes - trend->from_bytes) / (trend->to_bytes - trend->from_bytes);

		diagnosis->live_trend.to_ns = plus(growth->from_ns, to_int(share * span_ns));
		diagnosis->live_trend.to_bytes = to_int(heap_bytes);
	}
}

void live_set_report(const struct live_set *live, const struct growth *growth, double heap_bytes,
		     struct diagnosis *diagnosis)
{
	const struct trend *trend = &growth->trend;
	double *figures = diagnosis->figures;

	report_size(live, growth, figures);
	if (live->collections > 0)
		figures[FIGURE_LIVE_SET_SAMPLES] = (double)live->samples;
	if (growth->points == 0 || isnan(trend->to_bytes))
		return;
	figures[FIGURE_LEAK_BYTES_PER_S] = trend->bytes_per_s;
	if (growth->is_leak)
		figures[FIGURE_HEAP_FULL_IN_S] = ratio(
			fmax(0, heap_bytes - to_double(live->latest_bytes)), trend->bytes_per_s);
	report_line(growth, heap_bytes, diagnosis);
}

#include "analysis/course.h"

/* Shares of the run. */
#define START_UP_SHARE 0.1
#define LASTING_SHARE 0.2
#define RECENT_SHARE 0.25
#define MOST_SHARE 0.6

#define WARM_UP_S 600.0
#define SHUTDOWN_NS (60.0 * NS_PER_S)
#define LEAST_UNTESTED_S 10.0
#define FAR_OFF_S (90 * DAY_S)
#define LEAST_RISE_BYTES (8.0 * MB)
#define LEAST_METASPACE_RISE_BYTES (16.0 * MB)
#define FULL_ROOM_SHARE 0.9
#define NOISE_RATIO 1.05
#define UNSETTLED_RATIO 1.25
#define SWING_RATIO 1.5
#define ENOUGH_BOUNDS 5
/* See growth_find_climb(). A leak slows down as it exhausts the heap, since the work does. */
#define STEADY_BEND 0.3
#define GARBAGE_BEND 0.45
#define SLOWING_BEND 0.6
#define KEPT_PACE 0.45

static const struct rise no_rise = { .found = false };

static struct slice since(const struct size_series *sizes, double from_s)
{
	return series_between(&sizes->series, from_s, INFINITY);
}

static struct rise rise_over(struct slice slice)
{
	return (struct rise){ true, slice.points[0], *slice_last(slice),
			      growth_line_through(slice) };
}

static struct rise rise_between(const struct series_point *from, const struct series_point *to)
{
	return rise_over((struct slice){ (struct series_point[]){ *from, *to }, 2 });
}

/* Large beside the live set or the free heap, and large for the heap or soon to fill it. */
static bool matters(const struct steady_state *state, double rise_bytes, double span_s,
		    bool is_steady)
{
	const struct series_point *latest = &state->history->measured.latest;
	/* Floating garbage moves a bound by itself. */
	double notable = latest->bytes / (latest->exact ? 8 : 6);
	double room = state->limits.room_bytes;

	/* No day's load explains a climb of several days. */
	if (is_steady && span_s >= fmax(2 * DAY_S, MOST_SHARE * state->end_s))
		notable /= 2;
	else if (span_s >= LASTING_SHARE * state->end_s && !state->limits.may_grow)
		notable = fmax(notable / 2,
			       fmin(notable, (state->limits.heap_bytes - latest->bytes) / 2));
	return rise_bytes >= fmax(LEAST_RISE_BYTES, notable) &&
	       (!(rise_bytes < room / (state->may_be_warming_up ? 10 : 20)) ||
		(span_s >= DAY_S && rise_bytes / span_s * FAR_OFF_S >= room - latest->bytes));
}

/* In the last quarter of the run, or else the next is hardly due yet. */
static bool is_measured_lately(const struct steady_state *state)
{
	struct slice measured = state->measured;
	double allowed_s = RECENT_SHARE * state->end_s;

	if (measured.count >= 3)
		allowed_s = fmax(allowed_s,
				 1.2 * slice_span_s(slice_from(measured, measured.count - 2)));
	return state->end_s - state->history->measured.latest.run_s <= allowed_s;
}

/* A height that the next measurement undid at once does not count. */
static double highest_before(struct slice measured, double run_s, double moment_s)
{
	const struct series_point *points = measured.points;
	double highest = NAN;

	for (size_t i = 0; i + 1 < measured.count && points[i].run_s < run_s; i++)
		if (points[i + 1].run_s - points[i].run_s > moment_s ||
		    points[i + 1].bytes >= points[i].bytes / SAME_LEVEL)
			highest = fmax(highest, points[i].bytes);
	return highest;
}

/* The points of a climb that marks a leak, or none. */
static struct slice find_climb(const struct steady_state *state, struct slice slice,
			       double most_bend)
{
	double least_s =
		fmin(LASTING_SHARE * state->end_s, DAY_S) / (state->may_be_warming_up ? 2 : 1);
	struct climb climb =
		growth_find_climb(slice, state->fills_heap ? 0 : least_s,
				  state->history->exhausted ? SLOWING_BEND : most_bend);
	struct slice none = { slice.points, 0 };
	double top, span_s, earlier_top;

	if (climb.slice.count == 0)
		return none;
	top = slice_last(climb.slice)->bytes;
	span_s = slice_span_s(climb.slice);
	earlier_top = highest_before(slice, climb.slice.points->run_s, state->end_s / 100);
	/* One that only regains an earlier height is a job, or a cache that refills. */
	if (span_s < MOST_SHARE * state->end_s && top - earlier_top < climb.rise_bytes / 3)
		return none;
	/* Every application's data grows at first. */
	if (state->may_be_warming_up && !state->fills_heap &&
	    (state->limits.may_grow || top < state->limits.room_bytes / 3))
		return none;
	return matters(state, climb.rise_bytes, span_s, true) ? climb.slice : none;
}

/* A few bounds in a row may rise that far by floating garbage alone. */
static bool may_be_garbage(const struct steady_state *state, const struct rise *rise)
{
	struct slice bounds =
		series_between(&state->history->measured.series, rise->from.run_s, rise->to.run_s);

	return !rise->to.exact && !state->fills_heap && rise->from.bytes > 0.7 * rise->to.bytes &&
	       rise->to.run_s - rise->from.run_s < MOST_SHARE * state->end_s &&
	       bounds.count < ENOUGH_BOUNDS;
}

static double pace_of(struct slice slice)
{
	return (slice_last(slice)->bytes - slice_lowest(slice)) / slice_span_s(slice);
}

/*
 * A leak may run for long before the first old collection. The heap in use until then bounds the
 * live set, so a later measurement above it proves growth just as well.
 */
static struct rise find_leak_from_bounds(const struct steady_state *state)
{
	struct slice measured = state->measured, climb;
	struct slice bounds = series_between(&state->history->after_gc.series, state->from_s,
					     nextafter(measured.points->run_s, -INFINITY));
	struct series_point points[2 * SERIES_POINTS];
	size_t count = 0;
	/* Garbage bends the climb, which is safe to allow where late measurements show its pace. */
	bool shows_pace = measured.count >= 3 && measured.points->run_s > state->end_s / 2 &&
			  slice_span_s(measured) > state->end_s / 8;

	for (size_t i = 0; i < bounds.count; i++)
		points[count++] = bounds.points[i];
	for (size_t i = 0; i < measured.count; i++)
		points[count++] = measured.points[i];
	climb = find_climb(state, (struct slice){ points, count },
			   shows_pace ? GARBAGE_BEND : STEADY_BEND);
	/* Measurements that do not keep the pace show a step or a cache that has filled. */
	if (climb.count == 0 || ((shows_pace || slice_span_s(measured) > slice_span_s(climb) / 4) &&
				 pace_of(measured) < KEPT_PACE * pace_of(climb)))
		return no_rise;
	/* The bounds between the two ends hold garbage, which is no part of the rate. */
	return rise_between(climb.points, slice_last(climb));
}

/*
 * Bounds lie above the exact measurements among them, so only those of one kind compare well.
 * Copies them to `points`. None where that kind has not been measured of late.
 */
static struct slice of_one_kind(const struct steady_state *state, bool exact,
				struct series_point *points)
{
	struct slice alike = { points, 0 };

	for (size_t i = 0; i < state->measured.count; i++)
		if (state->measured.points[i].exact == exact)
			points[alike.count++] = state->measured.points[i];
	if (alike.count > 0 && slice_last(alike)->run_s < state->recent.points->run_s)
		alike.count = 0;
	return alike;
}

static struct rise find_leak(const struct steady_state *state)
{
	struct series_point points[SERIES_POINTS];
	const struct series_point *last = slice_last(state->measured);
	struct slice exact = of_one_kind(state, true, points);
	struct slice climb = find_climb(state, state->measured, STEADY_BEND);
	bool repeated = state->measured.count >= 3;
	struct rise rise, longer = no_rise;

	if (climb.count == 0 && exact.count > 0 &&
	    slice_last(exact)->bytes <= SAME_LEVEL * last->bytes)
		climb = find_climb(state, exact, STEADY_BEND);
	rise = climb.count > 0 ? rise_over(climb) : no_rise;
	if (rise.found && !may_be_garbage(state, &rise))
		return rise;
	/* Early bounds show warm-up, and one cycle may leave garbage not worth collecting. */
	if (state->may_be_warming_up ? repeated && state->fills_heap : repeated || last->exact)
		longer = find_leak_from_bounds(state);
	return longer.found ? longer : rise;
}

/* The last measurements tend upward, at a pace that would matter over the length of the run. */
static struct rise find_drift(const struct steady_state *state)
{
	struct series_point points[SERIES_POINTS];
	struct slice late = of_one_kind(state, true, points);
	struct rise rise;

	if (late.count < 2)
		late = of_one_kind(state, false, points);
	while (late.count > 2 && late.points->run_s < MOST_SHARE * state->end_s)
		late = slice_from(late, 1);
	if (late.count < 2 || state->may_be_warming_up)
		return no_rise;
	rise = rise_over(late);
	if (rise.to.bytes < NOISE_RATIO * rise.from.bytes ||
	    rise.to.bytes > UNSETTLED_RATIO * slice_last(state->measured)->bytes)
		return no_rise;
	return matters(state, rise.line.bytes_per_s * state->end_s, 0, false) ? rise : no_rise;
}

/* A climb through most of the run that is still too small to call a leak. */
static struct rise find_slow_climb(const struct steady_state *state)
{
	struct climb climb =
		growth_find_climb(state->measured, MOST_SHARE * state->end_s, STEADY_BEND);
	double least_bytes = fmax(LEAST_RISE_BYTES, slice_last(state->measured)->bytes / 20);

	return climb.rise_bytes >= least_bytes && !state->may_be_warming_up ? rise_over(climb.slice)
									    : no_rise;
}

/* Higher of late than ever before, but too briefly, unevenly or seldom measured to call a leak. */
static struct rise find_late_rise(const struct steady_state *state)
{
	struct slice measured = state->measured, recent = state->recent;
	struct slice earlier = { measured.points, measured.count - recent.count };
	const struct series_point *last = slice_last(recent);
	/* One bound may be high by chance. */
	double level =
		last->exact || recent.count < 2 ? last->bytes : fmin(last->bytes, last[-1].bytes);

	/* Too few or too late to show a level: the earliest bound is all there is to compare. */
	if (measured.count < 3
		    ? earlier.count == 0
		    : slice_span_s(measured) < state->end_s / 3 && slice_only_rises(measured)) {
		earlier = series_between(&state->history->after_gc.series, state->from_s,
					 recent.points->run_s - RECENT_SHARE * state->end_s);
		earlier.count = earlier.count > 0;
	}
	if (earlier.count == 0 || !matters(state, level - slice_highest(earlier),
					   last->run_s - slice_last(earlier)->run_s, false))
		return no_rise;
	return rise_between(slice_last(earlier), last);
}

/* Whether the live set was well above what it came back to, for a quarter of the time. */
static bool swings(const struct steady_state *state)
{
	struct slice measured = state->measured;
	double lowest = INFINITY, above_s = 0;

	for (size_t i = measured.count; i-- > 1;) {
		const struct series_point *before = &measured.points[i - 1];

		lowest = fmin(lowest, measured.points[i].bytes);
		if (before->bytes > SWING_RATIO * lowest + LEAST_RISE_BYTES)
			above_s += measured.points[i].run_s - before->run_s;
	}
	return above_s > fmax(slice_span_s(measured), state->end_s / 2) / 4;
}

/* From where the warm-up first came near the level of the last measurements. */
static struct rise find_plateau(const struct steady_state *state)
{
	struct slice measured = state->measured;
	const struct series_point *last = slice_last(measured);
	double level = last->bytes;

	if (measured.count > 3)
		level = median((double[]){ last[-2].bytes, last[-1].bytes, last->bytes }, 3);
	while (fabs(measured.points->bytes - level) > level / 20)
		measured = slice_from(measured, 1);
	return slice_span_s(measured) > LASTING_SHARE * state->end_s ? rise_over(measured)
								     : no_rise;
}

static bool ends_unsettled(struct slice measured)
{
	struct slice last_two = slice_from(measured, measured.count - 2);

	return slice_highest(last_two) > UNSETTLED_RATIO * slice_lowest(last_two);
}

/* Leaked classes keep their loaders and mirrors in the heap, but far more in Metaspace. */
static bool follows_classes(const struct steady_state *state)
{
	return state->metaspace.found && !state->may_be_warming_up && !state->fills_heap &&
	       state->live.line.bytes_per_s < state->metaspace.line.bytes_per_s / 2;
}

static enum course judge_measured(struct steady_state *state)
{
	bool is_current = is_measured_lately(state);

	state->live = is_current ? find_leak(state) : no_rise;
	state->climbs = state->live.found;
	state->follows_classes = state->climbs && follows_classes(state);
	if (state->follows_classes || (state->climbs && may_be_garbage(state, &state->live)))
		return COURSE_RISING;
	if (state->climbs)
		return state->may_be_warming_up ? COURSE_LEAK_OR_WARM_UP : COURSE_LEAK;
	if (swings(state))
		return COURSE_SWINGING;
	state->live = is_current ? find_slow_climb(state) : no_rise;
	state->climbs = state->live.found;
	if (!state->climbs)
		state->live = find_late_rise(state);
	if (state->live.found)
		return COURSE_RISING;
	state->live = find_drift(state);
	state->drifts = state->live.found && is_current;
	if (state->live.found)
		return COURSE_RISING;
	if (!is_current || state->measured.count < 2)
		return COURSE_UNKNOWN;
	state->live = find_plateau(state);
	if (!state->live.found && !state->may_be_warming_up && ends_unsettled(state->measured))
		return COURSE_UNKNOWN;
	return COURSE_LEVEL;
}

/* A climb since the last old collection that goes on, and passes any that was taken back. */
static struct rise find_untested(const struct steady_state *state)
{
	const struct size_series *after_gc = &state->history->after_gc;
	double from_s = fmax(state->from_s, state->history->measured.latest.run_s);
	double span_s = state->end_s - from_s;
	struct slice tail = since(after_gc, from_s);
	double top = slice_lowest(since(after_gc, state->end_s - span_s / 20));
	double rise = top - slice_lowest(tail);
	double lately = top - slice_lowest(since(after_gc, state->end_s - span_s / 3));
	double tested = slice_highest(series_between(&after_gc->series, state->from_s, from_s));

	if (tail.count < 5 || span_s < fmax(LEAST_UNTESTED_S, RECENT_SHARE * state->end_s) ||
	    top <= SAME_LEVEL * tested || lately < rise / 8 ||
	    !(rise >= fmax(fmax(LEAST_RISE_BYTES, top / 6), state->limits.room_bytes / 30)))
		return no_rise;
	return rise_over(tail);
}

/* Where the heap after collections stays level, it rules a leak out as well as measurements do. */
static struct rise find_unjudged(const struct steady_state *state)
{
	const struct size_series *after_gc = &state->history->after_gc;
	struct slice all = since(after_gc, state->from_s), late;
	const struct series_point *from, *to;

	if (all.count < 2 || state->may_be_warming_up || !known(state->history->counted_ns))
		return no_rise;
	late = since(after_gc, fmin((1 - RECENT_SHARE) * state->end_s, slice_last(all)->run_s));
	from = slice_lowest_point(all);
	to = slice_lowest_point(late);
	return to->bytes - from->bytes >= fmax(LEAST_RISE_BYTES, to->bytes / 20)
		       ? rise_between(from, to)
		       : no_rise;
}

static struct rise find_metaspace_climb(const struct steady_state *state)
{
	const struct size_series *metaspace = &state->history->metaspace;
	struct climb climb =
		growth_find_climb(since(metaspace, state->from_s),
				  fmin(LASTING_SHARE * state->end_s, DAY_S), STEADY_BEND);

	if (climb.rise_bytes < fmax(LEAST_METASPACE_RISE_BYTES, metaspace->latest.bytes / 6) ||
	    metaspace->latest.run_s < MOST_SHARE * state->end_s)
		return no_rise;
	return rise_over(climb.slice);
}

/*
 * An OutOfMemoryError that nothing catches frees what the thread held, and the JVM collects again
 * as it shuts down. That says nothing of the live set.
 */
static const struct occupancy_history *without_shutdown(const struct occupancy_history *history)
{
	double since_ns = to_double(minus(history->counted_ns, history->fall_ns));
	double all_ns =
		to_double(minus(history->counted_ns, history->after_gc.series.points[0].time_ns));

	return history->before_fall && since_ns <= fmin(SHUTDOWN_NS, RECENT_SHARE * all_ns)
		       ? history->before_fall
		       : history;
}

struct steady_state course_judge(const struct occupancy_history *whole, struct heap_limits limits)
{
	const struct occupancy_history *history = without_shutdown(whole);
	double uptime_s = history->earlier_s + history->run_s;
	struct steady_state state = {
		.history = history,
		.limits = limits,
		.from_s = START_UP_SHARE * uptime_s - history->earlier_s,
		.end_s = history->run_s,
		.may_be_warming_up = known(history->counted_ns) && uptime_s < WARM_UP_S,
		.fills_heap = history->measured.latest.bytes >= FULL_ROOM_SHARE * limits.room_bytes,
	};

	state.metaspace = find_metaspace_climb(&state);
	state.measured = since(&history->measured, state.from_s);
	if (state.measured.count > 0) {
		state.recent = since(&history->measured, fmin((1 - RECENT_SHARE) * state.end_s,
							      slice_last(state.measured)->run_s));
		state.course = judge_measured(&state);
	}
	if (!course_is_leak(state.course))
		state.untested = find_untested(&state);
	if (state.course == COURSE_UNKNOWN && !state.untested.found)
		state.unjudged = find_unjudged(&state);
	return state;
}

/* The figures of the live set: its size at the end of the run, its peak and its trend. */
#include "analysis/course.h"

#define RECENT_POINTS 5

/* The median of the last few exact measurements, or else the lowest of the last few. */
static struct series_point usual_level(const struct steady_state *state)
{
	struct slice recent = state->recent;
	struct series_point latest = state->history->measured.latest;
	double exact[RECENT_POINTS];
	size_t count = 0;

	/* In a run of minutes nothing is long ago. */
	while (state->may_be_warming_up && recent.count < state->measured.count &&
	       fabs(recent.points[-1].bytes - latest.bytes) <= state->limits.room_bytes / 10)
		recent = (struct slice){ recent.points - 1, recent.count + 1 };
	for (size_t i = recent.count; i-- > 0 && count < RECENT_POINTS;)
		if (recent.points[i].exact)
			exact[count++] = recent.points[i].bytes;
	if (count > 0)
		return (struct series_point){ .bytes = median(exact, count), .exact = true };
	if (recent.count > RECENT_POINTS)
		recent = slice_from(recent, recent.count - RECENT_POINTS);
	if (recent.count >= 3 && slice_only_rises(recent))
		return latest;
	return (struct series_point){ .bytes = slice_lowest(recent) };
}

/* A measurement stands for the end only where the course says what has happened since. */
static struct series_point size_at_end(const struct steady_state *state)
{
	struct series_point size = state->history->measured.latest;
	struct series_point bound = state->history->after_gc.latest;

	if (state->history->after_gc.count == 0)
		return size;
	if (state->measured.count == 0 || state->untested.found ||
	    SAME_LEVEL * bound.bytes < size.bytes)
		return bound;
	if (state->climbs || state->drifts) {
		double since =
			(state->end_s - size.run_s) * or_else(state->live.line.bytes_per_s, 0);

		size.bytes = fmin(bound.bytes, size.bytes + since);
	} else if (state->course == COURSE_LEVEL) {
		struct series_point usual = usual_level(state);
		bool has_moved =
			usual.bytes > SAME_LEVEL * size.bytes ||
			(!state->may_be_warming_up && size.bytes > SAME_LEVEL * usual.bytes);

		if (!has_moved)
			size = usual;
	} else if (bound.bytes > SAME_LEVEL * size.bytes && size.run_s < state->end_s &&
		   !state->may_be_warming_up) {
		return bound;
	}
	return size;
}

static void report_trend(const struct steady_state *state, struct diagnosis *diagnosis)
{
	struct growth_line line = state->live.line;
	double *figures = diagnosis->figures, heap_bytes = state->limits.heap_bytes;
	double free_bytes = heap_bytes - figures[FIGURE_LIVE_SET_BYTES];

	if (!state->live.found || isnan(line.bytes_per_s) ||
	    (state->course == COURSE_RISING && !state->climbs))
		return;
	if (course_is_leak(state->course))
		figures[FIGURE_HEAP_FULL_IN_S] = state->history->exhausted || free_bytes < 0
							 ? 0
							 : ratio(free_bytes, line.bytes_per_s);
	/* A rate that could not have lasted for a third of the run is an episode, and no trend. */
	if (!(fabs(line.bytes_per_s) * figures[FIGURE_OBSERVED_S] >
	      3 * figures[FIGURE_LIVE_SET_PEAK_BYTES]))
		figures[FIGURE_LEAK_BYTES_PER_S] = line.bytes_per_s;
	/* Growth slows as the heap fills, so the line is cut where it would leave the heap. */
	if (line.from_bytes < heap_bytes && line.to_bytes > heap_bytes) {
		line.to_ns = plus(line.from_ns, to_int((heap_bytes - line.from_bytes) /
						       line.bytes_per_s * NS_PER_S));
		line.to_bytes = heap_bytes;
	}
	diagnosis->live_trend.from_ns = line.from_ns;
	diagnosis->live_trend.to_ns = line.to_ns;
	diagnosis->live_trend.from_bytes = to_int(fmax(0, line.from_bytes));
	diagnosis->live_trend.to_bytes = to_int(fmax(0, line.to_bytes));
}

void live_set_report(const struct steady_state *state, struct diagnosis *diagnosis)
{
	const struct occupancy_history *history = state->history;
	double *figures = diagnosis->figures;
	struct series_point size, peak;

	if (history->after_gc.count + history->measured.count == 0)
		return;
	size = size_at_end(state);
	peak = history->peak.bytes >= size.bytes ? history->peak : size;
	diagnosis->live_set_course = state->course;
	figures[FIGURE_LIVE_SET_SAMPLES] = (double)history->measured.count;
	figures[FIGURE_LIVE_SET_BYTES] = size.bytes;
	figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] = !size.exact;
	figures[FIGURE_LIVE_SET_PEAK_BYTES] = peak.bytes;
	figures[FIGURE_LIVE_SET_PEAK_IS_MEASURED] = peak.exact;
	report_trend(state, diagnosis);
}

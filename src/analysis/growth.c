#include "analysis/growth.h"

#define LINE_PARTS 24
/* A climb has levelled off where this share of its time, or more, ends it at so slow a pace. */
#define END_SHARE 0.16
#define END_PACE 0.25
/* Noise cancels out in the mean, so a bow to one side says more than the band does. */
#define BOW_WEIGHT 3.5
/* With fewer points than this, some may line up by chance. */
#define MANY_POINTS 12

static double seconds_between(const struct series_point *a, const struct series_point *b)
{
	return to_s(to_double(minus(b->time_ns, a->time_ns)));
}

/* The lowest point of each equal part of the time, so that every part has one vote. */
static size_t pick_voters(struct slice slice, const struct series_point **voters)
{
	size_t count = 0;
	double last_part = 0;

	for (size_t i = 0; i < slice.count; i++) {
		const struct series_point *point = &slice.points[i];
		double share = ratio(point->run_s - slice.points->run_s, slice_span_s(slice));
		double part = floor(LINE_PARTS * or_else(share, 0));

		if (!known(point->time_ns))
			continue;
		if (count == 0 || part > last_part)
			voters[count++] = point;
		else if (point->bytes < voters[count - 1]->bytes)
			voters[count - 1] = point;
		last_part = part;
	}
	return count;
}

struct growth_line growth_line_through(struct slice slice)
{
	const struct series_point *voters[LINE_PARTS + 1];
	double values[(LINE_PARTS + 1) * LINE_PARTS / 2];
	size_t count = pick_voters(slice, voters), pairs = 0;
	struct growth_line line = { NAN, UNKNOWN, UNKNOWN, NAN, NAN };

	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1; j < count; j++)
			if (seconds_between(voters[i], voters[j]) > 0)
				values[pairs++] = (voters[j]->bytes - voters[i]->bytes) /
						  seconds_between(voters[i], voters[j]);
	if (pairs == 0)
		return line;
	line.bytes_per_s = median(values, pairs);
	for (size_t i = 0; i < count; i++)
		values[i] =
			voters[i]->bytes - line.bytes_per_s * seconds_between(voters[0], voters[i]);
	line.from_ns = voters[0]->time_ns;
	line.to_ns = voters[count - 1]->time_ns;
	line.from_bytes = median(values, count);
	line.to_bytes =
		line.from_bytes + line.bytes_per_s * seconds_between(voters[0], voters[count - 1]);
	return line;
}

/* Low points may line up by chance where they are few, or rise little beside the swings. */
static bool may_be_chance(struct slice slice, double rise_bytes)
{
	double kept = slice_last(slice)->bytes, above_s = 0, above_byte_s = 0;

	for (size_t i = slice.count - 2; i > 0; i--) {
		const struct series_point *point = &slice.points[i];
		double lasted_s =
			fmin(point[1].run_s - point->run_s, point->run_s - point[-1].run_s);

		kept = fmin(kept, point->bytes);
		above_s += point->bytes > kept ? lasted_s : 0;
		above_byte_s += (point->bytes - kept) * (point[1].run_s - point[-1].run_s) / 2;
	}
	return above_byte_s > rise_bytes * slice_span_s(slice) ||
	       (slice.count < MANY_POINTS && above_s > slice_span_s(slice) / 4);
}

static double bend_of(struct slice slice, double rise_bytes)
{
	const struct series_point *last = slice_last(slice);
	double kept = last->bytes, above = 0, below = 0, mean = 0;
	double later_ahead = 0, later_time_left = 0;

	for (size_t i = slice.count; i-- > 0;) {
		const struct series_point *point = &slice.points[i];
		double time_left = (last->run_s - point->run_s) / slice_span_s(slice);
		double rise_left, ahead;

		/* A spike does not tell when the level beneath it was reached. */
		if (point->bytes > kept + rise_bytes / 2)
			continue;
		kept = fmin(kept, point->bytes);
		rise_left = (last->bytes - kept) / rise_bytes;
		if (time_left >= END_SHARE && rise_left < END_PACE * time_left)
			return INFINITY;
		ahead = time_left - rise_left;
		above = fmax(above, ahead);
		below = fmax(below, -ahead);
		mean += (ahead + later_ahead) / 2 * (time_left - later_time_left);
		later_ahead = ahead;
		later_time_left = time_left;
	}
	return fmax(above + below, BOW_WEIGHT * mean);
}

/* The last bounds may be high by chance, so a climb ends with the lowest of them. */
static struct slice confirmed(struct slice slice)
{
	struct slice end = slice;

	if (slice.count < 6 || slice_last(slice)->exact)
		return slice;
	while (slice_span_s(end) > slice_span_s(slice) / 20)
		end = slice_from(end, 1);
	slice.count = (size_t)(slice_lowest_point(end) - slice.points) + 1;
	return slice;
}

struct climb growth_find_climb(struct slice slice, double least_s, double most_bend)
{
	struct climb best = { { slice.points, 0 }, 0 };
	double best_score = 0;

	for (slice = confirmed(slice); slice.count >= 3 && slice_span_s(slice) >= least_s;
	     slice = slice_from(slice, 1)) {
		double rise_bytes = slice_last(slice)->bytes - slice.points->bytes, bend, score;

		if (slice_lowest_point(slice) != slice.points || rise_bytes == 0 ||
		    slice_span_s(slice) == 0)
			continue;
		bend = bend_of(slice, rise_bytes);
		score = rise_bytes * (1 - bend);
		if (bend <= most_bend && score > best_score && !may_be_chance(slice, rise_bytes)) {
			best_score = score;
			best = (struct climb){ slice, rise_bytes };
		}
	}
	return best;
}

#include "analysis/growth.h"

#define LINE_PARTS 24
#define CLIMB_STEPS 4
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

/* The first of the lowest points: what was there for good by the start of the slice. */
static const struct series_point *kept_in(struct slice slice)
{
	const struct series_point *lowest = slice.points;

	for (size_t i = 1; i < slice.count; i++)
		if (slice.points[i].bytes < lowest->bytes)
			lowest = &slice.points[i];
	return lowest;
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

static size_t nearest_to(struct slice slice, double run_s)
{
	size_t i = 0;

	while (i + 1 < slice.count &&
	       slice.points[i + 1].run_s - run_s < run_s - slice.points[i].run_s)
		i++;
	return i;
}

/* In bytes a second, over about equal steps of time. Few points give few steps. */
static size_t measure_steps(struct slice slice, double *paces)
{
	size_t steps = slice.count < 5 ? 2 : slice.count < 8 ? 3 : CLIMB_STEPS, count = 0;
	struct series_point from = slice.points[0], last = *slice_last(slice);
	double step_s = slice_span_s(slice) / (double)steps;

	for (size_t i = 1; i <= steps; i++) {
		struct slice rest = slice_from(
			slice, nearest_to(slice, slice.points->run_s + (double)i * step_s));
		struct series_point to = *kept_in(rest);

		/* A dip long afterwards must not hide the plateau before it. */
		to.run_s = fmin(to.run_s, rest.points->run_s + step_s / 2);
		/* The pace of a very short step would be noise. */
		if (i < steps && fmin(to.run_s - from.run_s, last.run_s - to.run_s) < step_s / 3)
			continue;
		paces[count++] = (to.bytes - from.bytes) / (to.run_s - from.run_s);
		from = to;
	}
	return count;
}

/* The last bounds may be high by chance, so a climb ends with the lowest of them. */
static struct slice confirmed(struct slice slice)
{
	size_t from;

	if (slice.count < 6 || slice_last(slice)->exact)
		return slice;
	from = nearest_to(slice, slice_last(slice)->run_s - slice_span_s(slice) / 20);
	slice.count = (size_t)(kept_in(slice_from(slice, from)) - slice.points) + 1;
	return slice;
}

struct climb growth_find_climb(struct slice slice, double least_s, double least_evenness)
{
	struct climb best = { { slice.points, 0 }, 0 };
	double best_score = 0;

	for (slice = confirmed(slice); slice.count >= 3 && slice_span_s(slice) >= least_s;
	     slice = slice_from(slice, 1)) {
		double paces[CLIMB_STEPS], usual, lasting, evenness, rise_bytes;
		size_t steps;

		if (kept_in(slice) != slice.points)
			continue;
		steps = measure_steps(slice, paces);
		/* A cache slows down as it fills. */
		lasting = ratio(paces[steps - 1], paces[0]);
		usual = steps == 2 ? quantile(paces, steps, 1) : median(paces, steps);
		evenness = ratio(quantile(paces, steps, 0), usual);
		rise_bytes = fmin(usual * slice_span_s(slice),
				  slice_last(slice)->bytes - slice.points->bytes);
		if (steps >= 2 && evenness >= least_evenness && lasting >= least_evenness &&
		    rise_bytes * evenness > best_score && !may_be_chance(slice, rise_bytes)) {
			best_score = rise_bytes * evenness;
			best = (struct climb){ slice, rise_bytes };
		}
	}
	return best;
}

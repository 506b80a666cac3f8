#include "analysis/series.h"

/* There must be room for another point. */
static void put(struct series *series, const struct series_point *point)
{
	if (series->count == 0 || point->run_s > series->step_end_s) {
		series->step_end_s =
			series->step_s > 0 ? round_up(point->run_s, series->step_s) : point->run_s;
		series->points[series->count++] = *point;
	} else if (point->bytes <= series->points[series->count - 1].bytes) {
		series->points[series->count - 1] = *point;
	}
}

static void thin(struct series *series)
{
	struct slice all = { series->points, series->count };

	series->step_s = 2 * slice_span_s(all) / SERIES_POINTS;
	series->count = 0;
	for (size_t i = 0; i < all.count; i++)
		put(series, &all.points[i]);
}

void series_add(struct series *series, const struct series_point *point)
{
	if (series->count == SERIES_POINTS)
		thin(series);
	if (series->count < SERIES_POINTS)
		put(series, point);
}

struct slice series_between(const struct series *series, double from_s, double to_s)
{
	struct slice slice = { series->points, series->count };

	while (slice.count > 0 && slice.points->run_s < from_s)
		slice = slice_from(slice, 1);
	while (slice.count > 0 && slice_last(slice)->run_s > to_s)
		slice.count--;
	return slice;
}

double slice_lowest(struct slice slice)
{
	double lowest = NAN;

	for (size_t i = 0; i < slice.count; i++)
		lowest = fmin(lowest, slice.points[i].bytes);
	return lowest;
}

double slice_highest(struct slice slice)
{
	double highest = NAN;

	for (size_t i = 0; i < slice.count; i++)
		highest = fmax(highest, slice.points[i].bytes);
	return highest;
}

bool slice_only_rises(struct slice slice)
{
	for (size_t i = 1; i < slice.count; i++)
		if (slice.points[i].bytes <= slice.points[i - 1].bytes)
			return false;
	return true;
}

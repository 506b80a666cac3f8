#include "analysis/series.h"

void series_thin(struct series *series)
{
	struct slice all = { series->points, series->count };

	series->step_s = 2 * slice_span_s(all) / SERIES_POINTS;
	series->count = 0;
	for (size_t i = 0; i < all.count; i++)
		series_put(series, all.points[i]);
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

const struct series_point *slice_lowest_point(struct slice slice)
{
	const struct series_point *lowest = slice.points;

	for (size_t i = 1; i < slice.count; i++)
		if (slice.points[i].bytes < lowest->bytes)
			lowest = &slice.points[i];
	return lowest;
}

double slice_lowest(struct slice slice)
{
	return slice.count > 0 ? slice_lowest_point(slice)->bytes : NAN;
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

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
	struct stretch all = { series->points, series->count };

	series->step_s = 2 * stretch_span_s(all) / SERIES_POINTS;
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

struct stretch series_between(const struct series *series, double from_s, double to_s)
{
	struct stretch stretch = { series->points, series->count };

	while (stretch.count > 0 && stretch.points->run_s < from_s)
		stretch = stretch_from(stretch, 1);
	while (stretch.count > 0 && stretch_last(stretch)->run_s > to_s)
		stretch.count--;
	return stretch;
}

double stretch_lowest(struct stretch stretch)
{
	double lowest = NAN;

	for (size_t i = 0; i < stretch.count; i++)
		lowest = fmin(lowest, stretch.points[i].bytes);
	return lowest;
}

double stretch_highest(struct stretch stretch)
{
	double highest = NAN;

	for (size_t i = 0; i < stretch.count; i++)
		highest = fmax(highest, stretch.points[i].bytes);
	return highest;
}

bool stretch_only_rises(struct stretch stretch)
{
	for (size_t i = 1; i < stretch.count; i++)
		if (stretch.points[i].bytes <= stretch.points[i - 1].bytes)
			return false;
	return true;
}

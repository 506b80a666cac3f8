#include "analysis/series.h"

#include "base/quantity.h"

#include <stdlib.h>

#define MOST_PAIRS (SERIES_POINTS * (SERIES_POINTS - 1) / 2)

static struct series_point lower(struct series_point a, struct series_point b)
{
	return b.bytes < a.bytes ? b : a;
}

static void halve(struct series *series)
{
	series->count /= 2;
	for (size_t i = 0; i < series->count; i++)
		series->points[i] = lower(series->points[2 * i], series->points[2 * i + 1]);
	series->warm_up = (series->warm_up + 1) / 2;
	series->halvings++;
}

void series_add(struct series *series, struct series_point point)
{
	if (series->room > 0) {
		series->room--;
		series->points[series->count - 1] = lower(series->points[series->count - 1], point);
		return;
	}
	if (series->count == SERIES_POINTS)
		halve(series);
	series->points[series->count++] = point;
	series->room = (UINT64_C(1) << series->halvings) - 1;
}

double series_median(const struct series *series, size_t from)
{
	double values[SERIES_POINTS];
	size_t count = 0;

	for (size_t i = from; i < series->count; i++)
		values[count++] = (double)series->points[i].bytes;
	return median(values, count);
}

double series_lowest(const struct series *series, size_t from)
{
	int64_t lowest = UNKNOWN;

	for (size_t i = from; i < series->count; i++)
		lowest = min_known(lowest, series->points[i].bytes);
	return to_double(lowest);
}

static double seconds_between(struct series_point a, struct series_point b)
{
	return to_s(to_double(minus(b.time_ns, a.time_ns)));
}

static void fit_in_time(const struct series_point *points, size_t count, struct trend *trend)
{
	double values[MOST_PAIRS];
	size_t used = 0;

	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1; j < count; j++)
			if (seconds_between(points[i], points[j]) > 0)
				values[used++] =
					(to_double(points[j].bytes) - to_double(points[i].bytes)) /
					seconds_between(points[i], points[j]);
	trend->bytes_per_s = median(values, used);
	used = 0;
	for (size_t i = 0; i < count; i++) {
		values[used] = to_double(points[i].bytes) -
			       trend->bytes_per_s * seconds_between(points[0], points[i]);
		used += !isnan(values[used]);
	}
	trend->from_bytes = median(values, used);
	trend->to_bytes = trend->from_bytes +
			  trend->bytes_per_s * seconds_between(points[0], points[count - 1]);
}

struct trend series_trend(const struct series *series, size_t from)
{
	const struct series_point *points = series->points + from;
	size_t count = series->count - from, pairs = 0;
	double slopes[MOST_PAIRS], votes = 0;
	struct trend trend;

	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1; j < count; j++) {
			double rise = to_double(points[j].bytes) - to_double(points[i].bytes);

			slopes[pairs++] = rise / (double)(j - i);
			votes += (rise > 0) - (rise < 0);
		}
	trend.rise_bytes = median(slopes, pairs) * (double)(count - 1);
	trend.agreement = ratio(votes, (double)pairs);
	fit_in_time(points, count, &trend);
	return trend;
}

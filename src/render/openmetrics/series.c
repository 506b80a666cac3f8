#include "render/openmetrics/series.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* A new point starts from the value before it, or from zero. */
static struct metric_point *point_for(struct metric_series *series, int64_t at_ms,
				      bool carries_over)
{
	struct metric_point *last = series->count ? &series->items[series->count - 1] : NULL;
	struct metric_point next = { at_ms, last && carries_over ? last->value : 0 };

	if (last && last->at_ms >= at_ms)
		return last;
	last = APPEND(series);
	*last = next;
	return last;
}

void metric_set(struct metric_series *series, int64_t at_ms, double value)
{
	point_for(series, at_ms, false)->value = value;
}

void metric_add(struct metric_series *series, int64_t at_ms, double amount)
{
	point_for(series, at_ms, true)->value += amount;
}

void metric_raise(struct metric_series *series, int64_t at_ms, double value)
{
	struct metric_point *point = point_for(series, at_ms, false);

	point->value = fmax(point->value, value);
}

void metric_release(struct metric_series *series)
{
	free(series->items);
}

const struct metric_point *metric_at(const struct metric_series *series, int64_t at_ms)
{
	size_t low = 0, high = series->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (series->items[middle].at_ms <= at_ms)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? &series->items[low - 1] : NULL;
}

double metric_value(const struct metric_series *series, int64_t at_ms)
{
	const struct metric_point *point = metric_at(series, at_ms);

	return point ? point->value : 0;
}

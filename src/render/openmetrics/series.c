#include "render/openmetrics/series.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* A new point starts from the value before it, or from zero. */
static struct track_point *point_for(struct track *track, int64_t at_ms, bool carries_over)
{
	struct track_point *last = track->count ? &track->items[track->count - 1] : NULL;
	struct track_point next = { at_ms, last && carries_over ? last->value : 0 };

	if (last && last->at_ms >= at_ms)
		return last;
	last = APPEND(track);
	*last = next;
	return last;
}

void track_set(struct track *track, int64_t at_ms, double value)
{
	point_for(track, at_ms, false)->value = value;
}

void track_add(struct track *track, int64_t at_ms, double amount)
{
	point_for(track, at_ms, true)->value += amount;
}

void track_raise(struct track *track, int64_t at_ms, double value)
{
	struct track_point *point = point_for(track, at_ms, false);

	point->value = fmax(point->value, value);
}

void track_release(struct track *track)
{
	free(track->items);
}

const struct track_point *track_at(const struct track *track, int64_t at_ms)
{
	size_t low = 0, high = track->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (track->items[middle].at_ms <= at_ms)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? &track->items[low - 1] : NULL;
}

double track_value(const struct track *track, int64_t at_ms)
{
	const struct track_point *point = track_at(track, at_ms);

	return point ? point->value : 0;
}

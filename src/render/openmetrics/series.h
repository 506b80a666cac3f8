/* A value over time, which keeps one point for each sampling time at which it changed. */
#ifndef GCSIFT_RENDER_OPENMETRICS_SERIES_H
#define GCSIFT_RENDER_OPENMETRICS_SERIES_H

#include <stddef.h>
#include <stdint.h>

struct track_point {
	int64_t at_ms;
	double value;
};

/* Starts zeroed. A change that comes late counts at the time of the last one. */
struct track {
	struct track_point *items;
	size_t count, capacity;
};

void track_set(struct track *track, int64_t at_ms, double value);
void track_add(struct track *track, int64_t at_ms, double amount);
/* Keeps the largest value given for each time. */
void track_raise(struct track *track, int64_t at_ms, double value);
void track_release(struct track *track);

/* The last point at or before that time, or NULL. */
const struct track_point *track_at(const struct track *track, int64_t at_ms);
/* Its value, or 0. */
double track_value(const struct track *track, int64_t at_ms);

#endif

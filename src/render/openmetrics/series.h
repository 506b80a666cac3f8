/* A value over time, which keeps one point for each sampling time at which it changed. */
#ifndef GCSIFT_RENDER_OPENMETRICS_SERIES_H
#define GCSIFT_RENDER_OPENMETRICS_SERIES_H

#include <stddef.h>
#include <stdint.h>

struct metric_point {
	int64_t at_ms;
	double value;
};

/* Starts zeroed. A change that comes late counts at the time of the last one. */
struct metric_series {
	struct metric_point *items;
	size_t count, capacity;
};

void metric_set(struct metric_series *series, int64_t at_ms, double value);
void metric_add(struct metric_series *series, int64_t at_ms, double amount);
/* Keeps the largest value given for each time. */
void metric_raise(struct metric_series *series, int64_t at_ms, double value);
void metric_release(struct metric_series *series);

/* The last point at or before that time, or NULL. */
const struct metric_point *metric_at(const struct metric_series *series, int64_t at_ms);
/* Its value, or 0. */
double metric_value(const struct metric_series *series, int64_t at_ms);

#endif

/* The one time axis of a run's charts, and its moments in words. */
#ifndef GCSIFT_CHART_TIME_AXIS_H
#define GCSIFT_CHART_TIME_AXIS_H

#include "chart/spec.h"

/* False for two runs of which only one has a clock. */
bool canvas_has_one_clock(const struct canvas *canvas);
int64_t canvas_span_ns(const struct canvas *canvas);
/* The least width that makes no more than that many columns of whole buckets. */
int64_t canvas_column_ns(const struct canvas *canvas, int64_t most_columns);

struct axis time_axis(const struct canvas *canvas);
/* Adds a stop for the times from one to the other, which may be equal. Returns its index. */
size_t add_time_stop(struct chart *chart, const struct canvas *canvas, int64_t from_ns,
		     int64_t to_ns);

#endif

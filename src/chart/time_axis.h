/* The one time axis of a run's charts, and its moments in words. */
#ifndef GCSIFT_CHART_TIME_AXIS_H
#define GCSIFT_CHART_TIME_AXIS_H

#include "chart/spec.h"

/* False for two runs of which only one has a clock. */
bool source_has_one_clock(const struct chart_source *source);
int64_t source_span_ns(const struct chart_source *source);
/* The least width that makes no more than that many columns of whole buckets. */
int64_t source_column_ns(const struct chart_source *source, int64_t most_columns);

struct axis time_axis(const struct chart_source *source);
/* Adds a hover point for the times from one to the other, which may be equal. Returns its index. */
size_t add_time_hover_point(struct chart *chart, const struct chart_source *source, int64_t from_ns,
			    int64_t to_ns);

#endif

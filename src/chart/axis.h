/* The range of an axis and its ticks, at the round numbers of its unit. */
#ifndef GCSIFT_CHART_AXIS_H
#define GCSIFT_CHART_AXIS_H

#include "base/units.h"

#include <stddef.h>

enum measure {
	MEASURE_COUNT,
	MEASURE_BYTES,
	MEASURE_BYTES_PER_S,
	MEASURE_NS,
	MEASURE_PERCENT,
	MEASURE_PERMILLE,
	MEASURE_THROUGHPUT, /* a percentage whose axis ends at 100 and need not begin at 0 */
};

#define MAX_TICKS 48

struct tick {
	double value;
	struct short_text label;
};

struct axis {
	double min, max;
	bool logarithmic;
	struct short_text title;
	struct tick ticks[MAX_TICKS];
	size_t tick_count;
};

struct short_text measure_words(enum measure measure, double value);

/* From 0, or by powers of ten for durations and counts that differ widely. Takes the least above 0.
 */
struct axis axis_of_values(enum measure measure, double least, double most);
/* These three span nanoseconds from 0, at which the clock read `origin_ns`. */
struct axis axis_of_dates(int64_t origin_ns, int64_t span_ns);
struct axis axis_of_durations(int64_t origin_ns, int64_t span_ns, const char *title);
/* Things numbered from 1, of which the nth stands at n times `unit`. */
struct axis axis_of_ordinals(int64_t count, double unit, const char *title);

void axis_add_tick(struct axis *axis, double value, struct short_text label);
/* The nearest value that the axis shows. */
double axis_clamp(const struct axis *axis, double value);
/* Where the value lies, from 0 to 1. */
double axis_position(const struct axis *axis, double value);

#endif

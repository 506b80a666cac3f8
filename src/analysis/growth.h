/* How a series grows: the line through it, and the steady climb with which it ends. */
#ifndef GCSIFT_ANALYSIS_GROWTH_H
#define GCSIFT_ANALYSIS_GROWTH_H

#include "analysis/series.h"

struct growth_line {
	double bytes_per_s; /* by the log's clock; all is unknown without one */
	int64_t from_ns, to_ns;
	double from_bytes, to_bytes;
};

/* By Theil and Sen: the median of the slopes between all pairs. Unknown without two points. */
struct growth_line growth_line_through(struct slice slice);

struct climb {
	struct slice slice; /* empty where there is no climb */
	double rise_bytes;
};

/*
 * The best slice that lasts at least that long, lasts to the end, and rises throughout:
 * the pace of its slowest quarter is at least `least_evenness` of the usual one, and so is the last
 * of the first. Only what is never given back counts as a rise.
 */
struct climb growth_find_climb(struct slice slice, double least_s, double least_evenness);

#endif

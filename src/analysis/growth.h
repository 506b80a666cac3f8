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
 * The best slice that lasts at least that long, and rises steadily to the end. Only what is never
 * given back counts. Its bend is how far it strays from the line between its ends, as a share of
 * the rise: the width of the band that holds it, or more where it bows upward, as a filling cache
 * does.
 */
struct climb growth_find_climb(struct slice slice, double least_s, double most_bend);

#endif

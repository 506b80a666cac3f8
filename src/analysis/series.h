/* A quantity over the whole run in fixed memory, and a robust line through it. */
#ifndef GCSIFT_ANALYSIS_SERIES_H
#define GCSIFT_ANALYSIS_SERIES_H

#include "analysis/event_stats.h"

#define SERIES_POINTS 64

struct series_point {
	int64_t time_ns, bytes;
	int64_t work; /* a count of collections, for the owner */
};

/* Each point is the lowest of 2^halvings successive samples. Starts zeroed. */
struct series {
	struct series_point points[SERIES_POINTS];
	size_t count;
	unsigned halvings;
	size_t warm_up; /* the points at the front that start-up made; the owner sets it */
	uint64_t room;	/* for samples, in the last point */
};

struct trend {
	double rise_bytes;	     /* from the first point to the last */
	double agreement;	     /* Kendall's tau: 1 when every point is above all before it */
	double bytes_per_s;	     /* NAN without a clock */
	double from_bytes, to_bytes; /* the line in time, at both ends */
};

void series_add(struct series *series, struct series_point point);
/* These three take the points from that index on, of which there must be one; for a trend, two. */
double series_median(const struct series *series, size_t from);
double series_lowest(const struct series *series, size_t from);
/* By Theil and Sen: the median of the slopes between all pairs. */
struct trend series_trend(const struct series *series, size_t from);

#endif

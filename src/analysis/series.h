/* The low-water marks of a size over the whole run, in fixed memory. */
#ifndef GCSIFT_ANALYSIS_SERIES_H
#define GCSIFT_ANALYSIS_SERIES_H

#include "base/stats.h"

#define SERIES_POINTS 128

struct series_point {
	double run_s;	 /* how long the application had run: always known, and never falls */
	int64_t time_ns; /* the log's clock; may be UNKNOWN */
	double bytes;
	bool exact; /* a live set without floating garbage */
};

/*
 * Keeps every sample while there is room, and then the lowest of each step of time, so that a
 * busy minute does not outweigh a quiet day. Starts zeroed.
 */
struct series {
	struct series_point points[SERIES_POINTS];
	size_t count;
	double step_s, step_end_s;
};

/* Successive points, borrowed. It may be empty. */
struct slice {
	const struct series_point *points;
	size_t count;
};

/* For series_add(). There must be room for another point. */
static inline void series_put(struct series *series, struct series_point point)
{
	if (point.run_s > series->step_end_s || series->count == 0) {
		series->step_end_s =
			series->step_s > 0 ? round_up(point.run_s, series->step_s) : point.run_s;
		series->points[series->count++] = point;
	} else if (point.bytes <= series->points[series->count - 1].bytes) {
		series->points[series->count - 1] = point;
	}
}

void series_thin(struct series *series);

static inline void series_add(struct series *series, struct series_point point)
{
	if (series->count == SERIES_POINTS)
		series_thin(series);
	if (series->count < SERIES_POINTS)
		series_put(series, point);
}

/* Both ends are included. */
struct slice series_between(const struct series *series, double from_s, double to_s);

static inline struct slice slice_from(struct slice slice, size_t index)
{
	return (struct slice){ slice.points + index, slice.count - index };
}

/* These two need a point. */
static inline const struct series_point *slice_last(struct slice slice)
{
	return &slice.points[slice.count - 1];
}

static inline double slice_span_s(struct slice slice)
{
	return slice_last(slice)->run_s - slice.points->run_s;
}

/* The first of the lowest: what was there for good by the start of the slice. Needs a point. */
const struct series_point *slice_lowest_point(struct slice slice);
/* NAN for an empty slice. */
double slice_lowest(struct slice slice);
double slice_highest(struct slice slice);
bool slice_only_rises(struct slice slice);

#endif

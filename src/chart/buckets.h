/*
 * Values over time in fixed memory. Each series is a row of buckets of one width, a power of two,
 * which doubles whenever time outgrows the row. Times count in nanoseconds from 0.
 */
#ifndef GCSIFT_CHART_BUCKETS_H
#define GCSIFT_CHART_BUCKETS_H

#include "base/quantity.h"

#include <stddef.h>

#define BUCKET_COUNT 640
#define MAX_BUCKET_ROWS 64

/* A row holds either readings or amounts. An empty bucket is zeroed. */
struct bucket {
	int64_t count;
	int64_t first_ns, last_ns, low, high; /* of readings */
	double amount, covered_ns;	      /* of amounts, and the time that they took */
};

/* Starts zeroed. */
struct buckets {
	unsigned shift; /* a bucket is 2^shift ns wide */
	int64_t end_ns;
	struct bucket *rows[MAX_BUCKET_ROWS]; /* NULL until used */
};

/* Makes room for that time, which must precede its use below. */
void buckets_reach(struct buckets *buckets, int64_t time_ns);
void buckets_note(struct buckets *buckets, size_t row_index, int64_t time_ns, int64_t reading);
/* Shares the amount among the buckets of an interval. What lies before 0 is dropped. */
void buckets_spread(struct buckets *buckets, size_t row_index, int64_t from_ns, int64_t to_ns,
		    int64_t amount);
/* Moves all that was noted to time 0. */
void buckets_collapse(struct buckets *buckets);

/* The buckets from one time up to another, as one. Both times are rounded down to an edge. */
struct bucket buckets_between(const struct buckets *buckets, size_t row_index, int64_t from_ns,
			      int64_t to_ns);
void buckets_release(struct buckets *buckets);

#endif

/* How often each length of pause occurred, for exact percentiles of any number of pauses. */
#ifndef GCSIFT_ANALYSIS_DURATIONS_H
#define GCSIFT_ANALYSIS_DURATIONS_H

#include "analysis/diagnosis.h"

/* Starts zeroed. */
struct durations {
	size_t count;
	int64_t tick_ns; /* the log's last decimal, of which each length is a multiple */
	struct duration_range *ranges; /* of equal width, from 0 to the longest pause */
	size_t range_count;
	LIST_OF(int64_t) longer; /* the few pauses that lie beyond the last possible range */
};

void durations_add(struct durations *durations, int64_t duration_ns);
/* The percentile figures, their curve and the histogram. */
void durations_report(struct durations *durations, struct diagnosis *diagnosis);
void durations_release(struct durations *durations);

#endif

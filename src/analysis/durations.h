/* The length of every pause, for exact percentiles, in four bytes each. */
#ifndef GCSIFT_ANALYSIS_DURATIONS_H
#define GCSIFT_ANALYSIS_DURATIONS_H

#include "analysis/diagnosis.h"

/* Starts zeroed. */
struct durations {
	struct {
		uint32_t *items;
		size_t count, capacity;
	} brief;
	size_t sorted; /* how many of the brief ones are in order */
	struct {
		int64_t *items;
		size_t count, capacity;
	} lengthy; /* over 4.29 s */
	/* Unless this is 0, more pauses than this are only counted, in bins of 1/128 of their
	 * length. */
	size_t most_exact;
	struct duration_bins *bins;
};

void durations_add(struct durations *durations, int64_t duration_ns);
/* The percentile figures, their curve and the histogram. */
void durations_report(struct durations *durations, struct diagnosis *diagnosis);
void durations_release(struct durations *durations);

#endif

/* How objects age in the survivor spaces, and why they leave them for the old generation. */
#ifndef GCSIFT_ANALYSIS_TENURING_H
#define GCSIFT_ANALYSIS_TENURING_H

#include "analysis/heap_sizes.h"

/* Starts zeroed. */
struct tenuring {
	/* What the last young collection left, unless a full one or a gap came after it. */
	int64_t threshold; /* 0 when unknown */
	size_t age_count;
	double age_bytes[MAX_AGE];

	bool begun; /* there was a collection, or a gap */
	int64_t tables;
	struct citation latest_table;
	size_t oldest_age;
	double age_totals[MAX_AGE];
	/* Of an age that was free to grow older: the bytes that had it, and that then did. */
	double aged_from[MAX_AGE], aged_on[MAX_AGE];

	struct sum thresholds;
	struct event_stats promoted[PROMOTION_REASON_COUNT];
	double unjudged_bytes;	/* promoted where an overflow would not have shown */
	int64_t judged;		/* young collections at which an overflow would have shown */
	uint32_t overflow_bits; /* one for each of the last of them */
};

/* Needs derived->promoted_bytes, and the sizes with this pause in it. */
void tenuring_take(struct tenuring *tenuring, const struct pause_context *context,
		   const struct heap_sizes *sizes, struct derived *derived);
void tenuring_break(struct tenuring *tenuring);
/* Needs promoted_bytes. */
void tenuring_report(const struct tenuring *tenuring, struct diagnosis *diagnosis);

#endif

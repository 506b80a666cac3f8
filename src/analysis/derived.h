/* What one event meant for the heap, given the events before it. */
#ifndef GCSIFT_ANALYSIS_DERIVED_H
#define GCSIFT_ANALYSIS_DERIVED_H

#include "base/quantity.h"

enum guarantee_outcome {
	GUARANTEE_NONE,		    /* no young collection was due, or the collector has no test */
	GUARANTEE_HELD,		    /* the young collection ran and completed */
	GUARANTEE_SKIPPED,	    /* a full collection ran in its place */
	GUARANTEE_FULL_AFTER_YOUNG, /* Parallel's second test forced this full collection */
	GUARANTEE_FAILED,	    /* it ran out of old space */
	GUARANTEE_FRAGMENTED,	    /* it failed under CMS with enough free space in all */
	GUARANTEE_OUTCOME_COUNT
};

enum promotion_reason {
	PROMOTION_NONE, /* nothing was promoted, or the log cannot tell why */
	PROMOTION_BY_AGE,
	PROMOTION_BY_THRESHOLD, /* the dynamic threshold was below its maximum */
	PROMOTION_BY_OVERFLOW,
	PROMOTION_REASON_COUNT
};

/* NULL for the first of each. */
extern const char *const guarantee_outcome_names[GUARANTEE_OUTCOME_COUNT];
extern const char *const promotion_reason_names[PROMOTION_REASON_COUNT];

/* Each quantity is UNKNOWN where it does not apply to the event. */
struct derived {
	int64_t allocated_bytes; /* since the last event that had some */
	int64_t interval_ns;	 /* the time over which they were allocated */
	int64_t promoted_bytes;
	enum promotion_reason promotion_reason;
	int64_t direct_old_bytes; /* allocated straight into the old generation */
	int64_t live_bytes;	  /* where this event measures the live set */

	/* Of a pause, as in struct pause_time. */
	int64_t waited_ns, fixed_ns;
	/* Of a jstat sample: the mean of the collections that ended since the one before. */
	int64_t young_mean_ns, full_mean_ns;
	int64_t sampled_count, sampled_full_count, sampled_ns; /* the rise of its counters */

	/* As the figures count them. CMS also prints its failure where a Full GC was asked for. */
	bool concurrent_mode_failure, evacuation_failure;

	enum guarantee_outcome guarantee;
	int64_t padded_average_bytes; /* before the collection */
	int64_t expected_bytes;	      /* the smaller of that and the young bytes in use */
	int64_t old_free_bytes;
	int64_t guarantee_margin_bytes; /* this less expected_bytes */
};

extern const struct derived nothing_derived;

#endif

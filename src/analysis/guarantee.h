/*
 * The allocation guarantee of Serial, Parallel and CMS. Before a young collection HotSpot compares
 * the free old space with a padded average of past promotions. This replays that average from the
 * log, and keeps the margins and the incidents.
 */
#ifndef GCSIFT_ANALYSIS_GUARANTEE_H
#define GCSIFT_ANALYSIS_GUARANTEE_H

#include "analysis/guarantee_outcome.h"
#include "analysis/heap_sizes.h"
#include "hotspot/padded_average.h"

#define INCIDENTS_LISTED 10

/* Starts zeroed. */
struct guarantee {
	struct padded_average average;
	struct guarantee_signs signs;
	bool understated; /* a young collection ran that the visible free space would forbid */
	bool counts_uncommitted; /* as one such has shown, under a JDK that may not */

	struct event_stats
		outcomes[GUARANTEE_OUTCOME_COUNT]; /* by duration, but for those that held */
	struct event_stats concurrent_mode_failures;
	struct event_stats unexplained; /* full collections in which an incident could hide */

	struct incident incidents[INCIDENTS_LISTED];
	size_t incident_count;
	int64_t tests; /* those with a known margin */
	struct incident tightest, latest;
	struct incident fragmented; /* the first */
};

/* Needs derived->promoted_bytes, and the sizes from before this pause. */
void guarantee_take(struct guarantee *guarantee, const struct pause_context *context,
		    const struct heap_sizes *sizes, struct derived *derived);
/* Needs full_count. */
void guarantee_report(const struct guarantee *guarantee, const struct run *run,
		      struct diagnosis *diagnosis);

static inline double margin_of(const struct incident *test)
{
	return to_double(test->old_free_bytes) - to_double(test->expected_bytes);
}

#endif

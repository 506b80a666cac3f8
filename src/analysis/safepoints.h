/* Every stop of the world, and the part of them that is not GC. */
#ifndef GCSIFT_ANALYSIS_SAFEPOINTS_H
#define GCSIFT_ANALYSIS_SAFEPOINTS_H

#include "analysis/event_stats.h"
#include "analysis/totals_by_name.h"

/* Starts zeroed. */
struct safepoints {
	struct totals_by_name by_operation;
	struct event_stats all, reach;
	struct event_stats slow_reach;
	double unclaimed_ns; /* pause time whose safepoint has not come yet */
	double other_ns,
		other_reach_ns; /* of the stops that are not the collector's own, less any pause */
	struct event_stats beyond_gc; /* what each stop took apart from its pauses and the reach */
	const char *worst_operation;  /* of the longest of those */
};

void safepoints_take(struct safepoints *safepoints, const struct event *event);
/* Needs pause_total_ms. */
void safepoints_report(const struct safepoints *safepoints, struct diagnosis *diagnosis);

#endif

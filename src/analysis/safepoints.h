/* Every stop of the world, and the part of them that is not GC. */
#ifndef GCSIFT_ANALYSIS_SAFEPOINTS_H
#define GCSIFT_ANALYSIS_SAFEPOINTS_H

#include "analysis/ledger.h"
#include "analysis/measure.h"

/* Starts zeroed. */
struct safepoints {
	struct ledger by_operation;
	struct sightings all, reach;
	struct sightings slow_reach;
	double unclaimed_ns;	     /* pause time whose safepoint has not come yet */
	struct sightings beyond_gc;  /* what each stop took apart from its pauses and the reach */
	const char *worst_operation; /* of the longest of those */
};

void safepoints_take_pause(struct safepoints *safepoints, const struct event *event);
void safepoints_take(struct safepoints *safepoints, const struct event *event);
/* Needs pause_total_ms. */
void safepoints_report(const struct safepoints *safepoints, struct diagnosis *diagnosis);
void safepoints_release(struct safepoints *safepoints);

#endif

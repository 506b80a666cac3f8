/* Parallel's PSAdaptiveSizePolicy up to JDK 25: the survivor size and the tenuring threshold. */
#ifndef GCSIFT_HOTSPOT_ADAPTIVE_SIZE_H
#define GCSIFT_HOTSPOT_ADAPTIVE_SIZE_H

#include "base/stats.h"
#include "hotspot/padded_average.h"

/* The defaults of AdaptiveSizePolicyReadyThreshold, ThresholdTolerance and MinSurvivorRatio. */
#define POLICY_READY_GCS 5
#define THRESHOLD_TOLERANCE 1.1
#define LEAST_YOUNG_PER_SURVIVOR 3

/* Starts zeroed, but for the thresholds. A cost is pause time for each byte allocated. */
struct adaptive_policy {
	int threshold, max_threshold;
	struct padded_average survived, young_cost, full_cost;
};

static inline void adaptive_note_full(struct adaptive_policy *policy, double cost)
{
	padded_average_add(&policy->full_cost, COLLECTOR_PARALLEL, cost);
}

/*
 * After an overflow, `survived` includes the promotion. The threshold moves work to whichever kind
 * of collection costs less, so without a Full GC it falls to 1.
 */
static inline void adaptive_note_young(struct adaptive_policy *policy, double cost, double survived,
				       bool overflowed, double largest_survivor)
{
	double young, full = policy->full_cost.mean;

	padded_average_add(&policy->survived, COLLECTOR_PARALLEL, survived);
	padded_average_add(&policy->young_cost, COLLECTOR_PARALLEL, cost);
	young = policy->young_cost.mean;
	if (policy->survived.samples < POLICY_READY_GCS)
		return;
	if (overflowed || young > THRESHOLD_TOLERANCE * full ||
	    padded_average_bytes(&policy->survived) > largest_survivor)
		policy->threshold -= policy->threshold > 1;
	else if (full > THRESHOLD_TOLERANCE * young)
		policy->threshold += policy->threshold < policy->max_threshold;
}

/* NAN until the first resizing, which the occupied survivor space delays by one collection. */
static inline double adaptive_survivor_bytes(const struct adaptive_policy *policy)
{
	return policy->survived.samples > POLICY_READY_GCS ? padded_average_bytes(&policy->survived)
							   : NAN;
}

#endif

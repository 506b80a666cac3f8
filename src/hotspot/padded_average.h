/* HotSpot's AdaptivePaddedNoZeroDevAverage: the promotion that the allocation guarantee expects. */
#ifndef GCSIFT_HOTSPOT_PADDED_AVERAGE_H
#define GCSIFT_HOTSPOT_PADDED_AVERAGE_H

#include "model/run.h"

#include <math.h>

/* The defaults of AdaptiveSizePolicyWeight, CMSExpAvgFactor and PromotedPadding. */
#define WEIGHT_PCT 10
#define CMS_WEIGHT_PCT 50
#define PADDING 3

/* Starts zeroed. */
struct padded_average {
	int64_t samples;
	double mean, deviation;
};

static inline void padded_average_add(struct padded_average *average, enum collector collector,
				      double bytes)
{
	double weight = collector == COLLECTOR_CMS ? CMS_WEIGHT_PCT / 100.0 : WEIGHT_PCT / 100.0;

	if (++average->samples < WEIGHT_PCT) {
		int64_t early_pct = 100 / average->samples;

		weight = fmax(weight, (double)early_pct / 100);
	}
	average->mean += weight * (bytes - average->mean);
	if (bytes != 0)
		average->deviation += weight * (fabs(bytes - average->mean) - average->deviation);
}

static inline double padded_average_bytes(const struct padded_average *average)
{
	return average->mean + PADDING * average->deviation;
}

#endif

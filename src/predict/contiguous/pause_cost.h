/* What the pauses of a run cost, fitted to the bytes that they moved. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_PAUSE_COST_H
#define GCSIFT_PREDICT_CONTIGUOUS_PAUSE_COST_H

#include "predict/contiguous/reconstruct.h"

struct pause_cost {
	double young_ns, kept_byte_ns, promoted_byte_ns;
	double full_live_byte_ns;
	double cycle_ns; /* the two pauses of a CMS cycle */
};

struct pause_cost pause_cost_fit(const struct reconstruction *work, const struct workload *workload,
				 const struct run *run);

static inline double young_pause_ns(const struct pause_cost *cost, double kept, double promoted)
{
	return cost->young_ns + cost->kept_byte_ns * kept + cost->promoted_byte_ns * promoted;
}

#endif

/* What the pauses of a run cost, fitted to the bytes that they moved. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_PAUSE_COST_H
#define GCSIFT_PREDICT_CONTIGUOUS_PAUSE_COST_H

#include "predict/contiguous/lifetime.h"

/* The rates leave out the time that no layout changes. */
struct pause_cost {
	double young_ns, byte_ns, promotion_weight;
	double quick_ns; /* a light one as logged: the most that `young_ns` can really be */
	double full_live_byte_ns, logged_full_ns; /* the mean of those in the log, or 0 */
	double cycle_ns;			  /* the two pauses of a CMS cycle */
	double fixed_ns, longest_fixed_ns;	  /* of the whole run */
	double waited_ns; /* the part of `fixed_ns` that was a wait for the host */
};

struct pause_cost pause_cost_fit(const struct reconstruction *work, const struct lifetime *lifetime,
				 const struct observed_run *observed);

/* `aged` is the part of the kept and promoted bytes that came from a survivor space. */
static inline double copying_bytes(const struct pause_cost *cost, double kept, double promoted,
				   double aged)
{
	return kept + cost->promotion_weight * promoted - (1 - RECOPY_COST) * aged;
}

static inline double young_pause_ns(const struct pause_cost *cost, double kept, double promoted,
				    double aged)
{
	return cost->young_ns + cost->byte_ns * copying_bytes(cost, kept, promoted, aged);
}

#endif

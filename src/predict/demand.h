/* What a run asks of any heap, read from its figures without a simulation. Sizes are bytes. */
#ifndef GCSIFT_PREDICT_DEMAND_H
#define GCSIFT_PREDICT_DEMAND_H

#include "predict/forecast.h"
#include "predict/workload.h"

/* Each quantity is NAN where the log does not give it. */
struct demand {
	double heap;	     /* the maximum, or else the most that was committed */
	double initial_heap; /* or else the least that was committed */
	double most_committed;
	/* The live set at its peak lies between these. */
	double live_low, live_high;
	bool heap_is_stated;
	bool live_is_measured; /* an old collection has tested most of what the heap held */
	bool ran_short;	       /* Full GCs, stalls, or failed evacuations in a crowded heap */
	bool needs_more_heap;  /* and the heap was not so roomy that the cause must lie elsewhere */
	bool stays_below_maximum;
};

enum heap_verdict {
	HEAP_UNREMARKABLE,
	HEAP_FAR_TOO_LARGE,
	HEAP_TOO_SMALL,
	HEAP_VERDICT_COUNT
};

/* NULL for the first. */
extern const char *const heap_verdict_names[HEAP_VERDICT_COUNT];

struct demand demand_of(const struct run *run, const double *figures,
			const struct workload *workload);
/* By the live set alone. FIT_FITS is what a model may still overrule. */
enum heap_fit demand_fit(const struct demand *demand, double heap);
/* Whether the log itself shows that a heap of this size will do. */
bool demand_is_met(const struct demand *demand, double heap);
/* Whether a heap that starts small would grow past the logged sizes, given this maximum. */
bool demand_would_grow(const struct demand *demand, double heap);
enum heap_verdict heap_verdict_of(const struct run *run, const struct diagnosis *diagnosis,
				  const struct demand *demand);

#endif

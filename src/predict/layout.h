/* How Serial, Parallel and CMS divide the heap. */
#ifndef GCSIFT_PREDICT_LAYOUT_H
#define GCSIFT_PREDICT_LAYOUT_H

#include "predict/workload.h"

/* Where adaptive sizing starts Parallel's tenuring threshold. */
#define ADAPTIVE_THRESHOLD 7

/* Sizes are bytes, or NAN when unknown. */
struct layout {
	double heap, initial_heap;
	double young; /* eden and both survivor spaces */
	double survivor_ratio, target_survivor_pct;
	int max_threshold;
	bool young_is_set; /* by -Xmn or the like, so it does not follow the heap */
	bool adaptive;	   /* Parallel moves the boundaries as it runs */
	bool growing;	   /* the young generation was still below its maximum */
};

/* The layout that the run had at its end. */
struct layout layout_of_run(const struct run *run, const struct diagnosis *diagnosis,
			    const struct workload *workload);
/* That, with these flags added to the command line. A NewRatio among them replaces -Xmn. */
struct layout layout_with_flags(const struct run *run, struct layout layout,
				const struct jvm_flags *flags);

/* The size at which G1's young generation stood from its very first collection, or NAN. */
double pinned_g1_young(const struct run *run, const struct workload *workload, double region);

double default_survivor_ratio(enum collector collector);
double layout_survivor(const struct layout *layout, enum collector collector);
double layout_eden(const struct layout *layout, enum collector collector);

static inline double layout_old(const struct layout *layout)
{
	return layout->heap - layout->young;
}

#endif

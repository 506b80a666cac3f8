/* How Serial, Parallel and CMS divide the heap. */
#ifndef GCSIFT_PREDICT_LAYOUT_H
#define GCSIFT_PREDICT_LAYOUT_H

#include "analysis/figure.h"
#include "hotspot/flags.h"
#include "predict/workload.h"

/* Sizes are bytes, or NAN when unknown. */
struct layout {
	enum collector collector;
	double heap, initial_heap;
	double young; /* eden and both survivor spaces */
	double survivor_ratio, target_survivor_pct;
	int max_threshold;
	bool young_is_set; /* by -Xmn or the like, so it does not follow the heap */
	bool survivor_ratio_is_set;
	bool heap_is_stated; /* or else it is the most that was committed */
	bool adaptive;	     /* Parallel moves the boundaries as it runs */
	bool growing;	     /* the young generation is still below its maximum, or starts there */
};

/* The layout that the run had at its end. */
struct layout layout_of_run(const struct run *run, const double *figures,
			    const struct workload *workload);
/*
 * That, with these flags added to the command line. A NewRatio among them replaces -Xmn.
 * `young` is then the maximum.
 */
struct layout layout_with_flags(const struct run *logged, struct layout layout,
				const struct jvm_flags *flags);

double layout_default_threshold(const struct layout *layout, const struct run *run);
double layout_survivor(const struct layout *layout);
double layout_eden(const struct layout *layout);
/* The most that adaptive sizing gives a survivor space. */
double layout_largest_survivor(const struct layout *layout);
/* The spaces are multiples of this. */
double layout_unit(const struct layout *layout);

static inline double layout_old(const struct layout *layout)
{
	return layout->heap - layout->young;
}

#endif

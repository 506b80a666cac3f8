/* A profile made whole: what the log leaves out is inferred, and each kept filling has its place.
 */
#ifndef GCSIFT_PREDICT_RECONSTRUCT_H
#define GCSIFT_PREDICT_RECONSTRUCT_H

#include "predict/layout.h"

/* Sizes are bytes, and all are known. */
struct step {
	const struct young_gc *filling;
	double end; /* the young allocation up to its end, with the fillings that it stands for */
	double eden, survivor_capacity, old_capacity;
	double kept, promoted; /* by a young collection that completed */
	bool copied, overflowed;
	double live_low, live_high;
};

struct reconstruction {
	struct step steps[MAX_FILLINGS];
	size_t count;
	double eden;	     /* the mean of those that filled up */
	double direct_share; /* allocation straight into the old generation, per young byte */
	double old_at_start;
	bool from_start;
	bool sampled;	 /* the steps are a part of the run */
	size_t inferred; /* steps whose `kept` and `promoted` the log does not give */
	bool coarse;	 /* that is most of them */
	bool has_ages;
	bool live_measured;
};

/* Borrows the profile, which needs three fillings. The layout's sizes must be known. */
void history_init(struct reconstruction *history, const struct run *run,
		  const struct diagnosis *diagnosis, const struct workload *workload,
		  const struct layout *layout);

static inline double survived(const struct step *step)
{
	return step->kept + step->promoted;
}

static inline double history_allocated(const struct reconstruction *history)
{
	return history->steps[history->count - 1].end;
}

#endif

/* The kept young collections as steps of the whole run, with what the log leaves out inferred. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_RECONSTRUCT_H
#define GCSIFT_PREDICT_CONTIGUOUS_RECONSTRUCT_H

#include "hotspot/adaptive_size.h"
#include "predict/contiguous/fitted.h"
#include "predict/predictor.h"

/* Sizes are bytes, and all are known. */
struct logged_gc {
	const struct young_gc *gc;
	double end; /* the young allocation up to here, with the collections that it stands for */
	double eden, survivor_capacity, old_capacity;
	double kept, promoted; /* by a young collection that completed */
	int threshold;	       /* for the next one, or -1 where the ages decide it */
	bool copied, overflowed;
	double live_low, live_high;
};

struct reconstruction {
	struct logged_gc steps[MAX_KEPT_GCS];
	size_t count;
	double eden;	     /* the mean of those that filled up */
	double direct_share; /* allocation straight into the old generation, per young byte */
	double old_at_start;
	bool from_start;
	bool sampled;	 /* the steps are a part of the run */
	size_t inferred; /* steps whose `kept` and `promoted` the log does not give */
	bool coarse;	 /* that is most of them */
	bool has_ages;
	bool by_regions; /* G1 wrote the log */
	bool live_measured;
};

/* Borrows the workload, which needs a collection. The layout's sizes must be known. */
void reconstruct(struct reconstruction *work, const struct observed_run *observed);

/* Parallel's policy as the log begins. */
struct adaptive_policy policy_at_start(const struct run *run, const struct layout *layout);

static inline double survived(const struct logged_gc *step)
{
	return step->kept + step->promoted;
}

static inline double work_allocated(const struct reconstruction *work)
{
	return work->steps[work->count - 1].end;
}

#endif

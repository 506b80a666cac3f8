/* The application in a simulation: what it allocates, and how much of that stays alive. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_MUTATOR_H
#define GCSIFT_PREDICT_CONTIGUOUS_MUTATOR_H

#include "predict/contiguous/simulator.h"

/* Starts zeroed, but for the first three. Sizes are bytes. */
struct mutator {
	const struct contiguous_model *model;
	const struct scenario *scenario;
	const struct lifetime *lifetime;

	double allocated;
	size_t at;		   /* the step that holds the latest byte */
	double earlier_fresh;	   /* the mean of the steps that this eden spans */
	double built, fresh_built; /* by start-up: so far, and in this eden */
	/* For an eden of the tabulated size: its last logged eden, and all before that. */
	double tabulated_eden, recent_volume, earlier_volume, survival[OLDEST_AGE + 1];
};

void mutator_set_eden(struct mutator *mutator, double eden);
/* Allocates that much; with `stop`, only up to a forced Full GC. Returns whether it met one. */
bool mutator_allocate(struct mutator *mutator, double bytes, bool stop);
double mutator_live_set(const struct mutator *mutator);
/* What is alive in eden, beside `fresh_built`. */
double mutator_fresh(const struct mutator *mutator);

static inline const struct logged_gc *mutator_step(const struct mutator *mutator)
{
	return &mutator->model->work.steps[mutator->at];
}

#endif

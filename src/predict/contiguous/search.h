/* Looks through the layouts of a heap for the one that serves the goal best, and is safe. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_SEARCH_H
#define GCSIFT_PREDICT_CONTIGUOUS_SEARCH_H

#include "predict/contiguous/model.h"

struct choice {
	struct layout layout;
	struct gc_totals likely;
	double cost;
};

/* The best, and after it those that were the best before it was found. */
struct choices {
	struct choice items[MOST_CANDIDATES];
	size_t count;
};

struct choices search_layout(const struct contiguous_model *model,
			     const struct search_goal *target);
/* For the smallest heap below the target's whose pauses stay within the budget. */
struct choices search_smallest_heap(const struct contiguous_model *model,
				    const struct search_goal *target, double budget_ns);

#endif

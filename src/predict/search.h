/* Looks through the layouts of a heap for the one that serves the goal best, and is safe. */
#ifndef GCSIFT_PREDICT_SEARCH_H
#define GCSIFT_PREDICT_SEARCH_H

#include "advice/advice.h"
#include "predict/model.h"

struct quest {
	enum goal goal;
	double heap;   /* bytes */
	double live;   /* the peak, in bytes */
	bool by_ratio; /* only young sizes that NewRatio can express */
};

struct choice {
	bool found;
	struct layout layout;
	struct outcome likely;
	double cost;
};

struct choice search_layout(const struct model *model, const struct quest *quest);
/* The smallest heap below the quest's whose pauses stay within the budget. */
struct choice search_smallest_heap(const struct model *model, const struct quest *quest,
				   double budget_ns);

#endif

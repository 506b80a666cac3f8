/* Looks through the layouts of a heap for the one that serves the goal best, and is safe. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_SEARCH_H
#define GCSIFT_PREDICT_CONTIGUOUS_SEARCH_H

#include "predict/contiguous/model.h"

struct choice {
	struct layout layout;
	struct gc_totals likely;
	double cost;
	double possible_fulls_ns; /* what an unlikely case with more Full GCs than the log adds */
	bool is_tested, is_safe;  /* against the unlikely cases, which `cost` then includes */
};

/* The best safe one, if there is one. The rest differ from it and each other, and may be bolder. */
struct choices {
	struct choice items[MOST_CANDIDATES];
	size_t count;
};

struct choices search_layout(const struct contiguous_model *model,
			     const struct search_goal *target);

#endif

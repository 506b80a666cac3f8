/* Candidates that are found by asking a model, for models that have no search of their own. */
#ifndef GCSIFT_PREDICT_TRIALS_H
#define GCSIFT_PREDICT_TRIALS_H

#include "predict/demand.h"

struct trials {
	const struct observed_run *observed;
	int (*predict)(const void *model, const struct jvm_flags *, struct forecast *,
		       struct error *);
	const void *model;
	const struct search_goal *goal;
	struct candidates *candidates;
};

/* Adds the flags if they fit no worse than the logged ones and more candidates are wanted, and else
 * returns NULL. */
struct candidate *trials_add(const struct trials *trials, const char *reason, const char *format,
			     ...) PRINTF_LIKE(3, 4);
/* Adds smaller heaps: first the smallest that costs little, which is a clear gain. */
void trials_add_smaller_heaps(const struct trials *trials);

#endif

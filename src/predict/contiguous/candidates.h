/* Turns the layouts that the search finds into flags, with the reason for each. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_CANDIDATES_H
#define GCSIFT_PREDICT_CONTIGUOUS_CANDIDATES_H

#include "predict/contiguous/model.h"

/* As predictor->search(). */
void contiguous_search(const void *fitted, const struct search_goal *goal,
		       struct candidates *candidates);

#endif

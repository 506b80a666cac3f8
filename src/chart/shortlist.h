/*
 * An observer that keeps the timelines of only the worst few runs and the last. A page could not
 * hold the charts of a thousand runs, nor memory their timelines.
 */
#ifndef GCSIFT_CHART_SHORTLIST_H
#define GCSIFT_CHART_SHORTLIST_H

#include "study/study.h"

#define MOST_CHARTED_RUNS 10

struct shortlist {
	struct observer observer;
	struct study *kept[MOST_CHARTED_RUNS + 1]; /* in the order in which they ended */
	size_t kept_count;
};

void shortlist_init(struct shortlist *shortlist);

#endif

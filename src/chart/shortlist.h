/*
 * Collects studies for a report, but keeps the timelines of only the worst few runs and the last.
 * A page could not hold the charts of a thousand runs, nor memory their timelines.
 */
#ifndef GCSIFT_CHART_SHORTLIST_H
#define GCSIFT_CHART_SHORTLIST_H

#include "study/study.h"

#define MOST_CHARTED_RUNS 10

/* Its sink is that of `studies`, which the owner releases. */
struct shortlist {
	struct studies studies;
	int (*end_study)(struct sink *sink, void *run, struct error *err);
	struct study *kept[MOST_CHARTED_RUNS + 1]; /* in the order in which they ended */
	size_t kept_count;
};

void shortlist_init(struct shortlist *shortlist);

#endif

/* Chooses the runs and the charts of a report. */
#ifndef GCSIFT_CHART_SELECT_H
#define GCSIFT_CHART_SELECT_H

#include "chart/chart.h"

#define MOST_CHARTED_RUNS 10
#define MOST_CHARTED_HISTORIES 12

/*
 * An observer that keeps the timelines and workloads of only the worst few runs and the last. A
 * page could not hold the charts of a thousand runs, nor memory their timelines. Needs
 * STUDY_WORKLOAD.
 */
struct shortlist {
	struct observer observer;
	struct study *kept[MOST_CHARTED_RUNS + 1]; /* in the order in which they ended */
	size_t kept_count;
};

void shortlist_init(struct shortlist *shortlist);

/* The charts borrow from the fleet. */
struct charts select_charts(const struct fleet *fleet);
/* Whether some report may have a chart of that name, with its prefix. */
bool is_chart_name(const char *name);

#endif

/* Key figures charted across the runs of one label. */
#ifndef GCSIFT_CHART_HISTORY_H
#define GCSIFT_CHART_HISTORY_H

#include "chart/chart.h"
#include "study/fleet.h"

/* Appends a chart for each figure that some run has. Runs share a column where they must. */
void add_history_charts(struct charts *charts, const struct history *history, size_t most_columns);

#endif

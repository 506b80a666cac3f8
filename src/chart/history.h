/* Key figures charted across the runs of one label. */
#ifndef GCSIFT_CHART_HISTORY_H
#define GCSIFT_CHART_HISTORY_H

#include "chart/chart.h"
#include "study/fleet.h"

/* Appends a chart for each figure that some run has. */
void add_history_charts(struct charts *charts, const struct history *history);
bool is_history_chart_name(const char *name);

#endif

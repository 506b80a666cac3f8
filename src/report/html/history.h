/* Key figures charted across the runs of one label. */
#ifndef GCSIFT_REPORT_HTML_HISTORY_H
#define GCSIFT_REPORT_HTML_HISTORY_H

#include "report/fleet.h"
#include "report/html/chart.h"

/* Appends a chart for each figure that some run has. Runs share a column where they must. */
void add_history_charts(struct charts *charts, const struct history *history, size_t most_columns);

#endif

/* Metrics as OpenMetrics text with time stamps, for backfilling. */
#ifndef GCSIFT_REPORT_OPENMETRICS_H
#define GCSIFT_REPORT_OPENMETRICS_H

#include "report/series_labels.h"

#include <stdio.h>

/* Every run must have dates. */
void openmetrics_write(const struct metrics *metrics, const struct added_labels *labels, FILE *out);

#endif

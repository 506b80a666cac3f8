/* Metrics as OpenMetrics text with time stamps, for backfilling. */
#ifndef GCSIFT_RENDER_OPENMETRICS_WRITER_H
#define GCSIFT_RENDER_OPENMETRICS_WRITER_H

#include "render/openmetrics/labels.h"

#include <stdio.h>

/* Every run must have metrics, and dates. */
void openmetrics_write(const struct studies *studies, const struct added_labels *labels, FILE *out);

#endif

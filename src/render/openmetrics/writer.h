/* Metrics as text for Prometheus. */
#ifndef GCSIFT_RENDER_OPENMETRICS_WRITER_H
#define GCSIFT_RENDER_OPENMETRICS_WRITER_H

#include "render/openmetrics/labels.h"

#include <stdio.h>

/*
 * Of studies that a metrics_observer saw. With a step, OpenMetrics for backfilling, for which every
 * run must have dates; without, the present totals for node_exporter's textfile collector.
 */
int metrics_write(const struct studies *studies, const struct added_labels *labels, FILE *out,
		  struct error *err);

#endif

/* Metrics as text for Prometheus. */
#ifndef GCSIFT_RENDER_OPENMETRICS_WRITER_H
#define GCSIFT_RENDER_OPENMETRICS_WRITER_H

#include "render/openmetrics/labels.h"

#include <stdio.h>

enum metrics_format {
	METRICS_OPENMETRICS, /* samples over time, for backfilling; every run must have dates */
	METRICS_PROMETHEUS,  /* the present totals, for node_exporter's textfile collector */
};

/* Every run must have metrics. */
void metrics_write(const struct studies *studies, const struct added_labels *labels,
		   enum metrics_format format, FILE *out);

#endif

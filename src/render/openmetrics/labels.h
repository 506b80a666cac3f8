/* The labels that tell one run's series from another's. */
#ifndef GCSIFT_RENDER_OPENMETRICS_LABELS_H
#define GCSIFT_RENDER_OPENMETRICS_LABELS_H

#include "render/openmetrics/metrics.h"

/* Labels for every series, each a borrowed "NAME=VALUE". Starts zeroed. */
struct added_labels {
	const char **items;
	size_t count, capacity;
};

/* Fails when the name is not a label name, or is taken. */
int added_labels_take(struct added_labels *labels, const char *pair, struct error *err);

/* `host="web-3",run="...` for each run, no two alike, less the last quote. Free each, and the list.
 */
char **series_labels(const struct studies *studies, const struct added_labels *added);

#endif

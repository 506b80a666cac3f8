/* The series of a chart as gnuplot's data blocks and plot elements, a few for each series. */
#ifndef GCSIFT_CHART_LAYERS_H
#define GCSIFT_CHART_LAYERS_H

#include "base/stats.h"
#include "chart/chart.h"

#include <stdio.h>

/* The range that is shown, and how a value becomes the number that gnuplot labels. */
struct picture_axis {
	double min, max, origin, unit;
};

struct picture {
	struct picture_axis x, y;
	FILE *out;
};

/* The page's style sheet has its own. */
extern const char *const colour_values[COLOUR_COUNT];

/* What lies outside the axis is drawn at its end. */
static inline double picture_value(const struct picture_axis *axis, double value)
{
	return (clamp(value, axis->min, axis->max) + axis->origin) / axis->unit;
}

/* The names of the series are the captions from that one on. */
void layers_plot(const struct chart *chart, const struct picture *picture, size_t first_caption);

#endif

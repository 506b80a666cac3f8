/* Charts as a gnuplot script. Text travels only in data blocks, where gnuplot runs nothing. */
#ifndef GCSIFT_CHART_SCRIPT_H
#define GCSIFT_CHART_SCRIPT_H

#include "chart/chart.h"

#include <stdio.h>

#define PNG_WIDTH 1200

enum picture_format {
	PICTURE_SVG, /* for the page, which sets the title above it */
	PICTURE_PNG,
};

/* Commands that write one picture to standard output, whatever came before them. */
void script_put(const struct chart *chart, enum picture_format format, FILE *out);

#endif

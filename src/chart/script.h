/* Charts as a gnuplot script. Text travels only in data blocks, where gnuplot runs nothing. */
#ifndef GCSIFT_CHART_SCRIPT_H
#define GCSIFT_CHART_SCRIPT_H

#include "chart/chart.h"

#include <stdio.h>

enum picture_format {
	PICTURE_SVG, /* the data alone, for svg_put() */
	PICTURE_PNG,
};

/* Commands that write one picture to standard output, whatever came before them. */
void script_put(const struct chart *chart, enum picture_format format, FILE *out);

#endif

/* A series is drawn as a few layers, each of them one plot element in gnuplot. */
#ifndef GCSIFT_CHART_LAYERS_H
#define GCSIFT_CHART_LAYERS_H

#include "chart/chart.h"

#include <stdio.h>

/* gnuplot's point types. */
enum marker {
	MARKER_OF_COLOUR,
	MARKER_CROSS = 2,
	MARKER_SQUARE = 5,
	MARKER_RING = 6,
	MARKER_DOT = 7,
	MARKER_UP = 9,
	MARKER_DOWN = 11,
	MARKER_DIAMOND = 13,
	MARKER_PENTAGON = 15,
};

struct palette_entry {
	const char *name; /* its class in the page, whose style sheet has its own colours */
	const char *rgb;  /* in a PNG */
	enum marker marker;
};

extern const struct palette_entry palette[COLOUR_COUNT];

struct layer {
	const char *name;	     /* its class in the page */
	const char *style, *options; /* in gnuplot's words */
	void (*put_data)(const struct chart *chart, const struct chart_series *series, FILE *out);
	bool (*is_needed)(const struct chart_series *series); /* NULL: always */
	bool is_keyed;	    /* stands for the series in a legend */
	double marker_size; /* 0 without markers */
	enum marker marker;
};

/* From the bottom; NULL after the last. */
const struct layer *series_layer(const struct chart_series *series, size_t nth);
/* What to add to the guide about the way the chart is drawn; may be empty. */
const char *chart_footnote(const struct chart *chart);

enum marker layer_marker(const struct layer *layer, const struct chart_series *series);
/* Smaller in a crowd. */
double layer_marker_size(const struct layer *layer, const struct chart_series *series);

#endif

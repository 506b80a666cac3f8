/*
 * Fits gnuplot's SVG into a page. Only its geometry is kept: ids would clash between charts, its
 * colours know no dark theme, and its markers would stretch with the chart.
 */
#ifndef GCSIFT_RENDER_HTML_SVG_H
#define GCSIFT_RENDER_HTML_SVG_H

#include "chart/chart.h"

#include <jansson.h>

/* The layers of a chart drawn as PICTURE_SVG: a list of {kind, colour, series, path or places}. */
json_t *svg_layers(const struct chart *chart);

#endif

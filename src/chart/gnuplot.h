/* Runs gnuplot as a child process: once for all charts, without a shell or the user's settings. */
#ifndef GCSIFT_CHART_GNUPLOT_H
#define GCSIFT_CHART_GNUPLOT_H

#include "chart/script.h"

/* Replaces the picture of each chart. Returns 0, or -1 with *err filled. */
int gnuplot_draw(struct charts *charts, enum picture_format format, struct error *err);

#endif

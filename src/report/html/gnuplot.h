/* Runs gnuplot as a child process: once for all charts, without a shell or the user's settings. */
#ifndef GCSIFT_REPORT_HTML_GNUPLOT_H
#define GCSIFT_REPORT_HTML_GNUPLOT_H

#include "report/html/script.h"

/* Replaces the picture of each chart. Returns 0, or -1 with *err filled. */
int gnuplot_draw(struct charts *charts, enum picture_format format, struct error *err);

#endif

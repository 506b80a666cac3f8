/* The summary's lines of figures, on time and on memory. A new figure is a new clause. */
#ifndef GCSIFT_RENDER_VIEW_FIGURE_LINES_H
#define GCSIFT_RENDER_VIEW_FIGURE_LINES_H

#include "render/view/run.h"

void put_figure_lines(json_t *view, const struct study *study);

#endif

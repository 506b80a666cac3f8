/* What follows the first screen of a run. */
#ifndef GCSIFT_RENDER_VIEW_DETAILS_H
#define GCSIFT_RENDER_VIEW_DETAILS_H

#include "render/view/run.h"

/* The pauses in a line, a histogram and tables; the guarantee's incidents; every figure. */
void put_run_details(json_t *view, const struct study *study);

#endif

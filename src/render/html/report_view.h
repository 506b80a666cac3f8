/* The view of a run or a fleet, with its charts. */
#ifndef GCSIFT_RENDER_HTML_REPORT_VIEW_H
#define GCSIFT_RENDER_HTML_REPORT_VIEW_H

#include "chart/chart.h"
#include "render/view/fleet.h"

/* A new reference: for one run it fills run.html, and for more fleet.html. */
json_t *report_view(const struct fleet *fleet, const struct charts *charts);

#endif

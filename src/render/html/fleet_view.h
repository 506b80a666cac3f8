/* Fills fleet.html: the overview of several runs. */
#ifndef GCSIFT_RENDER_HTML_FLEET_VIEW_H
#define GCSIFT_RENDER_HTML_FLEET_VIEW_H

#include "render/html/chart_view.h"
#include "study/fleet.h"

/* Its "runs" are the views of the members, worst first. */
json_t *fleet_view(const struct fleet *fleet, const struct charts *charts);

#endif

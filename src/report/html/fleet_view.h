/* Fills fleet.html: the overview of several runs. */
#ifndef GCSIFT_REPORT_HTML_FLEET_VIEW_H
#define GCSIFT_REPORT_HTML_FLEET_VIEW_H

#include "report/fleet.h"
#include "report/html/chart_view.h"

/* Its "runs" are the views of the members, worst first. */
json_t *fleet_view(const struct fleet *fleet, const struct charts *charts);

#endif

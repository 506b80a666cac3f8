/* The view of several runs. */
#ifndef GCSIFT_RENDER_VIEW_FLEET_H
#define GCSIFT_RENDER_VIEW_FLEET_H

#include "render/view/run.h"
#include "study/fleet.h"

/* How long each list may be. What a limit leaves out is counted under "more_" and the list's key.
 */
struct fleet_limits {
	size_t runs, outliers, incomplete, histories, runs_of_history;
	const struct study *also; /* a run that is listed wherever it ranks, or NULL */
};

/* A new reference. Each of its `runs` has put_run_summary(), in the order of the members. */
json_t *fleet_view(const struct fleet *fleet, struct fleet_limits limits);

#endif

/* The views of `watch`. Each is a new reference. */
#ifndef GCSIFT_RENDER_VIEW_WATCH_H
#define GCSIFT_RENDER_VIEW_WATCH_H

#include "render/view/run.h"
#include "study/live.h"

json_t *watch_screen_view(const struct studies *studies, int columns);
/* What has not been told of the run yet, which then counts as told. */
json_t *watch_lines_view(struct study *study, bool ends_interval);

#endif

/* The answers of `watch`, for studies that a watcher observes and that are up to date. */
#ifndef GCSIFT_RENDER_WATCH_OUTPUT_H
#define GCSIFT_RENDER_WATCH_OUTPUT_H

#include "render/terminal.h"
#include "study/live.h"

/* One frame, of the runs that are still open. */
void watch_print_screen(const struct studies *studies, struct terminal *terminal);
/* A line for the run and each finding if they are new, and one at the end of an interval. */
void watch_print_lines(struct study *study, bool ends_interval, int64_t wall_ns,
		       struct terminal *terminal);

#endif

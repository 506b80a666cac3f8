/* The answers of `watch`, for studies that a watcher observes and that are up to date. */
#ifndef GCSIFT_RENDER_WATCH_OUTPUT_H
#define GCSIFT_RENDER_WATCH_OUTPUT_H

#include "render/terminal.h"
#include "study/live.h"

/* One frame, of the runs that are still open. */
void watch_print_screen(const struct studies *studies, struct terminal *terminal);
/* A line for each run and finding that is new, and at the end of an interval for each open run. */
void watch_print_lines(const struct studies *studies, bool ends_interval, int64_t wall_ns,
		       struct terminal *terminal);
/* Once the runs have ended. */
void watch_print_summary(const struct studies *studies, bool follows_lines,
			 struct terminal *terminal);

#endif

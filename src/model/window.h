/* A sink in front of another. It adds what the user knows of the JVM, and keeps a time window. */
#ifndef GCSIFT_MODEL_WINDOW_H
#define GCSIFT_MODEL_WINDOW_H

#include "model/sink.h"

#include <stdbool.h>

/*
 * At most one is known; neither, for an open end. A time that depends on the log, such as one
 * counted back from its end, is turned into one of these before the events are sent.
 */
struct time_bound {
	int64_t uptime_ns, wall_ns;
};

struct window_options {
	struct time_bound from, to;
	const char *jvm_flags; /* borrowed, or NULL */
	int64_t started_at_ns;
};

struct window_filter;

struct window_filter *window_filter_new(const struct window_options *options, struct sink *next);
struct sink *window_filter_sink(struct window_filter *filter);
/* Whether there is a window, and nothing lay in it. */
bool window_filter_is_empty(const struct window_filter *filter);
/* Why the first run that could not be cut to the window was left out, or NULL; and how many were.
 */
const char *window_filter_left_out(const struct window_filter *filter, size_t *count);
void window_filter_free(struct window_filter *filter);

#endif

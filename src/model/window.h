/*
 * A sink in front of another. It adds what the user knows of the JVM, and keeps a window of time.
 *
 * A pause, safepoint or stall that overlaps the window belongs to it, whole. A concurrent cycle
 * belongs where it ends, and a gap is cut to fit. Both ends are part of the window. Where the log
 * goes on past an end, a tick marks it.
 */
#ifndef GCSIFT_MODEL_WINDOW_H
#define GCSIFT_MODEL_WINDOW_H

#include "model/sink.h"

#include <stdbool.h>

/* As a date, September 2001. No JVM has been up for that long. */
#define BEYOND_ANY_UPTIME_NS (1000000000 * NS_PER_S)

/* At most one clock is known; neither, for an open end. */
struct time_bound {
	int64_t uptime_ns, wall_ns;
	/* Runs without dates each have an end of their own to count back from. Borrowed. */
	const struct time_bound *by_run;
	size_t run_count;
};

/* For the run that begins as the nth of its input. */
static inline struct time_bound bound_of_run(struct time_bound bound, size_t nth)
{
	return nth < bound.run_count ? bound.by_run[nth] : bound;
}

/* How long after the bound a moment lies. UNKNOWN for an open end, or without that clock. */
static inline int64_t time_since(struct time_bound bound, int64_t uptime_ns, int64_t wall_ns)
{
	return known(bound.uptime_ns) ? minus(uptime_ns, bound.uptime_ns)
				      : minus(wall_ns, bound.wall_ns);
}

enum window_mode {
	WINDOW_PLAIN,
	/* A run outside the window is sent too: its facts, and a tick at its nearest time stamp. */
	WINDOW_EVERY_RUN,
	/* Adjacent windows share nothing: a stop belongs where it ends, after `from` and up to
	 * `to`. */
	WINDOW_DISJOINT,
};

struct window_options {
	struct time_bound from, to;
	const char *jvm_flags; /* as typed, or NULL; the filter redacts them */
	int64_t started_at_ns;
	int64_t work; /* operations within the window, or 0 */
	enum window_mode mode;
	int64_t zone_s; /* in which the start was given */
};

#define WHOLE_INPUT \
	((struct window_options){ { UNKNOWN, UNKNOWN }, { UNKNOWN, UNKNOWN }, NULL, UNKNOWN })

struct window_filter;

struct window_filter *window_filter_new(const struct window_options *options, struct sink *next);
struct sink *window_filter_sink(struct window_filter *filter);
/* Whether there is a window, and nothing lay in it. */
bool window_filter_is_empty(const struct window_filter *filter);
/*
 * Counts the runs that lost collections for want of the window's clock. Returns a sentence on the
 * first, with the remedy, or NULL.
 */
const char *window_filter_unplaced(const struct window_filter *filter, size_t *count);
void window_filter_free(struct window_filter *filter);

/* For an event that time_since() cannot place: "has no dates; ", with the remedy. */
const char *missing_clock(const struct event *event);

#endif

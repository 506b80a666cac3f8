/* The second, minute and five minutes that hold the most pause time, wherever they begin. */
#ifndef GCSIFT_ANALYSIS_WINDOWS_H
#define GCSIFT_ANALYSIS_WINDOWS_H

#include "analysis/event_stats.h"

#define WINDOW_COUNT 3

/* Starts zeroed. The owner frees `recent.items`. */
struct windows {
	/* The pauses of the last five minutes, and some older ones that wait to be dropped. */
	LIST_OF(struct window_pause) recent;
	int64_t origin_ns; /* of their times, since a double cannot hold a date to the nanosecond */
	size_t measured;   /* the windows that end with so many of them */
	double paused_ns;  /* since the run began */
	struct {
		size_t oldest; /* the first recent pause that reached into it, as last measured */
		double worst_ns;
	} of[WINDOW_COUNT];
};

/* Needs the time of the pause. */
void windows_take(struct windows *windows, const struct event *pause);
void windows_report(struct windows *windows, double *figures);

#endif

/* The second, minute and five minutes that hold the most pause time, wherever they begin. */
#ifndef GCSIFT_ANALYSIS_WINDOWS_H
#define GCSIFT_ANALYSIS_WINDOWS_H

#include "analysis/event_stats.h"

/* Starts zeroed. */
struct windows {
	/* The pauses of the last five minutes, and some older ones that wait to be dropped. */
	struct {
		struct window_pause *items;
		size_t count, capacity;
	} recent;
	double paused_ns; /* since the run began */
	struct {
		size_t oldest; /* the first of the recent pauses that reaches into it */
		double worst_ns;
		struct moment worst_end;
	} of[WINDOW_COUNT];
};

void windows_take(struct windows *windows, const struct event *pause);
void windows_report(const struct windows *windows, struct diagnosis *diagnosis);
void windows_release(struct windows *windows);

#endif

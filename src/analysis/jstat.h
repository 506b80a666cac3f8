/* The figures of jstat: its counters as last sampled, and rates from their differences. */
#ifndef GCSIFT_ANALYSIS_JSTAT_H
#define GCSIFT_ANALYSIS_JSTAT_H

#include "analysis/allocation.h"

/* Starts zeroed. */
struct samples {
	int64_t count;
	bool running; /* no gap since the last sample */
	struct sample last;
	int64_t last_ns;
	int64_t untimed_young, untimed_fulls; /* counted, but their time has yet to show */

	/* Over the intervals whose length is known. */
	double timed_ns, paused_ns, young_pauses, full_pauses;
	struct rate allocation, promotion;

	/* Up to JDK 8, each CMS cycle adds its two pauses to FGC. */
	bool looks_like_cms;
	int64_t even_steps, odd_steps;

	struct event_stats requested; /* rises of FGC with the cause System.gc() */
	int64_t old_full_streak;      /* rises of FGC in a row that left the old generation full */
	struct event_stats old_full;  /* by the length of that streak */
};

void samples_take(struct samples *samples, const struct event *event, struct derived *derived);
void samples_report(const struct samples *samples, const struct run *run, double *figures);

#endif

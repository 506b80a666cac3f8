/* Counts, maxima and intervals of events. All start zeroed. */
#ifndef GCSIFT_ANALYSIS_EVENT_STATS_H
#define GCSIFT_ANALYSIS_EVENT_STATS_H

#include "analysis/diagnosis.h"
#include "base/inlining.h"
#include "base/memory.h"
#include "base/stats.h"

/* Events of one sort, and where the largest of them is. */
struct event_stats {
	int64_t count;
	double total, max;
	struct citation worst;
};

/* Leaves out an unknown size. */
static inline void event_stats_add(struct event_stats *seen, const struct event *event,
				   int64_t size)
{
	if (size < 0)
		return;
	if ((double)size >= seen->max && ((double)size > seen->max || seen->count == 0)) {
		seen->max = (double)size;
		seen->worst = cite(event);
	}
	seen->count++;
	seen->total += (double)size;
}

/* Both together, with the place of the larger. */
static inline struct event_stats joined(struct event_stats a, struct event_stats b)
{
	struct event_stats both = a.count == 0 || b.max > a.max ? b : a;

	both.count = a.count + b.count;
	both.total = a.total + b.total;
	return both;
}

static inline double event_stats_max(const struct event_stats *seen)
{
	return seen->count > 0 ? seen->max : NAN;
}

/* The times between the starts of events of one sort. */
struct intervals {
	bool running; /* cleared at a gap */
	int64_t last_ns;
	struct sum ns;
};

/* Returns the time since the one before, or UNKNOWN. */
static inline int64_t interval_add(struct intervals *intervals, int64_t time_ns)
{
	int64_t interval_ns = intervals->running ? increase(intervals->last_ns, time_ns) : UNKNOWN;

	sum_add(&intervals->ns, interval_ns);
	intervals->running = true;
	intervals->last_ns = time_ns;
	return interval_ns;
}

#endif

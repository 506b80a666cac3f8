/* Whether events come by a timer, although some others fall between. */
#ifndef GCSIFT_ANALYSIS_PERIOD_H
#define GCSIFT_ANALYSIS_PERIOD_H

#include "analysis/event_stats.h"

#define PERIOD_INTERVALS 64

/* Starts zeroed. It keeps the latest intervals. */
struct recurrence {
	struct intervals all;
	double intervals_ns[PERIOD_INTERVALS];
	double total_squared; /* of all */
};

struct period {
	double ns;		 /* NAN where the events are irregular */
	int64_t fitting, out_of; /* intervals */
};

/* Returns the time since the event before, or NAN. */
double recurrence_add(struct recurrence *recurrence, int64_t time_ns);
struct period recurrence_period(const struct recurrence *recurrence);
/* Whether the intervals vary more than those of events at random. */
bool recurrence_is_bursty(const struct recurrence *recurrence);

#endif

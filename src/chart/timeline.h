/* The series that the charts draw over time, in buckets that keep minimum and maximum. */
#ifndef GCSIFT_CHART_TIMELINE_H
#define GCSIFT_CHART_TIMELINE_H

#include "analysis/derived.h"
#include "model/event.h"

struct timeline;

struct timeline *timeline_new(void);
/* Keeps none of the event's pointers. */
void timeline_take(struct timeline *timeline, const struct event *event,
		   const struct derived *derived);
void timeline_free(struct timeline *timeline);

#endif

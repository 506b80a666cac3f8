/* The series that the charts draw over time, in buckets that keep minimum and maximum. */
#ifndef GCSIFT_REPORT_HTML_TIMELINE_H
#define GCSIFT_REPORT_HTML_TIMELINE_H

#include "analysis/effect.h"
#include "model/event.h"

struct timeline;

struct timeline *timeline_new(void);
/* Keeps none of the event's pointers. */
void timeline_take(struct timeline *timeline, const struct event *event,
		   const struct effect *effect);
void timeline_free(struct timeline *timeline);

#endif

/* When two readings of a log show the same event. Names must come from one pool. */
#ifndef GCSIFT_STORE_EVENT_EQUAL_H
#define GCSIFT_STORE_EVENT_EQUAL_H

#include "store/event_buffer.h"

/* A log platform may supply the dates, and take a moment to. */
#define LOGGED_DATE_SLACK_NS (2 * NS_PER_S)
/* --started-at may be in the wrong time zone. One that is further off means another run. */
#define GIVEN_DATE_SLACK_NS (15 * 3600 * NS_PER_S)

/* Equal for the same GC event, however much of it was cut. Stored: it must never change. */
int64_t event_key(const struct event *event);
/* Whether both show one GC event, though either may lack details because its log was cut. */
bool same_gc_event(const struct event *a, const struct event *b, int64_t date_slack_ns);
/* The same, with enough known of both that no other JVM would have logged it. */
bool proves_same_run(const struct event *a, const struct event *b);
/* Whether the pause `inner` is a collection within `outer`, which a cut log shows by itself. */
bool pause_lies_inside(const struct event *inner, const struct event *outer);

/* Of some events, leaving out their places and dates. Starts zeroed. */
struct event_content {
	int64_t detail_count;
	uint64_t hash, sum;
};

void content_add(struct event_content *content, const struct event *event);
/* How many of their first events are equal in all but the place that rotation has changed. */
int64_t common_prefix(const struct event_buffer *a, const struct event_buffer *b);

#endif

/* When two readings of a log show the same event. Names must come from one pool. */
#ifndef GCSIFT_STORE_EVENT_EQUAL_H
#define GCSIFT_STORE_EVENT_EQUAL_H

#include "model/event.h"

/* Time stamps are rounded to the millisecond. */
#define STAMP_SLACK_NS (2 * NS_PER_MS)
/* Dates that come from --started-at are rarely given better than to the second. */
#define DATE_SLACK_NS (2 * NS_PER_S)

/* From one action to the next. A cycle that has only begun takes an id, and is not an action yet.
 */
#define MAX_ID_STEP 2

/* False if either is unknown. */
bool lies_within(int64_t a, int64_t b, int64_t slack);
/* True if either is unknown. */
bool may_be_equal(int64_t a, int64_t b);

int64_t event_gc_id(const struct event *event);
/* Equal for the same action, however much of its detail was cut. Stored: it must never change. */
int64_t event_key(const struct event *event);
/* Whether both show one action, though either may lack details because its log was cut. */
bool same_gc_event(const struct event *a, const struct event *b);
/* Whether the pause `inner` is a collection within `outer`, which a cut log shows by itself. */
bool pause_lies_inside(const struct event *inner, const struct event *outer);

/* Of two readings of one action: how many more details `a` has. */
int extra_details(const struct event *a, const struct event *b);
/* Equal in all but the place that rotation has changed. */
bool same_content(const struct event *a, const struct event *b);

#endif

/* What is worth knowing of a run's events without reading them again. */
#ifndef GCSIFT_STORE_EVENT_TOTALS_H
#define GCSIFT_STORE_EVENT_TOTALS_H

#include "model/event.h"

/*
 * A GC event is something that the JVM did, and is the same in every log that shows it. The other
 * events depend on where a log begins and ends.
 */
static inline bool is_gc_event(enum event_type type)
{
	return type == EVENT_PAUSE || type == EVENT_CYCLE || type == EVENT_SAFEPOINT ||
	       type == EVENT_STALL || type == EVENT_OCCUPANCY || type == EVENT_SAMPLE;
}

/*
 * Where two parts of a run were joined, the store keeps a tick without a clock, because a later log
 * may show more there. Analysis and replay never see it.
 */
static inline bool is_seam(const struct event *event)
{
	return event->type == EVENT_TICK && !known(event->time_ns) && !event->place.file;
}

static inline bool is_break(const struct event *event)
{
	return event->type == EVENT_GAP || is_seam(event);
}

/* Of a fact: whether it comes from an option, and not from the log. */
static inline bool is_given(const struct event *fact)
{
	return !fact->place.file;
}

struct event_totals {
	int64_t event_count, gc_event_count, counts[EVENT_TYPE_COUNT];
	int64_t break_count;						 /* gaps and seams */
	int64_t fact_counts[FACT_KEY_COUNT], last_facts[FACT_KEY_COUNT]; /* 0 without one */
	int64_t first_time_ns, last_time_ns, first_wall_ns, last_wall_ns;
	int64_t start_wall_ns;	/* the wall clock at uptime 0, by the last event that has both */
	int64_t given_start_ns; /* --started-at, unless the log gives its own */
	struct place last_place;
};

void totals_init(struct event_totals *totals);
/* Keeps the event's file name. */
void totals_add(struct event_totals *totals, const struct event *event);

#endif

/* What is worth knowing of a run's events without reading them again. */
#ifndef GCSIFT_STORE_EVENT_TOTALS_H
#define GCSIFT_STORE_EVENT_TOTALS_H

#include "model/event.h"

/*
 * An action is something that the JVM did, and is the same in every log that shows it. The other
 * events, called remarks here, depend on where a log begins and ends.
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

struct event_totals {
	int64_t event_count, gc_event_count, counts[EVENT_TYPE_COUNT];
	int64_t break_count; /* gaps and seams */
	uint64_t fact_keys;  /* a bit for each that occurs */
	int64_t first_time_ns, last_time_ns, first_wall_ns, last_wall_ns;
	int64_t start_wall_ns; /* the wall clock at uptime 0, by the last event that has both */
	const char *last_file;
};

void totals_init(struct event_totals *totals);
/* Keeps the event's file name. */
void totals_add(struct event_totals *totals, const struct event *event);

static inline bool totals_have_fact(const struct event_totals *totals, enum fact_key key)
{
	return totals->fact_keys >> key & 1;
}

#endif

/* Whether the GC ids of a log leave a collection out. */
#ifndef GCSIFT_MODEL_GC_IDS_H
#define GCSIFT_MODEL_GC_IDS_H

#include "model/run.h"

/* No collector leaves more ids in a row unprinted. */
#define MAX_UNSEEN_IDS 3

/* The ids that a run has used so far. */
struct gc_ids {
	int64_t highest;   /* also of a collection inside another; UNKNOWN at first */
	bool cycle_is_due; /* G1 has started a concurrent cycle, whose own id has not shown yet */
};

/* UNKNOWN for an event that has none. */
static inline int64_t event_gc_id(const struct event *event)
{
	return event->type == EVENT_PAUSE   ? event->pause.gc_id
	       : event->type == EVENT_CYCLE ? event->cycle.gc_id
					    : UNKNOWN;
}

/* A pause with an id of its own, as opposed to a part of a cycle. */
static inline bool is_whole_collection(const struct event *event)
{
	return event->type == EVENT_PAUSE &&
	       (event->pause.kind == PAUSE_YOUNG || event->pause.kind == PAUSE_MIXED ||
		event->pause.kind == PAUSE_FULL);
}

void gc_ids_take(struct gc_ids *ids, const struct event *event);

/* For an id that is known from a line alone. */
static inline void gc_ids_see(struct gc_ids *ids, int64_t id)
{
	if (id > ids->highest)
		*ids = (struct gc_ids){ id };
}

/* Whether a collection is missing, if `next_id` is the first to come above the highest. */
bool gc_ids_skip(struct gc_ids ids, enum log_format format, enum collector collector,
		 int64_t next_id, bool next_is_full);

#endif

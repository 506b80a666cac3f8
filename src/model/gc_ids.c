#include "model/gc_ids.h"

void gc_ids_take(struct gc_ids *ids, const struct event *event)
{
	int64_t id = event_gc_id(event);
	unsigned marks = event->type == EVENT_PAUSE ? event->pause.marks : 0;

	if (id <= ids->highest)
		return;
	/* A pause may take the next id before the cycle's thread does. */
	ids->cycle_is_due &= is_whole_collection(event) && id - 1 == ids->highest;
	ids->cycle_is_due |= (marks & MARK_STARTS_CYCLE) != 0;
	ids->highest = plus(id, marks & MARK_HOLDS_YOUNG && is_whole_collection(event));
}

/* How many ids a complete log may pass over, for good or until their line comes. */
static int64_t unseen_ids(enum log_format format, enum collector collector, bool next_is_full)
{
	/* PrintGCID leaves out cycles and inner collections. Cancelled cycles print nothing. */
	if (format != FORMAT_UNIFIED || collector == COLLECTOR_CMS ||
	    collector == COLLECTOR_SHENANDOAH)
		return MAX_UNSEEN_IDS;
	/* Minor cycles overtake a major one. */
	if (collector == COLLECTOR_ZGC)
		return 1;
	/* Up to JDK 12, Serial prints a full collection before the young one that holds it. */
	return next_is_full && collector != COLLECTOR_G1 && collector != COLLECTOR_PARALLEL;
}

bool gc_ids_skip(struct gc_ids ids, enum log_format format, enum collector collector,
		 int64_t next_id, bool next_is_full)
{
	return minus(next_id, ids.highest) >
	       1 + ids.cycle_is_due + unseen_ids(format, collector, next_is_full);
}

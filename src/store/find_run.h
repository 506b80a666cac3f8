/* Which stored runs may be the run on a tape. Only a merge can tell for sure. */
#ifndef GCSIFT_STORE_FIND_RUN_H
#define GCSIFT_STORE_FIND_RUN_H

#include "model/sink.h"
#include "store/event_buffer.h"
#include "store/runs.h"

/* The strongest first. */
enum evidence {
	EVIDENCE_ACTION, /* both have one same action */
	EVIDENCE_START,	 /* their JVMs started in the same instant */
	EVIDENCE_SEAM,	 /* one goes on where the other stops */
	EVIDENCE_HEADER, /* one has next to no actions, and begins as the other does */
};

struct candidate {
	int64_t run_id, gc_event_count;
	enum evidence evidence;
};

/* Starts zeroed; the caller frees `items`. */
struct candidates {
	struct candidate *items;
	size_t count, capacity;
};

/*
 * The best first. Runs with ids above `last_old_id` came from the same input as the tape, whose
 * parser held them to be other runs, so only a common action counts for them.
 */
void match_run(struct store *store, const struct event_buffer *buffer,
	       const struct run_origin *origin, int64_t last_old_id, struct candidates *candidates);

#endif

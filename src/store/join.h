/* A run as it was read, joined with whatever the store already holds of it. */
#ifndef GCSIFT_STORE_JOIN_H
#define GCSIFT_STORE_JOIN_H

#include "store/find_run.h"

struct joined_run {
	struct store *store;
	const struct sought_run *run;
	const struct event_buffer *whole; /* all its events; the incoming ones if it is new */
	/* The stored runs that are this one, the oldest first. More than one if it bridges them. */
	struct run_ids ids;
	int64_t stored_counts[EVENT_TYPE_COUNT]; /* the events that they hold between them */
	int64_t kept;	   /* leading events of the oldest that need no rewriting */
	bool is_unchanged; /* it has the same events as before */
	bool is_outdated;  /* another release derived its figures */
	bool ends_as_incoming;
	bool lost_work;	       /* it went on past the stored --work */
	int64_t start_wall_ns; /* dates further incoming events, or UNKNOWN */

	int64_t trimmed_at_ns; /* the latest of the stored runs, or 0 */
	struct spool spool;
	struct event_buffer oldest, spliced;
};

/* Without a finder the run is new. Failures stick to the store. */
void join_run(struct joined_run *joined, struct store *store, struct run_finder *finder,
	      const struct sought_run *run);
void joined_run_release(struct joined_run *joined);

#endif

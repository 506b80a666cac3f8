/* A run as it was read, united with whatever the store already holds of it. */
#ifndef GCSIFT_STORE_REUNION_H
#define GCSIFT_STORE_REUNION_H

#include "store/find_run.h"

struct reunion {
	const struct event_buffer
		*whole; /* every event of the run; the incoming tape if it is new */
	/* The stored runs that are this one, the oldest first. More than one if it bridges them. */
	struct run_ids ids;
	int64_t stored_counts[EVENT_TYPE_COUNT]; /* the events that they hold between them */
	int64_t kept; /* leading events of the oldest that need no rewriting */
	bool is_unchanged;
	bool ends_as_incoming;
	int64_t start_wall_ns; /* dates further incoming events that have no date, or UNKNOWN */

	struct spool spool;
	struct event_buffer oldest, merged;
};

/* Runs in `claimed` were matched by earlier runs of the same input. Failures stick to the store. */
void reunion_init(struct reunion *reunion, struct store *store, const struct event_buffer *incoming,
		  const struct run_origin *origin, int64_t last_old_id,
		  const struct run_ids *claimed);
void reunion_release(struct reunion *reunion);

#endif

/*
 * Knows a log that has only grown since it was stored, without reading the stored events. The store
 * keeps a hash of all but a run's last blocks; where the log has the same, only the ends are
 * compared.
 */
#ifndef GCSIFT_STORE_GROWTH_H
#define GCSIFT_STORE_GROWTH_H

#include "store/event_buffer.h"
#include "store/store.h"

struct growth {
	int64_t run_id, stored_counts[EVENT_TYPE_COUNT];
	size_t block; /* of the log: the stored run has all the blocks before it */
	int64_t kept; /* leading events that need no rewriting */
	bool is_unchanged;
};

/* Once the run is written. The host is that of --host, or NULL. Failures stick to the store. */
void growth_record(struct store *store, int64_t run_id, const struct event_buffer *run,
		   const char *host);
/* Fills *growth if there is a stored run that, spliced with this one, would give just this one. */
bool growth_find(struct growth *growth, struct store *store, const struct event_buffer *run,
		 const char *host);

#endif

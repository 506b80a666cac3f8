/* Two readings of one run, made into one that has every action once. */
#ifndef GCSIFT_STORE_MERGE_H
#define GCSIFT_STORE_MERGE_H

#include "store/event_buffer.h"

struct merger {
	/* One shows a pause where the other shows there was none: they are different runs. */
	bool contradicts;
	int64_t common_count;	   /* actions that both have */
	int64_t stored_only_count; /* and those that only `stored` has */
	bool ends_as_incoming;	   /* so that later incoming events can simply be appended */
	int64_t start_wall_ns;	   /* by which the undated side was dated, or UNKNOWN */
};

/*
 * Either tape may begin or end anywhere, even inside a record, and may have gaps. Where one holds
 * all of the other, the result is that one. `out` is left sealed, and is useless on a
 * contradiction.
 */
struct merger merge_tapes(const struct event_buffer *stored, const struct event_buffer *incoming,
			  struct event_buffer *out);

/* How many events at the start of both tapes have the same content. */
int64_t common_prefix(const struct event_buffer *a, const struct event_buffer *b);

#endif

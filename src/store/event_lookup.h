/* A few stored events, found without reading their run. End with rows_stop(). */
#ifndef GCSIFT_STORE_EVENT_LOOKUP_H
#define GCSIFT_STORE_EVENT_LOOKUP_H

#include "model/segment.h"
#include "store/row_read.h"

struct lookup {
	struct store *store;
	struct names *pool;
};

/* The nearest event of that type in the same run, from that id on. False without one. */
bool lookup_from(const struct lookup *lookup, enum event_type type, int64_t id,
		 struct stored_event *out);
/* Whether the run has the same GC event. */
bool lookup_event(const struct lookup *lookup, int64_t run_id, const struct event *event);

/* The end of a part of a stored run, and its outermost file. */
struct run_edge {
	struct segment segment;
	const char *file;
	int64_t position; /* of the id in its run; -1 at the start */
};

/* Of the part that ends just before the id or, without `is_before`, begins at it. */
void lookup_edge(const struct lookup *lookup, int64_t id, bool is_before, struct run_edge *edge);

#endif

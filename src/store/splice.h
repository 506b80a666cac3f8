/*
 * Two readings of one run, made into one. They agree wherever both are whole, so each stretch is
 * taken whole from one of them, and events are never interleaved.
 */
#ifndef GCSIFT_STORE_SPLICE_H
#define GCSIFT_STORE_SPLICE_H

#include "store/event_buffer.h"

/* In place of a position: the two share events, or one is only a header of the other. */
#define OVERLAPPING UNKNOWN

struct splice_result {
	bool contradicts;      /* one has a pause where the other shows that there was none */
	bool ends_as_incoming; /* so that later incoming events can simply be appended */
	int64_t start_wall_ns; /* which dates the incoming events, or UNKNOWN if their log does */
};

/*
 * `position` is where the incoming events go among the stored ones: -1 before them all, that of a
 * gap or seam, or their count.
 *
 * Either may begin or end anywhere, even inside a record, and may have gaps. Where one holds all
 * of the other, the result is that one. `out` is left sealed, and is useless on a contradiction.
 */
struct splice_result splice_runs(const struct event_buffer *stored,
				 const struct event_buffer *incoming, int64_t position,
				 struct event_buffer *out);

#endif

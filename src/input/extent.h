/* What a first reading found out about a piece, and the place that this gives it among the others.
 */
#ifndef GCSIFT_INPUT_EXTENT_H
#define GCSIFT_INPUT_EXTENT_H

#include "base/quantity.h"

#include <stddef.h>

#define NO_PIECE SIZE_MAX

/* The start of a piece's first run, or the end of its last. Quantities may be UNKNOWN. */
struct edge {
	int64_t time_ns, uptime_ns, wall_ns;
	int64_t gc_id;
	int64_t old_bytes; /* before the first collection, or after the last */
	/* They differ only between different JVMs. */
	int64_t format, collector, pid, host_hash, heap_class;
};

struct extent {
	bool holds_log, holds_pause;
	bool is_other_text; /* not empty, and without a line of any JVM */
	bool from_start;    /* a JVM starts with it */
	bool one_run;
	struct edge head, tail;
	int64_t longest_silence_ns; /* between two of its events */
	int64_t line_count;	    /* of whole lines */
	/* The line that ends the first pause: rare enough to find the piece by in another. */
	int64_t landmark_line;
	uint64_t landmark_hash;

	/* Set by overlap_find() and order_pieces(). */
	size_t previous, next;	/* in the same run, or NO_PIECE */
	int64_t repeated_lines; /* so many first lines are in another piece too */
	bool is_redundant;	/* all of it is */
	bool follows_gap;
};

/* Whether the links from one piece reach the other, so that linking back would make a ring. */
static inline bool extent_leads_to(const struct extent *extents, size_t from, size_t to)
{
	while (from != NO_PIECE && from != to)
		from = extents[from].next;
	return from == to;
}

#endif

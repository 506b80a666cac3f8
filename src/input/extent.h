/*
 * What a first reading found out about one JVM's lines in a file, and the place that this gives
 * them among the others.
 */
#ifndef GCSIFT_INPUT_EXTENT_H
#define GCSIFT_INPUT_EXTENT_H

#include "model/segment.h"

#define NO_PIECE SIZE_MAX

struct extent {
	size_t piece, sibling; /* the extent of the file's next JVM, or NO_PIECE */
	int64_t writer;	       /* by prefix_key(); UNKNOWN if it may be another in another file */
	bool holds_log;
	bool has_text;
	bool one_run;
	struct segment head, tail; /* its first run and its last */
	bool is_partial; /* its middle was passed over: it may hide a longer silence, or a restart
			  */
	/* The line that ends the first pause: rare enough to find the piece by in another. */
	int64_t landmark_line;
	size_t landmark_length;
	uint64_t landmark_hash;

	/* From here on, set by overlap_find() and order_pieces(). */
	int64_t line_count;	/* of whole lines; 0 unless it may overlap another */
	size_t previous, next;	/* in the same run, or NO_PIECE */
	size_t far_end;		/* of the first or the last of a chain: the other one */
	int64_t repeated_lines; /* so many first lines are in another piece too */
	bool is_redundant;	/* all of it is */
	bool follows_gap;	/* one that no GC id shows */
};

/* The first JVM of each file has the index of its piece, and holds what is true of the file. */
struct extents {
	struct extent *items;
	size_t count, capacity;
};

static inline void extent_unlink(struct extent *extents, size_t index)
{
	struct extent *extent = &extents[index];

	extent->previous = extent->next = NO_PIECE;
	extent->far_end = index;
	extent->line_count = extent->repeated_lines = 0;
	extent->is_redundant = extent->follows_gap = false;
}

/* Links the last of one chain to the first of another, unless that would make a ring. */
static inline bool extent_link(struct extent *extents, size_t from, size_t to)
{
	size_t first = extents[from].far_end, last = extents[to].far_end;

	if (extents[from].next != NO_PIECE || extents[to].previous != NO_PIECE || first == to)
		return false;
	extents[from].next = to;
	extents[to].previous = from;
	extents[first].far_end = last;
	extents[last].far_end = first;
	return true;
}

#endif

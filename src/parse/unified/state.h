#ifndef GCSIFT_PARSE_UNIFIED_STATE_H
#define GCSIFT_PARSE_UNIFIED_STATE_H

#include "parse/emitter.h"
#include "parse/unified/decorators.h"

/* Each is valid while `is_open`. */
struct zgc_tables {
	bool is_open;
	int64_t gc_id, start_ns;
	enum space section; /* whose statistics are being printed */
	int64_t young_live_bytes, old_live_bytes, capacity_bytes, meta_bytes;
	int64_t allocated_bytes, eden_bytes, reclaimed_bytes, promoted_bytes;
	struct usage old;
};

struct unified_state {
	struct jvm jvm;
	const struct unified_line *line; /* the one being read */

	/* From here on, of the present run. */
	char zgc_letter; /* 'y', 'Y' or 'O' before its message */
	bool counter_is_uptime;
	bool line_is_damaged;

	/* Of the pause being built. */
	bool has_start_line;
	struct place start_place;
	bool counts_regions; /* its sizes are still numbers of regions */
	/* A pause printed inside it, which has begun or ended. */
	bool inner_is_open, inner_has_ended;
	struct event inner;
	/* The last full pause, if it may yet turn out to lie inside a young one. */
	bool full_may_be_inner;
	int64_t full_gc_id;

	bool region_size_is_guess;
	bool marking_aborted;
	struct zgc_tables minor, major;
};

static inline struct unified_state *unified_of(const struct jvm *jvm)
{
	return (struct unified_state *)jvm;
}

#endif

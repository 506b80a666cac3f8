#ifndef GCSIFT_PARSE_LEGACY_STATE_H
#define GCSIFT_PARSE_LEGACY_STATE_H

#include "parse/emitter.h"

#define MAX_BRACKET_DEPTH 32

enum frame_kind {
	FRAME_RECORD,
	FRAME_INNER_RECORD, /* the young collection inside a remark */
	FRAME_GENERATION,
	FRAME_PHASE,
	FRAME_LISTING, /* a phase that prints class names, which hold brackets */
	FRAME_UNKNOWN,
	FRAME_STEP, /* Shenandoah's concurrent steps */
};

/* An open bracket. */
struct frame {
	enum frame_kind kind;
	enum space space;
	const char *name; /* interned */
};

/* What the open record has shown so far. */
struct record_signs {
	bool has_stamp, kind_is_final, labelled_full, is_g1;
	bool young, old, remark, initial_mark, inner_record, sizes, only_occupancy;
	bool is_damaged;
	bool has_text;
	int64_t young_ns;
};

struct legacy_header {
	bool is_waiting; /* for the next record to tell whether a new run has begun */
	const char *version, *flags;
	int64_t memory_bytes;
};

struct legacy_state {
	struct jvm jvm;

	/* Of the present line. */
	const char *line_start, *stamps_end, *bracket;
	size_t indent;
	bool line_has_bracket; /* a known one, so the JVM is writing */
	struct stamp line_stamp, bracket_stamp;
	int64_t line_gc_id;

	/* From here on, of the present run. */
	struct frame frames[MAX_BRACKET_DEPTH];
	size_t depth;
	struct record_signs signs;
	char record_text[201]; /* the first line of a record that outlived it */
	bool times_are_concurrent, stray_end_is_due;
	bool old_was_in_use;
	struct event step; /* of an open FRAME_STEP */

	struct legacy_header header;
	int64_t created_line; /* of the last "GC log file created" */
	bool was_saved;	      /* and the file that "Saved as" closed: */
	int64_t saved_at_ns, saved_number;
};

static inline struct legacy_state *legacy_of(const struct jvm *jvm)
{
	return (struct legacy_state *)jvm;
}

/* Opening or closing; the end if there is none. */
static inline const char *next_bracket(struct span text)
{
	return span_find_any(text, '[', ']', ']');
}

#endif

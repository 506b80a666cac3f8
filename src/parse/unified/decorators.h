/* What -Xlog puts before a message: any choice of clocks, host, pid, tid, level and tags. */
#ifndef GCSIFT_PARSE_UNIFIED_DECORATORS_H
#define GCSIFT_PARSE_UNIFIED_DECORATORS_H

#include "parse/clock.h"
#include "parse/scan.h"

enum tag_set {
	TAGS_ABSENT,
	TAGS_GC,       /* exactly "gc" */
	TAGS_GC_MORE,  /* "gc,heap"; also "safepoint" */
	TAGS_GC_STATS, /* tables that repeat the names of pauses */
	TAGS_OTHER,
};

struct unified_line {
	struct stamp stamp;
	struct span host;   /* empty without one */
	int64_t numbers[2]; /* the pid and the tid; one alone may be either */
	bool repeats_start; /* its clocks, host, numbers and id are those of the line before */
	bool is_decorated, has_level, has_millis;
	bool is_fine; /* debug or trace */
	enum tag_set tags;
	int64_t gc_id;
	struct span message; /* after "GC(n) ", with its indentation */
};

/* The lines of one pause mostly begin alike, up to their tags. Starts zeroed. */
struct splitter {
	struct unified_line line;
	struct minute_cache minute;
	char start[128]; /* of the line before, through its level */
	size_t start_length;
};

/* NULL when a bracket at the start of the text cannot be a decorator. Lasts until the next call. */
const struct unified_line *unified_split(struct splitter *splitter, struct span text);

#endif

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
	bool is_decorated;
	bool is_fine; /* debug or trace */
	enum tag_set tags;
	int64_t gc_id;
	struct span message; /* after "GC(n) ", with its indentation */
};

/* False when a bracket at the start of the line cannot be a decorator. */
bool unified_split(struct span text, struct day_cache *day, struct unified_line *line);

#endif

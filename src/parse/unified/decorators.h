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

/* The lines of one pause mostly begin alike, but for their tags. Starts zeroed. */
struct splitter {
	struct unified_line line;
	struct minute_cache minute;
	char head[160];	     /* what came before the last message */
	size_t start_length; /* of its clocks, host and numbers */
	size_t tags_at, tags_end, head_length;
};

ALWAYS_INLINE enum tag_set classify_tags(struct span tags)
{
	if (span_take(&tags, "gc")) {
		if (span_empty(tags) || *tags.at == ' ')
			return TAGS_GC;
		if (*tags.at == ',')
			return span_starts(tags, ",stats") ? TAGS_GC_STATS : TAGS_GC_MORE;
	} else if (span_take(&tags, "safepoint") && span_empty(span_trim(tags))) {
		return TAGS_GC_MORE;
	}
	return TAGS_OTHER;
}

const struct unified_line *unified_split_anew(struct splitter *splitter, struct span text);

/* NULL when a bracket at the start of the text cannot be a decorator. Lasts until the next call. */
ALWAYS_INLINE const struct unified_line *unified_split(struct splitter *splitter, struct span text)
{
	struct unified_line *line = &splitter->line;
	size_t tags_at = splitter->tags_at, tags_end = splitter->tags_end;
	size_t length = splitter->head_length;
	enum tag_set tags;

	if (length == 0 || span_length(text) < length ||
	    !same_bytes(text.at, splitter->head, tags_at) ||
	    !same_bytes(text.at + tags_end, splitter->head + tags_end, length - tags_end))
		return unified_split_anew(splitter, text);
	tags = classify_tags((struct span){ text.at + tags_at, text.at + tags_end });
	text.at += length;
	if (known(line->gc_id) ? tags == TAGS_OTHER
			       : tags != TAGS_GC_STATS || span_starts(text, "GC("))
		return unified_split_anew(splitter, (struct span){ text.at - length, text.end });
	line->tags = tags;
	line->repeats_start = true;
	line->message = text;
	return line;
}

#endif

/*
 * What a wrapper such as journald, syslog, kubectl or Compose puts before every line. It is
 * learnt from the text before a record: a number of words, of which the dates and counters vary
 * and the others name the writer.
 */
#ifndef GCSIFT_INPUT_LINE_PREFIX_H
#define GCSIFT_INPUT_LINE_PREFIX_H

#include "base/span.h"

#include <stdint.h>

/* Zeroed, it is the absence of a prefix. */
struct prefix {
	size_t word_count;
	uint64_t writer;
};

static inline bool same_prefix(struct prefix a, struct prefix b)
{
	return a.word_count == b.word_count && a.writer == b.writer;
}

/* No prefix where the text cannot be one, such as application output without its newline. */
struct prefix prefix_learn(struct span text);
/* Consumes the prefix, and one space after it, if the line has this one. */
bool prefix_take(struct prefix prefix, struct span *line);

#endif

/*
 * What a wrapper such as journald, syslog, kubectl or Compose puts before every line. It is
 * learnt from the text before a record: a number of words, of which the dates and counters vary
 * and the others name the writer.
 */
#ifndef GCSIFT_INPUT_LINE_PREFIX_H
#define GCSIFT_INPUT_LINE_PREFIX_H

#include "base/span.h"

#include <stdint.h>

/* Without words, it is the absence of a prefix. */
struct prefix {
	size_t word_count;
	uint64_t writer;
	uint64_t source; /* the writer by the fields of an export, or 0 */
};

#define LAST_PREFIX_BYTES 128

/* Most prefixes are the one before, but for the digits of its dates and counters. Starts zeroed. */
struct last_prefix {
	size_t word_count, length;
	uint64_t writer;
	char text[LAST_PREFIX_BYTES], mask[LAST_PREFIX_BYTES];
};

static inline bool same_prefix(struct prefix a, struct prefix b)
{
	return a.word_count == b.word_count && a.writer == b.writer && a.source == b.source;
}

static inline int64_t prefix_key(struct prefix prefix)
{
	return (int64_t)((prefix.writer + prefix.source) >> 1);
}

/* A date, a time or a counter. An IPv4 address is none: it names a writer. */
bool is_date_or_number(struct span word);
/* A hash of the words in the text that may name a writer. */
uint64_t prefix_writer(struct span text);
/* No prefix where the text cannot be one, such as application output without its newline. */
struct prefix prefix_learn(struct span text, uint64_t source);
/* Consumes so many words as a prefix, and one space after them. */
struct prefix prefix_take(struct span *line, size_t word_count, uint64_t source,
			  struct last_prefix *last);

#endif

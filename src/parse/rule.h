/* Tables of messages. The longest matching prefix selects a rule, whose handler reads the rest. */
#ifndef GCSIFT_PARSE_RULE_H
#define GCSIFT_PARSE_RULE_H

#include "base/span.h"

#include <stdint.h>

struct jvm;
struct rule;

#define UNUSED __attribute__((unused))

/* Gets the text after the prefix, and may consume it. False: it was not that message. */
typedef bool rule_handler(struct jvm *jvm, struct span *rest, const struct rule *rule);

struct rule {
	const char *prefix;
	rule_handler *handler;
	int argument;
	int collector; /* the one that alone prints this, if any */
};

#define MAX_RULE_TABLES 8
/* The buckets before it go by a hash of four bytes; this one has the shorter prefixes. */
#define SHORT_BUCKET 1024

struct indexed_rule {
	uint64_t first_bytes, mask;
	size_t length;
	const struct rule *rule;
};

/* Define it static, with only the tables set; each ends with a zeroed row. Built on first use. */
struct rule_index {
	const struct rule *tables[MAX_RULE_TABLES];
	struct indexed_rule *rows;
	uint16_t starts[SHORT_BUCKET + 2];
};

void rule_index_build(struct rule_index *index);

static inline uint64_t first_bytes_of(const char *text, size_t length)
{
	uint64_t bytes = 0;

	if (length >= 8)
		return load_eight(text);
	while (length > 0)
		bytes = bytes << 8 | (unsigned char)text[--length];
	return bytes;
}

static inline size_t bucket_of(uint64_t first_bytes)
{
	return (uint32_t)first_bytes * 0x9e3779b1u >> 22;
}

ALWAYS_INLINE const struct rule *take_from_bucket(const struct rule_index *index, size_t bucket,
						  uint64_t bytes, struct span *text)
{
	for (size_t i = index->starts[bucket]; i < index->starts[bucket + 1]; i++) {
		const struct indexed_rule *row = &index->rows[i];

		if ((bytes & row->mask) == row->first_bytes && row->length <= span_length(*text) &&
		    (row->length <= 8 || same_bytes(text->at, row->rule->prefix, row->length))) {
			text->at += row->length;
			return row->rule;
		}
	}
	return NULL;
}

/* Consumes the prefix of the rule that it returns; NULL when there is none. */
ALWAYS_INLINE const struct rule *rule_take(struct rule_index *index, struct span *text)
{
	uint64_t bytes = first_bytes_of(text->at, span_length(*text));
	const struct rule *rule;

	if (!index->rows)
		rule_index_build(index);
	rule = take_from_bucket(index, bucket_of(bytes), bytes, text);
	return rule ? rule : take_from_bucket(index, SHORT_BUCKET, bytes, text);
}

/* Hands the text to its rule, if it has one. Consumes nothing unless that accepts it. */
ALWAYS_INLINE bool rule_apply(struct rule_index *index, struct jvm *jvm, struct span *text)
{
	struct span rest = span_copy(text);
	const struct rule *rule = rule_take(index, &rest);

	if (!rule || !rule->handler(jvm, &rest, rule))
		return false;
	text->at = rest.at;
	return true;
}

#endif

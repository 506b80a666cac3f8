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

struct indexed_rule {
	uint64_t first_bytes, mask;
	size_t length;
	const struct rule *rule;
};

/* Define it static, with only the tables set; each ends with a zeroed row. Built on first use. */
struct rule_index {
	const struct rule *tables[MAX_RULE_TABLES];
	struct indexed_rule *rows;
	uint32_t key_mask;     /* as many bytes as the shortest prefix has, up to four */
	uint16_t starts[1025]; /* by a hash of those */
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

static inline size_t bucket_of(const struct rule_index *index, uint64_t first_bytes)
{
	return ((uint32_t)first_bytes & index->key_mask) * 0x9e3779b1u >> 22;
}

/* Consumes the prefix of the rule that it returns; NULL when there is none. */
ALWAYS_INLINE const struct rule *rule_take(struct rule_index *index, struct span *text)
{
	size_t length = span_length(*text);
	uint64_t bytes = first_bytes_of(text->at, length);
	const uint16_t *start;

	if (!index->rows)
		rule_index_build(index);
	start = &index->starts[bucket_of(index, bytes)];
	for (const struct indexed_rule *row = index->rows + start[0]; row < index->rows + start[1];
	     row++) {
		if ((bytes & row->mask) == row->first_bytes && row->length <= length &&
		    (row->length <= 8 || same_bytes(text->at, row->rule->prefix, row->length))) {
			text->at += row->length;
			return row->rule;
		}
	}
	return NULL;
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

#include "parse/rule.h"

#include "base/memory.h"

#include <stdlib.h>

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
	return (uint32_t)((first_bytes & 0xffff) * 0x9e3779b1u) >> 24;
}

static int by_bucket_then_longest(const void *a, const void *b)
{
	const struct indexed_rule *left = a, *right = b;
	int order = (int)bucket_of(left->first_bytes) - (int)bucket_of(right->first_bytes);

	return order ? order : (int)right->length - (int)left->length;
}

__attribute__((noinline)) static void build(struct rule_index *index)
{
	struct {
		struct indexed_rule *items;
		size_t count, capacity;
	} rows = { xcalloc(1, sizeof *rows.items), 0, 1 };

	for (const struct rule *const *table = index->tables; *table; table++) {
		for (const struct rule *rule = *table; rule->prefix; rule++) {
			size_t length = strlen(rule->prefix);
			uint64_t first_bytes = first_bytes_of(rule->prefix, length);
			uint64_t mask = length < 8 ? (UINT64_C(1) << 8 * length) - 1 : UINT64_MAX;

			*APPEND(&rows) = (struct indexed_rule){ first_bytes, mask, length, rule };
			index->starts[bucket_of(first_bytes) + 1]++;
		}
	}
	qsort(rows.items, rows.count, sizeof *rows.items, by_bucket_then_longest);
	for (size_t bucket = 1; bucket < COUNT_OF(index->starts); bucket++)
		index->starts[bucket] += index->starts[bucket - 1];
	index->rows = rows.items;
}

const struct rule *rule_take(struct rule_index *index, struct span *text)
{
	size_t length = span_length(*text);
	uint64_t bytes = first_bytes_of(text->at, length);
	const uint16_t *start = &index->starts[bucket_of(bytes)];

	if (!index->rows)
		build(index);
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

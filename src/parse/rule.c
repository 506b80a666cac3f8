#include "parse/rule.h"

#include "base/memory.h"

#include <stdlib.h>

static inline uint64_t first_bytes_of(const char *text, size_t length)
{
	uint64_t bytes = 0;

	if (length >= sizeof bytes)
		memcpy(&bytes, text, sizeof bytes);
	else
		memcpy(&bytes, text, length);
	return bytes;
}

static int by_first_byte_then_longest(const void *a, const void *b)
{
	const struct indexed_rule *left = a, *right = b;
	int order = (unsigned char)left->rule->prefix[0] - (unsigned char)right->rule->prefix[0];

	return order ? order : (int)right->length - (int)left->length;
}

static void build(struct rule_index *index)
{
	struct {
		struct indexed_rule *items;
		size_t count, capacity;
	} rows = { xcalloc(1, sizeof *rows.items), 0, 1 };

	for (const struct rule *const *table = index->tables; *table; table++) {
		for (const struct rule *rule = *table; rule->prefix; rule++) {
			size_t length = strlen(rule->prefix);

			*APPEND(&rows) = (struct indexed_rule){
				first_bytes_of(rule->prefix, length),
				first_bytes_of("\xff\xff\xff\xff\xff\xff\xff\xff", length), length,
				rule
			};
			index->starts[(unsigned char)rule->prefix[0] + 1]++;
		}
	}
	qsort(rows.items, rows.count, sizeof *rows.items, by_first_byte_then_longest);
	for (size_t byte = 1; byte < COUNT_OF(index->starts); byte++)
		index->starts[byte] += index->starts[byte - 1];
	index->rows = rows.items;
}

const struct rule *rule_take(struct rule_index *index, struct span *text)
{
	size_t length = span_length(*text);
	const struct indexed_rule *row, *end;
	uint64_t bytes;

	if (length == 0)
		return NULL;
	if (!index->rows)
		build(index);
	row = index->rows + index->starts[(unsigned char)*text->at];
	end = index->rows + index->starts[(unsigned char)*text->at + 1];
	bytes = first_bytes_of(text->at, length);
	for (; row < end; row++) {
		if ((bytes & row->mask) == row->first_bytes && row->length <= length &&
		    (row->length <= 8 ||
		     memcmp(text->at + 8, row->rule->prefix + 8, row->length - 8) == 0)) {
			text->at += row->length;
			return row->rule;
		}
	}
	return NULL;
}

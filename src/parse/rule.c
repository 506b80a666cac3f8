#include "parse/rule.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t bucket_of_row(const struct indexed_rule *row)
{
	return row->length < 4 ? SHORT_BUCKET : bucket_of(row->first_bytes);
}

static int by_bucket_then_longest(const void *a, const void *b)
{
	const struct indexed_rule *left = a, *right = b;
	int order = (int)bucket_of_row(left) - (int)bucket_of_row(right);

	return order ? order : (int)right->length - (int)left->length;
}

void rule_index_build(struct rule_index *index)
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
		}
	}
	qsort(rows.items, rows.count, sizeof *rows.items, by_bucket_then_longest);
	for (size_t i = 0; i < rows.count; i++)
		index->starts[bucket_of_row(&rows.items[i]) + 1]++;
	for (size_t bucket = 1; bucket < COUNT_OF(index->starts); bucket++)
		index->starts[bucket] += index->starts[bucket - 1];
	index->rows = rows.items;
}

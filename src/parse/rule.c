#include "parse/rule.h"

#include "base/memory.h"

#include <stdlib.h>

static int by_bucket_then_longest(const void *a, const void *b, void *index)
{
	const struct indexed_rule *left = a, *right = b;
	int order = (int)bucket_of(index, left->first_bytes) -
		    (int)bucket_of(index, right->first_bytes);

	return order ? order : (int)right->length - (int)left->length;
}

void rule_index_build(struct rule_index *index)
{
	struct {
		struct indexed_rule *items;
		size_t count, capacity;
	} rows = { xcalloc(1, sizeof *rows.items), 0, 1 };

	index->key_mask = UINT32_MAX;
	for (const struct rule *const *table = index->tables; *table; table++) {
		for (const struct rule *rule = *table; rule->prefix; rule++) {
			size_t length = strlen(rule->prefix);
			uint64_t first_bytes = first_bytes_of(rule->prefix, length);
			uint64_t mask = length < 8 ? (UINT64_C(1) << 8 * length) - 1 : UINT64_MAX;

			*APPEND(&rows) = (struct indexed_rule){ first_bytes, mask, length, rule };
			index->key_mask &= (uint32_t)mask;
		}
	}
	qsort_r(rows.items, rows.count, sizeof *rows.items, by_bucket_then_longest, index);
	for (size_t i = 0; i < rows.count; i++)
		index->starts[bucket_of(index, rows.items[i].first_bytes) + 1]++;
	for (size_t bucket = 1; bucket < COUNT_OF(index->starts); bucket++)
		index->starts[bucket] += index->starts[bucket - 1];
	index->rows = rows.items;
}

#include "analysis/totals_by_name.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

static const char others[] = "(others)";

static struct totals_by_name_entry *entry_for(struct totals_by_name *totals, const char *name)
{
	size_t slot = (hash_number(0, (uintptr_t)name) >> 32) % sizeof totals->slots;

	for (; totals->slots[slot]; slot = (slot + 1) % sizeof totals->slots)
		if (totals->items[totals->slots[slot] - 1].name == name)
			return &totals->items[totals->slots[slot] - 1];
	if (totals->count >= MOST_NAMES && name != others)
		return entry_for(totals, others);
	*APPEND(totals) = (struct totals_by_name_entry){ .name = name };
	totals->slots[slot] = (uint8_t)totals->count;
	return &totals->items[totals->count - 1];
}

struct totals_by_name_entry *totals_by_name_add(struct totals_by_name *totals, const char *name,
						int64_t duration_ns)
{
	struct totals_by_name_entry *entry = entry_for(totals, name);

	entry->count++;
	entry->total_ns = known_or(plus(entry->total_ns, duration_ns), INT64_MAX);
	entry->max_ns = max_known(entry->max_ns, duration_ns);
	return entry;
}

static int by_falling_total(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	if (a->total_ns != b->total_ns)
		return a->total_ns > b->total_ns ? -1 : 1;
	return strcmp(a->name, b->name);
}

void totals_by_name_report(const struct totals_by_name *totals, struct tallies *tallies)
{
	for (size_t i = 0; i < totals->count; i++) {
		const struct totals_by_name_entry *entry = &totals->items[i];

		*APPEND(tallies) =
			(struct tally){ xstrdup(entry->name), entry->count,
					entry->total_ns,      entry->max_ns,
					entry->nested,	      entry->total_ns - entry->held_ns };
	}
	if (tallies->count > 0)
		qsort(tallies->items, tallies->count, sizeof *tallies->items, by_falling_total);
}

void totals_by_name_release(struct totals_by_name *totals)
{
	free(totals->items);
}

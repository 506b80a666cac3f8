#include "analysis/totals_by_name.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Names past this number share one tally. */
#define MOST_NAMES 200

static const char others[] = "(others)";

struct tally *totals_by_name_find(struct totals_by_name *totals, const char *name)
{
	size_t slot = first_slot(name);

	for (; totals->slots[slot]; slot = (slot + 1) % sizeof totals->slots)
		if (totals->items[totals->slots[slot] - 1].name == name)
			return &totals->items[totals->slots[slot] - 1];
	if (totals->count >= MOST_NAMES && name != others)
		return totals_by_name_find(totals, others);
	*APPEND(totals) = (struct tally){ .name = name };
	totals->slots[slot] = (uint8_t)totals->count;
	return &totals->items[totals->count - 1];
}

static int by_falling_total(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	return a->total_ns != b->total_ns ? compare_numbers(b->total_ns, a->total_ns)
					  : strcmp(a->name, b->name);
}

void tallies_report(const struct tally *items, size_t count, struct diagnosis *diagnosis,
		    struct tallies *tallies)
{
	*tallies = (struct tallies){ xcalloc(count, sizeof *items), count, count };
	for (size_t i = 0; i < count; i++) {
		tallies->items[i] = items[i];
		tallies->items[i].name = diagnosis_text(diagnosis, items[i].name);
		tallies->items[i].self_ns = items[i].total_ns - items[i].held_ns;
	}
	qsort(tallies->items, count, sizeof *items, by_falling_total);
}

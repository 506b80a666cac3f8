#include "analysis/ledger.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

static const char others[] = "(others)";

static struct ledger_entry *entry_for(struct ledger *ledger, const char *name)
{
	size_t slot = (hash_number(0, (uintptr_t)name) >> 32) % sizeof ledger->slots;

	for (; ledger->slots[slot]; slot = (slot + 1) % sizeof ledger->slots)
		if (ledger->items[ledger->slots[slot] - 1].name == name)
			return &ledger->items[ledger->slots[slot] - 1];
	if (ledger->count >= LEDGER_NAMES && name != others)
		return entry_for(ledger, others);
	*APPEND(ledger) = (struct ledger_entry){ .name = name };
	ledger->slots[slot] = (uint8_t)ledger->count;
	return &ledger->items[ledger->count - 1];
}

struct ledger_entry *ledger_add(struct ledger *ledger, const char *name, int64_t duration_ns)
{
	struct ledger_entry *entry = entry_for(ledger, name);

	entry->count++;
	entry->total_ns = known_or(plus(entry->total_ns, duration_ns), INT64_MAX);
	entry->max_ns = larger(entry->max_ns, duration_ns);
	return entry;
}

static int by_falling_total(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	if (a->total_ns != b->total_ns)
		return a->total_ns > b->total_ns ? -1 : 1;
	return strcmp(a->name, b->name);
}

void ledger_report(const struct ledger *ledger, struct tallies *tallies)
{
	for (size_t i = 0; i < ledger->count; i++) {
		const struct ledger_entry *entry = &ledger->items[i];

		*APPEND(tallies) = (struct tally){ xstrdup(entry->name), entry->count,
						   entry->total_ns, entry->max_ns, entry->nested };
	}
	if (tallies->count > 0)
		qsort(tallies->items, tallies->count, sizeof *tallies->items, by_falling_total);
}

void ledger_release(struct ledger *ledger)
{
	free(ledger->items);
}

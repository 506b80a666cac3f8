/* Durations added up by interned name. */
#ifndef GCSIFT_ANALYSIS_LEDGER_H
#define GCSIFT_ANALYSIS_LEDGER_H

#include "analysis/diagnosis.h"

/* Names past this number share one entry, "(others)". */
#define LEDGER_NAMES 200

struct ledger_entry {
	const char *name;
	int64_t count, total_ns, max_ns;
	bool nested;
	unsigned sort; /* for the owner, who may classify a name when its count is 1 */
};

/* Starts zeroed. */
struct ledger {
	struct ledger_entry *items;
	size_t count, capacity;
	uint8_t slots[512]; /* a hash table of indexes, plus one */
};

/* The entry lasts until the next call. */
struct ledger_entry *ledger_add(struct ledger *ledger, const char *name, int64_t duration_ns);
void ledger_report(const struct ledger *ledger, struct tallies *tallies);
void ledger_release(struct ledger *ledger);

#endif

/* Durations added up by interned name. */
#ifndef GCSIFT_ANALYSIS_TOTALS_BY_NAME_H
#define GCSIFT_ANALYSIS_TOTALS_BY_NAME_H

#include "analysis/diagnosis.h"

/* Names past this number share one entry, "(others)". */
#define MOST_NAMES 200

struct totals_by_name_entry {
	const char *name;
	int64_t count, total_ns, max_ns;
	int64_t held_ns; /* the part of the total that other entries account for */
	bool nested;
	unsigned sort; /* for the owner, who may classify a name when its count is 1 */
};

/* Starts zeroed. */
struct totals_by_name {
	struct totals_by_name_entry *items;
	size_t count, capacity;
	uint8_t slots[512]; /* a hash table of indexes, plus one */
};

/* The entry lasts until the next call. */
struct totals_by_name_entry *totals_by_name_add(struct totals_by_name *totals, const char *name,
						int64_t duration_ns);
void totals_by_name_report(const struct totals_by_name *totals, struct tallies *tallies);
void totals_by_name_release(struct totals_by_name *totals);

#endif

/* Durations added up by interned name. */
#ifndef GCSIFT_ANALYSIS_TOTALS_BY_NAME_H
#define GCSIFT_ANALYSIS_TOTALS_BY_NAME_H

#include "analysis/diagnosis.h"

/* Starts zeroed. The owner frees `items`. */
struct totals_by_name {
	struct tally *items;
	size_t count, capacity;
	uint8_t slots[512]; /* a hash table of indexes, plus one */
};

/* Its place in the hash table. */
static inline size_t first_slot(const char *name)
{
	return (uintptr_t)name * UINT64_C(0x9e3779b97f4a7c15) >> 55;
}

struct tally *totals_by_name_find(struct totals_by_name *totals, const char *name);

/* Its count is 0 if it is new. It lasts until the next call. */
static inline struct tally *totals_by_name_get(struct totals_by_name *totals, const char *name)
{
	size_t place = totals->slots[first_slot(name)];

	return place && totals->items[place - 1].name == name ? &totals->items[place - 1]
							      : totals_by_name_find(totals, name);
}

/* Takes a known duration. Returns the tally. */
static inline struct tally *tally_add(struct tally *tally, int64_t duration_ns)
{
	tally->count++;
	if (__builtin_add_overflow(tally->total_ns, duration_ns, &tally->total_ns))
		tally->total_ns = INT64_MAX;
	tally->max_ns = max_known(tally->max_ns, duration_ns);
	return tally;
}

/* Fills one of the diagnosis's lists. */
void tallies_report(const struct tally *items, size_t count, struct diagnosis *diagnosis,
		    struct tallies *tallies);

#endif

/* Young pauses that grow over the run, faster than what they have to copy. */
#ifndef GCSIFT_ANALYSIS_CREEP_H
#define GCSIFT_ANALYSIS_CREEP_H

#include "analysis/pause_split.h"

#define CREEP_BUCKETS 64

/* Sums over successive young pauses. */
struct creep_bucket {
	int64_t count;
	double ns, cpu_ns, survived_bytes;
	double work_ns[WORK_COUNT];
	int64_t first_ns;
	struct citation last;
};

/* Each bucket but the last holds 2^halvings pauses. Starts zeroed. */
struct young_history {
	struct creep_bucket buckets[CREEP_BUCKETS];
	size_t count;
	unsigned halvings;
};

/* The usual pause at the start and at the end of a rise. */
struct creep {
	int64_t pauses; /* 0 where they do not creep */
	double from_ns, to_ns, from_bytes, to_bytes;
	double span_ns; /* NAN without a clock */
	enum work work; /* that grew most */
	bool goes_on;	/* at the end of the log */
	struct citation end;
};

/* Takes the young pauses whose survivors are known, and that the host did not hold up. */
void young_history_take(struct young_history *history, const struct event *event,
			const struct pause_split *pause);
/* The rise that ends highest. */
struct creep find_creep(const struct young_history *history);

#endif

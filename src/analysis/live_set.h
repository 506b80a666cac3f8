/* What survives collections of the old generation, and where it is heading. */
#ifndef GCSIFT_ANALYSIS_LIVE_SET_H
#define GCSIFT_ANALYSIS_LIVE_SET_H

#include "analysis/pause_context.h"
#include "analysis/series.h"

/* Where a concurrent cycle stands in freeing what it marked. */
enum reclaim {
	RECLAIM_IDLE,
	RECLAIM_REMARKED, /* G1, until its cleanup */
	RECLAIM_MARKED,
	RECLAIM_UNDER_WAY,
	RECLAIM_SWEPT,
};

struct live_set {
	/* Full collections and ZGC's marking are exact; other cycles leave floating garbage. */
	struct series exact, all;
	struct series after_young;
	int64_t samples, exact_samples;
	int64_t latest_bytes;
	bool latest_is_exact;
	struct moment latest;
	int64_t collections, collections_at_latest, collections_at_exact;
	int64_t work;	    /* the collections, but for the full ones of a JVM that thrashes */
	double room_bytes;  /* committed: the old generation where its size is fixed, else the heap
			     */
	int64_t peak_bytes; /* of the points of the series */
	bool old_full;	    /* the last point of the series fills that */
	int64_t metaspace_triggers;
	bool starting_up; /* the last old collection was one of the first that Metaspace sets off */
	double allocated_since_bytes; /* since the last point of a series */

	enum reclaim reclaim;
	int64_t lowest_bytes; /* since marking ended */

	/* The old generation, or else the heap, after young collections. */
	int64_t level_bytes;
	bool level_is_old;
	double climbed_bytes, taken_back_bytes;
};

struct growth {
	size_t points; /* 0 when too few for a trend */
	struct trend trend;
	int64_t from_ns, to_ns;
	double first_bytes, last_bytes;
	bool is_leak;
};

/* Both need derived->allocated_bytes. */
void live_set_take_pause(struct live_set *live, const struct pause_context *context,
			 struct derived *derived);
void live_set_take_cycle(struct live_set *live, const struct run *run, const struct event *event,
			 struct derived *derived);
/* Also makes a zeroed live set ready for its first event. */
void live_set_break(struct live_set *live);

/* Growth is judged as a share of the heap; the live set cannot rise far above `room_bytes`. */
struct growth live_set_growth(const struct live_set *live, double heap_bytes, double room_bytes);
void live_set_report(const struct live_set *live, const struct growth *growth, double heap_bytes,
		     struct diagnosis *diagnosis);

#endif

/* What held the application up within a span of time: pauses, safepoints and stalls. */
#ifndef GCSIFT_STUDY_STOPS_H
#define GCSIFT_STUDY_STOPS_H

#include "analysis/event_stats.h"
#include "base/names.h"

#define MOST_PAUSES_OF_A_SAFEPOINT 4

enum stop_type {
	STOP_PAUSE,
	STOP_SAFEPOINT, /* one without a logged pause */
	STOP_STALL,
	STOP_SAMPLED, /* the collections between two rows of jstat, somewhere in that time */
	STOP_TYPE_COUNT
};

/* Its parts follow each other: the time to safepoint, GC, and whatever else the safepoint did. */
struct stop {
	enum stop_type type;
	struct citation start;
	int64_t start_ns, end_ns;	   /* after the moment in question */
	int64_t reach_ns, gc_ns, other_ns; /* only reach_ns may be UNKNOWN */
	const char *kind;		   /* of a pause or a stall */
	const char *cause; /* of a pause; a safepoint's operation; a stall's thread */
	int64_t count;	   /* of collections, where sampled; else 1 */
	int64_t earlier_heap_after_bytes;
	/* Of a pause. */
	unsigned marks;
	enum guarantee_outcome guarantee;
	struct usage heap;
	int64_t cpu_ns;
};

/* Starts as { around_ns, UNKNOWN }. The list is in order once finished. */
struct stops {
	int64_t around_ns;
	int64_t heap_after_bytes; /* of the last collection */
	struct stop *items;
	size_t count, capacity;
	struct names names; /* of the list */
	/* Pauses wait for the line of their safepoint. These borrow their strings. */
	struct stop held[MOST_PAUSES_OF_A_SAFEPOINT];
	size_t held_count;
};

struct stop_totals {
	/* Within the span. Stalls of several threads at once count once. */
	int64_t gc_ns, pause_ns, reach_ns, other_ns;
	int64_t pacing_ns; /* summed over all threads, so not part of gc_ns */
	int64_t gc_count;
	int64_t worst_second_ns; /* of GC, counting the stops whole */
	/* The stops with the most GC time and the most other time, or NULL. */
	const struct stop *worst_gc, *worst_other;
};

static inline int64_t stop_other_ns(const struct stop *stop)
{
	return known_or(stop->reach_ns, 0) + stop->other_ns;
}

static inline int64_t stop_length_ns(const struct stop *stop)
{
	return stop->gc_ns + stop_other_ns(stop);
}

/* How much of [start_ns, end_ns] lies within around_ns of the moment. */
static inline int64_t part_in_span(int64_t start_ns, int64_t end_ns, int64_t around_ns)
{
	return max_known(min_known(end_ns, around_ns) - max_known(start_ns, -around_ns), 0);
}

/* For qsort(): by start. */
int stop_order(const void *left, const void *right);

/* Takes any event, which begins that long after the moment. */
void stops_take(struct stops *stops, const struct event *event, int64_t start_ns,
		const struct derived *derived);
/* Call it while the run's interned strings last. */
void stops_finish(struct stops *stops, struct stop_totals *totals);
void stops_release(struct stops *stops);

#endif

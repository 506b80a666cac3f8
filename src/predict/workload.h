/* What the what-if model needs to know of a run's collections, in bounded memory. */
#ifndef GCSIFT_PREDICT_WORKLOAD_H
#define GCSIFT_PREDICT_WORKLOAD_H

#include "analysis/derived.h"
#include "analysis/event_stats.h"
#include "hotspot/causes.h"

/* Of a long run, only evenly spaced blocks of consecutive collections are kept, and the first. */
#define BLOCK_GCS 32
#define MAX_KEPT_GCS (16 * BLOCK_GCS)
#define OLDEST_AGE 15

/* A young collection, or the Full GC in its place. Sizes are bytes, or NAN when unknown. */
struct young_gc {
	float allocated, direct, humongous_freed;
	float heap_start, heap_after, heap_capacity;
	float young_start, young_before, young_after, young_capacity;
	float old_start, old_capacity;
	float promoted, threshold;
	float live; /* the latest measurement so far */
	float pause_ns;
	float ages[OLDEST_AGE]; /* [0] is age 1 */
	bool has_ages;
	bool follows;	 /* the collection kept before this one came directly before it */
	bool after_full; /* it began with empty survivor spaces */
	bool copied;	 /* a young collection completed */
	bool failed;	 /* one ran out of old space */
	bool early;	 /* something other than a full eden ended it */
	bool mixed, for_humongous;
	bool full, forced_full;
	bool measured; /* `live` is new since the collection kept before */
};

struct workload {
	struct young_gc *items;
	size_t count, capacity;

	/* The rest covers the whole run. Forced collections are those that no heap size avoids. */
	int64_t young_gc_count;
	double allocated_bytes;
	struct sum fulls_ns, fulls_live_bytes, forced_fulls_ns, forced_youngs_ns, cycle_pauses_ns;
	struct sum requested_fulls_ns; /* the forced ones that any collector would run */
	struct sum old_at_cycle_start_bytes;
	int64_t peak_promoted_bytes, peak_after_full_bytes, peak_meta_capacity_bytes;
	int64_t least_young_capacity_bytes, most_young_capacity_bytes;
	int64_t least_capacity_bytes, most_capacity_bytes, gcs_to_most_capacity; /* of the heap */
	int64_t peak_left_bytes;   /* in the heap, by any collection */
	int64_t peak_tested_bytes; /* the same, up to the last measurement of the live set */
	int64_t peak_live_bytes, peak_copied_bytes, peak_with_survivors_bytes;
	int64_t peak_cycle_allocated_bytes, longest_young_cycle_ns; /* ZGC */
	int64_t tail_bytes; /* allocated after the last collection, if the exit is logged */
	int64_t max_tenuring_threshold;
	bool prints_threshold, full_after_young, scavenges_in_remark;

	/* The state of the reading. */
	int64_t stride, last_allocated_bytes, heap_bytes, young_bytes, live_bytes;
	int64_t carried_bytes; /* allocated before G1's remark and cleanup pauses */
	bool keeping, after_full, newly_measured;
	const char *cause_text;
	enum cause cause;
};

struct workload *workload_new(void);
void workload_take(struct workload *workload, const struct event *event,
		   const struct derived *derived);
void workload_free(struct workload *workload);

#endif

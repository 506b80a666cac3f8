/* The sizes of the heap and its parts, recovered from whatever the log shows of them. */
#ifndef GCSIFT_ANALYSIS_HEAP_SIZES_H
#define GCSIFT_ANALYSIS_HEAP_SIZES_H

#include "analysis/pause_context.h"

/* Capacities are the latest ones. */
struct heap_sizes {
	int64_t heap_bytes, young_bytes, eden_bytes, old_bytes;
	int64_t survivor_bytes;		 /* where the log states it */
	int64_t inferred_survivor_bytes; /* the young capacity that a full eden leaves over */
	int64_t least_heap_bytes, most_heap_bytes;
	int64_t heap_peak_bytes, meta_peak_bytes, humongous_peak_bytes;

	/* What the flags say, looked up once. */
	int64_t target_survivor_pct, max_young_bytes, new_ratio, survivor_ratio;
};

void heap_sizes_init(struct heap_sizes *sizes, const struct run *run);
void heap_sizes_read_flags(struct heap_sizes *sizes, const struct run *run);
void heap_sizes_take_pause(struct heap_sizes *sizes, const struct pause_context *context);
/* Of a pause that is no collection: only the heap and Metaspace. */
void heap_sizes_take_peaks(struct heap_sizes *sizes, const struct usage *spaces);
void heap_sizes_take_spaces(struct heap_sizes *sizes, const struct usage *spaces);
void heap_sizes_take_cycle(struct heap_sizes *sizes, const struct cycle *cycle);
void heap_sizes_take_occupancy(struct heap_sizes *sizes, const struct occupancy *heap);

/* Of one survivor space; under G1, of all survivor regions. */
int64_t heap_sizes_survivor_bytes(const struct heap_sizes *sizes, const struct run *run);
/* The size to which the old generation may grow; its committed size where the log hides that. */
int64_t heap_sizes_old_limit_bytes(const struct heap_sizes *sizes, const struct run *run);
/* -Xmx, or else the largest committed size. */
int64_t heap_sizes_heap_limit_bytes(const struct heap_sizes *sizes, const struct run *run);
/* The room for long-lived objects: the old generation where its size is fixed, else the heap. */
double heap_sizes_room_bytes(const struct heap_sizes *sizes, const struct run *run);
void heap_sizes_report(const struct heap_sizes *sizes, const struct run *run, double *figures);

#endif

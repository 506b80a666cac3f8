/* The sizes of the heap and its parts, recovered from whatever the log shows of them. */
#ifndef GCSIFT_ANALYSIS_GEOMETRY_H
#define GCSIFT_ANALYSIS_GEOMETRY_H

#include "analysis/scene.h"

/* Capacities are the latest ones. */
struct geometry {
	int64_t heap_bytes, young_bytes, eden_bytes, old_bytes;
	int64_t survivor_bytes;		 /* where the log states it */
	int64_t inferred_survivor_bytes; /* the young capacity that a full eden leaves over */
	int64_t least_heap_bytes, most_heap_bytes;
	int64_t heap_peak_bytes, meta_peak_bytes, humongous_peak_bytes;

	/* What the flags say, looked up once. */
	int64_t target_survivor_pct, max_young_bytes, new_ratio, survivor_ratio;
};

void geometry_init(struct geometry *geometry);
void geometry_read_flags(struct geometry *geometry, const struct run *run);
void geometry_take_pause(struct geometry *geometry, const struct scene *scene);
void geometry_take_heap(struct geometry *geometry, const struct usage *heap);
/* Cycles, occupancies and jstat samples. */
void geometry_take_other(struct geometry *geometry, const struct event *event);

/* Of one survivor space; under G1, of all survivor regions. */
int64_t geometry_survivor_bytes(const struct geometry *geometry, const struct run *run);
/* The size to which the old generation may grow; its committed size where the log hides that. */
int64_t geometry_old_limit_bytes(const struct geometry *geometry, const struct run *run);
/* -Xmx, or else the largest committed size. */
int64_t geometry_heap_limit_bytes(const struct geometry *geometry, const struct run *run);
/* The room for long-lived objects: the old generation where its size is fixed, else the heap. */
double geometry_room_bytes(const struct geometry *geometry, const struct run *run);
void geometry_report(const struct geometry *geometry, const struct run *run, double *figures);

#endif

/* The inside of a timeline, for the charts that read it. */
#ifndef GCSIFT_CHART_TRACKS_H
#define GCSIFT_CHART_TRACKS_H

#include "chart/buckets.h"
#include "chart/timeline.h"

enum track {
	/* Readings in bytes. */
	TRACK_HEAP_BEFORE,
	TRACK_HEAP_AFTER,
	TRACK_HEAP_USED, /* outside a collection */
	TRACK_HEAP_CAPACITY,
	TRACK_LIVE,
	TRACK_OUT_OF_MEMORY, /* the heap in use at the time */
	TRACK_YOUNG_BEFORE,
	TRACK_YOUNG_AFTER,
	TRACK_YOUNG_USED,
	TRACK_YOUNG_CAPACITY,
	TRACK_OLD_USED,
	TRACK_OLD_CAPACITY,
	TRACK_HUMONGOUS,
	TRACK_META_USED,
	TRACK_OLD_FREE,
	TRACK_PADDED_AVERAGE,
	TRACK_EXPECTED_PROMOTION,
	TRACK_GUARANTEE_SKIPPED, /* these three hold the free old space */
	TRACK_GUARANTEE_FULL_AFTER_YOUNG,
	TRACK_GUARANTEE_FAILED,

	/* Readings in nanoseconds. */
	TRACK_PAUSE,
	TRACK_PAUSE_OF_KIND, /* plus an enum pause_kind */
	TRACK_PROMOTION_FAILED = TRACK_PAUSE_OF_KIND + PAUSE_KIND_COUNT,
	TRACK_CONCURRENT_MODE_FAILURE,
	TRACK_EVACUATION_FAILED,
	TRACK_SAMPLED_YOUNG_PAUSE, /* the mean between two rows of jstat */
	TRACK_SAMPLED_FULL_PAUSE,
	TRACK_CYCLE,
	TRACK_YOUNG_CYCLE,
	TRACK_ABORTED_CYCLE,
	TRACK_SAFEPOINT,
	TRACK_TIME_TO_SAFEPOINT,
	TRACK_STALL,
	TRACK_PACING,
	TRACK_GAP,	   /* its length, noted at its middle */
	TRACK_WALL_ORIGIN, /* the wall clock less the time, which moves when a clock is set */

	/* Other readings. */
	TRACK_THRESHOLD,
	TRACK_MAX_THRESHOLD,
	TRACK_OLD_PERMILLE,

	/* Amounts. */
	TRACK_PAUSED_NS,
	TRACK_UNOBSERVED_NS,
	TRACK_ALLOCATED_BYTES,
	TRACK_PROMOTED_BYTES,
	TRACK_COUNT
};

struct timeline {
	/* Time counts from the first time stamp. Without a clock, event n stands at n seconds. */
	struct buckets buckets;
	/* What the clocks read at time 0. All are UNKNOWN without a clock. */
	int64_t origin_ns, uptime_origin_ns, wall_origin_ns;

	/* What the next event is measured against. */
	int64_t now_ns, heap_used_bytes, promoted_at_ns, sampled_at_ns;
	struct sample sample;
};

static inline bool timeline_has(const struct timeline *timeline, enum track track)
{
	return timeline->buckets.tracks[track] != NULL;
}

#endif

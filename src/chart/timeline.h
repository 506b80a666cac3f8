/* The series that the charts draw over time, in buckets that keep minimum and maximum. */
#ifndef GCSIFT_CHART_TIMELINE_H
#define GCSIFT_CHART_TIMELINE_H

#include "chart/buckets.h"
#include "study/study.h"

enum series_id {
	/* Readings in bytes. */
	SERIES_HEAP_BEFORE,
	SERIES_HEAP_AFTER,
	SERIES_HEAP_USED, /* outside a collection */
	SERIES_HEAP_CAPACITY,
	SERIES_LIVE,
	SERIES_OUT_OF_MEMORY, /* the heap in use at the time */
	SERIES_YOUNG_BEFORE,
	SERIES_YOUNG_AFTER,
	SERIES_YOUNG_USED,
	SERIES_YOUNG_CAPACITY,
	SERIES_OLD_USED,
	SERIES_OLD_CAPACITY,
	SERIES_HUMONGOUS,
	SERIES_META_USED,
	SERIES_OLD_FREE,
	SERIES_PADDED_AVERAGE,
	SERIES_EXPECTED_PROMOTION,
	SERIES_GUARANTEE_SKIPPED, /* these three hold the free old space */
	SERIES_GUARANTEE_FULL_AFTER_YOUNG,
	SERIES_GUARANTEE_FAILED,

	/* Readings in nanoseconds. */
	SERIES_PAUSE,
	SERIES_PAUSE_OF_KIND, /* plus an enum pause_kind */
	SERIES_PROMOTION_FAILED = SERIES_PAUSE_OF_KIND + PAUSE_KIND_COUNT,
	SERIES_CONCURRENT_MODE_FAILURE,
	SERIES_EVACUATION_FAILED,
	SERIES_SAMPLED_YOUNG_PAUSE, /* the mean between two rows of jstat */
	SERIES_SAMPLED_FULL_PAUSE,
	SERIES_CYCLE,
	SERIES_YOUNG_CYCLE,
	SERIES_ABORTED_CYCLE,
	SERIES_SAFEPOINT,
	SERIES_TIME_TO_SAFEPOINT,
	SERIES_STALL,
	SERIES_PACING,
	SERIES_GAP,	    /* its length, noted at its middle */
	SERIES_WALL_ORIGIN, /* the wall clock less the time, which moves when a clock is set */

	/* Other readings. */
	SERIES_THRESHOLD,
	SERIES_MAX_THRESHOLD,
	SERIES_OLD_PERMILLE,

	/* Amounts. */
	SERIES_PAUSED_NS,
	SERIES_UNOBSERVED_NS,
	SERIES_ALLOCATED_BYTES,
	SERIES_PROMOTED_BYTES,
	SERIES_COUNT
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

/* Gives each study a timeline, which keeps none of the events' pointers. */
struct observer timeline_observer(void);

/* Of a study made with that observer. NULL where chart/select.c has dropped it. */
static inline const struct timeline *study_timeline(const struct study *study)
{
	return study->observed;
}

static inline bool timeline_has(const struct timeline *timeline, enum series_id id)
{
	return timeline->buckets.rows[id] != NULL;
}

#endif

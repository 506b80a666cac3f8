/* Series over time. Each reading belongs to a moment of the log. */
#ifndef GCSIFT_CHART_READINGS_H
#define GCSIFT_CHART_READINGS_H

#include "analysis/diagnosis.h"

enum series_id {
	/* Bytes. */
	SERIES_HEAP_BEFORE,
	SERIES_HEAP_AFTER,
	SERIES_HEAP_USED, /* outside a collection */
	SERIES_HEAP_CAPACITY,
	SERIES_LIVE,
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

	SERIES_THRESHOLD,
	SERIES_MAX_THRESHOLD,
	SERIES_OLD_PERCENT,

	/* Means over the time since the reading before. */
	SERIES_THROUGHPUT,
	SERIES_ALLOCATION,
	SERIES_PROMOTION,

	/* Nanoseconds. Gaps do not break the series from here on, which are drawn as markers. */
	SERIES_SAMPLED_YOUNG_PAUSE, /* the mean between two rows of jstat */
	SERIES_SAMPLED_FULL_PAUSE,
	SERIES_CYCLE,
	SERIES_YOUNG_CYCLE,
	SERIES_ABORTED_CYCLE,
	SERIES_SAFEPOINT,
	SERIES_TIME_TO_SAFEPOINT,
	SERIES_PACING,
	SERIES_STALL,
	SERIES_GAP,
	SERIES_PAUSE, /* plus an enum pause_kind */
	SERIES_PROMOTION_FAILED = SERIES_PAUSE + PAUSE_KIND_COUNT,
	SERIES_CONCURRENT_MODE_FAILURE,
	SERIES_EVACUATION_FAILED,

	/* Bytes again: the heap in use, and then the free old space. */
	SERIES_OUT_OF_MEMORY,
	SERIES_HEAP_PEAK, /* one reading, where no collection saw as much */
	SERIES_GUARANTEE_FAILED,
	SERIES_GUARANTEE_SKIPPED,
	SERIES_GUARANTEE_FULL_AFTER_YOUNG,
	SERIES_COUNT
};

static inline bool is_rate(enum series_id id)
{
	return id >= SERIES_THROUGHPUT && id <= SERIES_PROMOTION;
}

struct log_moment {
	int64_t time_ns;
	uint32_t line;	      /* 0 without one */
	int32_t clock_set_ms; /* how far the wall clock has been moved since time 0 */
	uint16_t file, cause; /* the numbers of their texts; 0 without one */
	bool is_whole;	      /* it has lost no reading, and no neighbour */
};

/* NAN ends a line, and in a rate stands for time that the log does not cover. */
struct chart_reading {
	uint32_t moment;
	float value;
};

struct reading_list {
	struct chart_reading *items;
	size_t count, capacity;
	int64_t column_ns; /* 0 until it is thinned */
	size_t settled;	   /* the readings before this one have been thinned to such columns */
};

/* Starts zeroed. Moments and readings are in the order of the log, and times count from 0. */
struct readings {
	LIST_OF(struct log_moment) moments;
	struct reading_list series[SERIES_COUNT];
	int64_t end_ns;
};

static inline int64_t reading_ns(const struct readings *readings,
				 const struct chart_reading *reading)
{
	return readings->moments.items[reading->moment].time_ns;
}

#endif

/* Each run's counters and gauges over time, as a scraper would have seen them at every step. */
#ifndef GCSIFT_RENDER_OPENMETRICS_METRICS_H
#define GCSIFT_RENDER_OPENMETRICS_METRICS_H

#include "render/openmetrics/series.h"
#include "study/study.h"

/* The last bucket is unbounded. The bounds never vary, so that runs can be added up. */
#define PAUSE_BUCKET_COUNT 17
extern const int64_t bucket_bounds_ns[PAUSE_BUCKET_COUNT - 1];

enum metric {
	METRIC_LONGEST_PAUSE,
	METRIC_ALLOCATED,
	METRIC_PROMOTED,
	METRIC_ALLOCATION_RATE,
	METRIC_PROMOTION_RATE,
	METRIC_HEAP_AFTER,
	METRIC_HEAP_COMMITTED,
	METRIC_LIVE_SET,
	METRIC_GUARANTEE_MARGIN,
	METRIC_PROMOTION_FAILURES,
	METRIC_GUARANTEE_SKIPS,
	METRIC_CONCURRENT_MODE_FAILURES,
	METRIC_EVACUATION_FAILURES,
	METRIC_STALLS,
	METRIC_STALLED,
	METRIC_STOPPED,
	METRIC_UNREAD_LINES,
	METRIC_COUNT
};

/* Durations are in nanoseconds. Each bucket counts its own pauses only. */
struct pause_histogram {
	struct metric_series buckets[PAUSE_BUCKET_COUNT], total;
};

struct covered_time {
	int64_t from_ms, to_ms;
};

/* The bytes and the time of the collections in one step. */
struct step_rate {
	int64_t at_ms;
	double bytes, ns;
};

/* Times are milliseconds since 1970, as in Prometheus. */
struct run_metrics {
	int64_t step_ms;
	/* From the run's own clock to dates; fixed, so that a clock that steps reorders nothing. */
	int64_t offset_ns;
	struct covered_time covered; /* UNKNOWN where the run has no dates */
	struct pause_histogram pauses[PAUSE_KIND_COUNT];
	struct metric_series series[METRIC_COUNT];
	struct step_rate allocation, promotion;
	struct {
		struct covered_time *items;
		size_t count, capacity;
	} gaps;
};

/* What happens in a step is put down at the step's end, a multiple of step_ms. */
struct metrics_observer {
	struct observer observer;
	int64_t step_ms;
};

struct metrics_observer metrics_observer(int64_t step_ms);

/* Of a study made with that observer. */
static inline const struct run_metrics *study_metrics(const struct study *study)
{
	return study->observed;
}

#endif

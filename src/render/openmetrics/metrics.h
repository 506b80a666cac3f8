/* Each run's counters and gauges over time, as a scraper would have seen them at every step. */
#ifndef GCSIFT_RENDER_OPENMETRICS_METRICS_H
#define GCSIFT_RENDER_OPENMETRICS_METRICS_H

#include "render/openmetrics/sample_log.h"
#include "study/study.h"

/* A year at the default step. More comes from a damaged time stamp, and would fill the disk. */
#define MOST_STEPS 1100000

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

/* These gauges have no samples before their first value. */
static inline bool keeps_last_value(enum metric metric)
{
	return metric >= METRIC_ALLOCATION_RATE && metric <= METRIC_GUARANTEE_MARGIN;
}

/* The series of each kind's histogram follow: its buckets, which do not add up, and its sum. */
static inline size_t pause_series(enum pause_kind kind, size_t bucket)
{
	return METRIC_COUNT + kind * (PAUSE_BUCKET_COUNT + 1) + bucket;
}

/* The bytes and the time of the collections in one step. */
struct step_rate {
	double bytes, ns;
};

/* Times are milliseconds since 1970, as in Prometheus, and durations nanoseconds. */
struct run_metrics {
	int64_t step_ms;
	/* From the run's own clock to dates; fixed, so that a clock that steps reorders nothing. */
	int64_t offset_ns;
	int64_t from_ms, to_ms;	    /* UNKNOWN where the run has no dates */
	int64_t sampled_ms, due_ms; /* of the last sample and the next */
	double values[MOST_SERIES]; /* now; NAN until a gauge's first */
	bool has_kind[PAUSE_KIND_COUNT];
	struct step_rate allocation, promotion;
	struct sample_log samples;
};

/*
 * Samples a run at its start, at each multiple of the step outside gaps, and at its end. With a
 * step of 0 it takes only the last, without a time. Release the spool after the studies.
 */
struct metrics_observer {
	struct observer observer;
	int64_t step_ms;
	struct spool spool;
};

struct metrics_observer metrics_observer(int64_t step_ms);

static inline bool has_too_many_steps(const struct run_metrics *run)
{
	return (run->to_ms - run->from_ms) / run->step_ms > MOST_STEPS;
}

/* Of a study made with that observer. */
static inline const struct run_metrics *study_metrics(const struct study *study)
{
	return study->observed;
}

#endif

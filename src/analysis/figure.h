/* The one vocabulary of figures, shared by JSON, SQL, budgets and comparisons. */
#ifndef GCSIFT_ANALYSIS_FIGURE_H
#define GCSIFT_ANALYSIS_FIGURE_H

#include "base/units.h"
#include "model/run.h"

enum figure_unit {
	UNIT_COUNT,
	UNIT_MS,
	UNIT_S,
	UNIT_PCT,
	UNIT_BYTES,
	UNIT_BYTES_PER_S,
	UNIT_RATIO,
	UNIT_BOOL,
};

enum figure_trait {
	TRAIT_LOWER_IS_BETTER = 1 << 0,
	TRAIT_HIGHER_IS_BETTER = 1 << 1,
	TRAIT_TOTAL = 1 << 2,	  /* grows with the length of the run */
	TRAIT_OF_PAUSES = 1 << 3, /* describes pauses, so it is unknown where there was none */
};

/* What the log must hold for a figure or a chart. */
enum log_need {
	NEED_NOTHING,
	NEED_CLOCK,
	NEED_DATES,
	NEED_PAUSES,
	NEED_DETAILS,
	NEED_AGES,
	NEED_SAFEPOINTS,
};

enum figure {
	FIGURE_ELAPSED_S,
	FIGURE_OBSERVED_S,
	FIGURE_PAUSE_COUNT,
	FIGURE_YOUNG_COUNT,
	FIGURE_FULL_COUNT,
	FIGURE_PAUSE_TOTAL_MS,
	FIGURE_PAUSE_MAX_MS,
	FIGURE_PAUSE_P50_MS,
	FIGURE_PAUSE_P90_MS,
	FIGURE_PAUSE_P99_MS,
	FIGURE_PAUSE_P999_MS,
	FIGURE_THROUGHPUT_PCT,
	FIGURE_ALLOCATED_BYTES,
	FIGURE_ALLOCATION_BYTES_PER_S,
	FIGURE_PROMOTED_BYTES,
	FIGURE_PROMOTION_BYTES_PER_S,
	FIGURE_LIVE_SET_BYTES,
	FIGURE_LIVE_SET_IS_UPPER_BOUND,
	FIGURE_LEAK_BYTES_PER_S,
	FIGURE_PROMOTION_FAILURES,
	FIGURE_GUARANTEE_SKIPS,
	FIGURE_CONCURRENT_MODE_FAILURES,
	FIGURE_EVACUATION_FAILURES,
	FIGURE_STALL_COUNT,
	FIGURE_UNREAD_LINES,
	FIGURE_HEAP_MAX_BYTES, /* -Xmx where it is certain */
	FIGURE_HEAP_CAPACITY_BYTES,
	FIGURE_YOUNG_SIZE_BYTES, /* -Xmn in effect: eden and both survivor spaces */
	FIGURE_EDEN_SIZE_BYTES,
	FIGURE_SURVIVOR_SIZE_BYTES,
	FIGURE_OLD_SIZE_BYTES,
	FIGURE_NEW_RATIO,
	FIGURE_SURVIVOR_RATIO,
	FIGURE_META_PEAK_BYTES,
	FIGURE_CYCLE_COUNT,
	FIGURE_CYCLE_MEAN_MS,
	FIGURE_COUNT
};

struct figure_info {
	const char *name;  /* "pause_p99_ms" */
	const char *title; /* "Pause, 99th percentile" */
	enum figure_unit unit;
	unsigned traits;
	enum log_need need;
};

extern const struct figure_info figure_table[FIGURE_COUNT];

/* FIGURE_COUNT when no figure has that name. */
enum figure figure_named(const char *name);
/* In human units; "unknown" for NAN. */
struct words figure_words(enum figure figure, double value);
/* The logging flags that meet the need, in the syntax of the run's JDK; NULL for NEED_NOTHING. */
const char *logging_flags_for(const struct run *run, enum log_need need);

#endif

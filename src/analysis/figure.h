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
	TRAIT_PER_OP = 1 << 4,	  /* a total over --work, which may be far below its unit */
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
	NEED_TLABS,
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
	FIGURE_CYCLE_MAX_MS,
	FIGURE_CYCLE_INTERVAL_S,
	FIGURE_MIXED_COUNT,
	FIGURE_DEGENERATED_COUNT,
	FIGURE_PAUSE_MEAN_MS,
	FIGURE_YOUNG_PAUSE_MEAN_MS,
	FIGURE_FULL_PAUSE_TOTAL_MS,
	FIGURE_YOUNG_INTERVAL_S,
	FIGURE_FULL_INTERVAL_S,
	FIGURE_WORST_SECOND_MS,
	FIGURE_WORST_MINUTE_MS,
	FIGURE_WORST_FIVE_MINUTES_MS,
	FIGURE_PAUSE_USER_MS,
	FIGURE_PAUSE_SYS_MS,
	FIGURE_PAUSE_REAL_MS,
	FIGURE_SAFEPOINT_COUNT,
	FIGURE_SAFEPOINT_TOTAL_MS,
	FIGURE_SAFEPOINT_OTHER_MS,
	FIGURE_SAFEPOINT_MAX_MS,
	FIGURE_SAFEPOINT_REACH_MAX_MS,
	FIGURE_STALL_TOTAL_MS,
	FIGURE_STALL_MAX_MS,
	FIGURE_PACING_TOTAL_MS,
	FIGURE_ALLOCATION_PEAK_BYTES_PER_S,
	FIGURE_PROMOTION_PEAK_BYTES_PER_S,
	FIGURE_PROMOTED_BY_AGE_BYTES,
	FIGURE_PROMOTED_BY_THRESHOLD_BYTES,
	FIGURE_PROMOTED_BY_OVERFLOW_BYTES,
	FIGURE_DIRECT_OLD_BYTES,
	FIGURE_TENURING_THRESHOLD_MEAN,
	FIGURE_HEAP_PEAK_BYTES,
	FIGURE_LIVE_SET_SAMPLES,
	FIGURE_LIVE_SET_PEAK_BYTES,
	FIGURE_LIVE_SET_PEAK_IS_MEASURED,
	FIGURE_HEAP_FULL_IN_S,
	FIGURE_PADDED_AVERAGE_BYTES, /* at the end of the run */
	FIGURE_GUARANTEE_MARGIN_MIN_BYTES,
	FIGURE_GUARANTEE_FULLS_AFTER_YOUNG,
	FIGURE_FRAGMENTATION_FAILURES,
	FIGURE_REGION_SIZE_BYTES,
	FIGURE_HUMONGOUS_PEAK_BYTES,
	FIGURE_TLAB_WASTE_PCT,
	FIGURE_CYCLE_TOTAL_MS,
	FIGURE_WORK_OPS,
	FIGURE_ALLOCATED_BYTES_PER_OP,
	FIGURE_PROMOTED_BYTES_PER_OP,
	FIGURE_PAUSE_MS_PER_OP,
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
/* False where the run's collector has no such events, so that the figure says nothing of it. */
bool figure_applies(const struct run *run, enum figure figure);
/* The total that a figure per operation divides; any other figure is its own. */
enum figure figure_total_of(enum figure figure);
/* Counts and bytes have no decimals. */
bool figure_is_whole(enum figure figure);
/* Without the noise of floating point. */
double figure_trimmed(enum figure figure, double value);
/* As JSON prints it and budgets test it, so that a limit copied from there is met exactly. */
double figure_rounded(enum figure figure, double value);
/* In human units; "unknown" for NAN. */
struct short_text figure_words(enum figure figure, double value);
/* The logging flags that meet the need, in the syntax of the run's JDK; NULL for NEED_NOTHING. */
const char *logging_flags_for(const struct run *run, enum log_need need);

#endif

#include "analysis/figure.h"

#include "base/short_text.h"
#include "hotspot/collector.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
	LOWER = TRAIT_LOWER_IS_BETTER,
	HIGHER = TRAIT_HIGHER_IS_BETTER,
	TOTAL = TRAIT_TOTAL,
	OF_PAUSES = TRAIT_OF_PAUSES,
	PER_OP = TRAIT_PER_OP,
};

const struct figure_info figure_table[FIGURE_COUNT] = {
	[FIGURE_ELAPSED_S] = { "elapsed_s", "Elapsed", UNIT_S, TOTAL, NEED_CLOCK },
	[FIGURE_OBSERVED_S] = { "observed_s", "Observed", UNIT_S, TOTAL, NEED_CLOCK },
	[FIGURE_PAUSE_COUNT] = { "pause_count", "Pauses", UNIT_COUNT, LOWER | TOTAL, NEED_PAUSES },
	[FIGURE_YOUNG_COUNT] = { "young_count", "Young pauses", UNIT_COUNT, LOWER | TOTAL,
				 NEED_PAUSES },
	[FIGURE_FULL_COUNT] = { "full_count", "Full collections", UNIT_COUNT, LOWER | TOTAL,
				NEED_PAUSES },
	[FIGURE_PAUSE_TOTAL_MS] = { "pause_total_ms", "Pause, total", UNIT_MS, LOWER | TOTAL,
				    NEED_PAUSES },
	[FIGURE_PAUSE_MAX_MS] = { "pause_max_ms", "Pause, longest", UNIT_MS, LOWER | OF_PAUSES,
				  NEED_PAUSES },
	[FIGURE_PAUSE_P50_MS] = { "pause_p50_ms", "Pause, median", UNIT_MS, LOWER | OF_PAUSES,
				  NEED_PAUSES },
	[FIGURE_PAUSE_P90_MS] = { "pause_p90_ms", "Pause, 90th percentile", UNIT_MS,
				  LOWER | OF_PAUSES, NEED_PAUSES },
	[FIGURE_PAUSE_P99_MS] = { "pause_p99_ms", "Pause, 99th percentile", UNIT_MS,
				  LOWER | OF_PAUSES, NEED_PAUSES },
	[FIGURE_PAUSE_P999_MS] = { "pause_p999_ms", "Pause, 99.9th percentile", UNIT_MS,
				   LOWER | OF_PAUSES, NEED_PAUSES },
	[FIGURE_THROUGHPUT_PCT] = { "throughput_pct", "Throughput", UNIT_PCT, HIGHER, NEED_CLOCK },
	[FIGURE_ALLOCATED_BYTES] = { "allocated_bytes", "Allocated", UNIT_BYTES, TOTAL,
				     NEED_DETAILS },
	[FIGURE_ALLOCATION_BYTES_PER_S] = { "allocation_bytes_per_s", "Allocation rate",
					    UNIT_BYTES_PER_S, 0, NEED_DETAILS },
	[FIGURE_PROMOTED_BYTES] = { "promoted_bytes", "Promoted", UNIT_BYTES, LOWER | TOTAL,
				    NEED_DETAILS },
	[FIGURE_PROMOTION_BYTES_PER_S] = { "promotion_bytes_per_s", "Promotion rate",
					   UNIT_BYTES_PER_S, 0, NEED_DETAILS },
	[FIGURE_LIVE_SET_BYTES] = { "live_set_bytes", "Live set", UNIT_BYTES, LOWER, NEED_DETAILS },
	[FIGURE_LIVE_SET_IS_UPPER_BOUND] = { "live_set_is_upper_bound",
					     "Live set is an upper bound", UNIT_BOOL, 0,
					     NEED_DETAILS },
	[FIGURE_LEAK_BYTES_PER_S] = { "leak_bytes_per_s", "Live set trend", UNIT_BYTES_PER_S, LOWER,
				      NEED_DETAILS },
	[FIGURE_PROMOTION_FAILURES] = { "promotion_failures", "Promotion failures", UNIT_COUNT,
					LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_GUARANTEE_SKIPS] = { "guarantee_skips", "Guarantee skips", UNIT_COUNT,
				     LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_CONCURRENT_MODE_FAILURES] = { "concurrent_mode_failures",
					      "Concurrent mode failures", UNIT_COUNT, LOWER | TOTAL,
					      NEED_DETAILS },
	[FIGURE_EVACUATION_FAILURES] = { "evacuation_failures", "Evacuation failures", UNIT_COUNT,
					 LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_STALL_COUNT] = { "stall_count", "Stalls", UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_UNREAD_LINES] = { "unread_lines", "Unread lines", UNIT_COUNT, TOTAL, NEED_NOTHING },
	[FIGURE_HEAP_MAX_BYTES] = { "heap_max_bytes", "Heap, maximum", UNIT_BYTES, 0,
				    NEED_DETAILS },
	[FIGURE_HEAP_CAPACITY_BYTES] = { "heap_capacity_bytes", "Heap, committed", UNIT_BYTES, 0,
					 NEED_DETAILS },
	[FIGURE_YOUNG_SIZE_BYTES] = { "young_size_bytes", "Young generation", UNIT_BYTES, 0,
				      NEED_DETAILS },
	[FIGURE_EDEN_SIZE_BYTES] = { "eden_size_bytes", "Eden", UNIT_BYTES, 0, NEED_DETAILS },
	[FIGURE_SURVIVOR_SIZE_BYTES] = { "survivor_size_bytes", "Survivor space", UNIT_BYTES, 0,
					 NEED_AGES },
	[FIGURE_OLD_SIZE_BYTES] = { "old_size_bytes", "Old generation", UNIT_BYTES, 0,
				    NEED_DETAILS },
	[FIGURE_NEW_RATIO] = { "new_ratio", "NewRatio in effect", UNIT_RATIO, 0, NEED_DETAILS },
	[FIGURE_SURVIVOR_RATIO] = { "survivor_ratio", "SurvivorRatio in effect", UNIT_RATIO, 0,
				    NEED_AGES },
	[FIGURE_META_PEAK_BYTES] = { "meta_peak_bytes", "Metaspace, peak", UNIT_BYTES, LOWER,
				     NEED_DETAILS },
	[FIGURE_CYCLE_COUNT] = { "cycle_count", "Concurrent cycles", UNIT_COUNT, LOWER | TOTAL,
				 NEED_DETAILS },
	[FIGURE_CYCLE_MEAN_MS] = { "cycle_mean_ms", "Concurrent cycle, mean", UNIT_MS, LOWER,
				   NEED_DETAILS },
	[FIGURE_CYCLE_MAX_MS] = { "cycle_max_ms", "Concurrent cycle, longest", UNIT_MS, LOWER,
				  NEED_DETAILS },
	[FIGURE_CYCLE_INTERVAL_S] = { "cycle_interval_s", "Time between concurrent cycles", UNIT_S,
				      HIGHER, NEED_CLOCK },
	[FIGURE_MIXED_COUNT] = { "mixed_count", "Mixed pauses", UNIT_COUNT, TOTAL, NEED_PAUSES },
	[FIGURE_DEGENERATED_COUNT] = { "degenerated_count", "Degenerated collections", UNIT_COUNT,
				       LOWER | TOTAL, NEED_PAUSES },
	[FIGURE_PAUSE_MEAN_MS] = { "pause_mean_ms", "Pause, mean", UNIT_MS, LOWER | OF_PAUSES,
				   NEED_PAUSES },
	[FIGURE_YOUNG_PAUSE_MEAN_MS] = { "young_pause_mean_ms", "Young pause, mean", UNIT_MS,
					 LOWER | OF_PAUSES, NEED_PAUSES },
	[FIGURE_FULL_PAUSE_TOTAL_MS] = { "full_pause_total_ms", "Full collections, total", UNIT_MS,
					 LOWER | TOTAL, NEED_PAUSES },
	[FIGURE_YOUNG_INTERVAL_S] = { "young_interval_s", "Time between young pauses", UNIT_S,
				      HIGHER, NEED_CLOCK },
	[FIGURE_FULL_INTERVAL_S] = { "full_interval_s", "Time between full collections", UNIT_S,
				     HIGHER, NEED_CLOCK },
	[FIGURE_WORST_SECOND_MS] = { "worst_second_ms", "Paused in the worst second", UNIT_MS,
				     LOWER | OF_PAUSES, NEED_CLOCK },
	[FIGURE_WORST_MINUTE_MS] = { "worst_minute_ms", "Paused in the worst minute", UNIT_MS,
				     LOWER | OF_PAUSES, NEED_CLOCK },
	[FIGURE_WORST_FIVE_MINUTES_MS] = { "worst_five_minutes_ms", "Paused in the worst 5 minutes",
					   UNIT_MS, LOWER | OF_PAUSES, NEED_CLOCK },
	[FIGURE_PAUSE_USER_MS] = { "pause_user_ms", "User CPU in pauses", UNIT_MS,
				   LOWER | TOTAL | OF_PAUSES, NEED_DETAILS },
	[FIGURE_PAUSE_SYS_MS] = { "pause_sys_ms", "System CPU in pauses", UNIT_MS,
				  LOWER | TOTAL | OF_PAUSES, NEED_DETAILS },
	[FIGURE_PAUSE_REAL_MS] = { "pause_real_ms", "Real time in pauses", UNIT_MS,
				   LOWER | TOTAL | OF_PAUSES, NEED_DETAILS },
	[FIGURE_SAFEPOINT_COUNT] = { "safepoint_count", "Safepoints", UNIT_COUNT, LOWER | TOTAL,
				     NEED_SAFEPOINTS },
	[FIGURE_SAFEPOINT_TOTAL_MS] = { "safepoint_total_ms", "Stopped, total", UNIT_MS,
					LOWER | TOTAL, NEED_SAFEPOINTS },
	[FIGURE_SAFEPOINT_OTHER_MS] = { "safepoint_other_ms", "Stopped, apart from GC", UNIT_MS,
					LOWER | TOTAL, NEED_SAFEPOINTS },
	[FIGURE_SAFEPOINT_MAX_MS] = { "safepoint_max_ms", "Stopped, longest", UNIT_MS, LOWER,
				      NEED_SAFEPOINTS },
	[FIGURE_SAFEPOINT_REACH_MAX_MS] = { "safepoint_reach_max_ms", "Time to safepoint, longest",
					    UNIT_MS, LOWER, NEED_SAFEPOINTS },
	[FIGURE_STALL_TOTAL_MS] = { "stall_total_ms", "Stalls, total", UNIT_MS, LOWER | TOTAL,
				    NEED_DETAILS },
	[FIGURE_STALL_MAX_MS] = { "stall_max_ms", "Stall, longest", UNIT_MS, LOWER, NEED_DETAILS },
	[FIGURE_PACING_TOTAL_MS] = { "pacing_total_ms", "Pacing, total", UNIT_MS, LOWER | TOTAL,
				     NEED_DETAILS },
	[FIGURE_ALLOCATION_PEAK_BYTES_PER_S] = { "allocation_peak_bytes_per_s",
						 "Allocation rate, peak", UNIT_BYTES_PER_S, 0,
						 NEED_DETAILS },
	[FIGURE_PROMOTION_PEAK_BYTES_PER_S] = { "promotion_peak_bytes_per_s",
						"Promotion rate, peak", UNIT_BYTES_PER_S, 0,
						NEED_DETAILS },
	[FIGURE_PROMOTED_BY_AGE_BYTES] = { "promoted_by_age_bytes", "Promoted at full age",
					   UNIT_BYTES, TOTAL, NEED_AGES },
	[FIGURE_PROMOTED_BY_THRESHOLD_BYTES] = { "promoted_by_threshold_bytes",
						 "Promoted by lowered threshold", UNIT_BYTES,
						 LOWER | TOTAL, NEED_AGES },
	[FIGURE_PROMOTED_BY_OVERFLOW_BYTES] = { "promoted_by_overflow_bytes",
						"Promoted by survivor overflow", UNIT_BYTES,
						LOWER | TOTAL, NEED_AGES },
	[FIGURE_DIRECT_OLD_BYTES] = { "direct_old_bytes", "Allocated straight into old", UNIT_BYTES,
				      LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_TENURING_THRESHOLD_MEAN] = { "tenuring_threshold_mean", "Tenuring threshold, mean",
					     UNIT_RATIO, 0, NEED_AGES },
	[FIGURE_HEAP_PEAK_BYTES] = { "heap_peak_bytes", "Heap in use, peak", UNIT_BYTES, 0,
				     NEED_DETAILS },
	[FIGURE_LIVE_SET_PEAK_BYTES] = { "live_set_peak_bytes", "Live set, peak", UNIT_BYTES, LOWER,
					 NEED_DETAILS },
	[FIGURE_LIVE_SET_PEAK_IS_MEASURED] = { "live_set_peak_is_measured",
					       "Peak live set is measured", UNIT_BOOL, 0,
					       NEED_DETAILS },
	[FIGURE_LIVE_SET_SAMPLES] = { "live_set_samples", "Measurements of the live set",
				      UNIT_COUNT, TOTAL, NEED_DETAILS },
	[FIGURE_HEAP_FULL_IN_S] = { "heap_full_in_s", "Time until the heap is full", UNIT_S, HIGHER,
				    NEED_DETAILS },
	[FIGURE_PADDED_AVERAGE_BYTES] = { "padded_average_bytes", "Padded average promotion",
					  UNIT_BYTES, LOWER, NEED_DETAILS },
	[FIGURE_GUARANTEE_MARGIN_MIN_BYTES] = { "guarantee_margin_min_bytes",
						"Guarantee margin, smallest", UNIT_BYTES, HIGHER,
						NEED_DETAILS },
	[FIGURE_GUARANTEE_FULLS_AFTER_YOUNG] = { "guarantee_fulls_after_young",
						 "Guarantee fulls after young", UNIT_COUNT,
						 LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_FRAGMENTATION_FAILURES] = { "fragmentation_failures", "Failures by fragmentation",
					    UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS },
	[FIGURE_REGION_SIZE_BYTES] = { "region_size_bytes", "Region size", UNIT_BYTES, 0,
				       NEED_DETAILS },
	[FIGURE_HUMONGOUS_PEAK_BYTES] = { "humongous_peak_bytes", "Humongous regions, peak",
					  UNIT_BYTES, LOWER, NEED_DETAILS },
	[FIGURE_TLAB_WASTE_PCT] = { "tlab_waste_pct", "TLAB waste", UNIT_PCT, LOWER, NEED_TLABS },
	[FIGURE_CYCLE_TOTAL_MS] = { "cycle_total_ms", "Concurrent GC", UNIT_MS, LOWER | TOTAL,
				    NEED_DETAILS },
	[FIGURE_WORK_OPS] = { "work_ops", "Operations", UNIT_COUNT, TOTAL, NEED_NOTHING },
	[FIGURE_ALLOCATED_BYTES_PER_OP] = { "allocated_bytes_per_op", "Allocated per operation",
					    UNIT_BYTES, LOWER | PER_OP, NEED_DETAILS },
	[FIGURE_PROMOTED_BYTES_PER_OP] = { "promoted_bytes_per_op", "Promoted per operation",
					   UNIT_BYTES, LOWER | PER_OP, NEED_DETAILS },
	[FIGURE_PAUSE_MS_PER_OP] = { "pause_ms_per_op", "Pause time per operation", UNIT_MS,
				     LOWER | PER_OP, NEED_PAUSES },
};

bool figure_applies(const struct run *run, enum figure figure)
{
	switch (figure_total_of(figure)) {
	case FIGURE_YOUNG_COUNT:
	case FIGURE_YOUNG_PAUSE_MEAN_MS:
	case FIGURE_YOUNG_INTERVAL_S:
	case FIGURE_DIRECT_OLD_BYTES:
		return may_have_trait(run, TRAIT_SURVIVOR_SPACES);
	case FIGURE_FULL_COUNT:
	case FIGURE_FULL_PAUSE_TOTAL_MS:
		return may_have_trait(run, TRAIT_FULL_GC);
	case FIGURE_PROMOTED_BYTES:
	case FIGURE_PROMOTION_BYTES_PER_S:
	case FIGURE_PROMOTION_PEAK_BYTES_PER_S:
		return may_have_trait(run, TRAIT_LOGS_PROMOTION);
	case FIGURE_LIVE_SET_BYTES:
	case FIGURE_LEAK_BYTES_PER_S:
		return !has_trait(run, TRAIT_NEVER_COLLECTS);
	case FIGURE_PROMOTION_FAILURES:
	case FIGURE_GUARANTEE_SKIPS:
	case FIGURE_GUARANTEE_FULLS_AFTER_YOUNG:
		return may_have_trait(run, TRAIT_ALLOCATION_GUARANTEE);
	case FIGURE_CONCURRENT_MODE_FAILURES:
	case FIGURE_FRAGMENTATION_FAILURES:
		return may_have_trait(run, TRAIT_CONCURRENT_MODE_FAILURE);
	case FIGURE_EVACUATION_FAILURES:
	case FIGURE_MIXED_COUNT:
		return may_have_trait(run, TRAIT_EVACUATION_FAILURE);
	case FIGURE_STALL_COUNT:
	case FIGURE_STALL_TOTAL_MS:
	case FIGURE_STALL_MAX_MS:
		return may_have_trait(run, TRAIT_ALLOCATION_STALLS);
	case FIGURE_DEGENERATED_COUNT:
	case FIGURE_PACING_TOTAL_MS:
		return may_have_trait(run, TRAIT_DEGENERATED_GC);
	case FIGURE_CYCLE_COUNT:
	case FIGURE_CYCLE_TOTAL_MS:
		return may_have_trait(run, TRAIT_CONCURRENT_CYCLES);
	default:
		return figure_table[figure].need != NEED_AGES ||
		       may_have_trait(run, TRAIT_SURVIVOR_SPACES);
	}
}

enum figure figure_total_of(enum figure figure)
{
	return figure == FIGURE_ALLOCATED_BYTES_PER_OP	? FIGURE_ALLOCATED_BYTES
	       : figure == FIGURE_PROMOTED_BYTES_PER_OP ? FIGURE_PROMOTED_BYTES
	       : figure == FIGURE_PAUSE_MS_PER_OP	? FIGURE_PAUSE_TOTAL_MS
							: figure;
}

enum figure figure_named(const char *name)
{
	enum figure figure = 0;

	while (figure < FIGURE_COUNT && strcmp(figure_table[figure].name, name) != 0)
		figure++;
	return figure;
}

static struct short_text with_suffix(struct short_text words, const char *suffix)
{
	size_t length = strlen(words.text);

	snprintf(words.text + length, sizeof words.text - length, "%s", suffix);
	return words;
}

/* Takes more decimals rather than round a share up to the whole. */
static struct short_text percent_words(double percent)
{
	struct short_text words;

	if (percent > 99.99 && percent < 100)
		snprintf(words.text, sizeof words.text, "%.3f%%", fmin(percent, 99.999));
	else
		snprintf(words.text, sizeof words.text, "%.2f%%", percent);
	return words;
}

bool figure_is_whole(enum figure figure)
{
	enum figure_unit unit = figure_table[figure].unit;

	return !(figure_table[figure].traits & PER_OP) &&
	       (unit == UNIT_COUNT || unit == UNIT_BYTES || unit == UNIT_BYTES_PER_S);
}

double figure_trimmed(enum figure figure, double value)
{
	double scale = figure_table[figure].traits & PER_OP ? 1e12 : 1e6;

	return fabs(value) * scale < 1e15 ? round(value * scale) / scale : value;
}

double figure_rounded(enum figure figure, double value)
{
	return figure_is_whole(figure) ? round(value) : figure_trimmed(figure, value);
}

struct short_text figure_words(enum figure figure, double value)
{
	struct short_text words = { "unknown" };

	if (!isfinite(value))
		return words;
	if (figure == FIGURE_PAUSE_MS_PER_OP && value < 0.1)
		return short_text_of("%.3g us", value * 1000);
	if (figure_table[figure].traits & PER_OP && figure_table[figure].unit == UNIT_BYTES &&
	    value < 100)
		return short_text_of("%.3g B", value);
	switch (figure_table[figure].unit) {
	case UNIT_COUNT:
		return human_count(value);
	case UNIT_MS:
		return human_duration(value * NS_PER_MS);
	case UNIT_S:
		return human_duration(value * NS_PER_S);
	case UNIT_PCT:
		return percent_words(value);
	case UNIT_BYTES:
		return human_bytes(value);
	case UNIT_BYTES_PER_S:
		if (figure == FIGURE_LEAK_BYTES_PER_S)
			return human_growth(value);
		return with_suffix(human_bytes(value), "/s");
	case UNIT_RATIO:
		snprintf(words.text, sizeof words.text, "%.*f", value < 100 ? 1 : 0, value);
		break;
	case UNIT_BOOL:
		snprintf(words.text, sizeof words.text, "%s", value != 0 ? "yes" : "no");
		break;
	}
	return words;
}

const char *logging_flags_for(const struct run *run, enum log_need need)
{
	static const struct {
		const char *legacy, *unified;
	} flags[] = {
		[NEED_NOTHING] = { NULL, NULL },
		[NEED_CLOCK] = { "-XX:+PrintGCTimeStamps",
				 "'-Xlog:gc*:file=gc.log:time,uptime,level,tags'" },
		[NEED_DATES] = { "-XX:+PrintGCDateStamps",
				 "'-Xlog:gc*:file=gc.log:time,uptime,level,tags'" },
		[NEED_PAUSES] = { "-Xloggc:gc.log -XX:+PrintGCDetails", "'-Xlog:gc*'" },
		[NEED_DETAILS] = { "-XX:+PrintGCDetails", "'-Xlog:gc*'" },
		[NEED_AGES] = { "-XX:+PrintTenuringDistribution", "'-Xlog:gc*,gc+age=trace'" },
		[NEED_SAFEPOINTS] = { "-XX:+PrintGCApplicationStoppedTime",
				      "'-Xlog:gc*,safepoint'" },
		[NEED_TLABS] = { "-XX:+PrintTLAB", "'-Xlog:gc*,gc+tlab=debug'" },
	};

	return takes_xlog(run) ? flags[need].unified : flags[need].legacy;
}

/*
 * Every figure, in the order of the output: its constant, and the members of its figure_info.
 * Whoever includes this file defines ROW.
 */
ROW(FIGURE_ELAPSED_S, "elapsed_s", "Elapsed", UNIT_S, TOTAL, NEED_CLOCK)
ROW(FIGURE_OBSERVED_S, "observed_s", "Observed", UNIT_S, TOTAL, NEED_CLOCK)
ROW(FIGURE_PAUSE_COUNT, "pause_count", "Pauses", UNIT_COUNT, LOWER | TOTAL, NEED_PAUSES)
ROW(FIGURE_YOUNG_COUNT, "young_count", "Young pauses", UNIT_COUNT, LOWER | TOTAL, NEED_PAUSES,
    &TRAIT_SURVIVOR_SPACES)
ROW(FIGURE_FULL_COUNT, "full_count", "Full collections", UNIT_COUNT, LOWER | TOTAL, NEED_PAUSES,
    &TRAIT_FULL_GC)
ROW(FIGURE_PAUSE_TOTAL_MS, "pause_total_ms", "Pause, total", UNIT_MS, LOWER | TOTAL, NEED_PAUSES)
ROW(FIGURE_PAUSE_MAX_MS, "pause_max_ms", "Pause, longest", UNIT_MS, LOWER | OF_PAUSES, NEED_PAUSES)
ROW(FIGURE_PAUSE_P50_MS, "pause_p50_ms", "Pause, median", UNIT_MS, LOWER | OF_PAUSES, NEED_PAUSES)
ROW(FIGURE_PAUSE_P90_MS, "pause_p90_ms", "Pause, 90th percentile", UNIT_MS, LOWER | OF_PAUSES,
    NEED_PAUSES)
ROW(FIGURE_PAUSE_P99_MS, "pause_p99_ms", "Pause, 99th percentile", UNIT_MS, LOWER | OF_PAUSES,
    NEED_PAUSES)
ROW(FIGURE_PAUSE_P999_MS, "pause_p999_ms", "Pause, 99.9th percentile", UNIT_MS, LOWER | OF_PAUSES,
    NEED_PAUSES)
ROW(FIGURE_THROUGHPUT_PCT, "throughput_pct", "Throughput", UNIT_PCT, HIGHER, NEED_CLOCK)
ROW(FIGURE_ALLOCATED_BYTES, "allocated_bytes", "Allocated", UNIT_BYTES, TOTAL, NEED_DETAILS)
ROW(FIGURE_ALLOCATION_BYTES_PER_S, "allocation_bytes_per_s", "Allocation rate", UNIT_BYTES_PER_S, 0,
    NEED_DETAILS)
ROW(FIGURE_PROMOTED_BYTES, "promoted_bytes", "Promoted", UNIT_BYTES, LOWER | TOTAL, NEED_DETAILS,
    &TRAIT_LOGS_PROMOTION)
ROW(FIGURE_PROMOTION_BYTES_PER_S, "promotion_bytes_per_s", "Promotion rate", UNIT_BYTES_PER_S, 0,
    NEED_DETAILS, &TRAIT_LOGS_PROMOTION)
ROW(FIGURE_LIVE_SET_BYTES, "live_set_bytes", "Live set", UNIT_BYTES, LOWER, NEED_DETAILS,
    &TRAIT_COLLECTS)
ROW(FIGURE_LIVE_SET_IS_UPPER_BOUND, "live_set_is_upper_bound", "Live set is an upper bound",
    UNIT_BOOL, 0, NEED_DETAILS)
ROW(FIGURE_LEAK_BYTES_PER_S, "leak_bytes_per_s", "Live set trend", UNIT_BYTES_PER_S, LOWER,
    NEED_DETAILS, &TRAIT_COLLECTS)
ROW(FIGURE_PROMOTION_FAILURES, "promotion_failures", "Promotion failures", UNIT_COUNT,
    LOWER | TOTAL, NEED_DETAILS, &TRAIT_ALLOCATION_GUARANTEE)
ROW(FIGURE_GUARANTEE_SKIPS, "guarantee_skips", "Guarantee skips", UNIT_COUNT, LOWER | TOTAL,
    NEED_DETAILS, &TRAIT_ALLOCATION_GUARANTEE)
ROW(FIGURE_CONCURRENT_MODE_FAILURES, "concurrent_mode_failures", "Concurrent mode failures",
    UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS, &TRAIT_CONCURRENT_MODE_FAILURE)
ROW(FIGURE_EVACUATION_FAILURES, "evacuation_failures", "Evacuation failures", UNIT_COUNT,
    LOWER | TOTAL, NEED_DETAILS, &TRAIT_EVACUATION_FAILURE)
ROW(FIGURE_STALL_COUNT, "stall_count", "Stalls", UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS,
    &TRAIT_ALLOCATION_STALLS)
ROW(FIGURE_UNREAD_LINES, "unread_lines", "Unread lines", UNIT_COUNT, TOTAL, NEED_NOTHING)
/* -Xmx where it is certain */
ROW(FIGURE_HEAP_MAX_BYTES, "heap_max_bytes", "Heap, maximum", UNIT_BYTES, 0, NEED_DETAILS)
ROW(FIGURE_HEAP_CAPACITY_BYTES, "heap_capacity_bytes", "Heap, committed", UNIT_BYTES, 0,
    NEED_DETAILS)
/* -Xmn in effect: eden and both survivor spaces */
ROW(FIGURE_YOUNG_SIZE_BYTES, "young_size_bytes", "Young generation", UNIT_BYTES, 0, NEED_DETAILS)
ROW(FIGURE_EDEN_SIZE_BYTES, "eden_size_bytes", "Eden", UNIT_BYTES, 0, NEED_DETAILS)
ROW(FIGURE_SURVIVOR_SIZE_BYTES, "survivor_size_bytes", "Survivor space", UNIT_BYTES, 0, NEED_AGES)
ROW(FIGURE_OLD_SIZE_BYTES, "old_size_bytes", "Old generation", UNIT_BYTES, 0, NEED_DETAILS)
ROW(FIGURE_NEW_RATIO, "new_ratio", "NewRatio in effect", UNIT_RATIO, 0, NEED_DETAILS)
ROW(FIGURE_SURVIVOR_RATIO, "survivor_ratio", "SurvivorRatio in effect", UNIT_RATIO, 0, NEED_AGES)
ROW(FIGURE_META_PEAK_BYTES, "meta_peak_bytes", "Metaspace, peak", UNIT_BYTES, LOWER, NEED_DETAILS)
ROW(FIGURE_CYCLE_COUNT, "cycle_count", "Concurrent cycles", UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS,
    &TRAIT_CONCURRENT_CYCLES)
ROW(FIGURE_CYCLE_MEAN_MS, "cycle_mean_ms", "Concurrent cycle, mean", UNIT_MS, LOWER, NEED_DETAILS)
ROW(FIGURE_CYCLE_MAX_MS, "cycle_max_ms", "Concurrent cycle, longest", UNIT_MS, LOWER, NEED_DETAILS)
ROW(FIGURE_CYCLE_INTERVAL_S, "cycle_interval_s", "Time between concurrent cycles", UNIT_S, HIGHER,
    NEED_CLOCK)
ROW(FIGURE_MIXED_COUNT, "mixed_count", "Mixed pauses", UNIT_COUNT, TOTAL, NEED_PAUSES,
    &TRAIT_EVACUATION_FAILURE)
ROW(FIGURE_DEGENERATED_COUNT, "degenerated_count", "Degenerated collections", UNIT_COUNT,
    LOWER | TOTAL, NEED_PAUSES, &TRAIT_DEGENERATED_GC)
ROW(FIGURE_PAUSE_MEAN_MS, "pause_mean_ms", "Pause, mean", UNIT_MS, LOWER | OF_PAUSES, NEED_PAUSES)
ROW(FIGURE_YOUNG_PAUSE_MEAN_MS, "young_pause_mean_ms", "Young pause, mean", UNIT_MS,
    LOWER | OF_PAUSES, NEED_PAUSES, &TRAIT_SURVIVOR_SPACES)
ROW(FIGURE_FULL_PAUSE_TOTAL_MS, "full_pause_total_ms", "Full collections, total", UNIT_MS,
    LOWER | TOTAL, NEED_PAUSES, &TRAIT_FULL_GC)
ROW(FIGURE_YOUNG_INTERVAL_S, "young_interval_s", "Time between young pauses", UNIT_S, HIGHER,
    NEED_CLOCK, &TRAIT_SURVIVOR_SPACES)
ROW(FIGURE_FULL_INTERVAL_S, "full_interval_s", "Time between full collections", UNIT_S, HIGHER,
    NEED_CLOCK)
ROW(FIGURE_WORST_SECOND_MS, "worst_second_ms", "Paused in the worst second", UNIT_MS,
    LOWER | OF_PAUSES, NEED_CLOCK)
ROW(FIGURE_WORST_MINUTE_MS, "worst_minute_ms", "Paused in the worst minute", UNIT_MS,
    LOWER | OF_PAUSES, NEED_CLOCK)
ROW(FIGURE_WORST_FIVE_MINUTES_MS, "worst_five_minutes_ms", "Paused in the worst 5 minutes", UNIT_MS,
    LOWER | OF_PAUSES, NEED_CLOCK)
ROW(FIGURE_PAUSE_USER_MS, "pause_user_ms", "User CPU in pauses", UNIT_MS, LOWER | TOTAL | OF_PAUSES,
    NEED_DETAILS)
ROW(FIGURE_PAUSE_SYS_MS, "pause_sys_ms", "System CPU in pauses", UNIT_MS, LOWER | TOTAL | OF_PAUSES,
    NEED_DETAILS)
ROW(FIGURE_PAUSE_REAL_MS, "pause_real_ms", "Real time in pauses", UNIT_MS,
    LOWER | TOTAL | OF_PAUSES, NEED_DETAILS)
ROW(FIGURE_SAFEPOINT_COUNT, "safepoint_count", "Safepoints", UNIT_COUNT, LOWER | TOTAL,
    NEED_SAFEPOINTS)
ROW(FIGURE_SAFEPOINT_TOTAL_MS, "safepoint_total_ms", "Stopped, total", UNIT_MS, LOWER | TOTAL,
    NEED_SAFEPOINTS)
ROW(FIGURE_SAFEPOINT_OTHER_MS, "safepoint_other_ms", "Stopped, apart from GC", UNIT_MS,
    LOWER | TOTAL, NEED_SAFEPOINTS)
ROW(FIGURE_SAFEPOINT_MAX_MS, "safepoint_max_ms", "Stopped, longest", UNIT_MS, LOWER,
    NEED_SAFEPOINTS)
ROW(FIGURE_SAFEPOINT_REACH_MAX_MS, "safepoint_reach_max_ms", "Time to safepoint, longest", UNIT_MS,
    LOWER, NEED_SAFEPOINTS)
ROW(FIGURE_STALL_TOTAL_MS, "stall_total_ms", "Stalls, total", UNIT_MS, LOWER | TOTAL, NEED_DETAILS,
    &TRAIT_ALLOCATION_STALLS)
ROW(FIGURE_STALL_MAX_MS, "stall_max_ms", "Stall, longest", UNIT_MS, LOWER, NEED_DETAILS,
    &TRAIT_ALLOCATION_STALLS)
ROW(FIGURE_PACING_TOTAL_MS, "pacing_total_ms", "Pacing, total", UNIT_MS, LOWER | TOTAL,
    NEED_DETAILS, &TRAIT_DEGENERATED_GC)
ROW(FIGURE_ALLOCATION_PEAK_BYTES_PER_S, "allocation_peak_bytes_per_s", "Allocation rate, peak",
    UNIT_BYTES_PER_S, 0, NEED_DETAILS)
ROW(FIGURE_PROMOTION_PEAK_BYTES_PER_S, "promotion_peak_bytes_per_s", "Promotion rate, peak",
    UNIT_BYTES_PER_S, 0, NEED_DETAILS, &TRAIT_LOGS_PROMOTION)
ROW(FIGURE_PROMOTED_BY_AGE_BYTES, "promoted_by_age_bytes", "Promoted at full age", UNIT_BYTES,
    TOTAL, NEED_AGES)
ROW(FIGURE_PROMOTED_BY_THRESHOLD_BYTES, "promoted_by_threshold_bytes",
    "Promoted by lowered threshold", UNIT_BYTES, LOWER | TOTAL, NEED_AGES)
ROW(FIGURE_PROMOTED_BY_OVERFLOW_BYTES, "promoted_by_overflow_bytes",
    "Promoted by survivor overflow", UNIT_BYTES, LOWER | TOTAL, NEED_AGES)
ROW(FIGURE_DIRECT_OLD_BYTES, "direct_old_bytes", "Allocated straight into old", UNIT_BYTES,
    LOWER | TOTAL, NEED_DETAILS, &TRAIT_SURVIVOR_SPACES)
ROW(FIGURE_TENURING_THRESHOLD_MEAN, "tenuring_threshold_mean", "Tenuring threshold, mean",
    UNIT_RATIO, 0, NEED_AGES)
ROW(FIGURE_HEAP_PEAK_BYTES, "heap_peak_bytes", "Heap in use, peak", UNIT_BYTES, 0, NEED_DETAILS)
ROW(FIGURE_LIVE_SET_SAMPLES, "live_set_samples", "Measurements of the live set", UNIT_COUNT, TOTAL,
    NEED_DETAILS)
ROW(FIGURE_LIVE_SET_PEAK_BYTES, "live_set_peak_bytes", "Live set, peak", UNIT_BYTES, LOWER,
    NEED_DETAILS)
ROW(FIGURE_LIVE_SET_PEAK_IS_MEASURED, "live_set_peak_is_measured", "Peak live set is measured",
    UNIT_BOOL, 0, NEED_DETAILS)
ROW(FIGURE_HEAP_FULL_IN_S, "heap_full_in_s", "Time until the heap is full", UNIT_S, HIGHER,
    NEED_DETAILS)
/* at the end of the run */
ROW(FIGURE_PADDED_AVERAGE_BYTES, "padded_average_bytes", "Padded average promotion", UNIT_BYTES,
    LOWER, NEED_DETAILS)
ROW(FIGURE_GUARANTEE_MARGIN_MIN_BYTES, "guarantee_margin_min_bytes", "Guarantee margin, smallest",
    UNIT_BYTES, HIGHER, NEED_DETAILS)
ROW(FIGURE_GUARANTEE_FULLS_AFTER_YOUNG, "guarantee_fulls_after_young",
    "Guarantee fulls after young", UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS,
    &TRAIT_ALLOCATION_GUARANTEE)
ROW(FIGURE_FRAGMENTATION_FAILURES, "fragmentation_failures", "Failures by fragmentation",
    UNIT_COUNT, LOWER | TOTAL, NEED_DETAILS, &TRAIT_CONCURRENT_MODE_FAILURE)
ROW(FIGURE_REGION_SIZE_BYTES, "region_size_bytes", "Region size", UNIT_BYTES, 0, NEED_DETAILS)
ROW(FIGURE_HUMONGOUS_PEAK_BYTES, "humongous_peak_bytes", "Humongous regions, peak", UNIT_BYTES,
    LOWER, NEED_DETAILS)
ROW(FIGURE_TLAB_WASTE_PCT, "tlab_waste_pct", "TLAB waste", UNIT_PCT, LOWER, NEED_TLABS)
ROW(FIGURE_CYCLE_TOTAL_MS, "cycle_total_ms", "Concurrent GC", UNIT_MS, LOWER | TOTAL, NEED_DETAILS,
    &TRAIT_CONCURRENT_CYCLES)
ROW(FIGURE_WORK_OPS, "work_ops", "Operations", UNIT_COUNT, TOTAL, NEED_NOTHING)
ROW(FIGURE_ALLOCATED_BYTES_PER_OP, "allocated_bytes_per_op", "Allocated per operation", UNIT_BYTES,
    LOWER | PER_OP, NEED_DETAILS)
ROW(FIGURE_PROMOTED_BYTES_PER_OP, "promoted_bytes_per_op", "Promoted per operation", UNIT_BYTES,
    LOWER | PER_OP, NEED_DETAILS)
ROW(FIGURE_PAUSE_MS_PER_OP, "pause_ms_per_op", "Pause time per operation", UNIT_MS, LOWER | PER_OP,
    NEED_PAUSES)

#undef ROW

/*
 * Every finding: its constant, its id, the rule that judges it, and its possible causes. It is a
 * symptom of the first of those that is a warning or worse. Causes stand before their symptoms.
 * Among equally severe roots, the earlier leads the summary. Whoever includes this file defines
 * ROW.
 */
#define HEAP_SHORTAGE FINDING_MEMORY_LEAK, FINDING_HEAP_TOO_SMALL, FINDING_HEAP_EXHAUSTED

ROW(FINDING_MEMORY_LEAK, "memory-leak", judge_memory_leak, FINDING_NONE)
ROW(FINDING_LIVE_SET_GROWTH, "live-set-growth", judge_live_set_growth, FINDING_NONE)
ROW(FINDING_OLD_GROWTH, "old-growth", judge_old_growth, FINDING_NONE)
ROW(FINDING_HEAP_TOO_SMALL, "heap-too-small", judge_heap_too_small, FINDING_NONE)
ROW(FINDING_HEAP_EXHAUSTED, "heap-exhausted", judge_heap_exhausted, FINDING_MEMORY_LEAK,
    FINDING_HEAP_TOO_SMALL)
ROW(FINDING_METASPACE_LEAK, "metaspace-leak", judge_metaspace_leak, FINDING_NONE)
ROW(FINDING_METASPACE_LIMIT, "metaspace-limit", judge_metaspace_limit, FINDING_METASPACE_LEAK)
ROW(FINDING_METASPACE_THRESHOLD, "metaspace-threshold", judge_metaspace_threshold,
    FINDING_METASPACE_LEAK, FINDING_METASPACE_LIMIT)
ROW(FINDING_OVERSIZED_ALLOCATION, "oversized-allocation", judge_oversized_allocation,
    FINDING_MEMORY_LEAK)
ROW(FINDING_THREAD_LIMIT, "thread-limit", judge_thread_limit, FINDING_NONE)
ROW(FINDING_MAPPING_FAILURE, "mapping-failure", judge_mapping_failure, FINDING_NONE)
ROW(FINDING_HOST_OUT_OF_MEMORY, "host-out-of-memory", judge_host_out_of_memory,
    FINDING_MAPPING_FAILURE, FINDING_THREAD_LIMIT)
ROW(FINDING_OUT_OF_MEMORY, "out-of-memory", judge_out_of_memory, FINDING_HEAP_EXHAUSTED,
    FINDING_METASPACE_LEAK, FINDING_THREAD_LIMIT, FINDING_HOST_OUT_OF_MEMORY)
ROW(FINDING_SERIAL_BY_DEFAULT, "serial-by-default", judge_serial_by_default, FINDING_NONE)
ROW(FINDING_SMALL_INITIAL_HEAP, "small-initial-heap", judge_small_initial_heap, FINDING_NONE)
ROW(FINDING_LOW_CYCLE_TRIGGER, "low-cycle-trigger", judge_low_cycle_trigger, HEAP_SHORTAGE)
ROW(FINDING_PERIODIC_FULL_GC, "periodic-full-gc", judge_periodic_full_gc, FINDING_NONE)
ROW(FINDING_HUMONGOUS_ALLOCATION, "humongous-allocation", judge_humongous_allocation, HEAP_SHORTAGE,
    FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_HOST_STARVED, "host-starved", judge_host_starved, FINDING_NONE)
ROW(FINDING_TIGHT_PAUSE_GOAL, "tight-pause-goal", judge_tight_pause_goal, FINDING_HOST_STARVED)
ROW(FINDING_PREMATURE_PROMOTION, "premature-promotion", judge_premature_promotion, HEAP_SHORTAGE,
    FINDING_TIGHT_PAUSE_GOAL)
ROW(FINDING_SURVIVOR_OVERFLOW, "survivor-overflow", judge_survivor_overflow, HEAP_SHORTAGE)
ROW(FINDING_HEAP_RESIZING, "heap-resizing", judge_heap_resizing, FINDING_MEMORY_LEAK,
    FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_OLD_FRAGMENTATION, "old-fragmentation", judge_old_fragmentation, HEAP_SHORTAGE)
ROW(FINDING_PROMOTION_FAILURE, "promotion-failure", judge_promotion_failure, HEAP_SHORTAGE,
    FINDING_OLD_FRAGMENTATION, FINDING_PREMATURE_PROMOTION, FINDING_HEAP_RESIZING,
    FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_CONCURRENT_MODE_FAILURE, "concurrent-mode-failure", judge_concurrent_mode_failure,
    HEAP_SHORTAGE, FINDING_PROMOTION_FAILURE, FINDING_PREMATURE_PROMOTION,
    FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_LATE_MARKING, "late-marking", judge_late_marking, HEAP_SHORTAGE,
    FINDING_HUMONGOUS_ALLOCATION, FINDING_PREMATURE_PROMOTION, FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_EVACUATION_FAILURE, "evacuation-failure", judge_evacuation_failure, HEAP_SHORTAGE,
    FINDING_HUMONGOUS_ALLOCATION, FINDING_PREMATURE_PROMOTION, FINDING_LATE_MARKING)
ROW(FINDING_FREQUENT_CYCLES, "frequent-cycles", judge_frequent_cycles, FINDING_SMALL_INITIAL_HEAP,
    FINDING_LOW_CYCLE_TRIGGER, HEAP_SHORTAGE, FINDING_HUMONGOUS_ALLOCATION,
    FINDING_PREMATURE_PROMOTION, FINDING_EVACUATION_FAILURE, FINDING_PROMOTION_FAILURE)
ROW(FINDING_PREVENTIVE_GC, "preventive-gc", judge_preventive_gc, HEAP_SHORTAGE,
    FINDING_EVACUATION_FAILURE)
ROW(FINDING_ALLOCATION_STALL, "allocation-stall", judge_allocation_stall, HEAP_SHORTAGE,
    FINDING_HOST_OUT_OF_MEMORY, FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_DEGENERATED_GC, "degenerated-gc", judge_degenerated_gc, HEAP_SHORTAGE,
    FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_ALLOCATION_PACING, "allocation-pacing", judge_allocation_pacing, HEAP_SHORTAGE,
    FINDING_DEGENERATED_GC)
ROW(FINDING_OFF_HEAP_PRESSURE, "off-heap-pressure", judge_off_heap_pressure, FINDING_NONE)
ROW(FINDING_EXPLICIT_GC, "explicit-gc", judge_explicit_gc, FINDING_OFF_HEAP_PRESSURE)
ROW(FINDING_HEAP_INSPECTION, "heap-inspection", judge_heap_inspection, FINDING_NONE)
ROW(FINDING_CODE_CACHE, "code-cache", judge_code_cache, FINDING_NONE)
ROW(FINDING_GCLOCKER, "gclocker", judge_gclocker, FINDING_NONE)
ROW(FINDING_FULL_GC, "full-gc", judge_full_gc, HEAP_SHORTAGE, FINDING_EVACUATION_FAILURE,
    FINDING_HUMONGOUS_ALLOCATION, FINDING_LATE_MARKING, FINDING_PROMOTION_FAILURE,
    FINDING_CONCURRENT_MODE_FAILURE, FINDING_PREMATURE_PROMOTION, FINDING_HEAP_RESIZING,
    FINDING_OVERSIZED_ALLOCATION)
ROW(FINDING_HOST_KERNEL_TIME, "host-kernel-time", judge_host_kernel_time, FINDING_NONE)
ROW(FINDING_HOST_FEW_CPUS, "host-few-cpus", judge_host_few_cpus, FINDING_NONE)
ROW(FINDING_HOST_NO_PARALLELISM, "host-no-parallelism", judge_host_no_parallelism,
    FINDING_HOST_STARVED)
ROW(FINDING_REFERENCE_PROCESSING, "reference-processing", judge_reference_processing, FINDING_NONE)
ROW(FINDING_PAUSE_CREEP, "pause-creep", judge_pause_creep, FINDING_METASPACE_LEAK)
ROW(FINDING_SLOW_PHASE, "slow-phase", judge_slow_phase, FINDING_NONE)
ROW(FINDING_LONG_REMARK, "long-remark", judge_long_remark, FINDING_NONE)
ROW(FINDING_LONG_PAUSE, "long-pause", judge_long_pause, FINDING_SERIAL_BY_DEFAULT)
ROW(FINDING_GC_OVERHEAD, "gc-overhead", judge_gc_overhead, HEAP_SHORTAGE, FINDING_PROMOTION_FAILURE,
    FINDING_CONCURRENT_MODE_FAILURE, FINDING_EVACUATION_FAILURE, FINDING_DEGENERATED_GC,
    FINDING_PREMATURE_PROMOTION, FINDING_FULL_GC, FINDING_TIGHT_PAUSE_GOAL, FINDING_PREVENTIVE_GC,
    FINDING_FREQUENT_CYCLES, FINDING_SERIAL_BY_DEFAULT)
ROW(FINDING_SLOW_SAFEPOINT, "slow-safepoint", judge_slow_safepoint, FINDING_HOST_STARVED)
ROW(FINDING_NON_GC_PAUSES, "non-gc-pauses", judge_non_gc_pauses, FINDING_NONE)
ROW(FINDING_GUARANTEE_MARGIN, "guarantee-margin", judge_guarantee_margin, HEAP_SHORTAGE,
    FINDING_PREMATURE_PROMOTION)
ROW(FINDING_NEEDLESS_COPYING, "needless-copying", judge_needless_copying, FINDING_MEMORY_LEAK)
ROW(FINDING_TLAB_WASTE, "tlab-waste", judge_tlab_waste, FINDING_NONE)
ROW(FINDING_THIN_LOG, "thin-log", judge_thin_log, FINDING_NONE)

#undef HEAP_SHORTAGE
#undef ROW

/* The rules behind the findings. Each returns whether it holds, and then fills the verdict. */
#ifndef GCSIFT_FINDINGS_RULE_H
#define GCSIFT_FINDINGS_RULE_H

#include "findings/findings.h"

/* This many full collections in a row that make no room mean an exhausted heap. */
#define EXHAUSTING_STREAK 3

/* Owns its strings. */
struct rule_result {
	enum severity severity;
	struct moment moment;
	char *message, *evidence, *remedy;
	const char *blame; /* the finding that explains this one, in place of the table's choice */
};

/* Adds to a text of the verdict. */
void say(char **text, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sets the severity and the place, if any, of a rule that holds. Returns true. */
bool holds(struct rule_result *result, enum severity severity, const struct moment *moment);

static inline enum severity warning_if(bool harmful)
{
	return harmful ? SEVERITY_WARNING : SEVERITY_INFO;
}

static inline enum severity critical_if(bool grave)
{
	return grave ? SEVERITY_CRITICAL : SEVERITY_WARNING;
}

/* "1 stall", "1,200 stalls". */
struct short_text counted(int64_t count, const char *noun);
/* Both together, with the witness of the larger. */
struct event_stats joined(struct event_stats a, struct event_stats b);
/* Of the observed time; NAN without a clock. */
double share_of_time(const struct rule_input *input, double ns);
/* Young, mixed and full pauses. */
int64_t collections_of(const struct rule_input *input);

#define BYTES(bytes) human_bytes((double)(bytes)).text
#define TIME(ns) human_duration((double)(ns)).text
#define COUNT(count) human_count((double)(count)).text
#define COUNTED(count, noun) counted(count, noun).text

typedef bool rule(const struct rule_input *input, struct rule_result *result);

/* rules_heap.c */
rule judge_memory_leak, judge_heap_exhausted, judge_heap_resizing, judge_metaspace_leak,
	judge_humongous_allocation, judge_tlab_waste;
/* rules_promotion.c */
rule judge_premature_promotion, judge_survivor_overflow, judge_needless_copying,
	judge_promotion_failure, judge_old_fragmentation, judge_guarantee_margin;
/* rules_concurrent.c */
rule judge_concurrent_mode_failure, judge_evacuation_failure, judge_late_marking,
	judge_frequent_cycles, judge_allocation_stall, judge_degenerated_gc,
	judge_allocation_pacing;
/* rules_triggers.c */
rule judge_explicit_gc, judge_off_heap_pressure, judge_heap_inspection, judge_metaspace_threshold,
	judge_code_cache, judge_gclocker, judge_full_gc, judge_tight_pause_goal;
/* rules_time.c */
rule judge_gc_overhead, judge_long_pause, judge_long_remark, judge_reference_processing,
	judge_slow_safepoint, judge_non_gc_pauses;
/* rules_host.c */
rule judge_host_starved, judge_host_kernel_time, judge_host_no_parallelism;
/* rules_log.c */
rule judge_thin_log;

#endif

#include "findings/rule.h"

#include <stdlib.h>
#include <string.h>

#define SHORTAGE "memory-leak", "heap-exhausted"

/*
 * A finding is a symptom of the first of its possible causes that is a warning or worse.
 * Causes stand before their symptoms.
 */
static const struct {
	const char *id;
	rule *judge;
	const char *causes[12];
} rules[] = {
	{ "memory-leak", judge_memory_leak },
	{ "heap-exhausted", judge_heap_exhausted, { "memory-leak" } },
	{ "metaspace-leak", judge_metaspace_leak },
	{ "metaspace-threshold", judge_metaspace_threshold, { "metaspace-leak" } },
	{ "humongous-allocation", judge_humongous_allocation, { SHORTAGE } },
	{ "tight-pause-goal", judge_tight_pause_goal },
	{ "premature-promotion", judge_premature_promotion, { SHORTAGE, "tight-pause-goal" } },
	{ "survivor-overflow", judge_survivor_overflow, { SHORTAGE } },
	{ "heap-resizing", judge_heap_resizing, { "memory-leak" } },
	{ "old-fragmentation", judge_old_fragmentation, { SHORTAGE } },
	{ "promotion-failure",
	  judge_promotion_failure,
	  { SHORTAGE, "old-fragmentation", "premature-promotion", "heap-resizing" } },
	{ "guarantee-margin", judge_guarantee_margin, { SHORTAGE, "premature-promotion" } },
	{ "concurrent-mode-failure",
	  judge_concurrent_mode_failure,
	  { SHORTAGE, "promotion-failure", "premature-promotion" } },
	{ "late-marking",
	  judge_late_marking,
	  { SHORTAGE, "humongous-allocation", "premature-promotion" } },
	{ "evacuation-failure",
	  judge_evacuation_failure,
	  { SHORTAGE, "humongous-allocation", "premature-promotion", "late-marking" } },
	{ "frequent-cycles",
	  judge_frequent_cycles,
	  { SHORTAGE, "humongous-allocation", "premature-promotion", "evacuation-failure",
	    "promotion-failure" } },
	{ "allocation-stall", judge_allocation_stall, { SHORTAGE } },
	{ "degenerated-gc", judge_degenerated_gc, { SHORTAGE } },
	{ "allocation-pacing", judge_allocation_pacing, { SHORTAGE, "degenerated-gc" } },
	{ "off-heap-pressure", judge_off_heap_pressure },
	{ "explicit-gc", judge_explicit_gc, { "off-heap-pressure" } },
	{ "heap-inspection", judge_heap_inspection },
	{ "code-cache", judge_code_cache },
	{ "gclocker", judge_gclocker },
	{ "full-gc",
	  judge_full_gc,
	  { SHORTAGE, "evacuation-failure", "humongous-allocation", "late-marking",
	    "promotion-failure", "concurrent-mode-failure", "premature-promotion",
	    "heap-resizing" } },
	{ "host-kernel-time", judge_host_kernel_time },
	{ "host-starved", judge_host_starved },
	{ "host-no-parallelism", judge_host_no_parallelism, { "host-starved" } },
	{ "reference-processing", judge_reference_processing },
	{ "long-remark", judge_long_remark },
	{ "long-pause", judge_long_pause },
	{ "gc-overhead",
	  judge_gc_overhead,
	  { SHORTAGE, "promotion-failure", "concurrent-mode-failure", "evacuation-failure",
	    "degenerated-gc", "premature-promotion", "full-gc", "tight-pause-goal" } },
	{ "slow-safepoint", judge_slow_safepoint },
	{ "non-gc-pauses", judge_non_gc_pauses },
	{ "needless-copying", judge_needless_copying, { "memory-leak" } },
	{ "tlab-waste", judge_tlab_waste },
	{ "thin-log", judge_thin_log },
};

#define RULE_COUNT COUNT_OF(rules)

struct ruling {
	bool holds;
	size_t root; /* its own index where it is one */
	struct rule_result result;
};

/* RULE_COUNT when it does not hold with at least that severity. */
static size_t index_of(const struct ruling *rulings, const char *id, enum severity least)
{
	for (size_t i = 0; i < RULE_COUNT; i++)
		if (rulings[i].holds && rulings[i].result.severity >= least &&
		    strcmp(rules[i].id, id) == 0)
			return i;
	return RULE_COUNT;
}

static size_t root_of(const struct ruling *rulings, size_t index)
{
	const char *blame = rulings[index].result.blame;
	size_t cause = blame ? index_of(rulings, blame, SEVERITY_INFO) : RULE_COUNT;

	for (const char *const *id = rules[index].causes; cause >= index && *id; id++)
		cause = index_of(rulings, *id, SEVERITY_WARNING);
	return cause < index ? rulings[cause].root : index;
}

static void list(const struct ruling *rulings, size_t index, struct diagnosis *diagnosis)
{
	const struct rule_result *result = &rulings[index].result;
	size_t root = rulings[index].root;

	*APPEND(&diagnosis->findings) = (struct finding){
		.id = rules[index].id,
		.severity = result->severity,
		.message = result->message,
		.evidence = result->evidence,
		.citation = cite(&result->moment),
		.remedy = result->remedy,
		.caused_by = root == index ? NULL : rules[root].id,
	};
}

static void list_family(const struct ruling *rulings, size_t root, struct diagnosis *diagnosis)
{
	for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
		for (size_t i = root; i < RULE_COUNT; i++)
			if (rulings[i].holds && rulings[i].root == root &&
			    (int)rulings[i].result.severity == severity)
				list(rulings, i, diagnosis);
}

void findings_report(const struct rule_input *input, struct diagnosis *diagnosis)
{
	struct ruling rulings[RULE_COUNT] = { 0 };

	for (size_t i = 0; i < RULE_COUNT; i++) {
		struct rule_result *result = &rulings[i].result;

		result->moment = (struct moment){ UNKNOWN, UNKNOWN, UNKNOWN, { NULL, UNKNOWN } };
		rulings[i].holds = rules[i].judge(input, result);
		if (!rulings[i].holds)
			continue;
		rulings[i].root = root_of(rulings, i);
		/* A cause is as grave as the worst that it brings about. */
		if (rulings[rulings[i].root].result.severity < result->severity)
			rulings[rulings[i].root].result.severity = result->severity;
	}
	for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
		for (size_t i = 0; i < RULE_COUNT; i++)
			if (rulings[i].holds && rulings[i].root == i &&
			    (int)rulings[i].result.severity == severity)
				list_family(rulings, i, diagnosis);
}

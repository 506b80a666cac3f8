#include "parse/unified/details.h"

#include "parse/common_lines.h"
#include "parse/unified/pause_lines.h"
#include "parse/unified/zgc.h"

#define MAX_REGIONS (INT64_C(1) << 20)

/* "34->0(1)" or "52->54". */
static bool on_regions(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	int64_t before = scan_integer(rest);
	int64_t after = span_take(rest, "->") ? scan_integer(rest) : UNKNOWN;
	int64_t target = span_take(rest, "(") ? scan_integer(rest) : UNKNOWN;
	struct pause *pause;

	span_take(rest, ")");
	if (!known(before) || !known(after) ||
	    max_known(max_known(before, after), target) > MAX_REGIONS)
		return false;
	jvm_suggest_collector(jvm, COLLECTOR_G1);
	pause = unified_detail_target(jvm);
	if (jvm->builder.state == BUILDER_OPEN) {
		pause->spaces[rule->argument] = (struct usage){ before, after, target };
		unified_of(jvm)->counts_regions = true;
	}
	return true;
}

/* "26240K(29504K)->3263K(29504K)", and since JDK 14 " Eden: ... From: ..." after it. */
static bool on_generation(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct usage usage = { UNKNOWN, UNKNOWN, UNKNOWN }, *spaces;

	if (!scan_usage(rest, &usage))
		return false;
	jvm_suggest_collector(jvm, rule->collector);
	spaces = unified_detail_target(jvm)->spaces;
	spaces[rule->argument] = usage;
	if (span_take(rest, " Eden: ") && scan_usage(rest, &spaces[SPACE_EDEN]) &&
	    span_take(rest, " From: "))
		scan_usage(rest, &spaces[SPACE_SURVIVOR]);
	return true;
}

static bool on_metaspace(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct usage usage = { UNKNOWN, UNKNOWN, UNKNOWN };
	struct pause *pause = &jvm->builder.event.pause;

	if (!scan_usage(rest, &usage))
		return zgc_read_metaspace(jvm, *rest);
	/* Shenandoah prints it between cycles, without an id. */
	if (known(unified_of(jvm)->line->gc_id))
		pause = unified_detail_target(jvm);
	else if (jvm_collector(jvm) == COLLECTOR_SHENANDOAH)
		jvm->cycle.event.cycle.meta_bytes = jvm->cycle.meta_bytes = usage.after_bytes;
	if (jvm->builder.state != BUILDER_EMPTY)
		pause->spaces[SPACE_META] = usage;
	else if (jvm->cycle.state != CYCLE_NONE && jvm_collector(jvm) == COLLECTOR_SHENANDOAH)
		jvm->cycle.event.cycle.meta_bytes = usage.after_bytes;
	rest->at = rest->end;
	return true;
}

enum {
	TOP_LEVEL,
	NESTED,
	NESTED_ONCE /* two tag sets may each print it */
};

static bool has_phase(const struct pause *pause, const char *name)
{
	for (size_t i = 0; i < pause->phase_count; i++)
		if (pause->phases[i].name == name)
			return true;
	return false;
}

/* The name ends with ": " in G1's phases, and with a space in those of a full collection. */
static bool on_phase(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct span name = { rest->at - strlen(rule->prefix), rest->at };
	const struct pause *pause;
	int64_t duration_ns;

	if (span_ends(name, ": ")) {
		name.end -= 2;
	} else {
		while (!span_empty(*rest) &&
		       !(is_digit(*rest->at) && rest->at[-1] == ' ' && rest->at > name.end))
			rest->at++;
		name = span_trim((struct span){ name.at, rest->at });
	}
	duration_ns = scan_duration(rest);
	if (!known(duration_ns) || !known(unified_of(jvm)->line->gc_id) ||
	    (unified_of(jvm)->line->is_fine && !rule->argument))
		return true;
	/* CMS also processes references concurrently, under the id of its cycle. */
	if (rule->argument &&
	    (jvm->builder.state != BUILDER_OPEN || jvm_collector(jvm) == COLLECTOR_ZGC))
		return true;
	pause = unified_detail_target(jvm);
	if (rule->argument != NESTED_ONCE || !has_phase(pause, jvm_name(jvm, name)))
		pause_add_phase(jvm, jvm_name(jvm, name), duration_ns, rule->argument);
	return true;
}

static bool on_worker_phase(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	if (jvm->builder.state == BUILDER_OPEN)
		pause_add_worker_phase(jvm, rule, rest);
	rest->at = rest->end;
	return true;
}

static bool on_mark(struct jvm *jvm, struct span *rest UNUSED, const struct rule *rule)
{
	jvm_suggest_collector(jvm, rule->collector);
	unified_detail_target(jvm)->marks |= (unsigned)rule->argument;
	return true;
}

/* "Using 2 workers of 2 for evacuation", or Shenandoah's "Using 2 of 2 workers for ...". */
bool read_workers(struct jvm *jvm, struct span text)
{
	int64_t workers = scan_integer(&text);

	if (known(workers) && workers <= UINT16_MAX && jvm->builder.state == BUILDER_OPEN &&
	    jvm->builder.event.pause.gc_id == unified_of(jvm)->line->gc_id)
		jvm->builder.event.pause.workers = workers;
	return known(workers);
}

const struct rule detail_rules[] = {
	{ "Eden regions: ", on_regions, SPACE_EDEN },
	{ "Survivor regions: ", on_regions, SPACE_SURVIVOR },
	{ "Old regions: ", on_regions, SPACE_OLD },
	{ "Humongous regions: ", on_regions, SPACE_HUMONGOUS },
	{ "Archive regions: ", on_collector_sign, 0, COLLECTOR_G1 },
	{ "DefNew: ", on_generation, SPACE_YOUNG, COLLECTOR_SERIAL },
	{ "Tenured: ", on_generation, SPACE_OLD, COLLECTOR_SERIAL },
	{ "ParNew: ", on_generation, SPACE_YOUNG, COLLECTOR_CMS },
	{ "CMS: ", on_generation, SPACE_OLD, COLLECTOR_CMS },
	{ "PSYoungGen: ", on_generation, SPACE_YOUNG, COLLECTOR_PARALLEL },
	{ "ParOldGen: ", on_generation, SPACE_OLD, COLLECTOR_PARALLEL },
	{ "PSOldGen: ", on_generation, SPACE_OLD, COLLECTOR_PARALLEL },
	{ "Metaspace: ", on_metaspace },

	{ "Pre Evacuate Collection Set: ", on_phase, TOP_LEVEL },
	{ "Merge Heap Roots: ", on_phase, TOP_LEVEL },
	{ "Merge Optional Heap Roots: ", on_phase, TOP_LEVEL },
	{ "Evacuate Collection Set: ", on_phase, TOP_LEVEL },
	{ "Evacuate Optional Collection Set: ", on_phase, TOP_LEVEL },
	{ "Post Evacuate Collection Set: ", on_phase, TOP_LEVEL },
	{ "Other: ", on_phase, TOP_LEVEL },
	{ "Phase 1: Reference Processing", on_phase, NESTED },
	{ "Phase 1: Weak Processing", on_phase, NESTED },
	{ "Phase 1: Class Unloading", on_phase, NESTED },
	{ "Phase ", on_phase, TOP_LEVEL },
	{ "Marking Phase", on_phase, TOP_LEVEL },
	{ "Summary Phase", on_phase, TOP_LEVEL },
	{ "Forward", on_phase, TOP_LEVEL },
	{ "Adjust Roots", on_phase, TOP_LEVEL },
	{ "Adjust Pointers", on_phase, TOP_LEVEL },
	{ "Compaction Phase", on_phase, TOP_LEVEL },
	{ "Post Compact", on_phase, TOP_LEVEL },
	{ "Ext Root Scanning (ms):", on_worker_phase, WORKERS_MAY_LAG },
	{ "Code Root Scanning (ms):", on_worker_phase, WORKERS_MAY_LAG },
	{ "Code Root Scan (ms):", on_worker_phase, WORKERS_MAY_LAG },
	{ "Update RS (ms):", on_worker_phase },
	{ "Scan RS (ms):", on_worker_phase },
	{ "Scan Heap Roots (ms):", on_worker_phase },
	{ "Object Copy (ms):", on_worker_phase },
	{ "Termination (ms):", on_worker_phase },
	{ "Expand Heap After Collection: ", on_phase, NESTED },
	{ "Weak Processing", on_phase, NESTED },
	{ "Reference Processing", on_phase, NESTED_ONCE },
	{ "Reference Processing: ", on_phase, NESTED_ONCE },
	{ "Weak Processing: ", on_phase, NESTED },
	{ "Class Unloading", on_phase, NESTED },
	{ "Finalize Marking", on_phase, NESTED },
	{ "Rescan", on_phase, NESTED },
	{ "Scrub Symbol Table", on_phase, NESTED },
	{ "Scrub String Table", on_phase, NESTED },

	{ "Promotion failed", on_mark, MARK_PROMOTION_FAILED },
	{ "To-space exhausted", on_mark, MARK_EVACUATION_FAILED, COLLECTOR_G1 },
	{ "Concurrent mode failure", on_mark, MARK_CONCURRENT_MODE_FAILURE, COLLECTOR_CMS },
	{ "Concurrent mode interrupted", on_mark, MARK_CONCURRENT_MODE_INTERRUPTED, COLLECTOR_CMS },
	{ 0 },
};

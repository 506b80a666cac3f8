#include "parse/heap_summary.h"

#include "base/pattern.h"
#include "parse/emitter.h"

#include <stdlib.h>

/* "[0xf4e00000, 0xf6e00000, 0xf6e00000)": the bottom, and the committed and reserved ends. */
static int64_t reserved_bytes_in(struct span text)
{
	static struct pattern addresses = {
		"^ \\[(0x[0-9a-f]{1,16}),(?: ?0x[0-9a-f]+,)? ?(0x[0-9a-f]{1,16})\\)"
	};
	struct span groups[MAX_GROUPS];

	if (!pattern_find(&addresses, text, groups))
		return UNKNOWN;
	return (int64_t)(strtoull(groups[2].at, NULL, 16) - strtoull(groups[1].at, NULL, 16));
}

static void send_exit_occupancy(struct jvm *jvm, int64_t used_bytes, int64_t capacity_bytes)
{
	struct event event;

	if (!jvm->summary.at_exit)
		return;
	jvm->summary.at_exit = false;
	jvm_event(jvm, &event, EVENT_OCCUPANCY,
		  jvm->identity.format == FORMAT_LEGACY ? NO_MOMENT : jvm->now);
	event.occupancy = (struct occupancy){ used_bytes, capacity_bytes, true };
	emit_event(jvm, &event);
}

/* On standard output JDK 8 prints no banner. A heap that is all eden has never been collected. */
static void note_no_collection(struct jvm *jvm)
{
	if (jvm->identity.format == FORMAT_LEGACY && jvm->builder.closed_count == 0 &&
	    !jvm->saw_collection)
		jvm_fact(jvm, FACT_FROM_START, 1);
}

static bool on_title(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	if (!span_empty(span_trim(*rest)))
		return false;
	jvm->summary = (struct heap_summary){ .at_exit = true };
	return true;
}

/* "total 29504K, used 529K", or for a recent G1 "total reserved 9K, committed 8K, used 7K". */
static bool on_generation(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	static const enum fact_key reserved_facts[] = { [SPACE_HEAP] = FACT_HEAP_MAX_BYTES,
							[SPACE_YOUNG] = FACT_YOUNG_MAX_BYTES,
							[SPACE_OLD] = FACT_OLD_MAX_BYTES };
	struct heap_summary *summary = &jvm->summary;
	enum fact_key reserved_fact = reserved_facts[rule->argument];
	int64_t capacity_bytes, used_bytes, reserved_bytes;

	span_skip_spaces(rest);
	if (!span_take(rest, "total ") ||
	    (span_take(rest, "reserved ") && !span_take_through(rest, ", committed ")))
		return false;
	capacity_bytes = scan_size(rest);
	used_bytes = span_take(rest, ", used ") ? scan_size(rest) : UNKNOWN;
	if (!known(capacity_bytes) || !known(used_bytes))
		return false;
	jvm->is_certain = true;
	summary->at_exit |= !jvm->run && jvm->reading->heap_title_line > 0 &&
			    jvm->reading->heap_title_line + 1 == jvm->reading->place.line;
	/* It does not change, and PrintHeapAtGC prints it twice for each pause. */
	reserved_bytes = known(jvm->facts[reserved_fact]) && !summary->at_exit
				 ? UNKNOWN
				 : reserved_bytes_in(*rest);
	if (rule->argument == SPACE_YOUNG)
		jvm_suggest_collector(jvm, rule->collector);
	else
		jvm_fact(jvm, FACT_COLLECTOR, rule->collector);
	if (reserved_bytes >= capacity_bytes && reserved_bytes > 0 &&
	    reserved_bytes < MAX_SIZE_BYTES)
		jvm_fact(jvm, reserved_fact, reserved_bytes);
	if (rule->argument == SPACE_YOUNG) {
		summary->young_used_bytes = used_bytes;
		summary->young_capacity_bytes = capacity_bytes;
	} else {
		if (summary->at_exit && summary->survivor_is_empty && used_bytes == 0)
			note_no_collection(jvm);
		summary->exit_heap_bytes = summary->at_exit ? used_bytes : 0;
		send_exit_occupancy(jvm, plus(used_bytes, summary->young_used_bytes),
				    plus(capacity_bytes, summary->young_capacity_bytes));
	}
	return true;
}

static bool on_space(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	int64_t bytes = scan_size(rest);
	struct span young = *rest;

	if (rule->argument == FACT_SURVIVOR_BYTES)
		jvm->summary.survivor_is_empty = span_find(*rest, " 0% used");
	/* G1: "1024K, 2 young (2048K), 0 survivors (0K)". */
	if (rule->argument == FACT_REGION_BYTES && jvm->summary.exit_heap_bytes > 0 &&
	    span_find(*rest, " 0 survivors") && span_take_through(&young, " young (") &&
	    scan_size(&young) >= jvm->summary.exit_heap_bytes)
		note_no_collection(jvm);
	if (bytes > 0 && span_starts(*rest, ","))
		jvm_fact(jvm, (enum fact_key)rule->argument, bytes);
	return known(bytes);
}

static bool on_zheap(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	int64_t used_bytes = span_take_through(rest, "used ") ? scan_size(rest) : UNKNOWN;
	int64_t capacity_bytes = span_take(rest, ", capacity ") ? scan_size(rest) : UNKNOWN;

	if (!span_take(rest, ", max capacity "))
		return false;
	jvm_suggest_collector(jvm, rule->collector);
	jvm_fact(jvm, FACT_HEAP_MAX_BYTES, scan_size(rest));
	send_exit_occupancy(jvm, used_bytes, capacity_bytes);
	return true;
}

/* Under JDK 8, only Full GCs give the size in their own record. */
static bool on_metaspace(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	span_skip_spaces(rest);
	if (!span_take(rest, "used "))
		return false;
	jvm->summary.meta_bytes = scan_size(rest);
	return true;
}

static bool on_named_heap(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	if (!span_empty(span_trim(*rest)))
		return false;
	jvm->is_certain = true;
	jvm_suggest_collector(jvm, rule->collector);
	send_exit_occupancy(jvm, UNKNOWN, UNKNOWN);
	return true;
}

/* PrintHeapAtGC works without PrintGC. The rest of the line may be a generation's. */
static bool on_heap_after(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	jvm->saw_collection |= span_find(*rest, " invocations=") != NULL;
	return span_ends(*rest, "):");
}

const struct rule heap_summary_rules[] = {
	{ "Heap", on_title },
	{ "Heap after ", on_heap_after },
	{ "def new generation ", on_generation, SPACE_YOUNG, COLLECTOR_SERIAL },
	{ "DefNew ", on_generation, SPACE_YOUNG, COLLECTOR_SERIAL },
	{ "par new generation ", on_generation, SPACE_YOUNG, COLLECTOR_CMS },
	{ "PSYoungGen ", on_generation, SPACE_YOUNG, COLLECTOR_PARALLEL },
	{ "tenured generation ", on_generation, SPACE_OLD, COLLECTOR_SERIAL },
	{ "Tenured ", on_generation, SPACE_OLD, COLLECTOR_SERIAL },
	{ "concurrent mark-sweep generation ", on_generation, SPACE_OLD, COLLECTOR_CMS },
	{ "ParOldGen ", on_generation, SPACE_OLD, COLLECTOR_PARALLEL },
	{ "PSOldGen ", on_generation, SPACE_OLD, COLLECTOR_PARALLEL },
	{ "garbage-first heap ", on_generation, SPACE_HEAP, COLLECTOR_G1 },
	{ "eden space ", on_space, FACT_EDEN_BYTES },
	{ "from space ", on_space, FACT_SURVIVOR_BYTES },
	{ "region size ", on_space, FACT_REGION_BYTES },
	{ "Metaspace ", on_metaspace },
	{ "ZHeap ", on_zheap, 0, COLLECTOR_ZGC },
	{ "Shenandoah Heap", on_named_heap, 0, COLLECTOR_SHENANDOAH },
	{ "Epsilon Heap", on_named_heap, 0, COLLECTOR_EPSILON },
	{ 0 },
};

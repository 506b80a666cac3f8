/* While the application runs: concurrent steps, safepoints, Epsilon's heap, warnings. */
#include "parse/common_lines.h"
#include "parse/pause_title.h"
#include "parse/unified/pause_lines.h"

static enum cycle_step step_named(struct span name)
{
	span_take(&name, "Concurrent ");
	if (span_is(name, "Mark Cycle") || span_is(name, "Cycle"))
		return STEP_WHOLE;
	if (span_is(name, "Mark") || span_is(name, "marking"))
		return STEP_MARK;
	if (span_is(name, "Sweep"))
		return STEP_SWEEP;
	if (span_is(name, "cleanup") || span_is(name, "Cleanup for Next Mark"))
		return STEP_CLEANUP;
	return STEP_OTHER;
}

static void send_step(struct jvm *jvm, struct event *event, struct span name)
{
	struct unified_state *state = unified_of(jvm);
	struct cycle *cycle = &event->cycle;

	cycle->step = step_named(name);
	cycle->name = jvm_name(jvm, name);
	cycle->gc_id = state->line->gc_id;
	if (state->zgc_letter)
		cycle->generation = state->zgc_letter == 'O' ? GENERATION_OLD : GENERATION_YOUNG;
	if (cycle->step == STEP_WHOLE) {
		jvm_suggest_collector(jvm, COLLECTOR_G1);
		cycle->marks = state->marking_aborted ? MARK_ABORTED : 0;
		state->marking_aborted = false;
	}
	if (cycle->step == STEP_SWEEP)
		jvm_suggest_collector(jvm, COLLECTOR_CMS);
	send_waiting(jvm);
	cycle_step(jvm, event);
	if (span_is(name, "Concurrent Reset"))
		cycle_end(jvm, 0);
}

/* Each step has a line without a time at its start, and one with it at its end. */
static bool on_step(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct usage heap = { UNKNOWN, UNKNOWN, UNKNOWN };
	enum generation generation = GENERATION_ALL;
	struct span name;
	struct event event;
	int64_t duration_ns;

	if (!known(unified_of(jvm)->line->gc_id) || unified_of(jvm)->line->is_fine)
		return false;
	/* A start line, most likely: spare the rest. */
	if (span_empty(*rest) || span_ends(*rest, "ts") ||
	    (is_letter(rest->end[-1]) && rest->end[-1] != 's'))
		return true;
	rest->at -= strlen(rule->prefix);
	name = scan_step_title(rest, &generation);
	scan_usage(rest, &heap);
	span_skip_spaces(rest);
	duration_ns = scan_duration(rest);
	if (!known(duration_ns))
		return true;
	jvm_event(jvm, &event, EVENT_CYCLE, moment_before(jvm->now, duration_ns));
	event.duration_ns = duration_ns;
	event.cycle.generation = generation;
	event.cycle.heap = heap;
	if (generation != GENERATION_ALL)
		jvm_fact(jvm, FACT_GENERATIONAL, 1);
	send_step(jvm, &event, name);
	return true;
}

static bool on_mark_abort(struct jvm *jvm, struct span *rest UNUSED, const struct rule *rule UNUSED)
{
	unified_of(jvm)->marking_aborted = true;
	return true;
}

/* CMS sums up the old generation just after its cycle. */
static bool on_old_after_cycle(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	return jvm->cycle.state == CYCLE_ENDED && scan_usage(rest, &jvm->cycle.event.cycle.old);
}

/* JDK 13 on: "G1CollectForAllocation", Time since last: ..., Reaching safepoint: ..., Total: ... */
static bool on_safepoint(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct span operation = { rest->at, span_find(*rest, "\"") };
	int64_t reach_ns, duration_ns;

	if (!operation.end || !span_take_through(rest, "Reaching safepoint: "))
		return false;
	reach_ns = scan_duration(rest);
	duration_ns = span_take_through(rest, "Total: ") ? scan_duration(rest) : UNKNOWN;
	if (!known(duration_ns))
		return false;
	jvm_jdk_at_least(jvm, 13);
	send_safepoint(jvm, jvm_name(jvm, operation), duration_ns, reach_ns);
	return true;
}

static bool on_entering_safepoint(struct jvm *jvm, struct span *rest,
				  const struct rule *rule UNUSED)
{
	jvm->safepoint_operation = jvm_name(jvm, span_take_word(rest));
	return true;
}

/* "320M reserved, 320M (100.00%) committed, 17071K (5.21%) used". */
static bool on_epsilon_heap(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	int64_t reserved_bytes = scan_size(rest);
	int64_t capacity_bytes = span_take(rest, " reserved, ") ? scan_size(rest) : UNKNOWN;
	int64_t used_bytes = span_take_through(rest, " committed, ") ? scan_size(rest) : UNKNOWN;
	struct event event;

	if (!known(capacity_bytes) || !known(used_bytes))
		return false;
	jvm_suggest_collector(jvm, rule->collector);
	jvm_fact(jvm, FACT_HEAP_MAX_BYTES, reserved_bytes);
	jvm_event(jvm, &event, EVENT_OCCUPANCY, jvm->now);
	event.occupancy = (struct occupancy){ used_bytes, capacity_bytes, false };
	emit_event(jvm, &event);
	return true;
}

static bool on_out_of_memory(struct jvm *jvm, struct span *rest UNUSED,
			     const struct rule *rule UNUSED)
{
	emit_notice(jvm, NOTICE_OUT_OF_MEMORY, unified_of(jvm)->line->message);
	return true;
}

/* ZGC tries again where large pages are only slow to come. */
static bool on_commit_failure(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	return span_find(*rest, "retrying") || on_out_of_memory(jvm, rest, rule);
}

const struct rule between_pauses_rules[] = {
	{ "Concurrent ", on_step },
	{ "Young Generation", on_step },
	{ "Old Generation", on_step },
	{ "Coalescing and filling", on_step },
	{ "Concurrent Mark Abort", on_mark_abort },
	{ "Old: ", on_old_after_cycle },
	{ "Safepoint \"", on_safepoint },
	{ "Entering safepoint region: ", on_entering_safepoint },
	{ "Heap: ", on_epsilon_heap, 0, COLLECTOR_EPSILON },
	{ "Out Of Memory (", on_out_of_memory },
	{ "Failed to commit memory (", on_commit_failure },
	{ "Forced to lower max ", on_out_of_memory },
	{ 0 },
};

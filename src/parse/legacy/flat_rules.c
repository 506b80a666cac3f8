/* Brackets that are written in one go and hold no others. */
#include "parse/legacy/record.h"
#include "parse/legacy/stamps.h"

#define WORKERS_INDENT 6

static inline bool skip_to_close(struct span *rest)
{
	const char *at = next_bracket(*rest);

	rest->at = at + (at < rest->end && *at == ']');
	return true;
}

static bool on_ignored(struct jvm *jvm UNUSED, struct span *rest, const struct rule *rule UNUSED)
{
	return skip_to_close(rest);
}

/* Nearly all CPU times are one digit and two decimals. */
ALWAYS_INLINE int64_t scan_seconds(struct span *text)
{
	const char *at = text->at;
	int64_t ns;

	if (span_length(*text) > 4 && at[1] == '.' && is_digit(at[0]) && is_digit(at[2]) &&
	    is_digit(at[3]) && !is_digit(at[4])) {
		text->at += 4;
		return ((at[0] - '0') * 100 + (at[2] - '0') * 10 + at[3] - '0') * 10 * NS_PER_MS;
	}
	ns = scan_billionths(text);
	return ns <= MAX_DURATION_NS ? ns : UNKNOWN;
}

/* Each concurrent phase of CMS has times of its own, which can land inside a pause's record. */
static bool on_times(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct pause *pause = &jvm->builder.event.pause;

	if (jvm->builder.state == BUILDER_CLOSED && !legacy_of(jvm)->times_are_concurrent) {
		pause->user_ns = scan_seconds(rest);
		pause->sys_ns = span_take(rest, " sys=") ? scan_seconds(rest) : UNKNOWN;
		pause->real_ns = span_take(rest, ", real=") ? scan_seconds(rest) : UNKNOWN;
		pause_send(jvm);
	}
	legacy_of(jvm)->times_are_concurrent = false;
	return span_take(rest, " secs]") || skip_to_close(rest);
}

static bool on_metaspace(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	if (jvm->builder.state == BUILDER_EMPTY)
		return false;
	scan_usage(rest, &jvm->builder.event.pause.spaces[SPACE_META]);
	if (rule->argument) {
		jvm_fact(jvm, FACT_PERMGEN, 1);
		jvm_jdk_at_most(jvm, 7);
	} else {
		jvm_jdk_at_least(jvm, 8);
	}
	return skip_to_close(rest);
}

static bool on_young_occupancy(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	if (jvm->builder.state == BUILDER_OPEN)
		legacy_of(jvm)->signs.remark = true;
	return skip_to_close(rest);
}

/* The old generation's occupancy. In a foreground collection it is only a step on the way. */
static bool on_cms_mark(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct record_signs *signs = &legacy_of(jvm)->signs;

	if (jvm->builder.state == BUILDER_OPEN && !signs->old) {
		jvm_fact(jvm, FACT_COLLECTOR, COLLECTOR_CMS);
		*(rule->argument == PAUSE_REMARK ? &signs->remark : &signs->initial_mark) = true;
		if (!signs->inner_record)
			scan_usage(rest, &jvm->builder.event.pause.spaces[SPACE_OLD]);
	}
	return skip_to_close(rest);
}

static bool on_g1_sizes(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct usage *spaces = jvm->builder.event.pause.spaces;
	struct usage eden = { UNKNOWN, UNKNOWN, UNKNOWN }, survivor = eden, heap = eden;

	/* Up to its bracket, or a line that is cut would pass for an occupancy. */
	if (jvm->builder.state != BUILDER_EMPTY && scan_usage(rest, &eden) &&
	    span_take(rest, " Survivors: ") && scan_usage(rest, &survivor) &&
	    span_take(rest, " Heap: ") && scan_usage(rest, &heap) && span_starts(*rest, "]")) {
		spaces[SPACE_EDEN] = eden;
		spaces[SPACE_SURVIVOR] = survivor;
		spaces[SPACE_HEAP] = heap;
		jvm_suggest_collector(jvm, rule->collector);
	}
	return skip_to_close(rest);
}

static bool on_g1_phase(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct span name = { legacy_of(jvm)->bracket + 1, rest->at - strlen(":") };
	int64_t workers;

	span_skip_spaces(rest);
	if (jvm->builder.state != BUILDER_CLOSED)
		return false;
	/* JDK 6 lists the workers' own "Other" too, further in, before that of the pause. */
	if (!span_is(name, "Other") || legacy_of(jvm)->indent < WORKERS_INDENT)
		pause_add_phase(jvm, jvm_name(jvm, name), scan_duration(rest), rule->argument);
	if (span_take(rest, ", GC Workers: ") && (workers = scan_integer(rest)) <= UINT16_MAX)
		jvm->builder.event.pause.workers = workers;
	return skip_to_close(rest);
}

static bool on_worker_phase(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	return jvm->builder.state == BUILDER_CLOSED && pause_add_worker_phase(jvm, rule, rest) &&
	       skip_to_close(rest);
}

static struct span take_step_name(const struct jvm *jvm, struct span *rest)
{
	const char *at = rest->at;

	while (at < rest->end && (*at >= 'a' || *at == '-'))
		at++;
	rest->at = at;
	return (struct span){ legacy_of(jvm)->bracket + 1, rest->at };
}

static void send_step(struct jvm *jvm, struct span name, enum cycle_step step, int64_t duration_ns,
		      int64_t gc_id)
{
	struct event event;

	if (!known(duration_ns))
		return;
	/* G1 prints a pause's sizes after its duration, and other threads may get in between. */
	if (known(jvm->builder.event.pause.spaces[SPACE_HEAP].after_bytes) ||
	    !legacy_of(jvm)->signs.is_g1 || jvm->builder.event.pause.kind == PAUSE_REMARK)
		send_waiting(jvm);
	jvm_event(jvm, &event, EVENT_CYCLE, moment_before(jvm->now, duration_ns));
	event.duration_ns = duration_ns;
	event.cycle.step = step;
	event.cycle.name = jvm_name(jvm, name);
	event.cycle.gc_id = gc_id;
	cycle_step(jvm, &event);
}

/* "mark-start]", or "mark: 0.002/0.005 secs]": CPU time, then elapsed time. */
static bool on_cms_step(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct span name = take_step_name(jvm, rest);
	int64_t gc_id;

	jvm_set_time(jvm, stamps_of_bracket(jvm, &gc_id));
	jvm_fact(jvm, FACT_COLLECTOR, rule->collector);
	if (span_take(rest, ": ") && known(scan_billionths(rest)) && span_take(rest, "/")) {
		send_step(jvm, name,
			  span_ends(name, "-mark")    ? STEP_MARK
			  : span_ends(name, "-sweep") ? STEP_SWEEP
						      : STEP_OTHER,
			  scan_duration(rest), gc_id);
		legacy_of(jvm)->times_are_concurrent = true;
		if (span_ends(name, "-reset"))
			cycle_end(jvm, 0);
	}
	return skip_to_close(rest);
}

/* "mark-start]", "mark-abort]" or "mark-end, 0.0120 secs]". Before JDK 7 the unit may be absent. */
static bool on_g1_step(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct span name = take_step_name(jvm, rest);
	int64_t gc_id;

	jvm_set_time(jvm, stamps_of_bracket(jvm, &gc_id));
	jvm_suggest_collector(jvm, rule->collector);
	if (span_ends(name, "-abort"))
		cycle_end(jvm, MARK_ABORTED);
	if (span_ends(name, "-end") && span_take(rest, ", ")) {
		name = (struct span){ name.at + strlen("GC "), name.end - strlen("-end") };
		send_step(jvm, name,
			  span_ends(name, "-mark")	? STEP_MARK
			  : span_ends(name, "-cleanup") ? STEP_CLEANUP
							: STEP_OTHER,
			  scan_seconds(rest), gc_id);
	}
	/* String deduplication goes on with sizes and a time that are not a pause's. */
	return skip_to_close(rest);
}

enum {
	TOP_LEVEL,
	NESTED
};
enum {
	METASPACE,
	PERMGEN
};

const struct rule flat_rules[] = {
	{ "Times: user=", on_times },
	{ "Metaspace: ", on_metaspace, METASPACE },
	{ "Perm : ", on_metaspace, PERMGEN },
	{ "CMS Perm : ", on_metaspace, PERMGEN },
	{ "CMS Perm: ", on_metaspace, PERMGEN },
	{ "PSPermGen: ", on_metaspace, PERMGEN },
	{ "YG occupancy: ", on_young_occupancy },
	{ "1 CMS-initial-mark: ", on_cms_mark, PAUSE_INITIAL_MARK },
	{ "1 CMS-remark: ", on_cms_mark, PAUSE_REMARK },
	{ "1 ASCMS-initial-mark: ", on_cms_mark, PAUSE_INITIAL_MARK },
	{ "1 ASCMS-remark: ", on_cms_mark, PAUSE_REMARK },
	{ "CMS-concurrent-", on_cms_step, 0, COLLECTOR_CMS },
	{ "ASCMS-concurrent-", on_cms_step, 0, COLLECTOR_CMS },
	{ "GC concurrent-", on_g1_step, 0, COLLECTOR_G1 },
	{ "Eden: ", on_g1_sizes, 0, COLLECTOR_G1 },
	{ "Root Region Scan Waiting:", on_g1_phase, TOP_LEVEL },
	{ "Parallel Time:", on_g1_phase, TOP_LEVEL },
	{ "Ext Root Scanning (ms):", on_worker_phase, WORKERS_MAY_LAG },
	{ "Code Root Scanning (ms):", on_worker_phase, WORKERS_MAY_LAG },
	{ "Update RS (ms):", on_worker_phase },
	{ "Scan RS (ms):", on_worker_phase },
	{ "Object Copy (ms):", on_worker_phase },
	{ "Termination (ms):", on_worker_phase },
	{ "Code Root Fixup:", on_g1_phase, TOP_LEVEL },
	{ "Code Root Migration:", on_g1_phase, TOP_LEVEL },
	{ "Code Root Purge:", on_g1_phase, TOP_LEVEL },
	{ "String Dedup Fixup:", on_g1_phase, TOP_LEVEL },
	{ "Clear CT:", on_g1_phase, TOP_LEVEL },
	{ "Other:", on_g1_phase, TOP_LEVEL },
	{ "Evacuation Failure:", on_g1_phase, NESTED },
	{ "Free CSet:", on_g1_phase, NESTED },
	{ "Ref Proc:", on_g1_phase, NESTED },
	{ "Ref Enq:", on_g1_phase, NESTED },
	{ "G1Ergonomics ", on_ignored },
	{ 0 },
};

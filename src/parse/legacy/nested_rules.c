/* Brackets that begin a record, or a timed part of one. */
#include "parse/legacy/record.h"
#include "parse/legacy/stamps.h"
#include "parse/pause_title.h"

/* An application's "[GC]" or "[GC-monitor]" closes before anything that a record would hold. */
static bool is_mere_label(struct span rest)
{
	struct span label = { rest.at, span_find_any(rest, ']', '[', ',') };

	return label.end < rest.end && *label.end == ']' && !span_find(label, ">");
}

static bool take_cause(struct span *rest, struct span *cause)
{
	struct span after = span_copy(rest);

	span_take(&after, " ");
	/* G1's own notes begin in lower case; causes do not. */
	if (span_length(after) < 2 || after.at[1] < 'A' || after.at[1] > 'Z' ||
	    !scan_parenthesis(&after, cause))
		return false;
	rest->at = after.at;
	return true;
}

/* CMSScavengeBeforeRemark prints a whole young record inside the remark's. */
static bool opens_inner_record(const struct jvm *jvm, bool has_cause, struct span cause)
{
	const struct legacy_state *state = legacy_of(jvm);
	const struct record_signs *signs = &state->signs;
	const struct pause *pause = &jvm->builder.event.pause;

	if (state->depth != 1 || jvm->builder.state != BUILDER_OPEN || signs->inner_record ||
	    signs->young || signs->sizes || signs->kind_is_final || pause->phase_count > 0)
		return false;
	if (has_cause)
		return span_is(cause, "CMS Final Remark");
	return signs->remark || (!signs->has_text && !pause->cause && !signs->labelled_full);
}

static bool on_record(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct span cause = { rest->at, rest->at };
	bool has_cause = take_cause(rest, &cause);

	if (peek(*rest) == ']' || (!has_cause && is_mere_label(*rest)))
		return false;
	if (opens_inner_record(jvm, has_cause, cause)) {
		legacy_of(jvm)->signs.inner_record = true;
		record_push(jvm, (struct frame){ FRAME_INNER_RECORD });
		return true;
	}
	record_open(jvm);
	legacy_of(jvm)->signs.labelled_full = rule->argument == PAUSE_FULL;
	/* JDK 6 shortens the cause. */
	if (has_cause)
		pause_set_cause(jvm, span_is(cause, "System") ? span_of("System.gc()") : cause);
	if (span_take(rest, "--") || span_take(rest, " --"))
		record_note_dashes(jvm, rest->at);
	return true;
}

static bool on_g1_record(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct span cause;
	bool has_cause = take_cause(rest, &cause);

	if (is_mere_label(*rest))
		return false;
	record_open(jvm)->kind = (enum pause_kind)rule->argument;
	legacy_of(jvm)->signs.kind_is_final = legacy_of(jvm)->signs.is_g1 = true;
	jvm_suggest_collector(jvm, COLLECTOR_G1);
	if (has_cause)
		pause_set_cause(jvm, cause);
	return true;
}

/* With details, Shenandoah prints each record twice, the first time ending in ", start]". */
static bool on_shenandoah_pause(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct pause_title title = scan_pause_title(rest);
	struct pause *pause;

	if (span_take(rest, ", start]")) {
		jvm_pause_begins(jvm, title.kind == PAUSE_FULL);
		return true;
	}
	if (is_mere_label(*rest) || (title.kind == PAUSE_OTHER && !title.collector))
		return false;
	pause = record_open(jvm);
	jvm_suggest_collector(jvm, COLLECTOR_SHENANDOAH);
	pause->kind = title.kind;
	legacy_of(jvm)->signs.kind_is_final = true;
	if (!span_empty(title.cause))
		pause_set_cause(jvm, title.cause);
	return true;
}

static bool on_shenandoah_step(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct legacy_state *state = legacy_of(jvm);
	enum generation generation = GENERATION_ALL;
	struct span name;
	int64_t gc_id;

	rest->at -= strlen(rule->prefix);
	name = scan_step_title(rest, &generation);
	if (span_take(rest, ", start]"))
		return true;
	if (is_mere_label(*rest) || jvm->builder.state == BUILDER_OPEN)
		return false;
	send_waiting(jvm);
	jvm_set_time(jvm, stamps_of_bracket(jvm, &gc_id));
	jvm_event(jvm, &state->step, EVENT_CYCLE, jvm->now);
	state->step.cycle.name = jvm_name(jvm, name);
	state->step.cycle.step = span_is(name, "Concurrent cleanup")   ? STEP_CLEANUP
				 : span_is(name, "Concurrent marking") ? STEP_MARK
								       : STEP_OTHER;
	state->depth = 0;
	record_push(jvm, (struct frame){ FRAME_STEP });
	return true;
}

static bool on_generation(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct record_signs *signs = &legacy_of(jvm)->signs;

	if (peek(*rest) != ':' && is_mere_label(*rest))
		return false;
	/* The record's own bracket is lost, or JDK 5 without details calls the record so. */
	if (jvm->builder.state != BUILDER_OPEN)
		record_open(jvm);
	if (rule->argument == SPACE_YOUNG) {
		signs->young = true;
		jvm_suggest_collector(jvm, rule->collector);
		record_note_dashes(jvm, legacy_of(jvm)->bracket);
	} else {
		/* ParNew nearly always means CMS, and DefNew Serial; the old generation settles it.
		 */
		signs->old = true;
		jvm_fact(jvm, FACT_COLLECTOR, rule->collector);
	}
	record_push(jvm, (struct frame){ FRAME_GENERATION, (enum space)rule->argument });
	return true;
}

static bool on_phase(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	if (is_mere_label(*rest))
		return false;
	if (jvm->builder.state != BUILDER_OPEN) {
		/* G1 prints the histogram of a full collection after its record has closed. */
		legacy_of(jvm)->stray_end_is_due = rule->argument == FRAME_LISTING;
		return false;
	}
	record_push(jvm,
		    (struct frame){ (enum frame_kind)rule->argument, SPACE_HEAP, rule->prefix });
	return true;
}

/* Keeps a longer prefix from being taken for the shorter one that it begins with. */
static bool on_other(struct jvm *jvm UNUSED, struct span *rest UNUSED,
		     const struct rule *rule UNUSED)
{
	return false;
}

const struct rule nested_rules[] = {
	{ "GC", on_record, PAUSE_YOUNG },
	{ "Full GC", on_record, PAUSE_FULL },
	{ "GC pause", on_g1_record, PAUSE_YOUNG },
	{ "GC remark", on_g1_record, PAUSE_REMARK },
	{ "GC cleanup", on_g1_record, PAUSE_CLEANUP },
	{ "Pause ", on_shenandoah_pause },
	{ "Concurrent ", on_shenandoah_step },

	{ "DefNew", on_generation, SPACE_YOUNG, COLLECTOR_SERIAL },
	{ "ParNew", on_generation, SPACE_YOUNG, COLLECTOR_CMS },
	{ "ASParNew", on_generation, SPACE_YOUNG, COLLECTOR_CMS },
	{ "PSYoungGen", on_generation, SPACE_YOUNG, COLLECTOR_PARALLEL },
	{ "Tenured", on_generation, SPACE_OLD, COLLECTOR_SERIAL },
	{ "CMS", on_generation, SPACE_OLD, COLLECTOR_CMS },
	{ "ASCMS", on_generation, SPACE_OLD, COLLECTOR_CMS },
	{ "PSOldGen", on_generation, SPACE_OLD, COLLECTOR_PARALLEL },
	{ "ParOldGen", on_generation, SPACE_OLD, COLLECTOR_PARALLEL },

	{ "Rescan", on_phase, FRAME_PHASE },
	{ "grey object rescan", on_phase, FRAME_PHASE },
	{ "root rescan", on_phase, FRAME_PHASE },
	{ "weak refs processing", on_phase, FRAME_PHASE },
	{ "class unloading", on_phase, FRAME_PHASE },
	{ "scrub symbol table", on_phase, FRAME_PHASE },
	{ "scrub string table", on_phase, FRAME_PHASE },
	{ "scrub symbol & string tables", on_phase, FRAME_PHASE },
	{ "SoftReference", on_phase, FRAME_PHASE },
	{ "WeakReference", on_phase, FRAME_PHASE },
	{ "FinalReference", on_phase, FRAME_PHASE },
	{ "PhantomReference", on_phase, FRAME_PHASE },
	{ "JNI Weak Reference", on_phase, FRAME_PHASE },
	{ "Finalize Marking", on_phase, FRAME_PHASE },
	{ "GC ref-proc", on_phase, FRAME_PHASE },
	{ "Unloading", on_phase, FRAME_PHASE },
	{ "Heap Dump", on_phase, FRAME_PHASE },
	{ "Class Histogram", on_phase, FRAME_LISTING },

	{ "GC Worker", on_other },
	{ "Unloading class", on_other },
	{ 0 },
};

static bool on_mark(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	jvm->builder.event.pause.marks |= (unsigned)rule->argument;
	if (rule->collector == COLLECTOR_CMS)
		legacy_of(jvm)->signs.old = true;
	if (span_take(rest, "--"))
		record_note_dashes(jvm, rest->at);
	return true;
}

static bool on_mixed(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	if (legacy_of(jvm)->signs.is_g1)
		jvm->builder.event.pause.kind = PAUSE_MIXED;
	return on_mark(jvm, rest, rule);
}

const struct rule note_rules[] = {
	{ "(promotion failed)", on_mark, MARK_PROMOTION_FAILED },
	{ "(concurrent mode failure)", on_mark, MARK_CONCURRENT_MODE_FAILURE, COLLECTOR_CMS },
	{ "(concurrent mode interrupted)", on_mark, MARK_CONCURRENT_MODE_INTERRUPTED,
	  COLLECTOR_CMS },
	{ "(to-space exhausted)", on_mark, MARK_EVACUATION_FAILED },
	{ "(to-space overflow)", on_mark, MARK_EVACUATION_FAILED },
	{ "(initial-mark)", on_mark, MARK_STARTS_CYCLE },
	{ "(young)", on_mark },
	{ "(mixed)", on_mixed },
	{ "(partial)", on_mixed },
	{ 0 },
};

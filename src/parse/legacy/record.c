#include "parse/legacy/record.h"

#include "parse/continuity.h"
#include "parse/legacy/header.h"
#include "parse/legacy/stamps.h"

static void report_lost_record(struct jvm *jvm)
{
	struct legacy_state *state = legacy_of(jvm);

	/* The first line may be the middle of a record. */
	if (jvm->builder.state == BUILDER_OPEN && (jvm->run || state->signs.has_stamp) &&
	    (jvm->pause_count > 0 || jvm->builder.event.place.line > 1))
		emit_unread(jvm, jvm->builder.event.place,
			    state->signs.has_text || !jvm->reading->line
				    ? span_of(state->record_text)
				    : jvm->reading->line->text);
	if (jvm->builder.state == BUILDER_OPEN)
		jvm->builder.state = BUILDER_EMPTY;
	state->depth = 0;
}

struct pause *record_open(struct jvm *jvm)
{
	struct legacy_state *state = legacy_of(jvm);
	int64_t gc_id;
	const struct stamp *stamp = stamps_of_bracket(jvm, &gc_id);
	/* A header just before a restart is the new run's. */
	struct legacy_header header = state->header;
	struct pause *pause;

	run_check(jvm, stamp, gc_id, true);
	if (header.is_waiting)
		header_apply(jvm, header);
	report_lost_record(jvm);
	jvm_set_time(jvm, stamp);
	pause = pause_open(jvm);
	pause->gc_id = gc_id;
	state->signs =
		(struct record_signs){ .has_stamp = known(jvm->now.time_ns), .young_ns = UNKNOWN };
	state->frames[state->depth++] = (struct frame){ FRAME_RECORD };
	state->was_saved = false;
	return pause;
}

void record_push(struct jvm *jvm, struct frame frame)
{
	struct legacy_state *state = legacy_of(jvm);

	if (state->depth < MAX_BRACKET_DEPTH)
		state->frames[state->depth++] = frame;
	else
		reading_fail(jvm->reading,
			     "brackets are nested more than %d deep, which is the limit",
			     MAX_BRACKET_DEPTH);
}

void record_note_dashes(struct jvm *jvm, const char *after_them)
{
	struct span before = { legacy_of(jvm)->line_start, after_them };

	before.end -= span_ends(before, " ");
	if (span_ends(before, "--") && !span_ends(before, "---"))
		jvm->builder.event.pause.marks |= legacy_of(jvm)->signs.is_g1
							  ? MARK_EVACUATION_FAILED
							  : MARK_PROMOTION_FAILED;
}

static bool is_outermost(enum frame_kind kind)
{
	return kind == FRAME_RECORD || kind == FRAME_INNER_RECORD || kind == FRAME_STEP;
}

/* Sizes show which bracket is innermost, so any above it, whose end was garbled, are dropped. */
void record_take_sizes(struct jvm *jvm, const struct usage *usage, bool after_colon,
		       struct span *rest)
{
	struct legacy_state *state = legacy_of(jvm);
	struct frame *frame = &state->frames[state->depth - 1];
	/* By its fields, for the reason of span_copy(). */
	struct usage sizes = { usage->before_bytes, usage->after_bytes, usage->capacity_bytes };
	struct pause *pause = &jvm->builder.event.pause;

	while (!is_outermost(frame->kind) && !(after_colon && frame->kind == FRAME_GENERATION))
		frame--;
	state->depth = (size_t)(frame - state->frames) + 1;
	if (frame->kind == FRAME_STEP) {
		state->step.cycle.heap = sizes;
	} else if (frame->kind == FRAME_GENERATION) {
		pause->spaces[frame->space] = sizes;
		state->depth -= span_take(rest, "]");
	} else if (!state->signs.sizes) {
		pause->spaces[SPACE_HEAP] = sizes;
		state->signs.sizes = true;
	}
}

/* Without PrintGCDetails and causes, the two pauses of a CMS cycle look the same. */
static enum pause_kind kind_of_occupancy(struct jvm *jvm)
{
	jvm_fact(jvm, FACT_COLLECTOR, COLLECTOR_CMS);
	return jvm->cycle.state == CYCLE_RUNNING && !jvm->cycle.remarked ? PAUSE_REMARK
									 : PAUSE_INITIAL_MARK;
}

static enum pause_kind kind_of_record(struct jvm *jvm)
{
	const struct record_signs *signs = &legacy_of(jvm)->signs;
	const char *cause = jvm->builder.event.pause.cause;

	if (signs->old || (signs->labelled_full && !signs->young && !signs->remark))
		return PAUSE_FULL;
	if (signs->remark || signs->inner_record)
		return PAUSE_REMARK;
	if (signs->initial_mark)
		return PAUSE_INITIAL_MARK;
	if (signs->only_occupancy && cause && strncmp(cause, "CMS ", 4) == 0)
		return strstr(cause, "Remark") ? PAUSE_REMARK : PAUSE_INITIAL_MARK;
	return signs->only_occupancy ? kind_of_occupancy(jvm) : PAUSE_YOUNG;
}

/* Each generation's sizes are those of its own collection; the model's span the whole pause. */
static void set_young_part_aside(struct pause *pause, int64_t young_ns)
{
	struct usage *young = &pause->spaces[SPACE_YOUNG], *old = &pause->spaces[SPACE_OLD];

	pause->marks |= MARK_HOLDS_YOUNG;
	pause->young_part.duration_ns = young_ns;
	pause->young_part.young_after_bytes = young->after_bytes;
	if (pause->kind == PAUSE_FULL) {
		pause->young_part.old_after_bytes = old->before_bytes;
		young->after_bytes = old->before_bytes = UNKNOWN;
	} else if (pause->spaces[SPACE_HEAP].after_bytes >= young->after_bytes) {
		pause->young_part.old_after_bytes =
			minus(pause->spaces[SPACE_HEAP].after_bytes, young->after_bytes);
	}
}

/* Without a clock or a header, only an old generation that is empty again shows a restart. */
static void check_for_first_collection(struct jvm *jvm)
{
	struct legacy_state *state = legacy_of(jvm);
	const struct usage *spaces = jvm->builder.event.pause.spaces;
	int64_t old_bytes =
		minus(spaces[SPACE_HEAP].before_bytes, spaces[SPACE_YOUNG].before_bytes);

	if (old_bytes == 0 && state->old_was_in_use && !state->signs.has_stamp)
		run_finish(jvm);
	if (known(old_bytes))
		state->old_was_in_use = old_bytes > 0;
}

static void close_record(struct jvm *jvm, int64_t duration_ns)
{
	const struct record_signs *signs = &legacy_of(jvm)->signs;
	struct pause *pause = &jvm->builder.event.pause;

	if (!signs->kind_is_final) {
		check_for_first_collection(jvm);
		pause->kind = kind_of_record(jvm);
		if (pause->kind != PAUSE_YOUNG && (known(signs->young_ns) || signs->inner_record))
			set_young_part_aside(pause, signs->young_ns);
	}
	legacy_of(jvm)->times_are_concurrent = false;
	pause_close(jvm, duration_ns);
}

void record_take_duration(struct jvm *jvm, int64_t duration_ns)
{
	struct legacy_state *state = legacy_of(jvm);
	const struct frame *frame = &state->frames[--state->depth];

	switch (frame->kind) {
	case FRAME_RECORD:
		close_record(jvm, duration_ns);
		break;
	case FRAME_STEP:
		state->step.duration_ns = duration_ns;
		cycle_step(jvm, &state->step);
		break;
	case FRAME_INNER_RECORD:
		state->signs.young_ns = duration_ns;
		break;
	case FRAME_GENERATION:
		if (frame->space == SPACE_YOUNG)
			state->signs.young_ns = duration_ns;
		break;
	case FRAME_PHASE:
	case FRAME_LISTING:
		pause_add_phase(jvm, frame->name, duration_ns, frame[-1].kind == FRAME_PHASE);
		break;
	case FRAME_UNKNOWN:
		break;
	}
}

/* A record that the end of the log, or of the JVM, cuts short has no duration, so is no pause. */
void record_end_run(struct jvm *jvm)
{
	const struct record_signs *signs = &legacy_of(jvm)->signs;
	const struct event *event = &jvm->builder.event;

	if (signs->is_damaged)
		report_lost_record(jvm);
	if (jvm->builder.state == BUILDER_OPEN) {
		jvm_pause_begins(jvm, signs->old || signs->labelled_full ||
					      event->pause.kind == PAUSE_FULL);
		jvm->unfinished.start =
			(struct stamp_time){ event->time_ns, event->uptime_ns, event->wall_ns };
		jvm->unfinished.place = event->place;
		jvm->builder.state = BUILDER_EMPTY;
	}
	memset(legacy_of(jvm)->frames, 0,
	       sizeof(struct legacy_state) - offsetof(struct legacy_state, frames));
}

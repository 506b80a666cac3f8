#include "parse/unified/pause_lines.h"

#include "base/memory.h"
#include "parse/pause_title.h"

#define MAX_REGION_BYTES (512 * MB)

static const enum space regional_spaces[] = { SPACE_EDEN, SPACE_SURVIVOR, SPACE_OLD,
					      SPACE_HUMONGOUS };

/*
 * A rotated file has no header. Regions are a power of two of 1 MB or more, and most of those in
 * use are full, so the size is the smallest that can hold the heap.
 */
static void guess_region_size(struct jvm *jvm, const struct pause *pause)
{
	int64_t regions = 0, bytes = MB, heap_bytes = pause->spaces[SPACE_HEAP].before_bytes;

	for (size_t i = 0; i < COUNT_OF(regional_spaces); i++)
		regions = plus(regions, pause->spaces[regional_spaces[i]].before_bytes);
	if (regions <= 0 || !known(heap_bytes))
		return;
	/* One or two archive regions may be missing from the count. */
	while (bytes < MAX_REGION_BYTES && (regions + 2) * bytes < heap_bytes)
		bytes *= 2;
	unified_of(jvm)->region_size_is_guess = true;
	jvm_fact(jvm, FACT_REGION_BYTES, max_known(bytes, jvm->facts[FACT_REGION_BYTES]));
}

/* The counts are forgotten if the size of a region is unknown. */
static void regions_to_bytes(struct jvm *jvm)
{
	struct pause *pause = &jvm->builder.event.pause;
	int64_t region_bytes;

	unified_of(jvm)->counts_regions = false;
	if (!known(jvm->facts[FACT_REGION_BYTES]) || unified_of(jvm)->region_size_is_guess)
		guess_region_size(jvm, pause);
	region_bytes = jvm->facts[FACT_REGION_BYTES];
	if (region_bytes > MAX_REGION_BYTES)
		region_bytes = UNKNOWN;
	for (size_t i = 0; i < COUNT_OF(regional_spaces); i++) {
		struct usage *usage = &pause->spaces[regional_spaces[i]];

		usage->before_bytes = times(usage->before_bytes, region_bytes);
		usage->after_bytes = times(usage->after_bytes, region_bytes);
		usage->capacity_bytes = times(usage->capacity_bytes, region_bytes);
	}
}

static struct pause *open_pause(struct jvm *jvm, bool has_start_line)
{
	struct unified_state *state = unified_of(jvm);
	struct pause *pause = pause_open(jvm);

	pause->gc_id = state->line->gc_id;
	state->has_start_line = has_start_line;
	state->start_place = jvm->reading->place;
	state->counts_regions = state->inner_is_open = state->inner_has_ended = false;
	return pause;
}

/* The outer pause never ended, but the one inside it did. */
static void rescue_inner(struct jvm *jvm)
{
	struct pause_builder *builder = &jvm->builder;
	unsigned marks = builder->event.pause.marks;

	builder->state = BUILDER_EMPTY;
	if (!unified_of(jvm)->inner_has_ended)
		return;
	unified_of(jvm)->inner_has_ended = false;
	builder->event = unified_of(jvm)->inner;
	builder->event.pause.marks |= marks;
	pause_close(jvm, builder->event.duration_ns);
}

/* Another pause begins while this one has no duration yet. */
static void abandon_pause(struct jvm *jvm)
{
	if (jvm->builder.state != BUILDER_OPEN)
		return;
	rescue_inner(jvm);
	if (unified_of(jvm)->has_start_line)
		emit_unread(jvm, unified_of(jvm)->start_place,
			    span_of("a pause begins here and never ends"));
}

struct pause *unified_detail_target(struct jvm *jvm)
{
	struct pause *pause = &jvm->builder.event.pause;
	int64_t gc_id = unified_of(jvm)->line->gc_id;

	if (jvm->builder.state == BUILDER_OPEN &&
	    (unified_of(jvm)->has_start_line || !known(gc_id) || !known(pause->gc_id) ||
	     gc_id == pause->gc_id))
		return pause;
	if (jvm->builder.state == BUILDER_CLOSED && known(gc_id) &&
	    (gc_id == pause->gc_id ||
	     (unified_of(jvm)->full_may_be_inner && gc_id + 1 == pause->gc_id)))
		return pause;
	return open_pause(jvm, false);
}

/* Up to JDK 11, Serial and CMS print a full inside a young pause, and a young inside a remark. */
static bool can_hold(enum pause_kind outer, enum pause_kind inner)
{
	return (outer == PAUSE_YOUNG && inner == PAUSE_FULL) ||
	       (outer == PAUSE_REMARK && inner == PAUSE_YOUNG) ||
	       (outer == PAUSE_DEGENERATED && inner == PAUSE_FULL);
}

static void apply_title(struct jvm *jvm, struct pause *pause, const struct pause_title *title)
{
	char letter = unified_of(jvm)->zgc_letter;

	pause->kind = title->kind;
	pause->marks |= title->marks;
	pause->generation = !letter	    ? title->generation
			    : letter == 'O' ? GENERATION_OLD
					    : GENERATION_YOUNG;
}

static void read_start(struct jvm *jvm, const struct pause_title *title)
{
	struct unified_state *state = unified_of(jvm);
	struct pause *pause = &jvm->builder.event.pause;

	if (jvm->builder.state == BUILDER_OPEN && state->has_start_line && !state->inner_is_open &&
	    can_hold(pause->kind, title->kind) && jvm_collector(jvm) != COLLECTOR_G1 &&
	    jvm_collector(jvm) != COLLECTOR_PARALLEL) {
		state->inner_is_open = true;
		return;
	}
	/* The same start line again adds nothing. */
	if (jvm->builder.state == BUILDER_OPEN &&
	    (!state->has_start_line ||
	     (pause->kind == title->kind && jvm->builder.event.time_ns == jvm->now.time_ns)) &&
	    pause->gc_id == state->line->gc_id) {
		state->has_start_line = true;
		state->start_place = jvm->reading->place;
	} else {
		abandon_pause(jvm);
		pause = open_pause(jvm, true);
	}
	pause->kind = title->kind;
}

static void read_inner_end(struct jvm *jvm, const struct pause_title *title, struct usage heap,
			   int64_t duration_ns)
{
	struct unified_state *state = unified_of(jvm);
	struct event *inner = &state->inner;

	state->inner_is_open = false;
	state->inner_has_ended = true;
	jvm_event(jvm, inner, EVENT_PAUSE, moment_before(jvm->now, duration_ns));
	inner->duration_ns = duration_ns;
	inner->pause.gc_id = state->line->gc_id;
	inner->pause.spaces[SPACE_HEAP] = heap;
	inner->pause.cause = span_empty(title->cause) ? NULL : jvm_name(jvm, title->cause);
	apply_title(jvm, &inner->pause, title);
}

static void absorb_inner(struct pause *pause, const struct event *inner, int64_t outer_ns)
{
	bool is_full = inner->pause.kind == PAUSE_FULL;

	if (pause->kind != PAUSE_DEGENERATED) {
		pause->marks |= MARK_HOLDS_YOUNG;
		pause->young_part.duration_ns =
			is_full ? max_known(outer_ns - inner->duration_ns, 0) : inner->duration_ns;
	}
	if (is_full && pause->kind == PAUSE_YOUNG &&
	    minus(pause->spaces[SPACE_HEAP].before_bytes,
		  inner->pause.spaces[SPACE_HEAP].before_bytes) > 0)
		pause->marks |= MARK_YOUNG_FREED;
	if (is_full)
		pause->kind = PAUSE_FULL;
}

/* Without the outer start line only the ids show it: the outer pause ends last, under the lower id.
 */
static bool holds_closed_pause(const struct jvm *jvm, enum pause_kind kind, int64_t duration_ns)
{
	const struct event *inner = &jvm->builder.event;
	int64_t gc_id = unified_of(jvm)->line->gc_id;

	return jvm->builder.state == BUILDER_CLOSED && known(gc_id) && gc_id < inner->pause.gc_id &&
	       duration_ns >= inner->duration_ns && can_hold(kind, inner->pause.kind) &&
	       (kind != PAUSE_REMARK ||
		(inner->pause.cause && strcmp(inner->pause.cause, "CMS Final Remark") == 0));
}

static void read_end(struct jvm *jvm, const struct pause_title *title, struct usage heap,
		     int64_t duration_ns)
{
	struct unified_state *state = unified_of(jvm);
	struct event *event = &jvm->builder.event;
	struct pause *pause = &event->pause;
	int64_t gc_id = state->line->gc_id;

	if (holds_closed_pause(jvm, title->kind, duration_ns)) {
		state->inner = *event;
		state->inner_has_ended = true;
	} else if (state->full_may_be_inner && title->kind == PAUSE_YOUNG &&
		   plus(gc_id, 1) == state->full_gc_id && !state->has_start_line) {
		/* Another thread's line came between the two ends; the full one stands for both. */
		jvm->builder.state =
			jvm->builder.state == BUILDER_OPEN ? BUILDER_EMPTY : jvm->builder.state;
		return;
	} else if (jvm->builder.state != BUILDER_OPEN ||
		   (known(pause->gc_id) && pause->gc_id != gc_id)) {
		abandon_pause(jvm);
		open_pause(jvm, false);
	}
	pause->gc_id = gc_id;
	pause->spaces[SPACE_HEAP] = heap;
	apply_title(jvm, pause, title);
	if (!span_empty(title->cause))
		pause_set_cause(jvm, title->cause);
	state->full_may_be_inner = title->kind == PAUSE_FULL;
	state->full_gc_id = gc_id;
	if (state->inner_has_ended)
		absorb_inner(pause, &state->inner, duration_ns);
	state->inner_is_open = state->inner_has_ended = false;
	if (state->counts_regions)
		regions_to_bytes(jvm);
	event_start_at(event, moment_before(jvm->now, duration_ns));
	event->place = jvm->reading->place;
	pause_close(jvm, duration_ns);
}

static bool on_pause(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	const struct unified_line *line = unified_of(jvm)->line;
	struct usage heap = { UNKNOWN, UNKNOWN, UNKNOWN };
	struct pause_title title;
	int64_t duration_ns;

	/* Shenandoah's statistics and ZGC's subphases repeat the names, without an id or finer. */
	if (!known(line->gc_id) || line->is_fine ||
	    rest->at - strlen("Pause ") > line->message.at + 3)
		return false;
	title = scan_pause_title(rest);
	/* Without the level, only its unknown name tells a subphase of ZGC from a pause. */
	if (title.kind == PAUSE_OTHER && !title.collector && jvm_collector(jvm) == COLLECTOR_ZGC)
		return true;
	jvm_suggest_collector(jvm, title.collector);
	if (span_empty(*rest) || *rest->at == '"') {
		jvm_pause_begins(jvm, title.kind == PAUSE_FULL);
		/* The end of the file can cut an end line down to a start line. */
		if (jvm->reading->line->ending != LINE_CUT)
			read_start(jvm, &title);
		return true;
	}
	scan_usage(rest, &heap);
	span_skip_spaces(rest);
	duration_ns = scan_duration(rest);
	if (!known(duration_ns)) {
		jvm_pause_begins(jvm, title.kind == PAUSE_FULL);
		if (jvm->reading->line->ending != LINE_CUT && !unified_of(jvm)->inner_is_open)
			unified_of(jvm)->has_start_line = false; /* one report is enough */
		unified_of(jvm)->line_is_damaged = true;
	} else if (jvm->builder.state == BUILDER_OPEN && unified_of(jvm)->inner_is_open &&
		   line->gc_id != jvm->builder.event.pause.gc_id) {
		read_inner_end(jvm, &title, heap, duration_ns);
	} else {
		read_end(jvm, &title, heap, duration_ns);
	}
	return true;
}

/* CMS prints such a line after each concurrent step too, but by then the pause has gone. */
static bool on_cpu_times(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct pause *pause = &jvm->builder.event.pause;

	if (jvm->builder.state != BUILDER_CLOSED || pause->gc_id != unified_of(jvm)->line->gc_id ||
	    known(pause->real_ns))
		return true;
	pause->user_ns = scan_duration(rest);
	pause->sys_ns = span_take(rest, " Sys=") ? scan_duration(rest) : UNKNOWN;
	pause->real_ns = span_take(rest, " Real=") ? scan_duration(rest) : UNKNOWN;
	return true;
}

void unified_end_run(struct jvm *jvm)
{
	if (jvm->builder.state == BUILDER_OPEN)
		rescue_inner(jvm);
	memset(&unified_of(jvm)->zgc_letter, 0,
	       sizeof(struct unified_state) - offsetof(struct unified_state, zgc_letter));
}

const struct rule pause_line_rules[] = {
	{ "Pause ", on_pause },
	{ "User=", on_cpu_times },
	{ 0 },
};

#include "parse/pause_builder.h"

#include "parse/jvm.h"

struct pause *draft_open(struct jvm *jvm)
{
	struct draft *draft = &jvm->draft;

	jvm_send_waiting(jvm);
	jvm_event(jvm, &draft->event, EVENT_PAUSE, jvm->now);
	draft->event.pause.age_bytes = draft->age_bytes;
	draft->event.pause.phases = draft->phases;
	draft->state = DRAFT_OPEN;
	return &draft->event.pause;
}

void draft_set_cause(struct jvm *jvm, struct span cause)
{
	struct span *last = &jvm->draft.last_cause;

	if (!last->at || span_length(*last) != span_length(cause) ||
	    !same_bytes(last->at, cause.at, span_length(cause))) {
		*last = span_of(jvm_name(jvm, cause));
		if (span_starts(cause, "G1 "))
			jvm_suggest_collector(jvm, COLLECTOR_G1);
		else if (span_starts(cause, "CMS "))
			jvm_fact(jvm, FACT_COLLECTOR, COLLECTOR_CMS);
		else if (span_is(cause, "Ergonomics"))
			jvm_suggest_collector(jvm, COLLECTOR_PARALLEL);
	}
	jvm->draft.event.pause.cause = last->at;
}

void draft_add_phase(struct jvm *jvm, const char *name, int64_t duration_ns, bool nested)
{
	struct draft *draft = &jvm->draft;
	size_t *count = &draft->event.pause.phase_count;

	if (draft->state == DRAFT_NONE || !known(duration_ns))
		return;
	for (struct phase *phase = draft->phases; phase < draft->phases + *count; phase++) {
		if (phase->name == name) {
			phase->duration_ns =
				min_known(phase->duration_ns + duration_ns, MAX_DURATION_NS);
			return;
		}
	}
	if (*count < MAX_PHASES)
		draft->phases[(*count)++] = (struct phase){ name, duration_ns, nested };
}

void draft_close(struct jvm *jvm, int64_t duration_ns)
{
	jvm->draft.event.duration_ns = duration_ns;
	jvm->draft.state = DRAFT_CLOSED;
	jvm->reading->closed_count++;
}

/* Rounded sizes can differ by less than nothing. */
static inline void fill_difference(int64_t *part, int64_t whole, int64_t other)
{
	if (!known(*part) && known(whole) && known(other))
		*part = max_known(whole - other, 0);
}

static inline void fill_rest(struct usage *part, const struct usage *whole,
			     const struct usage *other)
{
	fill_difference(&part->before_bytes, whole->before_bytes, other->before_bytes);
	fill_difference(&part->after_bytes, whole->after_bytes, other->after_bytes);
	fill_difference(&part->capacity_bytes, whole->capacity_bytes, other->capacity_bytes);
}

static void complete_sizes(struct pause *pause)
{
	struct usage *spaces = pause->spaces, *young = &spaces[SPACE_YOUNG];
	const struct usage *eden = &spaces[SPACE_EDEN], *survivor = &spaces[SPACE_SURVIVOR];

	if (!known(young->before_bytes) && known(eden->before_bytes)) {
		young->before_bytes = plus(eden->before_bytes, survivor->before_bytes);
		young->after_bytes = plus(eden->after_bytes, survivor->after_bytes);
		young->capacity_bytes = plus(eden->capacity_bytes, survivor->after_bytes);
	}
	fill_rest(&spaces[SPACE_OLD], &spaces[SPACE_HEAP], young);
	fill_rest(young, &spaces[SPACE_HEAP], &spaces[SPACE_OLD]);
}

void draft_send(struct jvm *jvm)
{
	struct draft *draft = &jvm->draft;
	struct pause *pause = &draft->event.pause;

	if (draft->state != DRAFT_CLOSED)
		return;
	draft->state = DRAFT_NONE;
	complete_sizes(pause);
	if (draft->tlab_waste_plus_one)
		pause->tlab_waste_permille = draft->tlab_waste_plus_one - 1;
	draft->tlab_waste_plus_one = 0;
	/* Only before the very first collection is the old generation empty, and no survivor. */
	if (jvm->pause_count++ == 0 &&
	    (pause->gc_id == 0 ||
	     (!known(pause->gc_id) && pause->spaces[SPACE_OLD].before_bytes == 0 &&
	      pause->spaces[SPACE_SURVIVOR].before_bytes <= 0)))
		jvm_fact(jvm, FACT_FROM_START, 1);
	cycle_before_pause(jvm, &draft->event);
	jvm_send(jvm, &draft->event);
	cycle_after_pause(jvm, &draft->event);
}

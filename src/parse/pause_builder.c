#include "parse/pause_builder.h"

#include "base/short_text.h"
#include "hotspot/causes.h"
#include "hotspot/phases.h"
#include "parse/jvm.h"
#include "parse/rule.h"
#include "parse/scan.h"

#define LAGGING_WORKER_NS (25 * NS_PER_MS)

struct pause *pause_open(struct jvm *jvm)
{
	struct pause_builder *builder = &jvm->builder;

	send_waiting(jvm);
	jvm_event(jvm, &builder->event, EVENT_PAUSE, jvm->now);
	builder->event.pause.age_bytes = builder->age_bytes;
	builder->event.pause.phases = builder->phases;
	if (jvm->summary.meta_bytes > 0)
		builder->event.pause.spaces[SPACE_META].before_bytes = jvm->summary.meta_bytes;
	jvm->summary.meta_bytes = 0;
	builder->state = BUILDER_OPEN;
	return &builder->event.pause;
}

void pause_set_cause(struct jvm *jvm, struct span cause)
{
	struct span *last = &jvm->builder.last_cause;

	if (!last->at || span_length(*last) != span_length(cause) ||
	    !same_bytes(last->at, cause.at, span_length(cause))) {
		/* The young generation's name may have suggested Serial. */
		enum collector collector = jvm_collector(jvm) == COLLECTOR_UNKNOWN ||
							   jvm_collector(jvm) == COLLECTOR_SERIAL
						   ? collector_of_cause(cause)
						   : COLLECTOR_UNKNOWN;

		*last = span_of(jvm_name(jvm, cause));
		if (collector == COLLECTOR_CMS)
			jvm_fact(jvm, FACT_COLLECTOR, collector);
		jvm_suggest_collector(jvm, collector);
	}
	jvm->builder.event.pause.cause = last->at;
}

void pause_add_phase(struct jvm *jvm, const char *name, int64_t duration_ns, bool nested)
{
	struct pause_builder *builder = &jvm->builder;
	size_t *count = &builder->event.pause.phase_count;

	if (builder->state == BUILDER_EMPTY || !known(duration_ns))
		return;
	for (struct phase *phase = builder->phases; phase < builder->phases + *count; phase++) {
		if (phase->name == name) {
			phase->duration_ns =
				min_known(phase->duration_ns + duration_ns, MAX_DURATION_NS);
			return;
		}
	}
	if (*count < MAX_PHASES)
		builder->phases[(*count)++] = (struct phase){ name, duration_ns, nested };
}

static int64_t scan_millis(struct span *text)
{
	int64_t billionths;

	span_skip_spaces(text);
	billionths = scan_billionths(text);
	return known(billionths) && billionths / 1000 <= MAX_DURATION_NS ? billionths / 1000
									 : UNKNOWN;
}

bool pause_add_worker_phase(struct jvm *jvm, const struct rule *rule, struct span *rest)
{
	struct span name = span_of(rule->prefix);
	int64_t mean_ns = 0, max_ns = 0, workers = 0;
	bool is_summed;

	name.end -= strlen(" (ms):");
	span_skip_spaces(rest);
	is_summed = span_take(rest, "Min:");
	if (is_summed) {
		scan_millis(rest);
		mean_ns = span_take(rest, ", Avg:") ? scan_millis(rest) : UNKNOWN;
		max_ns = span_take(rest, ", Max:") ? scan_millis(rest) : UNKNOWN;
	} else {
		for (int64_t ns; workers < UINT8_MAX && known(ns = scan_millis(rest)); workers++) {
			mean_ns += ns;
			max_ns = max_known(max_ns, ns);
		}
		mean_ns = workers > 0 ? mean_ns / workers : UNKNOWN;
	}
	pause_add_phase(jvm, jvm_name(jvm, name), mean_ns, true);
	if (rule->argument == WORKERS_MAY_LAG && known(mean_ns) && max_ns > 2 * mean_ns &&
	    max_ns >= LAGGING_WORKER_NS) {
		struct short_text slowest =
			short_text_of("%.*s" SLOWEST_WORKER, (int)span_length(name), name.at);

		pause_add_phase(jvm, jvm_name(jvm, span_of(slowest.text)), max_ns, true);
	}
	return is_summed;
}

void pause_close(struct jvm *jvm, int64_t duration_ns)
{
	struct pause_builder *builder = &jvm->builder;
	struct event *event = &builder->event;
	const struct pause_print *last =
		&builder->recent[(builder->closed_count - 1) % RECENT_PAUSES];
	struct pause_print print = { event->pause.gc_id, duration_ns,	 event->uptime_ns,
				     event->wall_ns,	 event->time_ns, event->pause.kind };

	jvm->unfinished.what = NULL;
	if (last->duration_ns == duration_ns && builder->closed_count > 0 &&
	    last->time_ns == print.time_ns && last->gc_id == print.gc_id &&
	    last->kind == print.kind && known(print.gc_id)) {
		builder->state = BUILDER_EMPTY;
		return;
	}
	if (builder->closed_count == 0) {
		builder->first = print;
		jvm->resent.first_pause_end = jvm->resent.count;
	}
	builder->recent[builder->closed_count++ % RECENT_PAUSES] = print;
	event->duration_ns = duration_ns;
	builder->state = BUILDER_CLOSED;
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

void pause_send(struct jvm *jvm)
{
	struct pause_builder *builder = &jvm->builder;
	struct pause *pause = &builder->event.pause;

	if (builder->state != BUILDER_CLOSED)
		return;
	builder->state = BUILDER_EMPTY;
	complete_sizes(pause);
	if (builder->tlab_waste_plus_one)
		pause->tlab_waste_permille = builder->tlab_waste_plus_one - 1;
	builder->tlab_waste_plus_one = 0;
	/* Where no banner tells: the first collection finds no old objects and no survivors. */
	if (jvm->pause_count++ == 0 &&
	    (pause->gc_id == 0 || (!known(pause->gc_id) && !known(jvm->facts[FACT_FLAGS]) &&
				   pause->spaces[SPACE_OLD].before_bytes == 0 &&
				   pause->spaces[SPACE_SURVIVOR].before_bytes <= 0)))
		jvm_fact(jvm, FACT_FROM_START, 1);
	gc_ids_take(&jvm->pause_ids, &builder->event);
	cycle_before_pause(jvm, &builder->event);
	jvm_send(jvm, &builder->event);
	cycle_after_pause(jvm, &builder->event);
}

void send_waiting(struct jvm *jvm)
{
	if (jvm->builder.state == BUILDER_CLOSED)
		pause_send(jvm);
	if (jvm->cycle.state == CYCLE_ENDED)
		cycle_send_ended(jvm);
}

void end_cycle_if_done(struct jvm *jvm)
{
	pause_send(jvm);
	if (jvm_collector(jvm) == COLLECTOR_SHENANDOAH && jvm->cycle.freed_memory)
		cycle_end(jvm, 0);
}

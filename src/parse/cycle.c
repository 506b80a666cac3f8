#include "parse/cycle.h"

#include "hotspot/causes.h"
#include "parse/jvm.h"

static void extend(struct open_cycle *cycle, const struct event *part)
{
	int64_t length_ns = minus(event_end_ns(part), cycle->event.time_ns);

	if (length_ns >= 0 && length_ns <= MAX_DURATION_NS)
		cycle->event.duration_ns = max_known(cycle->event.duration_ns, length_ns);
}

void cycle_step(struct jvm *jvm, const struct event *step)
{
	struct open_cycle *cycle = &jvm->cycle;

	jvm_send(jvm, step);
	cycle->steps_are_logged = true;
	if (cycle->state != CYCLE_RUNNING) {
		cycle->was_reset = strcmp(step->cycle.name, "Concurrent reset") == 0;
		cycle->reset = (struct stamp_time){ step->time_ns, step->uptime_ns, step->wall_ns };
		return;
	}
	extend(cycle, step);
	if (step->cycle.step == STEP_SWEEP)
		cycle->sweep_end_ns = event_end_ns(step);
	cycle->freed_memory |= step->cycle.step == STEP_SWEEP || step->cycle.step == STEP_CLEANUP;
}

void cycle_end(struct jvm *jvm, unsigned marks)
{
	if (jvm->cycle.state != CYCLE_RUNNING)
		return;
	jvm->cycle.state = CYCLE_ENDED;
	jvm->cycle.event.cycle.marks |= marks;
}

void cycle_send_ended(struct jvm *jvm)
{
	if (jvm->cycle.state != CYCLE_ENDED)
		return;
	jvm->cycle.state = CYCLE_NONE;
	jvm_send(jvm, &jvm->cycle.event);
}

/* HotSpot asks whether the cycle had yet to finish its sweep when the pause began. */
static bool breaks_into_cms_cycle(const struct jvm *jvm, const struct event *pause)
{
	const struct open_cycle *cycle = &jvm->cycle;

	if (jvm_collector(jvm) != COLLECTOR_CMS || cycle->state != CYCLE_RUNNING)
		return false;
	/* A legacy log that shows the generations says so itself. */
	if (jvm->identity.format == FORMAT_LEGACY)
		return !known(pause->pause.spaces[SPACE_OLD].after_bytes) && !cycle->remarked;
	return !cycle->freed_memory || minus(cycle->sweep_end_ns, pause->time_ns) > 0;
}

void cycle_before_pause(struct jvm *jvm, struct event *pause)
{
	const unsigned printed = MARK_CONCURRENT_MODE_FAILURE | MARK_CONCURRENT_MODE_INTERRUPTED;

	if (pause->pause.kind == PAUSE_FULL && !(pause->pause.marks & printed) &&
	    breaks_into_cms_cycle(jvm, pause))
		pause->pause.marks |= is_request(cause_of(pause->pause.cause))
					      ? MARK_CONCURRENT_MODE_INTERRUPTED
					      : MARK_CONCURRENT_MODE_FAILURE;
	if (pause->pause.kind == PAUSE_INITIAL_MARK) {
		if (jvm->cycle.freed_memory || jvm->cycle.remarked)
			cycle_end(jvm, 0);
		cycle_send_ended(jvm);
	}
}

static void begin(struct jvm *jvm, const struct event *pause)
{
	struct open_cycle *cycle = &jvm->cycle;
	struct stamp_time start = { pause->time_ns, pause->uptime_ns, pause->wall_ns };

	cycle->state = CYCLE_RUNNING;
	cycle->remarked = cycle->freed_memory = false;
	jvm_event(jvm, &cycle->event, EVENT_CYCLE, cycle->was_reset ? cycle->reset : start);
	cycle->event.place = pause->place;
	cycle->event.cycle.name = jvm_name(jvm, span_of("Concurrent Cycle"));
	cycle->event.cycle.cause = cycle->trigger ? cycle->trigger : pause->pause.cause;
	cycle->event.cycle.generation = pause->pause.generation;
	cycle->event.cycle.gc_id = pause->pause.gc_id;
	if (cycle->meta_bytes > 0)
		cycle->event.cycle.meta_bytes = cycle->meta_bytes;
	cycle->trigger = NULL;
}

void cycle_after_pause(struct jvm *jvm, const struct event *pause)
{
	struct open_cycle *cycle = &jvm->cycle;
	enum pause_kind kind = pause->pause.kind;

	if (kind == PAUSE_INITIAL_MARK ||
	    ((pause->pause.marks & MARK_STARTS_CYCLE) && jvm->identity.format == FORMAT_LEGACY))
		begin(jvm, pause);
	cycle->was_reset = false;
	if (cycle->state != CYCLE_RUNNING || kind == PAUSE_YOUNG || kind == PAUSE_MIXED)
		return;
	if (kind == PAUSE_FULL || kind == PAUSE_DEGENERATED) {
		/* Without its steps in the log, a CMS cycle is seen as far as its remark. */
		bool was_done =
			cycle->freed_memory || (cycle->remarked && !cycle->steps_are_logged);
		bool broke_in = pause->pause.marks & MARK_CONCURRENT_MODE_FAILURE;

		cycle_end(jvm, was_done && !broke_in ? 0 : MARK_ABORTED);
	} else {
		extend(cycle, pause);
		cycle->remarked |= kind == PAUSE_REMARK;
		if (kind == PAUSE_CLEANUP)
			cycle_end(jvm, 0);
	}
	cycle_send_ended(jvm);
}

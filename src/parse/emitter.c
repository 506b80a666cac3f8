#include "parse/emitter.h"

#include "model/redact.h"

void emit_event(struct jvm *jvm, const struct event *event)
{
	send_waiting(jvm);
	jvm_send(jvm, event);
}

static void send_gap(struct jvm *jvm, struct stamp_time from)
{
	struct event gap;

	jvm->gap_due = false;
	jvm_event(jvm, &gap, EVENT_GAP, from);
	gap.duration_ns = minus(jvm->now.time_ns, from.time_ns);
	if (known(gap.duration_ns))
		gap.duration_ns = max_known(gap.duration_ns, 0);
	emit_event(jvm, &gap);
	jvm->cycle.state = CYCLE_NONE;
	jvm->cycle.was_reset = false;
}

/* The first zone goes out with the first tick. Summer time changes it. */
static void change_zone(struct jvm *jvm, int64_t zone_s)
{
	if (known(jvm->clock.zone_s))
		send_waiting(jvm);
	jvm->clock.zone_s = zone_s;
	if (jvm->run && !jvm->first_tick_due)
		jvm_fact(jvm, FACT_ZONE, zone_s);
}

void jvm_set_time(struct jvm *jvm, const struct stamp *stamp)
{
	struct stamp_time before;

	/* A legacy log is checked for a restart at its pauses, but may begin with other lines. */
	if (jvm->pause_count == 0 && jvm->builder.state == BUILDER_EMPTY &&
	    minus(jvm->clock.first.uptime_ns, stamp->uptime_ns) > WORST_DISORDER_NS)
		run_finish(jvm);
	before = jvm->clock.latest;
	jvm->now = clock_read(&jvm->clock, stamp);
	if (known(jvm->now.time_ns)) {
		jvm->latest_place = jvm->reading->place;
		if (!known(before.time_ns)) {
			jvm->first_tick_due = true;
			jvm->first_place = jvm->latest_place;
		}
	}
	if (stamp->zone_s != jvm->clock.zone_s && known(stamp->zone_s))
		change_zone(jvm, stamp->zone_s);
	if (jvm->gap_due && (known(jvm->now.time_ns) || !known(before.time_ns)))
		send_gap(jvm, before);
}

void emit_notice(struct jvm *jvm, enum notice_kind kind, struct span text)
{
	char copy[MAX_NAME_BYTES + 1];
	struct event event;

	jvm_event(jvm, &event, EVENT_NOTICE, jvm->clock.latest);
	event.notice = (struct notice){ kind, excerpt(redact_line(text), copy) };
	emit_event(jvm, &event);
}

void emit_unread(struct jvm *jvm, struct place place, struct span text)
{
	char copy[MAX_NAME_BYTES + 1];
	struct event event;

	jvm_event(jvm, &event, EVENT_UNREAD, jvm->clock.latest);
	event.place = place;
	event.unread_text = excerpt(redact_line(text), copy);
	/* What looked like the start of a pause was a whole line that is not understood. */
	if (place.line == jvm->unfinished.place.line && place.file == jvm->unfinished.place.file)
		jvm->unfinished.what = NULL;
	emit_event(jvm, &event);
}

void emit_unread_line(struct jvm *jvm)
{
	if (jvm->reading->line->ending != LINE_CUT)
		emit_unread(jvm, jvm->reading->place, jvm->reading->line->text);
}

static void send_cut_pause(struct jvm *jvm)
{
	struct event event;

	jvm_event(jvm, &event, EVENT_NOTICE, jvm->unfinished.start);
	event.place = jvm->unfinished.place;
	event.notice = (struct notice){ NOTICE_PAUSE_CUT, jvm->unfinished.what };
	jvm_send(jvm, &event);
}

void run_finish(struct jvm *jvm)
{
	struct reading *reading = jvm->reading;
	struct event tick;

	end_cycle_if_done(jvm);
	send_waiting(jvm);
	if (jvm->unfinished.what && jvm_is_certain(jvm))
		send_cut_pause(jvm);
	if (jvm->pause_count == 0 && (jvm_is_certain(jvm) || jvm->held_facts) &&
	    (jvm->saw_collection || (jvm->saw_safepoint && !known(jvm->facts[FACT_COLLECTOR]))))
		emit_notice(jvm, NOTICE_PAUSES_HIDDEN, span_of("the log leaves the pauses out"));
	if ((jvm->run || jvm->held_facts) && known(jvm->clock.latest.time_ns)) {
		jvm_event(jvm, &tick, EVENT_TICK, jvm->clock.latest);
		tick.place = jvm->latest_place;
		jvm_send(jvm, &tick);
	}
	if (jvm->run && !reading->failed)
		reading->failed = reading->sink->end_run(reading->sink, jvm->run, reading->err) < 0;
	jvm_reset(jvm);
}

void run_end(struct jvm *jvm)
{
	jvm->format->end_run(jvm);
	run_finish(jvm);
}

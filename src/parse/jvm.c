#include "parse/jvm.h"

#include "base/memory.h"

#include <stdlib.h>

_Static_assert(FACT_KEY_COUNT <= 32, "held_facts has a bit for each key");

void jvm_reset(struct jvm *jvm)
{
	memset(&jvm->run, 0, sizeof *jvm - offsetof(struct jvm, run));
	resent_restart(&jvm->resent);
	jvm->builder.closed_count = 0;
	jvm->builder.last_cause.at = NULL;
	jvm->builder.tlab_waste_plus_one = 0;
	for (size_t key = 0; key < FACT_KEY_COUNT; key++)
		jvm->facts[key] = UNKNOWN;
	clock_init(&jvm->clock);
	jvm->now = NO_MOMENT;
	jvm->highest_gc_id = jvm->pause_ids.highest = jvm->last_reading_ns = UNKNOWN;
}

const char *file_title(const char *file)
{
	return strcmp(file, "-") == 0 ? "standard input" : file;
}

void reading_fail(struct reading *reading, const char *format, ...)
{
	char *cause = FORMAT_ARGUMENTS(format);

	if (!reading->failed)
		error_set(reading->err, "%s:%lld: %s", file_title(reading->place.file),
			  (long long)reading->place.line, cause);
	reading->failed = true;
	free(cause);
}

static void begin_run(struct jvm *jvm)
{
	static const struct run_origin from_log = { UNKNOWN, NULL, NULL };
	struct reading *reading = jvm->reading;
	bool first_tick_due = jvm->first_tick_due;

	if (++reading->run_count > MAX_RUNS) {
		reading_fail(reading,
			     "the input holds more than %d JVM runs, which is the limit; "
			     "give it in parts",
			     MAX_RUNS);
		return;
	}
	reading->newest = jvm;
	jvm->run = reading->sink->begin_run(reading->sink, &from_log, reading->err);
	reading->failed = !jvm->run;
	jvm->first_tick_due = false;
	jvm_fact(jvm, FACT_FORMAT, jvm->identity.format);
	if (jvm->identity.format == FORMAT_LEGACY)
		jvm_jdk_at_most(jvm, 8);
	if (jvm->identity.format == FORMAT_UNIFIED)
		jvm_jdk_at_least(jvm, 9);
	if (jvm->identity.host)
		jvm_send_fact(jvm, FACT_HOST, UNKNOWN, jvm->identity.host);
	jvm_fact(jvm, FACT_PID, jvm->identity.pid);
	for (enum fact_key key = 0; key < FACT_KEY_COUNT; key++)
		if (jvm->held_facts >> key & 1)
			jvm_send_fact(jvm, key, jvm->facts[key], jvm->held_texts[key]);
	jvm->first_tick_due = first_tick_due;
}

static void send_first_tick(struct jvm *jvm)
{
	int64_t started_at_ns = minus(jvm->clock.first.wall_ns, jvm->clock.first.uptime_ns);
	struct event tick;

	jvm->first_tick_due = false;
	if (started_at_ns >= 0)
		jvm_fact(jvm, FACT_STARTED_AT, started_at_ns);
	jvm_fact(jvm, FACT_ZONE, jvm->clock.zone_s);
	jvm_event(jvm, &tick, EVENT_TICK, jvm->clock.first);
	tick.place = jvm->first_place;
	jvm_send(jvm, &tick);
}

void jvm_send(struct jvm *jvm, const struct event *event)
{
	struct reading *reading = jvm->reading;

	if (!jvm->run && jvm->identity.may_be_copy && reading->is_copy(jvm, event))
		return;
	if (!jvm->run && !reading->failed)
		begin_run(jvm);
	if (jvm->first_tick_due)
		send_first_tick(jvm);
	if (!reading->failed)
		reading->failed =
			reading->sink->take_event(reading->sink, jvm->run, event, reading->err) < 0;
}

const char *jvm_name(struct jvm *jvm, struct span text)
{
	struct names *names = &jvm->reading->names;

	if (span_length(text) > MAX_NAME_BYTES)
		text.end = text.at + MAX_NAME_BYTES;
	if (names->count > MAX_NAMES)
		reading_fail(jvm->reading,
			     "more than %d different causes and phase names, which "
			     "is the limit",
			     MAX_NAMES);
	return names_intern(names, text);
}

void jvm_send_fact(struct jvm *jvm, enum fact_key key, int64_t number, const char *text)
{
	struct event event;

	jvm->facts[key] = number;
	if (!jvm->run && (!jvm_is_certain(jvm) || jvm->identity.may_be_copy)) {
		jvm->held_facts |= UINT32_C(1) << key;
		jvm->held_texts[key] = text;
		return;
	}
	jvm_event(jvm, &event, EVENT_FACT, NO_MOMENT);
	event.fact = (struct fact){ key, number, text };
	jvm_send(jvm, &event);
}

const char *excerpt(struct span text, char copy[MAX_NAME_BYTES + 1])
{
	size_t length = span_length(text) < MAX_NAME_BYTES ? span_length(text) : MAX_NAME_BYTES;

	*(char *)mempcpy(copy, text.at, length) = '\0';
	return copy;
}

#include "parse/second_output.h"

#include <stdlib.h>

/* The two outputs are joined in blocks, so either may be ahead by some lines. */
#define MAX_LAG_LINES 200

static bool is_same_pause(const struct pause_print *print, const struct event *event,
			  bool same_writer)
{
	int64_t offset_ns = known_or(minus(print->uptime_ns, event->uptime_ns),
				     minus(print->wall_ns, event->wall_ns));

	return print->gc_id == event->pause.gc_id && print->duration_ns == event->duration_ns &&
	       (known(offset_ns) ? llabs(offset_ns) <= SAME_MOMENT_NS : same_writer);
}

static bool has_pause(const struct jvm *other, const struct jvm *jvm, const struct event *event)
{
	const struct pause_builder *builder = &other->builder;
	bool same_writer = same_prefix(other->identity.prefix, jvm->identity.prefix);
	bool found =
		builder->closed_count > 0 && is_same_pause(&builder->first, event, same_writer);

	for (size_t i = 0; i < builder->closed_count && i < RECENT_PAUSES; i++)
		found |= is_same_pause(&builder->recent[i], event, same_writer);
	return found;
}

static bool is_written_alongside(const struct jvm *other, const struct jvm *jvm)
{
	int64_t line = other->latest_place.line;

	return line > jvm->identity.first_line &&
	       llabs(jvm->reading->place.line - line) <= MAX_LAG_LINES;
}

static bool is_in_step(const struct jvm *other, const struct jvm *jvm)
{
	return same_prefix(other->identity.prefix, jvm->identity.prefix) &&
	       is_written_alongside(other, jvm) && jvm_collector(jvm) != COLLECTOR_UNKNOWN &&
	       jvm_collector(jvm) == jvm_collector(other) &&
	       llabs(known_or(other->highest_gc_id, -1) - known_or(jvm->highest_gc_id, -1)) <= 1;
}

bool is_second_output(struct jvm *jvm, const struct event *event)
{
	const struct jvm_table *table = jvm->reading->table;
	bool keeps_step = false;

	for (size_t i = 0; i < table->count; i++) {
		const struct jvm *other = table->jvms[i];

		if (other->identity.may_be_copy || other->identity.format != FORMAT_UNIFIED)
			continue;
		if (event->type == EVENT_PAUSE && !jvm->is_copy && has_pause(other, jvm, event))
			jvm->is_copy = true;
		/* Where the first output has stopped, the second stands for the rest of the run. */
		if (jvm->is_copy &&
		    (event->type != EVENT_PAUSE || event->pause.gc_id <= other->highest_gc_id ||
		     is_written_alongside(other, jvm)))
			return true;
		keeps_step |= is_in_step(other, jvm);
	}
	/* What comes before the first pause would begin the run too soon to tell. */
	if (event->type == EVENT_CYCLE || event->type == EVENT_SAFEPOINT)
		jvm->keeps_step = keeps_step;
	return event->type != EVENT_PAUSE && jvm->keeps_step;
}

#include "parse/jvm_table.h"

#include "base/memory.h"
#include "parse/continuity.h"
#include "parse/unified/header.h"

#include <stdlib.h>

#define SAME_START_NS (50 * NS_PER_MS)

static inline struct jvm *move_to_front(struct roster *roster, size_t index)
{
	struct jvm *jvm = roster->jvms[index];

	for (; index > 0; index--)
		roster->jvms[index] = roster->jvms[index - 1];
	roster->jvms[0] = jvm;
	jvm->identity.is_fragment = false;
	return jvm;
}

/* Whether a line that seems to be a new JVM's only shows that one of the two was misjudged. */
static bool is_same_writer(const struct identity *old, const struct identity *next)
{
	if (old->format != next->format)
		return false;
	/* What looked like a wrapper was the application's text, or the rest of a cut line. */
	if (old->shape == next->shape)
		return old->prefix.word_count > 0 && next->prefix.word_count == 0;
	return (old->is_fragment || next->is_fragment) &&
	       (same_prefix(old->prefix, next->prefix) || old->prefix.word_count == 0 ||
		next->prefix.word_count == 0);
}

static struct jvm *add(struct roster *roster, struct identity identity)
{
	struct jvm *jvm;

	for (size_t i = 0; i < roster->count; i++) {
		struct identity *old = &roster->jvms[i]->identity;

		if (is_same_writer(old, &identity)) {
			if (!identity.is_fragment)
				*old = identity;
			return move_to_front(roster, i);
		}
	}
	if (roster->count == MAX_OPEN_JVMS)
		run_end(roster->jvms[roster->count - 1]);
	else
		roster->jvms[roster->count++] = xcalloc(1, sizeof *jvm);
	jvm = roster->jvms[roster->count - 1];
	jvm->reading = roster->reading;
	jvm->identity = identity;
	jvm_reset(jvm);
	move_to_front(roster, roster->count - 1);
	jvm->identity.is_fragment = identity.is_fragment;
	return jvm;
}

struct jvm *roster_find(struct roster *roster, enum log_format format, struct prefix prefix,
			bool may_add)
{
	for (size_t i = 0; i < roster->count; i++)
		if (roster->jvms[i]->identity.format == format &&
		    same_prefix(roster->jvms[i]->identity.prefix, prefix))
			return move_to_front(roster, i);
	return may_add ? add(roster, (struct identity){ format, prefix, .pid = UNKNOWN }) : NULL;
}

/* The choice of decorators, which is the same on every line of one log. */
static inline unsigned shape_of(const struct unified_line *line)
{
	return (unsigned)line->is_decorated | (unsigned)known(line->stamp.uptime_ns) << 1 |
	       (unsigned)known(line->stamp.wall_ns) << 2 |
	       (unsigned)known(line->stamp.counter_ns) << 3 |
	       (unsigned)known(line->numbers[0]) << 4 | (unsigned)known(line->numbers[1]) << 5 |
	       (unsigned)span_empty(line->host) << 6 | (unsigned)(line->tags != TAGS_ABSENT) << 7;
}

static inline bool has_marks_of(const struct identity *identity, struct prefix prefix,
				const struct unified_line *line)
{
	return identity->format == FORMAT_UNIFIED && identity->shape == shape_of(line) &&
	       same_prefix(identity->prefix, prefix) &&
	       (identity->host ? span_is(line->host, identity->host) : span_empty(line->host)) &&
	       (!known(line->numbers[1]) || identity->pid == line->numbers[0]);
}

static bool is_pause_line(const struct unified_line *line)
{
	struct span message = line->message;

	message.at += span_length(message) > 3 && message.at[1] == ':' ? 3 : 0;
	return known(line->gc_id) && span_starts(message, "Pause ");
}

/*
 * A lone number may be a pid or a thread id. Either way one JVM prints all its pauses under one
 * number, and its other threads keep its time.
 */
static bool may_be_thread_of(const struct jvm *jvm, const struct unified_line *line)
{
	const struct identity *identity = &jvm->identity;
	int64_t drift_ns =
		minus(minus(line->stamp.wall_ns, line->stamp.uptime_ns), jvm->clock.started_at_ns);

	if (identity->first_number == identity->pause_number &&
	    known(jvm->facts[FACT_FROM_START]) && identity->began_with_header)
		return false;
	if (announced_collector(line->message) != COLLECTOR_UNKNOWN ||
	    (is_pause_line(line) && known(identity->pause_number)))
		return false;
	if (known(drift_ns))
		return llabs(drift_ns) <= SAME_START_NS;
	return minus(jvm->last_reading_ns, clock_reading(&jvm->clock, line->stamp)) <= NS_PER_S;
}

static size_t index_of_writer(const struct roster *roster, struct prefix prefix,
			      const struct unified_line *line)
{
	bool has_lone_number = known(line->numbers[0]) && !known(line->numbers[1]);
	size_t likely = roster->count;

	for (size_t i = 0; i < roster->count; i++) {
		const struct identity *identity = &roster->jvms[i]->identity;

		if (!has_marks_of(identity, prefix, line))
			continue;
		if (!has_lone_number || line->numbers[0] == identity->first_number ||
		    line->numbers[0] == identity->pause_number)
			return i;
		if (likely == roster->count && may_be_thread_of(roster->jvms[i], line))
			likely = i;
	}
	return likely;
}

static struct identity identity_of(struct roster *roster, struct prefix prefix,
				   const struct unified_line *line)
{
	bool is_header = announced_collector(line->message) != COLLECTOR_UNKNOWN;
	struct span whole = roster->reading->line->text;
	bool starts_line =
		prefix.word_count > 0 || peek(whole) == '[' || whole.at == line->message.at;

	return (struct identity){
		.format = FORMAT_UNIFIED,
		.prefix = prefix,
		.shape = shape_of(line),
		.host = span_empty(line->host)
				? NULL
				: names_intern(&roster->reading->sources, line->host),
		.pid = known(line->numbers[1]) ? line->numbers[0] : UNKNOWN,
		.first_number = line->numbers[0],
		.pause_number = UNKNOWN,
		.began_with_header = is_header,
		.is_fragment = roster->reading->place.line == 1 && !(is_header && starts_line),
	};
}

struct jvm *roster_find_unified(struct roster *roster, struct prefix prefix,
				const struct unified_line *line, bool may_add)
{
	size_t index = index_of_writer(roster, prefix, line);
	struct jvm *jvm;

	if (index == roster->count && !may_add)
		return NULL;
	jvm = index < roster->count ? move_to_front(roster, index)
				    : add(roster, identity_of(roster, prefix, line));
	if (known(line->numbers[0]) && !known(jvm->identity.pause_number) && is_pause_line(line))
		jvm->identity.pause_number = line->numbers[0];
	return jvm;
}

bool roster_has_run(const struct roster *roster, enum log_format format)
{
	for (size_t i = 0; i < roster->count; i++)
		if (roster->jvms[i]->identity.format == format && roster->jvms[i]->run)
			return true;
	return false;
}

bool roster_has_bare(const struct roster *roster, enum log_format format)
{
	for (size_t i = 0; i < roster->count; i++) {
		const struct identity *identity = &roster->jvms[i]->identity;

		if (identity->format == format && identity->prefix.word_count == 0 &&
		    (format == FORMAT_UNIFIED || roster->jvms[i]->run))
			return true;
	}
	return false;
}

void roster_end_all(struct roster *roster)
{
	for (size_t i = roster->count; i-- > 0;)
		run_end(roster->jvms[i]);
	roster_release(roster);
}

void roster_release(struct roster *roster)
{
	while (roster->count > 0)
		free(roster->jvms[--roster->count]);
}

#include "parse/jvm_table.h"

#include "base/hash.h"
#include "base/memory.h"
#include "model/identity.h"
#include "parse/jstat/reader.h"
#include "parse/legacy/scanner.h"
#include "parse/unified/header.h"
#include "parse/unified/reader.h"

#include <stdlib.h>

static inline struct jvm *move_to_front(struct jvm_table *table, size_t index)
{
	struct jvm *jvm = table->jvms[index];

	for (; index > 0; index--)
		table->jvms[index] = table->jvms[index - 1];
	table->jvms[0] = jvm;
	jvm->identity.is_fragment = false;
	return jvm;
}

/* Whether a line that seems to be a new JVM's only shows that one of the two was misjudged. */
static bool is_same_writer(const struct identity *old, const struct identity *next)
{
	if (old->format != next->format || old->prefix.source != next->prefix.source)
		return false;
	/* What looked like a wrapper was the application's text, or the rest of a cut line. */
	if (old->shape == next->shape)
		return old->prefix.word_count > 0 && next->prefix.word_count == 0;
	return (old->is_fragment || next->is_fragment) &&
	       (same_prefix(old->prefix, next->prefix) || old->prefix.word_count == 0 ||
		next->prefix.word_count == 0);
}

static uint64_t hash_of_identity(const struct identity *identity)
{
	uint64_t hash = hash_number(identity->prefix.writer, identity->prefix.source);

	hash = hash_number(hash, (uint64_t)identity->first_number);
	return identity->host ? hash_span(hash, span_of(identity->host)) : hash;
}

/* JVMs that follow one another may be any number; one that returns would be split into many runs.
 */
static void make_room(struct jvm_table *table, const struct identity *next)
{
	struct jvm *oldest = table->jvms[--table->count];
	uint64_t hash = hash_of_identity(next);

	for (size_t i = 0; i < table->displaced.count && !next->began_with_header; i++)
		if (table->displaced.items[i] == hash)
			reading_fail(
				table->reading,
				"more than %d JVMs write to this stream at once, which is the limit; export them in parts",
				MAX_OPEN_JVMS);
	if (oldest->run)
		*APPEND(&table->displaced) = hash_of_identity(&oldest->identity);
	run_end(oldest);
	resent_release(&oldest->resent);
	free(oldest);
}

static struct jvm *add(struct jvm_table *table, struct identity identity)
{
	static const struct format *const formats[FORMAT_COUNT] = {
		[FORMAT_LEGACY] = &legacy_format,
		[FORMAT_UNIFIED] = &unified_format,
		[FORMAT_JSTAT] = &jstat_format
	};
	struct jvm *jvm;

	for (size_t i = 0; i < table->count; i++) {
		struct identity *old = &table->jvms[i]->identity;

		if (is_same_writer(old, &identity)) {
			if (!identity.is_fragment)
				*old = identity;
			return move_to_front(table, i);
		}
		identity.may_be_copy |= old->shape != identity.shape &&
					old->format == identity.format && !old->may_be_copy;
	}
	if (table->count == MAX_OPEN_JVMS)
		make_room(table, &identity);
	jvm = table->jvms[table->count++] = xcalloc(1, formats[identity.format]->state_size);
	jvm->format = formats[identity.format];
	jvm->reading = table->reading;
	jvm->identity = identity;
	jvm_reset(jvm);
	move_to_front(table, table->count - 1);
	jvm->identity.is_fragment = identity.is_fragment;
	return jvm;
}

struct jvm *jvm_table_find(struct jvm_table *table, enum log_format format, struct prefix prefix,
			   bool may_add)
{
	for (size_t i = 0; i < table->count; i++)
		if (table->jvms[i]->identity.format == format &&
		    same_prefix(table->jvms[i]->identity.prefix, prefix))
			return move_to_front(table, i);
	return may_add ? add(table, (struct identity){ format, prefix, .pid = UNKNOWN }) : NULL;
}

/* The choice of decorators, which is the same on every line of one log. */
static inline unsigned shape_of(const struct unified_line *line)
{
	return (unsigned)line->is_decorated | (unsigned)known(line->stamp.uptime_ns) << 1 |
	       (unsigned)known(line->stamp.wall_ns) << 2 |
	       (unsigned)known(line->stamp.counter_ns) << 3 |
	       (unsigned)known(line->numbers[0]) << 4 | (unsigned)known(line->numbers[1]) << 5 |
	       (unsigned)span_empty(line->host) << 6 | (unsigned)(line->tags != TAGS_ABSENT) << 7 |
	       (unsigned)line->has_level << 8 | (unsigned)line->has_millis << 9;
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
		return !starts_differ(0, drift_ns, 0);
	return minus(jvm->last_reading_ns, clock_reading(&jvm->clock, line->stamp)) <= NS_PER_S;
}

static size_t index_of_writer(const struct jvm_table *table, struct prefix prefix,
			      const struct unified_line *line)
{
	bool has_lone_number = known(line->numbers[0]) && !known(line->numbers[1]);
	size_t likely = table->count;

	for (size_t i = 0; i < table->count; i++) {
		const struct identity *identity = &table->jvms[i]->identity;

		if (!has_marks_of(identity, prefix, line))
			continue;
		if (!has_lone_number || line->numbers[0] == identity->first_number ||
		    line->numbers[0] == identity->pause_number)
			return i;
		if (likely == table->count && may_be_thread_of(table->jvms[i], line))
			likely = i;
	}
	return likely;
}

static struct identity identity_of(struct jvm_table *table, struct prefix prefix,
				   const struct unified_line *line)
{
	bool is_header = announced_collector(line->message) != COLLECTOR_UNKNOWN;
	struct span whole = table->reading->line->text;
	bool starts_line =
		prefix.word_count > 0 || peek(whole) == '[' || whole.at == line->message.at;

	return (struct identity){
		.format = FORMAT_UNIFIED,
		.prefix = prefix,
		.shape = shape_of(line),
		.host = span_empty(line->host) ? NULL
					       : names_intern(&table->reading->sources, line->host),
		.pid = known(line->numbers[1]) ? line->numbers[0] : UNKNOWN,
		.first_number = line->numbers[0],
		.pause_number = UNKNOWN,
		.began_with_header = is_header,
		.first_line = table->reading->place.line,
		.is_fragment = table->reading->place.line == 1 && !(is_header && starts_line),
	};
}

struct jvm *jvm_table_find_unified(struct jvm_table *table, const struct prefix *prefix,
				   const struct unified_line *line, bool may_add)
{
	size_t index = index_of_writer(table, *prefix, line);
	struct jvm *jvm;

	if (index == table->count && !may_add)
		return NULL;
	jvm = index < table->count ? move_to_front(table, index)
				   : add(table, identity_of(table, *prefix, line));
	if (known(line->numbers[0]) && !known(jvm->identity.pause_number) && is_pause_line(line))
		jvm->identity.pause_number = line->numbers[0];
	return jvm;
}

struct jvm *jvm_table_find_writer(const struct jvm_table *table, struct prefix prefix)
{
	for (size_t i = 0; i < table->count; i++)
		if (table->jvms[i]->run && same_prefix(table->jvms[i]->identity.prefix, prefix))
			return table->jvms[i];
	return table->jvms[0];
}

bool jvm_table_has_run(const struct jvm_table *table, enum log_format format)
{
	for (size_t i = 0; i < table->count; i++)
		if (table->jvms[i]->identity.format == format && table->jvms[i]->run)
			return true;
	return false;
}

bool jvm_table_has_bare(const struct jvm_table *table, enum log_format format, struct prefix prefix)
{
	for (size_t i = 0; i < table->count; i++) {
		const struct identity *identity = &table->jvms[i]->identity;

		if (identity->format == format && same_prefix(identity->prefix, prefix) &&
		    (format == FORMAT_UNIFIED || table->jvms[i]->run))
			return true;
	}
	return false;
}

void jvm_table_end_all(struct jvm_table *table)
{
	/* A second output is known by the state of the first. */
	for (size_t i = table->count; i-- > 0;)
		if (table->jvms[i]->identity.may_be_copy)
			run_end(table->jvms[i]);
	for (size_t i = table->count; i-- > 0;)
		run_end(table->jvms[i]);
	jvm_table_release(table);
}

void jvm_table_release(struct jvm_table *table)
{
	while (table->count > 0) {
		resent_release(&table->jvms[--table->count]->resent);
		free(table->jvms[table->count]);
	}
	free(table->displaced.items);
	table->displaced.items = NULL;
	table->displaced.count = table->displaced.capacity = 0;
}

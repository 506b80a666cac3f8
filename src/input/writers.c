#include "input/writers.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/quantity.h"
#include "input/line_prefix.h"
#include "input/rotated_name.h"

#include <stdlib.h>

/* Twice the JVMs that may write at once. Beyond it, the one silent longest is forgotten. */
#define MAX_WRITERS 2048
/* A label that has changed so often within a JVM is no longer watched. */
#define CHANGES_TO_GIVE_UP 256
#define FORMER_VALUES 8192

/* One JVM writes to both of its streams. */
static bool names_nothing(struct span value)
{
	return span_empty(value) || span_is(value, "stdout") || span_is(value, "stderr") ||
	       span_is(value, "null") || span_is(value, "true") || span_is(value, "false");
}

/* Fields are summed, since their order may change. */
static void describe(struct log_writer *writer, const struct log_entry *entry)
{
	writer->named = writer->key = writer->label_count = 0;
	for (const struct entry_field *field = entry->items; field < entry->items + entry->count;
	     field++) {
		struct span value = field->value;

		if (field->role == FIELD_VARIES || names_nothing(value))
			continue;
		if (field->role == FIELD_WRITER) {
			writer->named += hash_span(0, value);
		} else if (field->role == FIELD_PATH) {
			writer->named += hash_span(0, rotated_name_in(value).stem);
		} else if (field->role == FIELD_UNNAMED) {
			writer->named += prefix_writer(value);
		} else if (writer->label_count < MAX_LABELS) {
			uint64_t hash = hash_span(field->path, value);

			writer->labels[writer->label_count++] =
				(struct writer_label){ field->path, hash, value };
			writer->key += hash;
		}
	}
	writer->key += writer->named;
}

static bool has_label(const struct log_writer *writer, const struct writer_label *label)
{
	for (size_t i = 0; i < writer->label_count; i++)
		if (writer->labels[i].value == label->value)
			return true;
	return false;
}

/* How many of its labels the other lacks: of those that are known to vary, or of the rest. */
static size_t count_lacking(const struct log_writer *writer, const struct log_writer *other,
			    struct log_entry *entry, bool varying)
{
	size_t count = 0;

	for (size_t i = 0; i < writer->label_count; i++)
		count +=
			!has_label(other, &writer->labels[i]) &&
			varying == (entry_known_field(entry, writer->labels[i].path)->change_count >
				    0);
	return count;
}

struct writer_match {
	size_t index, steady_changes, other_changes;
	enum record_fit fit;
	struct label_change change;
	bool has_twin; /* only labels that vary tell it from another writer */
};

static bool is_likelier(const struct writer_match *a, const struct writer_match *b)
{
	if (a->fit != b->fit && (a->steady_changes > 0) == (b->steady_changes > 0))
		return a->fit > b->fit;
	return a->steady_changes != b->steady_changes ? a->steady_changes < b->steady_changes
						      : a->other_changes < b->other_changes;
}

/* Of those with the same names. Its index is the count if there is none. */
static struct writer_match likeliest_writer(const struct writers *writers,
					    const struct log_writer *seen, struct log_entry *entry,
					    const struct span *record)
{
	struct writer_match best = { writers->count, SIZE_MAX };
	size_t alike_count = 0;

	for (size_t i = 0; i < writers->count; i++) {
		const struct log_writer *writer = writers->items[i];
		struct writer_match next = { i, .fit = FIT_UNKNOWN };

		if (writer->named != seen->named)
			continue;
		next.steady_changes = count_lacking(seen, writer, entry, false) +
				      count_lacking(writer, seen, entry, false);
		if (next.steady_changes > 0 && alike_count > 0)
			continue;
		alike_count += next.steady_changes == 0;
		next.other_changes = count_lacking(seen, writer, entry, true);
		next.change =
			(struct label_change){ writer->has_recurred, .now = { UNKNOWN, UNKNOWN } };
		if (record)
			next.fit = writers->fit_of(writers->context, writer->id, *record,
						   &next.change);
		if (is_likelier(&next, &best))
			best = next;
	}
	best.has_twin = alike_count > 1;
	return best;
}

static struct former_value *former_value_of(struct writers *writers, uint64_t hash)
{
	if (!writers->former)
		writers->former = xcalloc(FORMER_VALUES, sizeof *writers->former);
	return &writers->former[hash % FORMER_VALUES];
}

/* Numbers recur by chance, and a shipper may copy parts of the line, such as tags, to fields. */
static bool may_be_name(const struct known_field *field, struct span value, struct span record)
{
	return !field->has_numbers &&
	       (span_length(value) == 1 ||
		!memmem(record.at, span_length(record), value.at, span_length(value)));
}

/*
 * Whether a label that has an earlier value again does tell JVMs apart. Where other labels show a
 * new writer, only one that has changed just once is suspect: all JVMs have the same thread names.
 */
static bool was_misjudged(struct writers *writers, const struct log_writer *writer,
			  const struct log_writer *seen, struct log_entry *entry,
			  struct span record, bool seems_new)
{
	bool tells = false;

	for (const struct writer_label *label = seen->labels;
	     label < seen->labels + seen->label_count; label++) {
		uint64_t hash = hash_number(writer->id, label->value);
		const struct former_value *former = former_value_of(writers, hash);
		struct known_field *field = entry_known_field(entry, label->path);
		struct label_change change = { true,
					       field->name,
					       may_be_name(field, label->text, record),
					       former->was_tested,
					       !field->was_tested,
					       former->time };

		if (former->hash == hash && !has_label(writer, label) &&
		    (!seems_new || field->change_count == 1) &&
		    writers->fit_of(writers->context, writer->id, record, &change) ==
			    FIT_OTHER_JVM) {
			field->change_count = 0;
			tells = true;
		}
	}
	return tells;
}

/* Remembers the values that `old` lacks. Within one writer, their labels vary from now on. */
static void note_changes(struct writers *writers, const struct log_writer *old,
			 const struct log_writer *seen, struct log_entry *entry,
			 const struct writer_match *best)
{
	bool is_tested = best->fit != FIT_UNKNOWN || !seen->has_recurred;

	for (const struct writer_label *label = seen->labels;
	     label < seen->labels + seen->label_count; label++) {
		uint64_t hash = hash_number(seen->id, label->value);
		struct former_value *former = former_value_of(writers, hash);
		struct known_field *field = entry_known_field(entry, label->path);
		bool is_new = former->hash != hash;

		if (has_label(old, label))
			continue;
		field->has_numbers |=
			span_length(label->text) > 1 && is_date_or_number(label->text);
		field->was_tested |= is_tested && seen->has_recurred;
		if (is_new || known(best->change.now.time_ns))
			*former = (struct former_value){ hash, !is_new && former->was_tested,
							 best->change.now };
		former->was_tested |= is_tested;
		field->change_count += seen->has_recurred && (is_new || is_tested);
		if (field->change_count >= CHANGES_TO_GIVE_UP && !best->has_twin)
			field->role = FIELD_VARIES;
	}
}

static uint64_t move_to_front(struct writers *writers, size_t index)
{
	struct log_writer *writer = writers->items[index];

	for (; index > 0; index--)
		writers->items[index] = writers->items[index - 1];
	writers->items[0] = writer;
	return writer->id;
}

/* For an entry whose labels no writer has. */
static uint64_t weigh_labels(struct writers *writers, struct log_writer *seen,
			     struct log_entry *entry, struct span message)
{
	bool is_record = entry->holds_record(message);
	struct writer_match best =
		likeliest_writer(writers, seen, entry, is_record ? &message : NULL);
	struct log_writer *writer = best.index < writers->count ? writers->items[best.index] : NULL;
	/* Under labels that vary, the parser finds a restart as in any stream. */
	bool seems_new = !writer || (best.fit == FIT_OTHER_JVM && best.steady_changes > 0);

	if (!is_record && !(writer && writers->continues_record(message)))
		return writer ? writer->id : seen->named;
	if (writer && is_record)
		seems_new |= was_misjudged(writers, writer, seen, entry, message, seems_new);
	seen->has_recurred = !seems_new;
	seen->id = !writer     ? seen->named
		   : seems_new ? seen->named + ++writers->unnamed_count
			       : writer->id;
	if (seems_new) {
		if (writers->count < MAX_WRITERS)
			*APPEND(writers) = xcalloc(1, sizeof *seen);
		writer = writers->items[best.index = writers->count - 1];
		writer->label_count = 0;
		/* It has no JVM yet; this is for the time alone. */
		writers->fit_of(writers->context, seen->id, message, &best.change);
	}
	note_changes(writers, writer, seen, entry, &best);
	/* The test of a label waits for a line that can fail it. */
	if (best.fit != FIT_UNKNOWN || seems_new)
		*writer = *seen;
	return move_to_front(writers, best.index);
}

uint64_t writers_find(struct writers *writers, struct log_entry *entry, struct span message)
{
	struct log_writer seen;

	describe(&seen, entry);
	for (size_t i = 0; i < writers->count; i++) {
		if (writers->items[i]->key == seen.key) {
			writers->items[i]->has_recurred = true;
			return move_to_front(writers, i);
		}
	}
	return weigh_labels(writers, &seen, entry, message);
}

void writers_release(struct writers *writers)
{
	for (size_t i = 0; i < writers->count; i++)
		free(writers->items[i]);
	free(writers->items);
	free(writers->former);
}

#include "input/writers.h"

#include "base/hash.h"
#include "base/memory.h"
#include "input/line_prefix.h"
#include "input/rotated_name.h"

#include <stdlib.h>

/* Twice the JVMs that may write at once. Beyond it, the one silent longest is forgotten. */
#define MAX_WRITERS 2048
/* The first lines of two JVMs can pass for those of one, so one change proves nothing. */
#define CHANGES_TO_GIVE_UP 256
/* Ids take new values; the names of JVMs that write in turn do not. */
#define NEW_VALUE_CHANGES 32
/* A shorter number may be that of a replica. */
#define TIME_STAMP_BYTES 8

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
			struct writer_label *label = &writer->labels[writer->label_count++];

			*label = (struct writer_label){ field->path, hash_span(field->path, value),
							span_length(value) >= TIME_STAMP_BYTES &&
								is_date_or_number(value),
							value };
			writer->key += label->value;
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

/* Any two JVMs may log in the same second, or at the same level. */
static size_t weight_of(struct log_entry *entry, const struct writer_label *label)
{
	if (label->is_number)
		return 0;
	return entry_known_field(entry, label->path)->change_count > 0 ? 1 : MAX_LABELS;
}

/* Of those with the same names, or the count. */
static size_t most_similar(const struct writers *writers, const struct log_writer *seen,
			   struct log_entry *entry)
{
	size_t best = writers->count, most = 0;

	for (size_t i = 0; i < writers->count; i++) {
		const struct log_writer *writer = writers->items[i];
		size_t shared = 1;

		if (writer->named != seen->named)
			continue;
		for (size_t j = 0; j < seen->label_count; j++)
			if (has_label(writer, &seen->labels[j]))
				shared += weight_of(entry, &seen->labels[j]);
		if (shared > most) {
			best = i;
			most = shared;
		}
	}
	return best;
}

/* Whether the labels that have changed are all that tells the writer from another. */
static bool changes_what_tells(const struct writers *writers, const struct log_writer *writer,
			       const struct log_writer *seen)
{
	for (size_t i = 0; i < writers->count && writer->has_recurred; i++) {
		const struct log_writer *other = writers->items[i];
		bool is_alike = other->has_recurred && other->named == writer->named &&
				other->key != writer->key;

		for (size_t j = 0; j < writer->label_count && is_alike; j++)
			is_alike = has_label(other, &writer->labels[j]) ||
				   !has_label(seen, &writer->labels[j]);
		if (is_alike)
			return true;
	}
	return false;
}

static bool had_label(const struct log_writer *writer, const struct writer_label *label)
{
	for (size_t i = 0; i < writer->former_count && i < COUNT_OF(writer->former); i++)
		if (writer->former[i] == label->value)
			return true;
	return false;
}

/* Numbers recur by chance, and a shipper may copy parts of the line, such as its tags, into fields.
 */
static bool is_name_again(const struct log_writer *writer, const struct writer_label *label,
			  struct span message)
{
	size_t length = span_length(label->text);
	bool replaces_name = false;

	for (size_t i = 0; i < writer->label_count; i++)
		replaces_name |= writer->labels[i].path == label->path;
	return replaces_name && had_label(writer, label) && !is_date_or_number(label->text) &&
	       (length == 1 || !memmem(message.at, span_length(message), label->text.at, length));
}

static struct label_change change_of(const struct log_writer *writer, const struct log_writer *seen,
				     struct log_entry *entry, struct span message)
{
	struct label_change change = { .in_every_line = !writer->has_recurred };

	for (const struct writer_label *label = seen->labels;
	     label < seen->labels + seen->label_count; label++) {
		if (has_label(writer, label))
			continue;
		change.is_first |= writer->has_recurred && weight_of(entry, label) == MAX_LABELS;
		if (is_name_again(writer, label, message))
			change.returned = entry_known_field(entry, label->path)->name;
	}
	return change;
}

static void give_up_label(const struct writers *writers, uint64_t path)
{
	for (size_t i = 0; i < writers->count; i++) {
		struct log_writer *writer = writers->items[i];

		for (size_t j = writer->label_count; j-- > 0;) {
			if (writer->labels[j].path == path) {
				writer->key -= writer->labels[j].value;
				writer->labels[j] = writer->labels[--writer->label_count];
			}
		}
	}
}

static void relabel(const struct writers *writers, struct log_writer *writer,
		    const struct log_writer *seen, struct log_entry *entry)
{
	const struct log_writer old = *writer;

	for (size_t i = 0; i < old.label_count; i++)
		if (!has_label(seen, &old.labels[i]) && !had_label(&old, &old.labels[i]))
			writer->former[writer->former_count++ % COUNT_OF(old.former)] =
				old.labels[i].value;
	writer->key = seen->key;
	writer->label_count = seen->label_count;
	memcpy(writer->labels, seen->labels, seen->label_count * sizeof *seen->labels);
	for (const struct writer_label *label = seen->labels;
	     label < seen->labels + seen->label_count; label++) {
		struct known_field *field = entry_known_field(entry, label->path);

		if (has_label(&old, label))
			continue;
		field->change_count += had_label(&old, label) && !is_date_or_number(label->text)
					       ? 1
					       : NEW_VALUE_CHANGES;
		if (label->is_number || field->change_count >= CHANGES_TO_GIVE_UP) {
			field->role = FIELD_VARIES;
			give_up_label(writers, label->path);
		}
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

uint64_t writers_find(struct writers *writers, struct log_entry *entry, struct span message)
{
	struct log_writer seen, *similar;
	enum record_fit fit = FIT_OTHER_JVM;
	size_t index;

	describe(&seen, entry);
	for (size_t i = 0; i < writers->count; i++) {
		if (writers->items[i]->key == seen.key) {
			writers->items[i]->has_recurred = true;
			return move_to_front(writers, i);
		}
	}
	index = most_similar(writers, &seen, entry);
	similar = index < writers->count ? writers->items[index] : NULL;
	if (!entry->holds_record(message))
		return similar ? similar->id : seen.named;
	if (similar && !changes_what_tells(writers, similar, &seen))
		fit = writers->fit_of(writers->context, similar->id, message,
				      change_of(similar, &seen, entry, message));
	if (fit == FIT_FOLLOWS)
		relabel(writers, similar, &seen, entry);
	if (fit != FIT_OTHER_JVM)
		return move_to_front(writers, index);
	for (size_t i = 0; similar && i < seen.label_count; i++)
		if (!has_label(similar, &seen.labels[i]))
			entry_known_field(entry, seen.labels[i].path)->change_count = 0;
	seen.id = seen.named + (similar ? ++writers->unnamed_count : 0);
	seen.has_recurred = false;
	seen.former_count = 0;
	if (writers->count < MAX_WRITERS)
		*APPEND(writers) = xcalloc(1, sizeof seen);
	*writers->items[writers->count - 1] = seen;
	return move_to_front(writers, writers->count - 1);
}

void writers_release(struct writers *writers)
{
	for (size_t i = 0; i < writers->count; i++)
		free(writers->items[i]);
	free(writers->items);
}

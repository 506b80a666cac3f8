#include "input/writers.h"

#include "base/hash.h"
#include "base/memory.h"
#include "input/line_prefix.h"
#include "input/rotated_name.h"

#include <stdlib.h>

/* Twice the JVMs that may write at once. Beyond it, the one silent longest is forgotten. */
#define MAX_WRITERS 2048
/* The first lines of two JVMs can pass for those of one, so one change proves nothing. */
#define CHANGES_TO_GIVE_UP 8
/* A shorter number may be that of a replica. */
#define TIME_STAMP_BYTES 8

/* Fields are summed, since their order may change. */
static void describe(struct writer *writer, const struct log_entry *entry)
{
	writer->named = writer->key = writer->label_count = 0;
	for (const struct entry_field *field = entry->items; field < entry->items + entry->count;
	     field++) {
		struct span value = field->value;

		/* One JVM writes to both of its streams, and to all files of a rotated set. */
		if (field->role == FIELD_VARIES || span_empty(value) || span_is(value, "stdout") ||
		    span_is(value, "stderr") || span_is(value, "null"))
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
								is_date_or_number(value) };
			writer->key += label->value;
		}
	}
	writer->key += writer->named;
}

static bool has_label(const struct writer *writer, const struct writer_label *label)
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
static size_t most_similar(const struct writers *writers, const struct writer *seen,
			   struct log_entry *entry)
{
	size_t best = writers->count, most = 0;

	for (size_t i = 0; i < writers->count; i++) {
		const struct writer *writer = writers->items[i];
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
static bool changes_what_tells(const struct writers *writers, const struct writer *writer,
			       const struct writer *seen)
{
	for (size_t i = 0; i < writers->count && writer->has_recurred; i++) {
		const struct writer *other = writers->items[i];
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

static void give_up_label(const struct writers *writers, uint64_t path)
{
	for (size_t i = 0; i < writers->count; i++) {
		struct writer *writer = writers->items[i];

		for (size_t j = writer->label_count; j-- > 0;) {
			if (writer->labels[j].path == path) {
				writer->key -= writer->labels[j].value;
				writer->labels[j] = writer->labels[--writer->label_count];
			}
		}
	}
}

static void relabel(const struct writers *writers, struct writer *writer, const struct writer *seen,
		    struct log_entry *entry)
{
	const struct writer old = *writer;

	*writer = *seen;
	writer->id = old.id;
	writer->has_recurred = old.has_recurred;
	for (const struct writer_label *label = seen->labels;
	     label < seen->labels + seen->label_count; label++) {
		struct known_field *field = entry_known_field(entry, label->path);

		if (!has_label(&old, label) &&
		    (label->is_number || ++field->change_count >= CHANGES_TO_GIVE_UP)) {
			field->role = FIELD_VARIES;
			give_up_label(writers, label->path);
		}
	}
}

static uint64_t move_to_front(struct writers *writers, size_t index)
{
	struct writer *writer = writers->items[index];

	for (; index > 0; index--)
		writers->items[index] = writers->items[index - 1];
	writers->items[0] = writer;
	return writer->id;
}

uint64_t writers_find(struct writers *writers, struct log_entry *entry, struct span message)
{
	struct writer seen, *similar;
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
	/* An export that is sorted newest first has to reach the parser as one log to be refused.
	 */
	if (similar && !changes_what_tells(writers, similar, &seen))
		fit = writers->fit_of(writers->context, similar->id, message,
				      !similar->has_recurred);
	if (fit == FIT_FOLLOWS)
		relabel(writers, similar, &seen, entry);
	if (fit != FIT_OTHER_JVM)
		return move_to_front(writers, index);
	for (size_t i = 0; similar && i < seen.label_count; i++)
		if (!has_label(similar, &seen.labels[i]))
			entry_known_field(entry, seen.labels[i].path)->change_count = 0;
	seen.id = seen.named + (similar ? ++writers->unnamed_count : 0);
	seen.has_recurred = false;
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

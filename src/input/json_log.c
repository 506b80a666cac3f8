#include "input/json_log.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/pattern.h"

#include <jansson.h>
#include <math.h>

/* Trace ids pass 2^63, where Jansson refuses an integer. A line may hold several entries. */
#define DECODING (JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK)

struct json_walk {
	struct json_log *log;
	struct log_entry *entry;
	json_t *numbers; /* as strings, to which fields point */
	bool has_taken;
	int status;
};

static struct span text_of(const json_t *string)
{
	const char *bytes = json_string_value(string);

	return (struct span){ bytes, bytes + json_string_length(string) };
}

/* A batch of entries. An array of strings, such as Loki's time and line, is one entry. */
static bool is_batch(const json_t *value)
{
	const json_t *first = json_array_get(value, 0);

	return json_is_object(first) || json_is_array(first);
}

static void add_fields(struct json_walk *walk, json_t *value, struct span parent, struct span name,
		       uint64_t path)
{
	double number = json_real_value(value);
	const char *key;
	json_t *member;

	if (json_is_real(value)) {
		value = must_exist(json_sprintf("%.*f", number == floor(number) ? 0 : 6, number));
		json_array_append_new(walk->numbers, value);
	}
	if (json_is_string(value))
		entry_add(walk->entry, path, parent, name, text_of(value));
	json_object_foreach(value, key, member)
	{
		add_fields(walk, member, name, span_of(key), hash_span(path, span_of(key)));
	}
	for (size_t i = 0; i < json_array_size(value) && !is_batch(value); i++)
		add_fields(walk, json_array_get(value, i), name, span_of(""),
			   hash_number(path, i + 1));
}

/* Of the fields from `first` on, the one that holds a record, or else has the name for it. */
static struct entry_field *find_message(const struct json_walk *walk, size_t first)
{
	const struct log_entry *entry = walk->entry;
	struct entry_field *best = NULL;
	int best_rank = 0;

	for (size_t i = first; i < entry->count; i++)
		if (entry->items[i].path == walk->log->message_path)
			return &entry->items[i];
	for (size_t i = first; i < entry->count; i++) {
		struct entry_field *field = &entry->items[i];
		int rank = 2 * entry->holds_record(field->value) + (field->role == FIELD_MESSAGE);

		if (rank > best_rank) {
			best = field;
			best_rank = rank;
		}
	}
	if (best_rank >= 2)
		walk->log->message_path = best->path;
	return best;
}

static void take_message(struct json_walk *walk, struct entry_field *message, bool is_plain)
{
	message->role = FIELD_VARIES;
	walk->has_taken = true;
	walk->status = walk->entry->take(walk->entry, message->value, is_plain);
}

static void read_entry(struct json_walk *walk, json_t *value, uint64_t path);

static void read_batches(struct json_walk *walk, json_t *value, uint64_t path)
{
	const char *key;
	json_t *member;

	json_object_foreach(value, key, member)
	{
		read_batches(walk, member, path);
	}
	for (size_t i = 0; is_batch(value) && i < json_array_size(value) && walk->status == 0; i++)
		read_entry(walk, json_array_get(value, i), path);
}

static void read_entry(struct json_walk *walk, json_t *value, uint64_t path)
{
	size_t first = walk->entry->count;
	struct entry_field *message;
	bool may_hold_batch;

	add_fields(walk, value, span_of(""), span_of(""), path);
	message = find_message(walk, first);
	may_hold_batch = !message || message->path != walk->log->message_path;
	if (message)
		take_message(walk, message, false);
	if (may_hold_batch)
		read_batches(walk, value, hash_number(path, 0));
	walk->entry->count = first;
}

/* Docker escapes '>', which most GC lines hold. NUL for any other escape that is not plain. */
static char take_docker_escape(struct span *text)
{
	return span_take(text, "\\u003e") ? '>'
	       : span_take(text, "\\\"")  ? '"'
	       : span_take(text, "\\t")	  ? '\t'
					  : '\0';
}

/* Docker's own form, {"log":"...\n","stream":"stdout","time":"..."}, needs no tree. */
static bool read_docker(struct json_walk *walk, struct span text, uint64_t path)
{
	static const char *const keys[] = { "log", "stream", "time" };
	char line[4096], *out = line;
	struct span values[COUNT_OF(keys)];

	if (span_length(text) > sizeof line || !span_take(&text, "{\"log\":\""))
		return false;
	do {
		const char *escape = span_find_any(text, '\\', '"', '"');

		out = mempcpy(out, text.at, (size_t)(escape - text.at));
		text.at = escape;
	} while ((*out++ = take_docker_escape(&text)));
	out[-1] = '\n';
	values[0] = (struct span){ line, out };
	if (!span_take(&text, "\\n\",\"stream\":\""))
		return false;
	values[1] = (struct span){ text.at, span_find_byte(text, '"') };
	text.at = values[1].end;
	if (!span_take(&text, "\",\"time\":\"") || !span_ends(text, "\"}"))
		return false;
	values[2] = (struct span){ text.at, span_find_byte(text, '"') };
	if (values[2].end != text.end - strlen("\"}"))
		return false;
#pragma GCC unroll 3
	for (size_t i = 0; i < COUNT_OF(keys); i++)
		entry_add(walk->entry, hash_span(path, span_of(keys[i])), span_of(""),
			  span_of(keys[i]), values[i]);
	walk->log->message_path = hash_span(path, span_of(keys[0]));
	take_message(walk, &walk->entry->items[walk->entry->count - COUNT_OF(keys)], true);
	walk->entry->count -= COUNT_OF(keys);
	return true;
}

/* Shippers write more than the standard allows: NaN, vast numbers, broken UTF-8. It becomes 0. */
static char *standard_copy(struct span text)
{
	static struct pattern beyond = {
		"(?:NaN|-?Infinity|(?<![.\\d])[.\\d]++[eE]\\+?\\d{3,}+)(?= *+[],}])|[\\x80-\\xff]+|\\\\u[dD][89a-fA-F]\\w\\w"
	};
	char *copy = xstrndup(text.at, span_length(text));
	struct span rest = span_of(copy), found[MAX_GROUPS];

	for (; pattern_find(&beyond, rest, found); rest.at = found->end)
		*(char *)memset(copy + (found->at - copy), ' ', span_length(*found)) = '0';
	return copy;
}

/* Consumes them up to the first that is no JSON, and returns whether that was all. */
static bool read_entries(struct json_walk *walk, struct span *text)
{
	for (json_error_t progress; walk->status == 0; text->at += progress.position) {
		json_t *value;

		/* An array may open on one line and close on another. */
		while (!span_empty(*text) && strchr("[], \t", *text->at))
			text->at++;
		if (span_empty(*text))
			break;
		value = json_loadb(text->at, span_length(*text), DECODING, &progress);
		if (!value)
			return false;
		read_entry(walk, value, walk->log->depth + 1);
		json_decref(value);
	}
	return true;
}

enum entry_form json_log_read(struct json_log *log, struct span text, struct log_entry *entry,
			      int *status)
{
	struct json_walk walk = { log, entry };
	char *copy;
	bool is_json = read_docker(&walk, text, log->depth + 1);

	if (!is_json) {
		walk.numbers = must_exist(json_array());
		is_json = read_entries(&walk, &text);
	}
	if (!is_json) {
		text = span_of(copy = standard_copy(text));
		is_json = read_entries(&walk, &text) ||
			  (walk.has_taken && !entry->holds_record(text));
		free(copy);
	}
	json_decref(walk.numbers);
	*status = walk.status;
	return !is_json ? ENTRY_DAMAGED : walk.has_taken ? ENTRY_TAKEN : ENTRY_NONE;
}

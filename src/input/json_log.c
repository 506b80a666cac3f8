#include "input/json_log.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/pattern.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>

/* Trace ids pass 2^63, where Jansson refuses an integer. A line may hold several entries. */
#define DECODING (JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK)

/* A real holds an integer of so many exactly. */
#define EXACT_DIGITS 15

struct json_walk {
	struct json_log *log;
	struct log_entry *entry;
	json_t *kept; /* values to which fields point, or NULL */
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

static json_t *keep(struct json_walk *walk, json_t *value)
{
	if (!walk->kept)
		walk->kept = must_exist(json_array());
	json_array_append_new(walk->kept, value);
	return value;
}

static void add_fields(struct json_walk *walk, json_t *value, struct span parent, struct span name,
		       uint64_t path)
{
	double number = json_real_value(value);
	const char *key;
	json_t *member;

	if (json_is_real(value))
		value = keep(walk, must_exist(json_sprintf("%.*f", number == floor(number) ? 0 : 6,
							   number)));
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
static inline struct entry_field *find_message(const struct json_walk *walk, size_t first)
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
ALWAYS_INLINE char take_plain_escape(struct span *text)
{
	if (span_starts(*text, "\\n\"") && span_take(text, "\\n"))
		return '\n';
	return span_take(text, "\\u003e") ? '>'
	       : span_take(text, "\\\"")  ? '"'
	       : span_take(text, "\\t")	  ? '\t'
					  : '\0';
}

/* One that add_fields() would print alike, or a fraction, which names no writer. */
static bool is_plain_number(struct span text)
{
	bool has_point = false;

	for (const char *at = text.at; at < text.end; at++) {
		if (!isdigit((unsigned char)*at) && *at != '.')
			return false;
		has_point |= *at == '.';
	}
	return !span_empty(text) &&
	       (has_point ? !span_ends(text, ".0") : span_length(text) <= EXACT_DIGITS);
}

/* Such a number, or a string of one line, for which *out has room. */
ALWAYS_INLINE bool take_plain_value(struct span *text, struct span *value, char **out)
{
	bool is_string = span_starts(*text, "\"");
	struct span rest = { text->at + is_string, text->end };

	*value = (struct span){ rest.at, is_string ? span_find_any(rest, '\\', '"', '"')
						   : span_find_any(rest, ',', '}', '}') };
	rest.at = value->end;
	if (is_string && span_starts(rest, "\\")) {
		char *end = mempcpy(*out, value->at, span_length(*value));

		while ((*end = take_plain_escape(&rest))) {
			const char *escape = span_find_any(rest, '\\', '"', '"');

			end = mempcpy(end + 1, rest.at, (size_t)(escape - rest.at));
			rest.at = escape;
		}
		*value = (struct span){ *out, end };
		*out = end;
	}
	if (is_string ? !span_take(&rest, "\"") : !is_plain_number(*value))
		return false;
	text->at = rest.at;
	return true;
}

/* The members of one object, of which only those that are not plain go through Jansson. */
ALWAYS_INLINE bool add_members(struct json_walk *walk, struct span text, char *out)
{
	do {
		struct span name, value;
		json_error_t progress;
		uint64_t path;
		json_t *tree;

		if (!span_take(&text, "\"") && !span_take(&text, " \""))
			return false;
		name = (struct span){ text.at, span_find_any(text, '\\', '"', '"') };
		text.at = name.end;
		if (!span_take(&text, "\":"))
			return false;
		span_take(&text, " ");
		path = hash_span(walk->log->depth + 1, name);
		if (take_plain_value(&text, &value, &out)) {
			entry_add(walk->entry, path, span_of(""), name, value);
			continue;
		}
		tree = json_loadb(text.at, span_length(text), DECODING | JSON_DECODE_ANY,
				  &progress);
		if (!tree)
			return false;
		text.at += progress.position;
		add_fields(walk, keep(walk, tree), span_of(""), name, path);
	} while (span_take(&text, ","));
	return span_is(text, "}") || span_is(text, "},");
}

/* False, with nothing taken, unless the text is one entry and no batch. */
static bool read_one_entry(struct json_walk *walk, struct span text)
{
	size_t first = walk->entry->count;
	struct entry_field *message = NULL;
	char unescaped[4096];

	if (span_length(text) <= sizeof unescaped && span_take(&text, "{") &&
	    add_members(walk, text, unescaped))
		message = find_message(walk, first);
	if (message && (!walk->kept || message->path == walk->log->message_path))
		take_message(walk, message,
			     !walk->kept || (message->value.at >= text.at &&
					     message->value.at < text.end));
	walk->entry->count = first;
	return walk->has_taken;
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
	bool is_json = read_one_entry(&walk, text) || read_entries(&walk, &text);

	if (!is_json) {
		text = span_of(copy = standard_copy(text));
		is_json = read_entries(&walk, &text) ||
			  (walk.has_taken && !entry->holds_record(text));
		free(copy);
	}
	json_decref(walk.kept);
	*status = walk.status;
	return !is_json ? ENTRY_DAMAGED : walk.has_taken ? ENTRY_TAKEN : ENTRY_NONE;
}

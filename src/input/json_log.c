#include "input/json_log.h"

#include "base/hash.h"
#include "base/memory.h"
#include "input/lines.h"

#include <stdlib.h>

/*
 * Unlike Jansson, jsmn builds no tree, and takes what shippers write beyond the standard: NaN,
 * integers of any size, broken UTF-8.
 */
#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

/* Closing brackets cost jsmn the square of the depth, so that is checked every few tokens. */
#define MAX_DEPTH 128
#define TOKENS_AT_A_TIME 256

struct json_walk {
	struct json_log *log;
	struct log_entry *entry;
	const char *text;
	const jsmntok_t *end;
	bool has_taken;
	int status;
};

/* Returns the number of tokens, or below 0. */
static int tokenize(struct json_log *log, struct span text)
{
	jsmn_parser parser;
	int count, depth;

	jsmn_init(&parser);
	do {
		size_t limit = parser.toknext + TOKENS_AT_A_TIME;

		if (limit > log->token_capacity)
			log->tokens = xreallocarray(log->tokens, log->token_capacity = 2 * limit,
						    sizeof(jsmntok_t));
		count = jsmn_parse(&parser, text.at, span_length(text), log->tokens,
				   (unsigned)limit);
		depth = 0;
		for (int i = parser.toksuper; i >= 0; i = ((jsmntok_t *)log->tokens)[i].parent)
			depth++;
	} while (count == JSMN_ERROR_NOMEM && depth < MAX_DEPTH);
	return count;
}

static char *put_utf8(char *out, unsigned code)
{
	if (code >= 0xd800 && code < 0xe000)
		code = 0xfffd;
	if (code >= 0x800)
		*out++ = (char)(0xe0 | code >> 12);
	if (code >= 0x80)
		*out++ = (char)(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6);
	*out++ = (char)(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
	return out;
}

/* jsmn leaves the escapes of a string in. Lasts until the next call. */
static struct span unescape(struct json_log *log, struct span text, bool *is_plain)
{
	static const char controls[128] = {
		['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'
	};
	char *out = log->decoded;

	*is_plain = true;
	for (const char *escape; (escape = span_find_any(text, '\\', '\\', '\\')) + 1 < text.end;) {
		unsigned code = escape[1] == 'u' ? 0 : escape[1] & 0x7f;

		out = mempcpy(out, text.at, (size_t)(escape - text.at));
		text.at = escape + 2;
		for (; escape[1] == 'u' && text.at - escape < 6 && !span_empty(text); text.at++)
			code = 16 * code + ((*text.at + (*text.at > '9' ? 9 : 0)) & 0xf);
		if (escape[1] != 'u' && controls[code])
			code = (unsigned)controls[code];
		*is_plain &= (code >= ' ' && code < 0x80) || (code == '\n' && span_empty(text));
		out = put_utf8(out, code);
	}
	return out == log->decoded
		       ? text
		       : (struct span){ log->decoded, mempcpy(out, text.at, span_length(text)) };
}

static struct span text_of(const struct json_walk *walk, const jsmntok_t *token)
{
	return (struct span){ walk->text + token->start, walk->text + token->end };
}

static bool is_inside(const struct json_walk *walk, const jsmntok_t *token, const jsmntok_t *outer)
{
	return token < walk->end && token->start < outer->end;
}

static const jsmntok_t *next_after(const struct json_walk *walk, const jsmntok_t *value)
{
	const jsmntok_t *token = value + 1;

	while (is_inside(walk, token, value))
		token++;
	return token;
}

/* A batch of entries. An array of strings, such as Loki's time and line, is one entry. */
static bool is_batch(const struct json_walk *walk, const jsmntok_t *value)
{
	return value->type == JSMN_ARRAY && is_inside(walk, value + 1, value) &&
	       (value[1].type == JSMN_OBJECT || value[1].type == JSMN_ARRAY);
}

static void add_fields(const struct json_walk *walk, const jsmntok_t *value, struct span parent,
		       uint64_t path)
{
	size_t index = 0;

	for (const jsmntok_t *token = value + 1; is_inside(walk, token, value);
	     token = next_after(walk, token)) {
		bool has_key = value->type == JSMN_OBJECT && is_inside(walk, token + 1, value) &&
			       token->type >= JSMN_STRING;
		struct span name = has_key ? text_of(walk, token++) : span_of("");
		uint64_t inner = has_key ? hash_span(path, name) : hash_number(path, ++index);

		if (token->type >= JSMN_STRING)
			entry_add(walk->entry, inner, parent, name, text_of(walk, token));
		else if (!is_batch(walk, token))
			add_fields(walk, token, name, inner);
	}
}

static bool is_string(const struct entry_field *field)
{
	return field->value.at[-1] == '"';
}

/* Of the fields from `first` on, the one that holds a record, or else has the name for it. */
static struct entry_field *find_message(const struct json_walk *walk, struct entry_field *first)
{
	const struct entry_field *end = walk->entry->items + walk->entry->count;
	struct entry_field *best = NULL;
	int best_rank = 0;
	bool is_plain;

	for (struct entry_field *field = first; field < end; field++)
		if (field->path == walk->log->message_path && is_string(field))
			return field;
	for (struct entry_field *field = first; field < end; field++) {
		bool has_record =
			is_string(field) &&
			walk->entry->holds_record(unescape(walk->log, field->value, &is_plain));
		int rank = 2 * has_record + (field->role == FIELD_MESSAGE && is_string(field));

		if (rank > best_rank) {
			best = field;
			best_rank = rank;
		}
	}
	if (best_rank >= 2)
		walk->log->message_path = best->path;
	return best;
}

/* Returns whether the line was where records are. */
static bool take_fields(struct json_walk *walk, size_t first)
{
	struct log_entry *entry = walk->entry;
	struct entry_field *message =
		first < entry->count ? find_message(walk, entry->items + first) : NULL;
	bool is_plain, is_in_place = message && message->path == walk->log->message_path;

	if (message) {
		struct span text = unescape(walk->log, message->value, &is_plain);

		message->role = FIELD_VARIES;
		walk->has_taken = true;
		walk->status = entry->take(entry, text, is_plain);
	}
	return is_in_place;
}

static bool is_lone_entry(const struct json_walk *walk, const jsmntok_t *value)
{
	const jsmntok_t *token = walk->log->tokens;

	if (token != value)
		return false;
	while (is_inside(walk, token, value) && !is_batch(walk, token))
		token++;
	return token == walk->end;
}

static void read_entry(struct json_walk *walk, const jsmntok_t *value, uint64_t path)
{
	size_t first = walk->entry->count;
	bool may_hold_batch;

	add_fields(walk, value, span_of(""), path);
	if (is_lone_entry(walk, value))
		json_layout_learn(&walk->log->layout, text_of(walk, value), walk->entry, first);
	may_hold_batch = !take_fields(walk, first);
	for (const jsmntok_t *token = value; may_hold_batch && is_inside(walk, token, value);) {
		const jsmntok_t *batch = token++;

		for (; is_batch(walk, batch) && is_inside(walk, token, batch);
		     token = next_after(walk, token))
			if (walk->status == 0)
				read_entry(walk, token, hash_number(path, 0));
	}
	walk->entry->count = first;
}

/* False unless the text is one or more objects. */
static bool parse(struct json_walk *walk, struct span text)
{
	int count = tokenize(walk->log, text);
	const jsmntok_t *first = walk->log->tokens, *token;

	if (count <= 0)
		return false;
	walk->text = text.at;
	walk->end = first + count;
	for (token = first; token < walk->end; token = next_after(walk, token))
		if (token->type != JSMN_OBJECT)
			return false;
	for (token = first; token < walk->end && walk->status == 0; token = next_after(walk, token))
		read_entry(walk, token, walk->log->depth + 1);
	return true;
}

enum entry_form json_log_read(struct json_log *log, struct span text, struct log_entry *entry,
			      int *status)
{
	struct json_walk walk = { log, entry };
	size_t first = entry->count;
	bool is_json = true;

	if (!log->decoded)
		log->decoded = must_exist(malloc(MAX_LINE_BYTES));
	/* An array may open on one line and close on another. */
	while (!span_empty(text) && (is_blank(*text.at) || *text.at == '['))
		text.at++;
	while (!span_empty(text) &&
	       (is_blank(text.end[-1]) || text.end[-1] == ',' || text.end[-1] == ']'))
		text.end--;
	if (json_layout_apply(&log->layout, text, entry))
		take_fields(&walk, first);
	else
		is_json = parse(&walk, text);
	entry->count = first;
	*status = walk.status;
	return walk.has_taken ? ENTRY_TAKEN : is_json ? ENTRY_NONE : ENTRY_DAMAGED;
}

void json_log_release(struct json_log *log)
{
	free(log->tokens);
	free(log->decoded);
}

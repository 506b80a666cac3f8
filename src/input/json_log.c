#include "input/json_log.h"

#include "base/hash.h"
#include "base/memory.h"

#include <jansson.h>

/* Trace ids pass 2^63, where Jansson refuses an integer. */
#define DECODING (JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY)

/* How likely a string is to be the line. */
enum message_rank {
	RANK_NONE,
	RANK_BY_NAME,
	RANK_BY_CONTENT,
	RANK_BY_BOTH,
	RANK_AS_BEFORE,
};

struct json_walk {
	struct json_log *log;
	struct entry_target *target;
	bool reads_content, has_taken;
	int status;
	/* Of the entry at hand. */
	struct log_entry entry;
	enum message_rank rank;
	uint64_t path;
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

static enum field_role role_at(struct json_log *log, struct span parent, struct span name,
			       uint64_t path)
{
	size_t slot = path % COUNT_OF(log->roles);

	if (log->roles[slot].path != path) {
		log->roles[slot].path = path;
		log->roles[slot].role = field_role_of(parent, name);
	}
	return log->roles[slot].role;
}

static void weigh_field(struct json_walk *walk, const json_t *value, struct span parent,
			struct span name, uint64_t path)
{
	bool is_as_before = json_is_string(value) && path == walk->log->message_path;
	enum field_role role =
		is_as_before ? FIELD_MESSAGE : role_at(walk->log, parent, name, path);
	enum message_rank rank = role == FIELD_MESSAGE ? RANK_BY_NAME : RANK_NONE;

	if (json_is_real(value) && role == FIELD_WRITER)
		walk->entry.writer += hash_number(
			0, load_eight((const char *)&(double){ json_real_value(value) }));
	if (!json_is_string(value))
		return;
	walk->entry.writer += field_writer(role, text_of(value));
	if (is_as_before)
		rank = RANK_AS_BEFORE;
	else if (walk->reads_content && walk->target->holds_record(text_of(value)))
		rank = rank ? RANK_BY_BOTH : RANK_BY_CONTENT;
	if (rank > walk->rank) {
		walk->rank = rank;
		walk->path = path;
		walk->entry.message = text_of(value);
	}
}

static void weigh_fields(struct json_walk *walk, json_t *value, struct span parent,
			 struct span name, uint64_t path)
{
	const char *key;
	json_t *member;
	size_t i;

	if (json_is_object(value)) {
		json_object_foreach(value, key, member)
		{
			weigh_fields(walk, member, name, span_of(key),
				     hash_span(path, span_of(key)));
		}
	} else if (!json_is_array(value)) {
		weigh_field(walk, value, parent, name, path);
	} else if (!is_batch(value)) {
		json_array_foreach(value, i, member)
		{
			weigh_fields(walk, member, span_of(""), span_of(""),
				     hash_number(path, i + 1));
		}
	}
}

static void read_entry(struct json_walk *walk, json_t *value, uint64_t writer);

static void read_batches(struct json_walk *walk, json_t *value, uint64_t writer)
{
	const char *key;
	json_t *member;
	size_t i;

	json_object_foreach(value, key, member)
	{
		read_batches(walk, member, writer);
	}
	for (i = 0; is_batch(value) && i < json_array_size(value) && walk->status == 0; i++)
		read_entry(walk, json_array_get(value, i), writer);
}

static void read_entry(struct json_walk *walk, json_t *value, uint64_t writer)
{
	/* The strings are searched only where the last record's place is not there. */
	walk->rank = RANK_NONE;
	for (int pass = 0; pass < 2 && walk->rank != RANK_AS_BEFORE; pass++) {
		walk->reads_content = pass > 0;
		walk->entry.writer = writer;
		weigh_fields(walk, value, span_of(""), span_of(""), UINT64_MAX);
	}
	if (walk->rank >= RANK_BY_CONTENT)
		walk->log->message_path = walk->path;
	if (walk->rank != RANK_NONE) {
		walk->entry.stream = json_string_value(json_object_get(value, "stream"));
		walk->has_taken = true;
		walk->status = walk->target->take(walk->target, &walk->entry);
	}
	if (walk->rank < RANK_BY_CONTENT)
		read_batches(walk, value, walk->entry.writer);
}

/* Docker's own form, {"log":"...","stream":"stdout","time":"..."}, needs no tree. */
static bool read_docker(struct json_walk *walk, struct span text)
{
	struct span rest = text, line;
	json_t *decoded = NULL;

	if (!span_take(&rest, "{\"log\":\""))
		return false;
	line = (struct span){ rest.at, span_find(rest, "\\n\",\"stream\":\"std") };
	if (!line.end)
		return false;
	rest.at = line.end + strlen("\\n\",\"stream\":\"");
	walk->entry.stream = span_take(&rest, "stderr") ? "stderr" : "stdout";
	span_take(&rest, "stdout");
	if (!span_take(&rest, "\",\"time\":\"") || !span_ends(rest, "\"}") ||
	    memchr(rest.at, '"', span_length(rest)) != rest.end - 2)
		return false;
	if (memchr(line.at, '\\', span_length(line)) || memchr(line.at, '"', span_length(line))) {
		decoded = json_loadb(line.at - 1, span_length(line) + strlen("\"\\n\""), DECODING,
				     NULL);
		if (!decoded)
			return false;
		line = text_of(decoded);
	}
	walk->entry.message = line;
	walk->entry.is_whole = !decoded;
	walk->status = walk->target->take(walk->target, &walk->entry);
	json_decref(decoded);
	return true;
}

enum entry_form json_log_read(struct json_log *log, struct span text, uint64_t writer,
			      struct entry_target *target, int *status)
{
	struct json_walk walk = { log, target, .entry.writer = writer };

	walk.has_taken = read_docker(&walk, text);
	if (!walk.has_taken) {
		/* An element of an array that is written one to a line ends in a comma. */
		json_t *value = json_loadb(text.at, span_length(text) - span_ends(text, ","),
					   DECODING, NULL);

		if (value)
			read_entry(&walk, value, writer);
		json_decref(value);
	}
	*status = walk.status;
	return walk.has_taken ? ENTRY_TAKEN : ENTRY_NONE;
}

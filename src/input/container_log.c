#include "input/container_log.h"

#include "base/memory.h"

#include <jansson.h>

#define DOCKER_PIECE_BYTES 16384

/* Docker and Fluentd, most shippers, journalctl, Google Cloud, Loki. */
static const char *const message_keys[] = { "log",     "message",     "msg",
					    "MESSAGE", "textPayload", "line" };

static int hand_on(void *context, const struct line *inner)
{
	struct envelopes *envelopes = context;
	struct line line = *inner;

	line.number = envelopes->line_number;
	return envelopes->handler(envelopes->context, &line);
}

static int add_piece(struct envelopes *envelopes, bool is_stderr, struct span piece, bool ends_line)
{
	struct lines *lines = is_stderr ? &envelopes->stderr_lines : &envelopes->stdout_lines;
	int status;

	lines->handler = hand_on;
	lines->context = envelopes;
	status = lines_feed(lines, piece);
	return status == 0 && ends_line ? lines_feed(lines, span_of("\n")) : status;
}

static int open_message(struct envelopes *envelopes, const json_t *object, const json_t *message)
{
	const char *stream = json_string_value(json_object_get(object, "stream"));
	const char *bytes = json_string_value(message);
	struct span text = { bytes, bytes + json_string_length(message) };
	bool has_newline = span_ends(text, "\n");

	/* Docker leaves the newline off a piece; shippers take it off every line. */
	envelopes->json_keeps_newlines |=
		stream && (has_newline || span_length(text) == DOCKER_PIECE_BYTES);
	return add_piece(envelopes, stream && strcmp(stream, "stderr") == 0, text,
			 !has_newline && !(stream && envelopes->json_keeps_newlines));
}

static int open_json(struct envelopes *envelopes, const struct line *line)
{
	json_t *object = json_loadb(line->text.at, span_length(line->text), JSON_ALLOW_NUL, NULL);
	const json_t *message = NULL;
	int status;

	for (size_t i = 0; i < COUNT_OF(message_keys) && !json_is_string(message); i++)
		message = json_object_get(object, message_keys[i]);
	status = json_is_string(message) ? open_message(envelopes, object, message)
					 : envelopes->handler(envelopes->context, line);
	json_decref(object);
	return status;
}

int envelopes_open(struct envelopes *envelopes, const struct line *line)
{
	struct span rest = line->text;
	bool is_stderr, is_last;

	envelopes->line_number = line->number;
	if (span_starts(rest, "{\"") || span_starts(rest, "{ \""))
		return open_json(envelopes, line);
	span_take_through(&rest, " ");
	is_stderr = span_take(&rest, "stderr ");
	if (line->ending == LINE_OVERLONG || !(is_stderr || span_take(&rest, "stdout ")))
		return envelopes->handler(envelopes->context, line);
	is_last = span_take(&rest, "F");
	if (!is_last && !span_take(&rest, "P"))
		return envelopes->handler(envelopes->context, line);
	span_take(&rest, " ");
	return add_piece(envelopes, is_stderr, rest, is_last && line->ending == LINE_WHOLE);
}

int envelopes_finish(struct envelopes *envelopes)
{
	int status = lines_finish(&envelopes->stdout_lines);

	return status == 0 ? lines_finish(&envelopes->stderr_lines) : status;
}

void envelopes_release(struct envelopes *envelopes)
{
	lines_release(&envelopes->stdout_lines);
	lines_release(&envelopes->stderr_lines);
}

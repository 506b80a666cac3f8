#include "input/container_log.h"

#include "base/memory.h"

#include <jansson.h>

#define DOCKER_PIECE_BYTES 16384

/* Docker and Fluentd, most shippers, journalctl, Google Cloud, Loki. */
static const char *const message_keys[] = { "log",     "message",     "msg",
					    "MESSAGE", "textPayload", "line" };

static int hand_on(void *context, const struct line *inner)
{
	struct container_log *container = context;
	struct line line = *inner;

	line.number = container->line_number;
	return container->handler(container->context, &line);
}

static int add_piece(struct container_log *container, bool is_stderr, struct span piece,
		     bool ends_line)
{
	struct lines *lines = is_stderr ? &container->stderr_lines : &container->stdout_lines;
	int status;

	lines->handler = hand_on;
	lines->context = container;
	status = lines_feed(lines, piece);
	return status == 0 && ends_line ? lines_feed(lines, span_of("\n")) : status;
}

static int open_message(struct container_log *container, const json_t *object,
			const json_t *message)
{
	const char *stream = json_string_value(json_object_get(object, "stream"));
	const char *bytes = json_string_value(message);
	struct span text = { bytes, bytes + json_string_length(message) };
	bool has_newline = span_ends(text, "\n");

	/* Docker leaves the newline off a piece; shippers take it off every line. */
	container->json_keeps_newlines |=
		stream && (has_newline || span_length(text) == DOCKER_PIECE_BYTES);
	return add_piece(container, stream && strcmp(stream, "stderr") == 0, text,
			 !has_newline && !(stream && container->json_keeps_newlines));
}

static int open_json(struct container_log *container, const struct line *line)
{
	json_t *object = json_loadb(line->text.at, span_length(line->text), JSON_ALLOW_NUL, NULL);
	const json_t *message = NULL;
	int status;

	for (size_t i = 0; i < COUNT_OF(message_keys) && !json_is_string(message); i++)
		message = json_object_get(object, message_keys[i]);
	status = json_is_string(message) ? open_message(container, object, message)
					 : container->handler(container->context, line);
	json_decref(object);
	return status;
}

int container_log_open(struct container_log *container, const struct line *line)
{
	struct span rest = line->text;
	bool is_stderr, is_last;

	container->line_number = line->number;
	if (span_starts(rest, "{\"") || span_starts(rest, "{ \""))
		return open_json(container, line);
	span_take_through(&rest, " ");
	is_stderr = span_take(&rest, "stderr ");
	if (line->ending == LINE_OVERLONG || !(is_stderr || span_take(&rest, "stdout ")))
		return container->handler(container->context, line);
	is_last = span_take(&rest, "F");
	if (!is_last && !span_take(&rest, "P"))
		return container->handler(container->context, line);
	span_take(&rest, " ");
	return add_piece(container, is_stderr, rest, is_last && line->ending == LINE_WHOLE);
}

int container_log_finish(struct container_log *container)
{
	int status = lines_finish(&container->stdout_lines);

	return status == 0 ? lines_finish(&container->stderr_lines) : status;
}

void container_log_release(struct container_log *container)
{
	lines_release(&container->stdout_lines);
	lines_release(&container->stderr_lines);
}

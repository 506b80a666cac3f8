/* Opens the wrappers that change a line's bytes: JSON objects, and the pieces of the CRI format. */
#ifndef GCSIFT_INPUT_CONTAINER_LOG_H
#define GCSIFT_INPUT_CONTAINER_LOG_H

#include "input/lines.h"

/* Starts zeroed, but for the handler and its context. */
struct container_log {
	line_handler *handler;
	void *context;
	/* A container runtime splits long lines, and the other stream may come in between. */
	struct lines stdout_lines, stderr_lines;
	int64_t line_number;
	bool json_keeps_newlines;
};

/* Whether the line is worth a call to container_log_open(). */
static inline bool may_be_wrapped(struct span text)
{
	/* RFC 3339 with a space after it, unlike HotSpot's own stamp with its colon at 28. */
	return span_length(text) > 10 &&
	       (text.at[0] == '{' ||
		(text.at[10] == 'T' && (span_length(text) < 29 || text.at[28] != ':')));
}

/* Hands on what the line holds, or else the line itself. */
int container_log_open(struct container_log *container, const struct line *line);
/* Hands on pieces whose end never came. */
int container_log_finish(struct container_log *container);
void container_log_release(struct container_log *container);

#endif

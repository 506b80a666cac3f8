/* Opens the wrappers that change a line's bytes: JSON, tables, and the pieces of the CRI format. */
#ifndef GCSIFT_INPUT_CONTAINER_LOG_H
#define GCSIFT_INPUT_CONTAINER_LOG_H

#include "input/json_log.h"
#include "input/lines.h"
#include "input/table_log.h"
#include "input/writers.h"

/* Starts zeroed, but for entry.holds_record and writers. */
struct container_log {
	struct log_entry entry;
	struct writers writers;
	line_handler *handler;
	void *context;
	uint64_t writer; /* of the line that the handler is given; 0 if no field names one */

	/* A container runtime splits long lines, and the other stream may come in between. */
	struct lines streams[2];
	int64_t line_number;
	bool keeps_newlines;

	/* Until a file's first record, any line may be part of a table or of indented JSON. */
	bool is_plain, has_indented_json;
	struct json_log json[3]; /* the message of one may be JSON again */
	size_t json_depth;
	struct table_log table;
	/* The lines so far of a row or an object that takes several. */
	struct {
		char *text;
		size_t length, indentation;
		int64_t first_line;
		bool is_json;
	} held;
};

/* The container must not move afterwards. */
void container_log_init(struct container_log *container, line_handler *handler, void *context);

/* Whether the line is worth a call to container_log_open(). */
static inline bool may_be_wrapped(const struct container_log *container, struct span text)
{
	/* RFC 3339 with a space after it, unlike HotSpot's own stamp with its colon at 28. */
	return !container->is_plain ||
	       (span_length(text) > 10 &&
		(text.at[0] == '{' ||
		 (text.at[10] == 'T' && (span_length(text) < 29 || text.at[28] != ':'))));
}

/* Hands on what the line holds, or else the line itself. */
int container_log_open(struct container_log *container, const struct line *line);
/* Ends a file: hands on pieces whose end never came. */
int container_log_finish(struct container_log *container);
void container_log_release(struct container_log *container);

#endif

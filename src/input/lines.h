/* Cuts bytes into lines, the same way however the bytes were split into reads. */
#ifndef GCSIFT_INPUT_LINES_H
#define GCSIFT_INPUT_LINES_H

#include "base/span.h"

#include <stdint.h>

#define MAX_LINE_BYTES ((size_t)1 << 20)

enum line_ending {
	LINE_WHOLE,
	LINE_CUT,      /* the file ends inside it */
	LINE_OVERLONG, /* a piece of MAX_LINE_BYTES; more of the line follows */
	LINE_DAMAGED,  /* a record in a wrapper that cannot be opened, so its writer is unknown */
};

struct line {
	struct span text; /* without its terminator and NUL bytes; lasts for the call */
	int64_t number;
	enum line_ending ending;
};

/* Returns 0 to go on. Anything else stops the reading and is passed up. */
typedef int line_handler(void *context, const struct line *line);

/* Starts zeroed, but for the handler and its context. */
struct lines {
	line_handler *handler;
	void *context;
	int64_t count;
	char *unfinished; /* MAX_LINE_BYTES, touched only as far as needed */
	size_t unfinished_length;
	bool after_cr;
};

/* Nothing but NULs, as copytruncate leaves them by the gigabyte. */
static inline bool is_hole(struct span bytes)
{
	return span_empty(bytes) ||
	       (*bytes.at == '\0' && memcmp(bytes.at, bytes.at + 1, span_length(bytes) - 1) == 0);
}

/* LF, CR LF and a bare CR all end a line. Dropping NULs also makes ASCII of UTF-16. */
int lines_feed(struct lines *lines, struct span bytes);
/* Delivers a last line without terminator, and starts counting anew. */
int lines_finish(struct lines *lines);
void lines_release(struct lines *lines);

#endif

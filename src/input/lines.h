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

/* LF, CR LF and a bare CR all end a line. Dropping NULs also makes ASCII of UTF-16. */
int lines_feed(struct lines *lines, struct span bytes);
/* The same for bytes that end a line, though without its terminator. */
int lines_feed_last(struct lines *lines, struct span bytes);
/* Delivers a last line without terminator, and starts counting anew. */
int lines_finish(struct lines *lines);
void lines_release(struct lines *lines);

#endif

/* Hands each line, less what a wrapper or the application put before it, to the reader of its JVM.
 */
#ifndef GCSIFT_PARSE_DISPATCH_H
#define GCSIFT_PARSE_DISPATCH_H

#include "input/container_log.h"
#include "parse/jvm_table.h"
#include "parse/unsupported.h"

struct dispatcher {
	struct reading reading;
	struct jvm_table table;
	struct container_log container;
	struct last_prefix last_prefix;
	struct splitter splitter;
	bool last_was_unified;	   /* and the first JVM of the table wrote it */
	bool has_plain_decorators; /* some JVM has neither a clock nor tags among them */
	bool has_prefixes;
	bool saw_text;
	/* The first sign of another format, which names the cause if no log turns up. */
	const struct unsupported_format *unsupported;
	const char *unsupported_file;
};

/* The dispatcher must not move afterwards. */
void dispatcher_init(struct dispatcher *dispatcher, struct sink *sink);
void dispatcher_release(struct dispatcher *dispatcher);

void dispatcher_begin_file(struct dispatcher *dispatcher, const char *name);
/* A line_handler. Returns -1 once the reading has failed, with *reading.err filled. */
int dispatcher_take_line(void *context, const struct line *line);
int dispatcher_end_file(struct dispatcher *dispatcher);

#endif

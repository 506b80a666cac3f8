/* Hands each line, less what a wrapper or the application put before it, to the reader of its JVM.
 */
#ifndef GCSIFT_PARSE_DISPATCH_H
#define GCSIFT_PARSE_DISPATCH_H

#include "input/container_log.h"
#include "parse/jvm_table.h"
#include "parse/unsupported.h"

struct router {
	struct reading reading;
	struct roster roster;
	struct envelopes envelopes;
	struct splitter splitter;
	bool last_was_unified; /* and the first JVM of the roster wrote it */
	bool saw_text;
	/* The first sign of another format, which names the cause if no log turns up. */
	const struct foreign_format *foreign;
	const char *foreign_file;
};

/* The router must not move afterwards. */
void router_init(struct router *router, struct sink *sink);
void router_release(struct router *router);

void router_begin_file(struct router *router, const char *name);
/* A line_handler. Returns -1 once the reading has failed, with *reading.err filled. */
int router_take_line(void *context, const struct line *line);
int router_end_file(struct router *router);

#endif

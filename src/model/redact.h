/* Keeps passwords and keys, which JVM options often carry, out of every report and database. */
#ifndef GCSIFT_MODEL_REDACT_H
#define GCSIFT_MODEL_REDACT_H

#include "base/names.h"
#include "model/event.h"

enum option_kind {
	OPTION_SETTING, /* a switch, a number, a size or one of the JVM's fixed words */
	OPTION_LOGGING, /* sets up GC logging */
	OPTION_TEXT,	/* carries free text: a property, an agent, a command or a path */
	OPTION_UNKNOWN,
};

/* Takes the next word as a shell would, without its quotes. NULL at the end; else free it. */
char *option_next(const char **text);
enum option_kind option_kind_of(const char *word);

/* The settings and the logging options alone. Idempotent. The caller frees the text. */
char *redact_flags(const char *text);
/* Whether the JVM itself listed the flags, derived ones included: a log's header, jcmd VM.flags. */
bool is_flag_listing(const char *text);

/* A line of a log up to the first option or command in it that may carry free text. */
struct span redact_line(struct span line);

/* Does both to an event that was stored unfiltered. New texts go into the pool. */
void redact_event(struct event *event, struct names *pool);

#endif

/* Where, in a line that begins with something else, a JVM's text begins. NULL when it does not. */
#ifndef GCSIFT_PARSE_RECORD_START_H
#define GCSIFT_PARSE_RECORD_START_H

#include "base/span.h"

/* At a clock or a chain of decorators, else at the GC id. */
const char *find_unified(struct span text);
/* Some messages are in both formats, and prove a legacy log only where there is no other. */
const char *find_legacy(struct span text, bool trust_common_messages);
bool holds_record(struct span text);
/* Whether it has the figures of a legacy record that began on an earlier line. */
bool continues_record(struct span text);

/* Patterns are slow, so each runs only on a line that has one of the words that it needs. */
enum hint {
	HINT_UNIFIED = 1 << 0,
	HINT_LEGACY = 1 << 1,
	HINT_NOTABLE = 1 << 2, /* an OutOfMemoryError, or a pause without its decorators */
};
unsigned hints_in(struct span text);

#endif

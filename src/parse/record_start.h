/* Where, in a line that begins with something else, a JVM's text begins. NULL when it does not. */
#ifndef GCSIFT_PARSE_RECORD_START_H
#define GCSIFT_PARSE_RECORD_START_H

#include "base/span.h"

/* At a clock or a chain of decorators, else at the GC id. */
const char *find_unified(struct span text);
/* Some messages are in both formats, and prove a legacy log only where there is no other. */
const char *find_legacy(struct span text, bool trust_common_messages);
/* A quick test that every line passes in which either of the above finds a start. */
bool may_hold_record(struct span text);
bool holds_record(struct span text);

#endif

/* What JDK 7 and 8 write at the top of each log file, and at the end of a rotated one. */
#ifndef GCSIFT_PARSE_LEGACY_HEADER_H
#define GCSIFT_PARSE_LEGACY_HEADER_H

#include "parse/legacy/state.h"

extern const struct rule legacy_header_rules[];

/* The JVM's banner, anywhere in the line, or a note on rotation. */
bool header_read_line(struct jvm *jvm, struct span line);
/* Sends the facts of a header that the run does not have yet. */
void header_apply(struct jvm *jvm, struct legacy_header header);

#endif

/* Finds the brackets, sizes and durations in a line of a legacy log, whatever lies between them. */
#ifndef GCSIFT_PARSE_LEGACY_SCANNER_H
#define GCSIFT_PARSE_LEGACY_SCANNER_H

#include "parse/jvm.h"

/* False when nothing in the line was the JVM's. */
bool legacy_read_line(struct jvm *jvm, struct span text);

#endif

/* One JVM may log to two outputs with different decorators, which a container then joins. */
#ifndef GCSIFT_PARSE_SECOND_OUTPUT_H
#define GCSIFT_PARSE_SECOND_OUTPUT_H

#include "parse/jvm_table.h"

/* For an event of a JVM whose run has not begun: whether another of the table has told of it. */
bool is_second_output(struct jvm *jvm, const struct event *event);

#endif

/* A pause in a unified log: a start line, lines of detail, an end line, then the CPU times. */
#ifndef GCSIFT_PARSE_UNIFIED_PAUSE_LINES_H
#define GCSIFT_PARSE_UNIFIED_PAUSE_LINES_H

#include "parse/unified/state.h"

extern const struct rule pause_line_rules[], between_pauses_rules[];

/*
 * The pause to which the present line of detail belongs, or NULL. Opens one where the choice of
 * tags leaves the start line out.
 */
struct pause *unified_detail_target(struct jvm *jvm);
void unified_end_run(struct jvm *jvm);

#endif

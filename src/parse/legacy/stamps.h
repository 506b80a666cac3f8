/* "2026-03-01T14:05:09.120+0100: 12.345: #7: ", of which any part may be absent or doubled. */
#ifndef GCSIFT_PARSE_LEGACY_STAMPS_H
#define GCSIFT_PARSE_LEGACY_STAMPS_H

#include "parse/legacy/state.h"

void stamps_of_record(struct span record, struct stamp *stamp, int64_t *gc_id);
/* Consumes the stamps at the start of a line, and keeps them in the state. */
void stamps_begin_line(struct jvm *jvm, struct span *text);
/* The stamps just before the bracket being read. They last until the next bracket. */
const struct stamp *stamps_of_bracket(struct jvm *jvm, int64_t *gc_id);

#endif

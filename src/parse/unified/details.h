/* The lines between the start and the end of a pause: sizes, phases, workers, failures. */
#ifndef GCSIFT_PARSE_UNIFIED_DETAILS_H
#define GCSIFT_PARSE_UNIFIED_DETAILS_H

#include "parse/unified/state.h"

extern const struct rule detail_rules[];

/* What follows "Using " when that is a number of workers. */
bool read_workers(struct jvm *jvm, struct span text);

#endif

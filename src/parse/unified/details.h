/* The lines between the start and the end of a pause: sizes, phases, workers, failures. */
#ifndef GCSIFT_PARSE_UNIFIED_DETAILS_H
#define GCSIFT_PARSE_UNIFIED_DETAILS_H

#include "parse/jvm.h"

extern const struct rule detail_rules[];

/* Turns the draft's counts of G1 regions into bytes, or forgets them if the size is unknown. */
void regions_to_bytes(struct jvm *jvm);
/* What follows "Using " when that is a number of workers. */
bool read_workers(struct jvm *jvm, struct span text);

#endif

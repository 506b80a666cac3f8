/* Where one run ends and the next begins, and where part of a run is missing. */
#ifndef GCSIFT_PARSE_CONTINUITY_H
#define GCSIFT_PARSE_CONTINUITY_H

#include "parse/emitter.h"

/*
 * Weighs the stamp and the GC id (or UNKNOWN) of a line before the line is read: ends the run at
 * a restart, notes a gap, refuses a log that runs backwards. A legacy pause is `exact`: no other
 * thread's stamp can have overtaken it.
 */
void run_check(struct jvm *jvm, const struct stamp *stamp, int64_t gc_id, bool exact);

#endif

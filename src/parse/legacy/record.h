/*
 * The stack of open brackets of one record, and what its sizes and durations mean. Nothing here
 * counts on a line's shape, since other threads and options print into the middle of records.
 */
#ifndef GCSIFT_PARSE_LEGACY_RECORD_H
#define GCSIFT_PARSE_LEGACY_RECORD_H

#include "parse/legacy/state.h"

/* Begins a record at the bracket being read. One that is still open is lost, and reported. */
struct pause *record_open(struct jvm *jvm);
void record_push(struct jvm *jvm, struct frame frame);

/* A generation's sizes follow a colon; the whole heap's do not. */
void record_take_sizes(struct jvm *jvm, const struct usage *usage, bool after_colon,
		       struct span *rest);
/* ", 0.0120 secs]" closes the innermost bracket. */
void record_take_duration(struct jvm *jvm, int64_t duration_ns);
/* Two dashes are all that Parallel, and G1 without details, say of running out of space. */
void record_note_dashes(struct jvm *jvm, const char *after_them);

void record_end_run(struct jvm *jvm);

/* Brackets that begin a record or a timed part of one, and those that hold no others; after "[". */
extern const struct rule nested_rules[], flat_rules[];
/* What parentheses inside a record say of it. Prefixes include the "(". */
extern const struct rule note_rules[];

#endif

/* Puts a run's events in order: a pause or a cycle that waits for its details goes out first. */
#ifndef GCSIFT_PARSE_EMITTER_H
#define GCSIFT_PARSE_EMITTER_H

#include "parse/jvm.h"

/* Makes the stamp the present moment. */
void jvm_set_time(struct jvm *jvm, const struct stamp *stamp);

void emit_event(struct jvm *jvm, const struct event *event);
void emit_notice(struct jvm *jvm, enum notice_kind kind, struct span text);
void emit_unread(struct jvm *jvm, struct place place, struct span text);
/* Reports the present line, unless the end of the file cut it. */
void emit_unread_line(struct jvm *jvm);

/* Ends the run, if one has begun. The JVM's next event begins another. */
void run_end(struct jvm *jvm);
/* The same, but an open pause and the format's state pass to the next run. */
void run_finish(struct jvm *jvm);

#endif

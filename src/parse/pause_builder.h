/* The pause being put together from several lines, in either format. */
#ifndef GCSIFT_PARSE_PAUSE_BUILDER_H
#define GCSIFT_PARSE_PAUSE_BUILDER_H

#include "base/span.h"
#include "model/event.h"
#include "parse/clock.h"

struct jvm;

enum builder_state {
	BUILDER_EMPTY,
	BUILDER_OPEN,
	BUILDER_CLOSED, /* it has its duration; sizes and CPU times may still follow */
};

/* Enough to know a pause when it is printed again. */
struct pause_print {
	int64_t gc_id, duration_ns, uptime_ns, wall_ns, time_ns;
	enum pause_kind kind;
};

#define RECENT_PAUSES 8

struct pause_builder {
	enum builder_state state;
	struct event event;
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
	/* Parallel prints this before the record opens. Kept as one more, so that 0 is none. */
	int64_t tlab_waste_plus_one;
	struct span last_cause; /* interned; most pauses repeat it */
	struct pause_print first, recent[RECENT_PAUSES];
	size_t closed_count; /* in this run */
};

/* Sends a closed pause, drops an open one, and opens a blank one at the present moment. */
struct pause *pause_open(struct jvm *jvm);
void pause_set_cause(struct jvm *jvm, struct span cause);
/* A phase that comes again is added up. */
void pause_add_phase(struct jvm *jvm, const char *name, int64_t duration_ns, bool nested);

struct rule;
/* A rule's argument, for a phase whose tasks G1's workers cannot divide among them. */
#define WORKERS_MAY_LAG 1
/*
 * Reads what follows "Object Copy (ms):", and adds the workers' average. Returns false where the
 * line lists each worker, and leaves "Min: ..., Avg: ..." to the next one.
 */
bool pause_add_worker_phase(struct jvm *jvm, const struct rule *rule, struct span *rest);
/* Drops the pause if it is the last one over again. */
void pause_close(struct jvm *jvm, int64_t duration_ns);
/* Sends the pause if it is closed, with the sizes that follow from the printed ones. */
void pause_send(struct jvm *jvm);
/* The same, and then the cycle that has ended. */
void send_waiting(struct jvm *jvm);
/* Shenandoah prints no end: a cycle that has freed memory is over when something else begins. */
void end_cycle_if_done(struct jvm *jvm);

#endif

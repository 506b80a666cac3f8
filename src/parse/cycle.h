/* Concurrent work: its steps, and the whole cycles that CMS, legacy G1 and Shenandoah leave unsaid.
 */
#ifndef GCSIFT_PARSE_CYCLE_H
#define GCSIFT_PARSE_CYCLE_H

#include "model/event.h"
#include "parse/clock.h"

struct jvm;

enum cycle_state {
	CYCLE_NONE,
	CYCLE_RUNNING,
	CYCLE_ENDED, /* its sizes may still follow */
};

struct open_cycle {
	enum cycle_state state;
	struct event event; /* its duration runs to the end of its last step */
	bool remarked, freed_memory;
	bool steps_are_logged;
	int64_t sweep_end_ns;
	struct stamp_time reset; /* the step before Shenandoah's first pause, if `was_reset` */
	bool was_reset;
	const char *trigger; /* Shenandoah names the cause before the cycle */
	int64_t meta_bytes;  /* and Metaspace after it, maybe too late for it; 0 without */
};

/* Sends one step, and adds it to the running cycle. */
void cycle_step(struct jvm *jvm, const struct event *step);
/* Ends the running cycle, if there is one. */
void cycle_end(struct jvm *jvm, unsigned marks);
void cycle_send_ended(struct jvm *jvm);

/* Marks a full pause that broke into a CMS cycle, where the logging level does not say so. */
void cycle_before_pause(struct jvm *jvm, struct event *pause);
void cycle_after_pause(struct jvm *jvm, const struct event *pause);

#endif

/* The pause being put together from several lines, in either format. */
#ifndef GCSIFT_PARSE_PAUSE_BUILDER_H
#define GCSIFT_PARSE_PAUSE_BUILDER_H

#include "base/span.h"
#include "model/event.h"
#include "parse/clock.h"

struct jvm;

enum draft_state {
	DRAFT_NONE,
	DRAFT_OPEN,
	DRAFT_CLOSED, /* it has its duration; sizes and CPU times may still follow */
};

struct draft {
	enum draft_state state;
	struct event event;
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
	/* Parallel prints this before the record opens. Kept as one more, so that 0 is none. */
	int64_t tlab_waste_plus_one;
	struct span last_cause; /* interned; most pauses repeat it */
};

/* Sends a closed draft, drops an open one, and opens a blank one at the present moment. */
struct pause *draft_open(struct jvm *jvm);
void draft_set_cause(struct jvm *jvm, struct span cause);
/* A phase that comes again is added up. */
void draft_add_phase(struct jvm *jvm, const char *name, int64_t duration_ns, bool nested);
void draft_close(struct jvm *jvm, int64_t duration_ns);
/* Sends the draft if it is closed, with the sizes that follow from the printed ones. */
void draft_send(struct jvm *jvm);

#endif

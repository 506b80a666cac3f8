/* Why collections ran, and the signs that they freed nothing or came too soon. */
#ifndef GCSIFT_ANALYSIS_TRIGGERS_H
#define GCSIFT_ANALYSIS_TRIGGERS_H

#include "analysis/pause_context.h"
#include "analysis/period.h"

/* Full collections in a row. */
struct streak {
	int64_t length, longest;
	struct citation end; /* of the longest */
	struct usage heap;
};

/* Starts zeroed. The statistics are by duration. */
struct triggers {
	struct event_stats pauses[CAUSE_COUNT], fulls[CAUSE_COUNT];
	struct event_stats cycles[CAUSE_COUNT]; /* where pauses have no cause */

	struct recurrence requests; /* System.gc() */
	int64_t burst_requests;	    /* soon after the one before, with half the heap free */

	struct streak freed_nothing;
	struct streak old_full;
	struct event_stats overhead_limit;

	struct event_stats growing_fulls;    /* the heap grew at them */
	struct event_stats unsettled_full;   /* the last pause, if the next may show that it grew */
	struct event_stats half_empty_fulls; /* no cause is printed, and half the heap was free */
	struct recurrence half_empty_times;
	struct event_stats shrinks;
	struct event_stats humongous_failures;
	struct event_stats humongous_bytes; /* by the bytes allocated since the pause before */
	struct event_stats needless_gclocker, gclocker_retries;
	struct event_stats minimal_edens;
	struct event_stats tlab_waste; /* by permille */
};

/* Where JDK 7 and older print no cause, the sizes at a Full GC show a full PermGen. */
enum cause triggers_infer_cause(const struct run *run, const struct pause *pause);
/* Needs derived->allocated_bytes and ->guarantee. */
void triggers_take_pause(struct triggers *triggers, const struct pause_context *context,
			 const struct derived *derived);
/* A whole cycle of ZGC or Shenandoah. */
void triggers_take_cycle(struct triggers *triggers, const struct event *event, enum cause cause);

#endif

/* Why collections ran, and the signs that they ran in vain or too soon. */
#ifndef GCSIFT_ANALYSIS_TRIGGERS_H
#define GCSIFT_ANALYSIS_TRIGGERS_H

#include "analysis/pause_context.h"
#include "analysis/series.h"

/* Full collections in a row. */
struct streak {
	int64_t length, longest;
	struct moment end; /* of the longest */
	struct usage heap;
};

/* Starts zeroed. Sightings are by duration. */
struct triggers {
	struct event_stats pauses[CAUSE_COUNT], fulls[CAUSE_COUNT];
	struct event_stats
		cycles[CAUSE_COUNT]; /* those of ZGC and Shenandoah, whose pauses have none */

	/* System.gc(), for its regularity. */
	struct intervals requests;
	double request_intervals_squared;
	int64_t hasty_requests; /* soon after the one before, with half the heap free */

	struct streak futile;  /* they freed next to nothing */
	struct streak brimful; /* they left the old generation full */
	struct event_stats overhead_limit;
	struct event_stats out_of_heap, out_of_metaspace, out_of_direct_memory;

	struct event_stats growing_fulls; /* the heap grew at them */
	struct event_stats roomy_fulls;	  /* no cause is printed, and half the heap was free */
	struct event_stats shrinks;
	struct event_stats humongous_failures;
	struct event_stats humongous_bytes; /* by the bytes allocated since the pause before */
	struct event_stats needless_gclocker, gclocker_retries;
	struct event_stats minimal_edens;
	struct event_stats tlab_waste; /* by permille */
	struct series metaspace;
	struct moment metaspace_latest;
};

/* Where JDK 7 and older print no cause, a full PermGen gives itself away. */
enum cause triggers_infer_cause(const struct run *run, const struct pause *pause);
/* Needs the effect's allocated_bytes and guarantee. */
void triggers_take_pause(struct triggers *triggers, const struct pause_context *context,
			 const struct derived *derived);
void triggers_take_cycle(struct triggers *triggers, const struct run *run,
			 const struct event *event);
void triggers_take_notice(struct triggers *triggers, const struct event *event);
void triggers_break(struct triggers *triggers);

#endif

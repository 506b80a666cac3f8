/* Why collections ran, and the signs that they ran in vain or too soon. */
#ifndef GCSIFT_ANALYSIS_TRIGGERS_H
#define GCSIFT_ANALYSIS_TRIGGERS_H

#include "analysis/scene.h"
#include "analysis/series.h"

/* Full collections in a row. */
struct streak {
	int64_t length, longest;
	struct moment end; /* of the longest */
	struct usage heap;
};

/* Starts zeroed. Sightings are by duration. */
struct triggers {
	struct sightings pauses[CAUSE_COUNT], fulls[CAUSE_COUNT];
	struct sightings
		cycles[CAUSE_COUNT]; /* those of ZGC and Shenandoah, whose pauses have none */

	/* System.gc(), for its regularity. */
	struct rhythm requests;
	double request_intervals_squared;
	int64_t hasty_requests; /* soon after the one before, with half the heap free */

	struct streak futile;  /* they freed next to nothing */
	struct streak brimful; /* they left the old generation full */
	struct sightings overhead_limit;
	struct sightings out_of_heap, out_of_metaspace, out_of_direct_memory;

	struct sightings growing_fulls; /* the heap grew at them */
	struct sightings roomy_fulls;	/* no cause is printed, and half the heap was free */
	struct sightings shrinks;
	struct sightings humongous_failures;
	struct sightings humongous_bytes; /* by the bytes allocated since the pause before */
	struct sightings needless_gclocker, gclocker_retries;
	struct sightings minimal_edens;
	struct sightings tlab_waste; /* by permille */
	struct series metaspace;
	struct moment metaspace_latest;
};

/* Where JDK 7 and older print no cause, a full PermGen gives itself away. */
enum cause triggers_infer_cause(const struct run *run, const struct pause *pause);
/* Needs the effect's allocated_bytes and guarantee. */
void triggers_take_pause(struct triggers *triggers, const struct scene *scene,
			 const struct effect *effect);
void triggers_take_cycle(struct triggers *triggers, const struct run *run,
			 const struct event *event);
void triggers_take_notice(struct triggers *triggers, const struct event *event);
void triggers_break(struct triggers *triggers);

#endif

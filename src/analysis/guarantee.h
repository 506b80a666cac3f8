/*
 * The allocation guarantee of Serial, Parallel and CMS. Before a young collection HotSpot compares
 * the free old space with a padded average of past promotions. This replays that average from the
 * log, and tells the outcome of each test from the signature that it leaves.
 */
#ifndef GCSIFT_ANALYSIS_GUARANTEE_H
#define GCSIFT_ANALYSIS_GUARANTEE_H

#include "analysis/geometry.h"
#include "analysis/padded_average.h"

#define INCIDENTS_LISTED 10

/* One run of the test. */
struct trial {
	struct moment moment;
	enum guarantee_outcome outcome;
	bool concurrent_mode_failure;
	int64_t duration_ns;
	int64_t expected_bytes, free_bytes, young_bytes;
};

/* Starts zeroed. */
struct guarantee {
	struct padded_average average;
	bool detailed;	     /* the log gives the sizes of the generations */
	bool attempts_young; /* a skip shows as a young collection that does nothing: before JDK 22
			      */
	bool understated;    /* a young collection ran that the visible free space would forbid */

	struct sightings outcomes[GUARANTEE_OUTCOME_COUNT]; /* by duration */
	struct sightings concurrent_mode_failures;
	struct sightings unexplained; /* full collections in which an incident could hide */

	struct trial incidents[INCIDENTS_LISTED];
	size_t incident_count;
	int64_t trials; /* those with a known margin */
	struct trial tightest, latest;
	struct trial fragmented; /* the first */
};

/* Needs the effect's promoted_bytes, and the geometry from before this pause. */
void guarantee_take(struct guarantee *guarantee, const struct scene *scene,
		    const struct geometry *geometry, struct effect *effect);
/* Needs full_count. */
void guarantee_report(const struct guarantee *guarantee, const struct run *run,
		      struct diagnosis *diagnosis);

static inline double margin_of(const struct trial *trial)
{
	return real(trial->free_bytes) - real(trial->expected_bytes);
}

#endif

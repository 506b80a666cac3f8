/* Tells the outcome of an allocation guarantee's test from the signature that it leaves in the log.
 */
#ifndef GCSIFT_ANALYSIS_GUARANTEE_OUTCOME_H
#define GCSIFT_ANALYSIS_GUARANTEE_OUTCOME_H

#include "analysis/pause_context.h"

/* What earlier pauses have shown. Starts zeroed. */
struct guarantee_signs {
	bool detailed;	      /* the log gives the sizes of the generations */
	bool attempts_young;  /* a skip has shown as a young collection that does nothing */
	bool young_grew_heap; /* the last collection was a young one that committed more */
};

/* Needs the replay's figures in `derived`. */
enum guarantee_outcome guarantee_outcome_of(struct guarantee_signs *signs,
					    const struct pause_context *context,
					    const struct derived *derived);
/* Whether a young collection fits, by more than an error of the replay could account for. */
bool replay_allows(const struct derived *derived);
/* Of a Full GC whose outcome is in `derived`: whether the log says too little to rule one out. */
bool could_hide_incident(const struct pause_context *context, const struct derived *derived);

#endif

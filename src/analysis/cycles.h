/* Concurrent cycles, and what happens when the application outruns them. */
#ifndef GCSIFT_ANALYSIS_CYCLES_H
#define GCSIFT_ANALYSIS_CYCLES_H

#include "analysis/ledger.h"
#include "analysis/scene.h"

/* Starts zeroed. */
struct cycles {
	struct ledger by_step;
	int64_t completed;
	struct sightings timed; /* completed ones with a known duration */
	struct rhythm rhythm;

	/* CMS and G1, by their pauses, which every logging level shows. */
	int64_t starts, remarks;
	bool marking;
	bool ended; /* there was a remark since the start of the log or the last gap */
	int64_t ended_ns, young_since_end;
	struct sightings restarts; /* cycles that began as soon as the one before had ended */

	struct sightings evacuation_failures, overtaken; /* the latter during marking */
	struct sightings stalls, pacing;
};

void cycles_take_pause(struct cycles *cycles, const struct scene *scene);
void cycles_take_cycle(struct cycles *cycles, const struct event *event);
void cycles_take_stall(struct cycles *cycles, const struct event *event);
void cycles_break(struct cycles *cycles);
void cycles_report(const struct cycles *cycles, const struct run *run, struct diagnosis *diagnosis);
void cycles_release(struct cycles *cycles);

#endif

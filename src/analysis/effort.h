/* Where the time of the pauses went: their phases, and the CPU that they had. */
#ifndef GCSIFT_ANALYSIS_EFFORT_H
#define GCSIFT_ANALYSIS_EFFORT_H

#include "analysis/ledger.h"
#include "analysis/scene.h"

/* Starts zeroed. */
struct effort {
	struct ledger by_phase;
	struct sum user, sys, real;

	/* Of pauses long enough for the 10 ms steps of these clocks. */
	int64_t long_pauses;
	struct sightings starved;    /* by the time without a CPU */
	struct sightings in_kernel;  /* by sys */
	struct sightings references; /* by the time spent on them */
	struct sightings parallel;   /* by real: young pauses that several threads should share */
	double parallel_cpu_ns;

	/* Of the longest remark. */
	int64_t remark_ns, remark_young_bytes;
	struct phase remark_phase; /* the longest; without a name where there was none */
	bool remark_scavenged;
};

void effort_take(struct effort *effort, const struct scene *scene);
void effort_report(const struct effort *effort, struct diagnosis *diagnosis);
void effort_release(struct effort *effort);

/* Whether the phase processes soft, weak, final or phantom references. */
bool is_reference_phase(const char *name);

#endif

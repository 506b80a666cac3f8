/* The CPU time that the pauses had. */
#ifndef GCSIFT_ANALYSIS_PAUSE_CPU_H
#define GCSIFT_ANALYSIS_PAUSE_CPU_H

#include "analysis/pause_split.h"

/* Starts zeroed. */
struct pause_cpu {
	struct sum user, sys, real;

	/* Of pauses long enough to be judged. */
	int64_t long_pauses;
	struct event_stats starved;   /* by the time without a CPU */
	struct event_stats in_kernel; /* by the part of the pause that sys stands for */
	struct event_stats parallel;  /* by real: young pauses that several threads should share */
	double parallel_cpu_ns;
	struct sum workers; /* of those, where the log gives them */
	int64_t crowded;    /* those that kept under half of their workers busy */
};

void pause_cpu_take(struct pause_cpu *pause_cpu, const struct pause_context *context,
		    const struct pause_split *pause);
void pause_cpu_report(const struct pause_cpu *pause_cpu, struct diagnosis *diagnosis);

#endif

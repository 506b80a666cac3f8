/* Where the time of the pauses went: their phases, and the CPU that they had. */
#ifndef GCSIFT_ANALYSIS_PAUSE_CPU_H
#define GCSIFT_ANALYSIS_PAUSE_CPU_H

#include "analysis/pause_context.h"
#include "analysis/totals_by_name.h"

/* Starts zeroed. */
struct pause_cpu {
	struct totals_by_name by_phase;
	struct sum user, sys, real;

	/* Of pauses long enough for the 10 ms steps of these clocks. */
	int64_t long_pauses;
	struct event_stats starved;    /* by the time without a CPU */
	struct event_stats in_kernel;  /* by sys */
	struct event_stats references; /* by the time spent on them */
	struct event_stats parallel;   /* by real: young pauses that several threads should share */
	double parallel_cpu_ns;

	/* Of the longest remark. */
	int64_t remark_ns, remark_young_bytes;
	struct phase remark_phase; /* the longest; without a name where there was none */
	bool remark_scavenged;
};

void pause_cpu_take(struct pause_cpu *pause_cpu, const struct pause_context *context);
void pause_cpu_report(const struct pause_cpu *pause_cpu, struct diagnosis *diagnosis);
void pause_cpu_release(struct pause_cpu *pause_cpu);

/* Whether the phase processes soft, weak, final or phantom references. */
bool is_reference_phase(const char *name);

#endif

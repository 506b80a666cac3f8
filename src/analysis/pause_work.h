/* Where the time of the pauses went, over the run. */
#ifndef GCSIFT_ANALYSIS_PAUSE_WORK_H
#define GCSIFT_ANALYSIS_PAUSE_WORK_H

#include "analysis/creep.h"

/* A pause from this length on is worth a finding of its own. */
#define NOTABLE_PAUSE_NS (200 * NS_PER_MS)

/* The CPU time that the pauses had. */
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

/* Starts zeroed. */
struct pause_work {
	struct totals_by_name by_phase;
	struct pause_split latest;
	struct split of_kind[PAUSE_KIND_COUNT];
	struct pause_split longest[PAUSE_KIND_COUNT];
	double remark_young_bytes; /* in use before the longest remark, or NAN */
	bool remark_holds_young;
	/* Notable young and mixed pauses, by the work that took most of each, and its time. */
	struct event_stats dominated[WORK_COUNT];
	struct event_stats references; /* judged pauses, by the fifth or more that they took */
	struct pause_cpu cpu;
	struct young_history young_history;
};

/* Needs derived->promoted_bytes. */
void pause_work_take(struct pause_work *work, const struct pause_context *context,
		     struct derived *derived);
void pause_work_report(const struct pause_work *work, struct diagnosis *diagnosis);

#endif

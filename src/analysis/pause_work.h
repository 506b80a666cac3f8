/* Where the time of the pauses went, over the run. */
#ifndef GCSIFT_ANALYSIS_PAUSE_WORK_H
#define GCSIFT_ANALYSIS_PAUSE_WORK_H

#include "analysis/creep.h"
#include "analysis/pause_cpu.h"

/* A pause from this length on is worth a finding of its own. */
#define NOTABLE_PAUSE_NS (200 * NS_PER_MS)

/* Starts zeroed. */
struct pause_work {
	struct totals_by_name by_phase;
	struct split of_kind[PAUSE_KIND_COUNT];
	struct pause_split longest[PAUSE_KIND_COUNT];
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

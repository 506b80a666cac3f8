/* The pauses of a run: how many, how long, how often and of what sort. */
#ifndef GCSIFT_ANALYSIS_PAUSES_H
#define GCSIFT_ANALYSIS_PAUSES_H

#include "analysis/durations.h"
#include "analysis/totals_by_name.h"
#include "analysis/windows.h"
#include "hotspot/causes.h"

#define WORST_PAUSES 10

/* Starts zeroed. */
struct pauses {
	bool hidden; /* the logging level leaves them out */
	struct event_stats of_kind[PAUSE_KIND_COUNT];
	struct event_stats all; /* as of the last report */
	int64_t over_a_second[PAUSE_KIND_COUNT];
	struct intervals young_starts, full_starts;
	struct totals_by_name by_cause;
	bool has_causes;
	struct durations durations;
	struct windows windows;
	struct cited_pause worst[WORST_PAUSES];
	size_t worst_count;
};

/* Returns what the cause of the pause means, which is worked out once for each name. */
enum cause pauses_take(struct pauses *pauses, const struct event *event);
/* Needs observed_s. */
void pauses_report(struct pauses *pauses, struct diagnosis *diagnosis);

#endif

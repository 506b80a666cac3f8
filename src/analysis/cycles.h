/* Concurrent cycles, and what happens when the application outruns them. */
#ifndef GCSIFT_ANALYSIS_CYCLES_H
#define GCSIFT_ANALYSIS_CYCLES_H

#include "analysis/pause_context.h"
#include "analysis/totals_by_name.h"

/* What the flags say of the start of a cycle. */
struct start_flags {
	bool are_current;	 /* any fact may change them */
	double old_share;	 /* of the heap; may be NAN */
	double trigger_share;	 /* of the old generation, below which CMS has no reason to start */
	bool allow_other_starts; /* than by that or by the classes */
};

/* Starts zeroed. */
struct cycles {
	struct sum all_ns; /* of whole cycles, aborted ones too */
	struct totals_by_name by_step;
	struct totals_by_name causes; /* only to look each up once */
	int64_t completed;
	struct event_stats timed; /* completed ones with a known duration */
	struct intervals intervals;

	/* CMS and G1, by their pauses, which every logging level shows. */
	struct start_flags flags;
	int64_t starts, remarks;
	bool marking;
	bool ended; /* there was a remark since the start of the log or the last gap */
	int64_t ended_ns, young_since_end;
	struct event_stats restarts; /* cycles that began as soon as the one before had ended */
	/* At those that the occupancy started: CMS's old generation, or G1's heap. */
	struct sum restart_used_bytes, restart_committed_bytes;
	struct event_stats class_starts; /* CMS cycles that the old generation cannot explain */

	struct event_stats evacuation_failures;
	struct event_stats during_marking; /* those, and Full GCs for lack of space */
	struct event_stats stalls, pacing;
};

/* The occupancy at which CMS or G1 starts a cycle; NAN where the flags are not known. */
double cycle_trigger_pct(const struct run *run);
const char *cycle_trigger_flag(const struct run *run);
void cycles_take_pause(struct cycles *cycles, const struct pause_context *context,
		       struct derived *derived);
enum cause cycles_cause_of(struct cycles *cycles, const struct cycle *cycle);
void cycles_take_cycle(struct cycles *cycles, const struct event *event);
void cycles_report(const struct cycles *cycles, const struct run *run, struct diagnosis *diagnosis);

#endif

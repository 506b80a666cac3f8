/* The inside of an analysis: all that it has gathered, from which the findings are judged. */
#ifndef GCSIFT_ANALYSIS_EVIDENCE_H
#define GCSIFT_ANALYSIS_EVIDENCE_H

#include "analysis/allocation.h"
#include "analysis/course.h"
#include "analysis/coverage.h"
#include "analysis/cycles.h"
#include "analysis/exhaustion.h"
#include "analysis/guarantee.h"
#include "analysis/jstat.h"
#include "analysis/pause_work.h"
#include "analysis/pauses.h"
#include "analysis/safepoints.h"
#include "analysis/tenuring.h"
#include "analysis/triggers.h"

struct analysis {
	const struct run *run;
	struct previous_gc last;
	struct coverage coverage;
	struct pauses pauses;
	struct pause_work pause_work;
	struct safepoints safepoints;
	struct cycles cycles;
	struct triggers triggers;
	struct exhaustion exhaustion;
	struct heap_sizes sizes;
	struct allocation allocation;
	struct tenuring tenuring;
	struct guarantee guarantee;
	struct occupancy_history occupancy;
	struct samples samples;

	/* As of the last analysis_report(). */
	const struct diagnosis *diagnosis;
	const double *figures;
	double heap_limit_bytes, room_bytes; /* see heap_sizes.h */
	struct steady_state steady;
};

#endif

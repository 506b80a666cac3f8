/* All that the analysis has gathered of a run, from which the findings are judged. */
#ifndef GCSIFT_ANALYSIS_EVIDENCE_H
#define GCSIFT_ANALYSIS_EVIDENCE_H

#include "analysis/coverage.h"
#include "analysis/cycles.h"
#include "analysis/effort.h"
#include "analysis/flow.h"
#include "analysis/guarantee.h"
#include "analysis/live_set.h"
#include "analysis/pauses.h"
#include "analysis/safepoints.h"
#include "analysis/samples.h"
#include "analysis/tenuring.h"
#include "analysis/triggers.h"

struct evidence {
	struct coverage coverage;
	struct pauses pauses;
	struct effort effort;
	struct safepoints safepoints;
	struct cycles cycles;
	struct triggers triggers;
	struct geometry geometry;
	struct flow flow;
	struct tenuring tenuring;
	struct guarantee guarantee;
	struct live_set live_set;
	struct samples samples;
};

#endif

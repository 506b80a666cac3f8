#include "analysis/analysis.h"

#include "analysis/coverage.h"
#include "analysis/pauses.h"

#include <stdlib.h>

struct analysis {
	const struct run *run;
	struct coverage coverage;
	struct pauses pauses;
};

static const struct effect no_effect = {
	.allocated_bytes = UNKNOWN,
	.interval_ns = UNKNOWN,
	.promoted_bytes = UNKNOWN,
	.direct_old_bytes = UNKNOWN,
	.live_bytes = UNKNOWN,
	.padded_average_bytes = UNKNOWN,
	.expected_bytes = UNKNOWN,
	.old_free_bytes = UNKNOWN,
};

struct analysis *analysis_new(const struct run *run)
{
	struct analysis *analysis = xcalloc(1, sizeof *analysis);

	analysis->run = run;
	return analysis;
}

void analysis_take(struct analysis *analysis, const struct event *event, struct effect *effect)
{
	*effect = no_effect;
	coverage_take(&analysis->coverage, event);
	if (event->type == EVENT_PAUSE)
		pauses_take(&analysis->pauses, event);
	else if (event->type == EVENT_GAP)
		pauses_break(&analysis->pauses);
	else if (event->type == EVENT_NOTICE && event->notice.kind == NOTICE_PAUSES_HIDDEN)
		analysis->pauses.hidden = true;
}

struct diagnosis *analysis_diagnose(struct analysis *analysis)
{
	struct diagnosis *diagnosis = diagnosis_new();

	coverage_report(&analysis->coverage, diagnosis);
	pauses_report(&analysis->pauses, diagnosis);
	return diagnosis;
}

void analysis_free(struct analysis *analysis)
{
	if (!analysis)
		return;
	coverage_release(&analysis->coverage);
	pauses_release(&analysis->pauses);
	free(analysis);
}

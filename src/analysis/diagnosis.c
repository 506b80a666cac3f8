#include "analysis/diagnosis.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct derived nothing_derived = {
	.allocated_bytes = UNKNOWN,
	.interval_ns = UNKNOWN,
	.promoted_bytes = UNKNOWN,
	.direct_old_bytes = UNKNOWN,
	.live_bytes = UNKNOWN,
	.waited_ns = UNKNOWN,
	.fixed_ns = UNKNOWN,
	.young_mean_ns = UNKNOWN,
	.full_mean_ns = UNKNOWN,
	.sampled_count = UNKNOWN,
	.sampled_full_count = UNKNOWN,
	.sampled_ns = UNKNOWN,
	.padded_average_bytes = UNKNOWN,
	.expected_bytes = UNKNOWN,
	.old_free_bytes = UNKNOWN,
	.guarantee_margin_bytes = UNKNOWN,
};

const char *const guarantee_outcome_names[GUARANTEE_OUTCOME_COUNT] = {
	[GUARANTEE_HELD] = "held",
	[GUARANTEE_SKIPPED] = "skipped",
	[GUARANTEE_FULL_AFTER_YOUNG] = "full-after-young",
	[GUARANTEE_FAILED] = "failed",
	[GUARANTEE_FRAGMENTED] = "fragmented",
};

const char *const promotion_reason_names[PROMOTION_REASON_COUNT] = {
	[PROMOTION_BY_AGE] = "age",
	[PROMOTION_BY_THRESHOLD] = "threshold",
	[PROMOTION_BY_OVERFLOW] = "overflow",
};

const char *const severity_names[SEVERITY_COUNT] = { "info", "warning", "critical" };

const char *const course_names[COURSE_COUNT] = { NULL,	   "level",	      "swinging",
						 "rising", "leak-or-warm-up", "leak" };

struct diagnosis *diagnosis_new(void)
{
	struct diagnosis *diagnosis = xcalloc(1, sizeof *diagnosis);

	for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
		diagnosis->figures[figure] = NAN;
	for (size_t age = 0; age < MAX_AGE; age++)
		diagnosis->mean_age_bytes[age] = diagnosis->survival[age] = NAN;
	diagnosis->first = diagnosis->last = NOWHERE;
	diagnosis->busy_cpus = NAN;
	diagnosis->live_trend.from_ns = diagnosis->live_trend.from_bytes = UNKNOWN;
	diagnosis->live_trend.to_ns = diagnosis->live_trend.to_bytes = UNKNOWN;
	return diagnosis;
}

const char *diagnosis_text(struct diagnosis *diagnosis, const char *text)
{
	if (!text)
		return NULL;
	for (size_t i = 0; i < diagnosis->texts.count; i++)
		if (strcmp(diagnosis->texts.items[i], text) == 0)
			return diagnosis->texts.items[i];
	return *APPEND(&diagnosis->texts) = xstrdup(text);
}

struct citation diagnosis_citation(struct diagnosis *diagnosis, struct citation citation)
{
	citation.file = diagnosis_text(diagnosis, citation.file);
	return citation;
}

void diagnosis_free(struct diagnosis *diagnosis)
{
	if (!diagnosis)
		return;
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		free(diagnosis->findings.items[i].message);
		free(diagnosis->findings.items[i].evidence);
		free(diagnosis->findings.items[i].remedy);
	}
	for (size_t i = 0; i < diagnosis->texts.count; i++)
		free(diagnosis->texts.items[i]);
	free(diagnosis->texts.items);
	free(diagnosis->findings.items);
	free(diagnosis->by_kind.items);
	free(diagnosis->by_cause.items);
	free(diagnosis->by_phase.items);
	free(diagnosis->by_cycle_step.items);
	free(diagnosis->by_safepoint.items);
	free(diagnosis->histogram.items);
	free(diagnosis->percentiles.items);
	free(diagnosis->worst_pauses.items);
	free(diagnosis->unread.items);
	free(diagnosis->gaps.items);
	free(diagnosis->incidents.items);
	free(diagnosis);
}

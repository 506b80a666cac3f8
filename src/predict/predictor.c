#include "predict/predictor.h"

#include <stdlib.h>

#define FEWEST_GCS 8

static const struct predictor *const predictors[] = { &contiguous_predictor };

const struct predictor *predictor_for(const struct observed_run *observed,
				      const struct jvm_flags *flags)
{
	for (size_t i = 0; i < COUNT_OF(predictors); i++)
		if (predictors[i]->covers(observed, flags))
			return predictors[i];
	return NULL;
}

void *predictor_fit(const struct predictor *predictor, const struct observed_run *observed,
		    char **why_not)
{
	const struct run *run = observed->run;

	if (run->format == FORMAT_JSTAT)
		*why_not = xasprintf("jstat does not show single collections. Log with %s.",
				     logging_flags_for(run, NEED_AGES));
	else if (run->collector == COLLECTOR_UNKNOWN)
		*why_not = xstrdup(
			"The log does not name the collector. Give the JVM's flags with --jvm-flags.");
	else if (!predictor)
		*why_not = xasprintf(
			"The model covers Serial, Parallel and CMS, and this run used %s.",
			collector_titles[run->collector]);
	else if (observed->workload->count < FEWEST_GCS)
		*why_not =
			xasprintf("The model needs at least %d collections, and the log has %zu.",
				  FEWEST_GCS, observed->workload->count);
	else
		return predictor->fit(observed, why_not);
	return NULL;
}

void candidates_release(struct candidates *candidates)
{
	for (size_t i = 0; i < candidates->count; i++) {
		struct candidate *candidate = &candidates->items[i];

		jvm_flags_release(&candidate->flags);
		jvm_flags_release(&candidate->replaced);
		free(candidate->reason);
		free(candidate->caveat);
		forecast_release(&candidate->forecast);
	}
	free(candidates->why_no_gain);
	*candidates = (struct candidates){ 0 };
}

#include "predict/predictor.h"

#include <stdlib.h>

static const struct predictor *const predictors[] = { &g1_predictor, &concurrent_predictor,
						      &contiguous_predictor };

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
			"No model predicts this from a log of %s. They cover each collector but Epsilon, and a switch between G1, Parallel and Serial.",
			collector_titles[run->collector]);
	else
		return predictor->fit(observed, why_not);
	return NULL;
}

char *too_few_collections(const struct observed_run *observed, int fewest)
{
	const double *figures = observed->diagnosis->figures;

	if (!(forecast_logged(observed->diagnosis, FIGURE_YOUNG_COUNT) <= fewest + 1) ||
	    (figures[FIGURE_PAUSE_COUNT] > 0 && isnan(figures[FIGURE_HEAP_PEAK_BYTES])))
		return xasprintf(
			"The log does not show the heap's sizes at each collection. Log with %s.",
			logging_flags_for(observed->run, NEED_PAUSES));
	return xasprintf(
		"The model needs at least %d collection%s, and the log has %zu. Log for longer.",
		fewest, fewest > 1 ? "s" : "", observed->workload->count);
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

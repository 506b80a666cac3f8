#include "predict/predictor.h"

#include <stdlib.h>

struct observed_run observe_run(const struct run *run, const struct diagnosis *diagnosis,
				const struct workload *workload)
{
	const double *figures = diagnosis->figures;

	return (struct observed_run){ run,
				      diagnosis,
				      figures,
				      workload,
				      demand_of(run, figures, workload),
				      layout_of_run(run, figures, workload) };
}

double peak_live_bytes(const struct observed_run *observed)
{
	return fmax(observed->figures[FIGURE_LIVE_SET_BYTES],
		    to_double(observed->workload->peak_after_full_bytes));
}

double metaspace_pauses(const struct diagnosis *diagnosis)
{
	double count = 0;

	for (size_t i = 0; i < diagnosis->by_cause.count; i++)
		if (cause_of(diagnosis->by_cause.items[i].name) == CAUSE_METASPACE)
			count += (double)diagnosis->by_cause.items[i].count;
	return count;
}

char *too_few_collections(const struct observed_run *observed, int fewest)
{
	const double *figures = observed->figures;

	if (!(forecast_logged(figures, FIGURE_YOUNG_COUNT) <= fewest + 1) ||
	    (figures[FIGURE_PAUSE_COUNT] > 0 && isnan(figures[FIGURE_HEAP_PEAK_BYTES])))
		return xasprintf(
			"The log does not show the heap's sizes at each collection. Log with %s.",
			logging_flags_for(observed->run, NEED_PAUSES));
	return xasprintf(
		"The model needs at least %d collection%s, and the log has %zu. Log for longer.",
		fewest, fewest > 1 ? "s" : "", observed->workload->count);
}

int refuse_young_size(double young, double heap, struct error *err)
{
	return error_set(
		err,
		"--try: a young generation of %s leaves no old one in a heap of %s; lower -Xmn or raise -Xmx",
		human_bytes(young).text, human_bytes(heap).text);
}

void candidates_guess(struct candidates *candidates, const char *format, ...)
{
	struct candidate *candidate = &candidates->items[candidates->count++];
	char *words = FORMAT_ARGUMENTS(format);

	jvm_flags_add(&candidate->flags, words);
	candidate->is_guess = true;
	free(words);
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

#include "predict/forecaster.h"

#include "predict/proportion.h"

#include <stdlib.h>

/* The old generation beside the live set. */
#define LEAST_OLD_PER_LIVE 1.3
/* Full GCs that are routine in the log still fit, up to this share of the time. */
#define ROUTINE_FULL_SHARE 0.01
#define ROUTINE_RUN_S 600
/* A range's margin also stretches the Full GCs that come in any heap. */
#define FORCED_MARGIN 0.2

static const struct predictor *const predictors[] = { &g1_predictor, &concurrent_predictor,
						      &contiguous_predictor };

struct forecaster forecaster_open(const struct observed_run *observed, enum collector collector)
{
	const struct run *run = observed->run;
	struct forecaster it = { observed };

	for (size_t i = 0; i < COUNT_OF(predictors) && !it.predictor; i++)
		if (predictors[i]->covers(run, collector ? collector : run->collector))
			it.predictor = predictors[i];
	if (run->format == FORMAT_JSTAT)
		it.why_not = xasprintf("jstat does not show single collections. Log with %s.",
				       logging_flags_for(run, NEED_AGES));
	else if (run->collector == COLLECTOR_UNKNOWN)
		it.why_not = xstrdup(
			"The log does not name the collector. Give the JVM's flags with --jvm-flags.");
	else if (!it.predictor)
		it.why_not = xasprintf(
			"No model predicts this from a log of %s. They cover each collector but Epsilon, and a switch between G1, Parallel and Serial.",
			collector_titles[run->collector]);
	else
		it.model = it.predictor->fit(observed, &it.why_not);
	return it;
}

void forecaster_close(struct forecaster *forecaster)
{
	free(forecaster->model);
	free(forecaster->why_not);
}

static bool gains_full_gcs(const struct observed_run *observed, double count)
{
	const struct sum *fulls = &observed->workload->fulls_ns;
	const double *figures = observed->figures;
	bool routine =
		figures[FIGURE_OBSERVED_S] >= ROUTINE_RUN_S &&
		!has_trait(observed->run, TRAIT_FULL_GC_IS_LAST_RESORT) &&
		to_s(count * sum_mean(fulls)) <= ROUTINE_FULL_SHARE * figures[FIGURE_OBSERVED_S];

	return count > figures[FIGURE_FULL_COUNT] +
			       FORCED_MARGIN * (double)observed->workload->forced_fulls_ns.count &&
	       !routine;
}

/* For the models of contiguous generations, which count the Full GCs themselves. */
static enum heap_fit judge(const struct observed_run *observed, const struct forecast *forecast,
			   double heap)
{
	const struct demand *demand = &observed->demand;
	const struct range *fulls = &forecast->ranges[FIGURE_FULL_COUNT];
	enum heap_fit fit = demand_fit(demand, heap);
	double needed = demand->live_is_measured || !demand_is_met(demand, heap)
				? LEAST_OLD_PER_LIVE * demand->live_high
				: demand->live_low;

	if (fit != FIT_FITS)
		return fit;
	if (forecast->old_bytes < needed ||
	    gains_full_gcs(observed, heap >= demand->heap ? fulls->estimate : fulls->high))
		return FIT_TIGHT;
	return FIT_FITS;
}

int forecaster_ask(const struct forecaster *forecaster, const struct jvm_flags *flags,
		   struct forecast *forecast, struct error *err)
{
	const struct demand *demand = &forecaster->observed->demand;
	double heap = or_else(jvm_flag_real(flags, "MaxHeapSize"), demand->heap);

	*forecast = empty_forecast();
	if (!forecaster->model) {
		forecast->withheld = xstrdup(forecaster->why_not);
	} else if (forecaster->predictor->predict(forecaster->model, flags, forecast, err) < 0) {
		forecast->fit = FIT_FAILS;
		return -1;
	}
	if (demand_fit(demand, heap) == FIT_FAILS) {
		forecast_release(forecast);
		*forecast = empty_forecast();
		forecast->fit = FIT_FAILS;
		forecast->withheld = xasprintf(
			"The live set of at least %s does not fit: expect OutOfMemoryError.",
			human_bytes(demand->live_low).text);
		return 0;
	}
	if (forecast->withheld)
		forecast_by_proportion(forecaster->observed, flags, forecast);
	if (forecast->fit == FIT_UNKNOWN && !forecast->withheld)
		forecast->fit = judge(forecaster->observed, forecast, heap);
	return 0;
}

struct forecast forecaster_try(const struct forecaster *forecaster, const char *format, ...)
{
	char *words = FORMAT_ARGUMENTS(format);
	struct jvm_flags flags = { 0 };
	struct forecast forecast;
	struct error err;

	jvm_flags_add(&flags, words);
	forecaster_ask(forecaster, &flags, &forecast, &err);
	forecast_release(&forecast);
	jvm_flags_release(&flags);
	free(words);
	return forecast;
}

bool fits_no_worse(const struct forecaster *forecaster, enum heap_fit fit)
{
	return fit <= (forecaster->observed->demand.ran_short ? FIT_TIGHT : FIT_FITS);
}

struct candidates forecaster_search(const struct forecaster *forecaster,
				    const struct search_goal *goal)
{
	struct candidates found = { 0 };

	if (forecaster->model)
		forecaster->predictor->search(forecaster->model, goal, &found);
	return found;
}

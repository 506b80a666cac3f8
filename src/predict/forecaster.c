#include "predict/forecaster.h"

#include "base/stats.h"
#include "hotspot/collector.h"
#include "predict/proportion.h"

#include <stdlib.h>

/* The old generation beside the live set. */
#define LEAST_OLD_PER_LIVE 1.3
/* Full GCs that are routine in the log still fit, up to this share of the time. */
#define ROUTINE_FULL_SHARE 0.01
#define ROUTINE_RUN_S 600
/* A range's margin also stretches the Full GCs that come in any heap. */
#define FORCED_MARGIN 0.2

void forecaster_open(struct forecaster *forecaster, const struct observed_run *observed,
		     const struct jvm_flags *flags)
{
	*forecaster = (struct forecaster){ observed, demand_of(observed),
					   predictor_for(observed, flags) };
	forecaster->model = predictor_fit(forecaster->predictor, observed, &forecaster->why_not);
}

void forecaster_close(struct forecaster *forecaster)
{
	if (forecaster->model)
		forecaster->predictor->free(forecaster->model);
	free(forecaster->why_not);
}

static bool gains_full_gcs(const struct observed_run *observed, double count)
{
	const struct sum *fulls = &observed->workload->fulls_ns;
	const double *figures = observed->diagnosis->figures;
	bool routine =
		figures[FIGURE_OBSERVED_S] >= ROUTINE_RUN_S &&
		!has_trait(observed->run, TRAIT_FULL_GC_IS_LAST_RESORT) &&
		to_s(count * sum_mean(fulls)) <= ROUTINE_FULL_SHARE * figures[FIGURE_OBSERVED_S];

	return count > figures[FIGURE_FULL_COUNT] +
			       FORCED_MARGIN * (double)observed->workload->forced_fulls_ns.count &&
	       !routine;
}

/* For the models of contiguous generations, which count the Full GCs themselves. */
static enum heap_fit judge(const struct forecaster *forecaster, const struct forecast *forecast,
			   double heap)
{
	const struct demand *demand = &forecaster->demand;
	const struct range *fulls = &forecast->ranges[FIGURE_FULL_COUNT];
	enum heap_fit fit = demand_fit(demand, heap);
	double needed = demand->live_is_measured || !demand_is_met(demand, heap)
				? LEAST_OLD_PER_LIVE * demand->live_high
				: demand->live_low;

	if (fit != FIT_FITS)
		return fit;
	if (forecast->old_bytes < needed ||
	    gains_full_gcs(forecaster->observed,
			   heap >= demand->heap ? fulls->estimate : fulls->high))
		return FIT_TIGHT;
	return FIT_FITS;
}

static void withhold(struct forecast *forecast, enum heap_fit fit, char *reason)
{
	forecast_release(forecast);
	forecast_init(forecast);
	forecast->fit = fit;
	forecast->withheld = reason;
}

int forecaster_ask(const struct forecaster *forecaster, const struct jvm_flags *flags,
		   struct forecast *forecast, struct error *err)
{
	const struct demand *demand = &forecaster->demand;
	double heap = or_else(to_double(jvm_flag_number(flags, "MaxHeapSize")), demand->heap);

	forecast_init(forecast);
	if (!forecaster->model)
		forecast->withheld = xstrdup(forecaster->why_not);
	else if (forecaster->predictor->predict(forecaster->model, flags, forecast, err) < 0)
		return -1;
	if (demand_fit(demand, heap) == FIT_FAILS) {
		withhold(
			forecast, FIT_FAILS,
			xasprintf(
				"The live set of at least %s does not fit: expect OutOfMemoryError.",
				human_bytes(demand->live_low).text));
		return 0;
	}
	if (forecast->withheld)
		forecast_by_proportion(forecaster->observed, flags, forecast);
	if (forecast->fit == FIT_UNKNOWN && !forecast->withheld)
		forecast->fit = judge(forecaster, forecast, heap);
	return 0;
}

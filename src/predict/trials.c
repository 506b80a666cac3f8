#include "predict/trials.h"

#include "base/stats.h"
#include "hotspot/collector.h"

#include <stdlib.h>

#define WORTH_SHRINKING 0.85
/* A few collections miss the peaks of the live set, and say little of a far smaller eden. */
#define TELLING_GCS 32
#define LEAST_SHARE_FROM_FEW_GCS 0.25
/* Below this, G1 has at times run a Full GC in a heap that the model found fitting. */
#define CLEAN_HEAP_PER_LIVE 3.5

static struct forecast forecast_of(const struct trials *trials, const struct jvm_flags *flags)
{
	struct forecast forecast;
	struct error err;

	forecast_init(&forecast);
	if (trials->predict(trials->model, flags, &forecast, &err) < 0)
		forecast.fit = FIT_FAILS;
	return forecast;
}

struct candidate *trials_add(const struct trials *trials, const char *reason, const char *format,
			     ...)
{
	struct candidates *candidates = trials->candidates;
	struct candidate candidate = { 0 };
	char *words = FORMAT_ARGUMENTS(format);

	jvm_flags_add(&candidate.flags, words);
	free(words);
	candidate.forecast = forecast_of(trials, &candidate.flags);
	if (candidate.forecast.fit >
		    (demand_of(trials->observed).ran_short ? FIT_TIGHT : FIT_FITS) ||
	    candidates->count >= trials->goal->most) {
		forecast_release(&candidate.forecast);
		jvm_flags_release(&candidate.flags);
		return NULL;
	}
	candidate.reason = xstrdup(reason);
	candidates->items[candidates->count] = candidate;
	return &candidates->items[candidates->count++];
}

/* NAN where the heap does not fit. */
static double pause_ms_at(const struct trials *trials, double heap)
{
	struct jvm_flags flags = { 0 };
	struct forecast forecast;

	jvm_flags_fix_heap(&flags, heap);
	forecast = forecast_of(trials, &flags);
	forecast_release(&forecast);
	jvm_flags_release(&flags);
	return forecast.fit == FIT_FITS ? forecast.ranges[FIGURE_PAUSE_TOTAL_MS].estimate : NAN;
}

static bool fits(const void *trials, double heap)
{
	return !isnan(pause_ms_at(trials, heap));
}

static bool fits_cheaply(const void *context, double heap)
{
	const struct trials *trials = context;
	const double *figures = trials->observed->diagnosis->figures;

	if (fmax(figures[FIGURE_YOUNG_COUNT], figures[FIGURE_CYCLE_COUNT]) < TELLING_GCS &&
	    heap < LEAST_SHARE_FROM_FEW_GCS * trials->goal->heap)
		return false;
	if (has_trait(trials->observed->run, TRAIT_FULL_GC_IS_LAST_RESORT) &&
	    heap < CLEAN_HEAP_PER_LIVE * demand_of(trials->observed).live_high)
		return false;
	return pause_ms_at(trials, heap) <=
	       figures[FIGURE_PAUSE_TOTAL_MS] +
		       or_else(FOOTPRINT_SHARE * 1000 * figures[FIGURE_OBSERVED_S], 0);
}

static struct candidate *add_heap(const struct trials *trials, double heap, const char *reason)
{
	if (!(heap <= WORTH_SHRINKING * trials->goal->heap))
		return NULL;
	return trials_add(trials, reason, "-Xmx%s -Xms%s", flag_size(heap).text,
			  flag_size(heap).text);
}

void trials_add_smaller_heaps(const struct trials *trials)
{
	struct demand demand = demand_of(trials->observed);
	double smallest = demand_safe_heap(&demand, fits, trials);
	double cheap = demand_safe_heap(&demand, fits_cheaply, trials);
	double between = sqrt(or_else(cheap, smallest) * trials->goal->heap);
	struct candidate *first =
		add_heap(trials, cheap, "The load fits this heap with little more time in pauses.");

	if (first)
		first->is_clear_gain = true;
	if (!(smallest >= cheap))
		add_heap(trials, smallest, "This is the smallest heap that safely holds the load.");
	add_heap(trials, round_up(between, size_step(between)),
		 "This heap leaves the load a wide margin.");
	if (trials->candidates->count == 0)
		trials->candidates->why_no_gain =
			xstrdup("No much smaller heap is safe for the load in this log.");
}

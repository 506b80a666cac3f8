#include "predict/safe_heap.h"

#include "findings/findings.h"

#include <stdlib.h>

#define SAFE_HEAP_PER_LIVE 2.5
#define SEARCH_STEP 1.07
#define SEARCH_STEPS 60
#define SAFETY_MARGIN 1.1

/* The footprint goal accepts this share of the time more in pauses. */
#define FOOTPRINT_SHARE 0.03
#define WORTH_SHRINKING 0.85
/* A few collections miss the peaks of the live set, and say little of a far smaller eden. */
#define TELLING_GCS 32
#define LEAST_SHARE_FROM_FEW_GCS 0.25
/* Below this, G1 has at times run a Full GC in a heap that the model found fitting. */
#define CLEAN_HEAP_PER_LIVE 3.5

double young_in_heap(const struct observed_run *observed, double heap)
{
	const struct run *run = observed->run;
	const struct layout *layout = &observed->layout;
	double share = NAN;

	if (has_trait(run, TRAIT_YOUNG_REGIONS)) {
		share = jvm_flag_real(&run->flags, "NewSize") / observed->demand.heap;
	} else if (has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) && observed->workload->count > 0 &&
		   layout->young_is_set) {
		share = layout->young / observed->demand.heap;
		/* Beside an old generation that has hardly grown, it seems most of the heap. */
		if (!(share < (layout->heap_is_stated ? 1 : 0.5)))
			share = 1 / (flag_default(run, "NewRatio") + 1);
	}
	return share < 1 ? round_up(share * heap, MB) : NAN;
}

char *heap_flags(const struct observed_run *observed, double heap)
{
	double young = young_in_heap(observed, heap);

	return xasprintf("-Xms%s -Xmx%s%s%s", flag_size(heap).text, flag_size(heap).text,
			 isnan(young) ? "" : " -Xmn", isnan(young) ? "" : flag_size(young).text);
}

struct forecast forecast_of_heap(const struct forecaster *forecaster, double heap)
{
	char *flags = heap_flags(forecaster->observed, heap);
	struct forecast forecast = forecaster_try(forecaster, "%s", flags);

	free(flags);
	return forecast;
}

char *why_no_safe_heap(const struct observed_run *observed)
{
	const double *figures = observed->figures;

	if (has_trait(observed->run, TRAIT_NEVER_COLLECTS))
		return xasprintf(
			"Epsilon never collects, so its heap must hold all that is allocated: %s here.",
			human_bytes(figures[FIGURE_ALLOCATED_BYTES]).text);
	if (observed->diagnosis->live_set_course == COURSE_LEAK)
		return xstrdup(
			"The live set keeps growing, so a larger heap only buys time. Fix the leak first.");
	if (isnan(observed->demand.live_high) ||
	    (observed->workload->count == 0 && !(figures[FIGURE_CYCLE_COUNT] > 0) &&
	     !(figures[FIGURE_YOUNG_COUNT] > 0)))
		return xasprintf(
			"The log shows no collection with the heap's sizes. Log for longer, with %s.",
			logging_flags_for(observed->run, NEED_PAUSES));
	return NULL;
}

double find_safe_heap(const struct forecaster *forecaster, double least,
		      bool (*passes)(const struct forecaster *, double heap))
{
	const struct demand *demand = &forecaster->observed->demand;
	double start = max(SMALLEST_HEAP, SAFE_HEAP_PER_LIVE * demand->live_high) / SAFETY_MARGIN;
	double found = NAN;

	/* Safety does not always grow with the heap, so the margin must pass as well. */
	for (int step = 0; step < SEARCH_STEPS && isnan(found); step++) {
		double heap = start * pow(SEARCH_STEP, step), safe = SAFETY_MARGIN * heap;

		safe = round_up(safe, max(2 * MB, size_step(safe)));
		if (!(heap < least) && passes(forecaster, heap) && passes(forecaster, safe))
			found = safe;
	}
	if (!(found <= demand->heap) && demand_is_met(demand, demand->heap) &&
	    !(demand->heap < least) && passes(forecaster, demand->heap))
		return demand->heap;
	return found;
}

/* NAN where the heap does not fit. */
static double pause_ms_at(const struct forecaster *forecaster, double heap)
{
	struct forecast forecast = forecast_of_heap(forecaster, heap);

	return forecast.fit == FIT_FITS ? forecast.ranges[FIGURE_PAUSE_TOTAL_MS].estimate : NAN;
}

static bool fits(const struct forecaster *forecaster, double heap)
{
	return !isnan(pause_ms_at(forecaster, heap));
}

static bool fits_cheaply(const struct forecaster *forecaster, double heap)
{
	const double *figures = forecaster->observed->figures;

	return pause_ms_at(forecaster, heap) <=
	       figures[FIGURE_PAUSE_TOTAL_MS] +
		       or_else(FOOTPRINT_SHARE * 1000 * figures[FIGURE_OBSERVED_S], 0);
}

static double least_advisable_heap(const struct observed_run *observed, double present)
{
	const double *figures = observed->figures;
	bool is_telling =
		!(fmax(figures[FIGURE_YOUNG_COUNT], figures[FIGURE_CYCLE_COUNT]) < TELLING_GCS);

	return fmax(is_telling ? 0 : LEAST_SHARE_FROM_FEW_GCS * present,
		    has_trait(observed->run, TRAIT_FULL_GC_IS_LAST_RESORT)
			    ? CLEAN_HEAP_PER_LIVE * observed->demand.live_high
			    : 0);
}

/* Returns whether the heap saves enough, and fits. */
static bool add_heap(struct candidates *found, const struct forecaster *forecaster, double heap,
		     double present)
{
	struct candidate *candidate = &found->items[found->count];

	if (!(heap <= WORTH_SHRINKING * present))
		return false;
	candidate->forecast = forecast_of_heap(forecaster, heap);
	if (!fits_no_worse(forecaster, candidate->forecast.fit))
		return false;
	jvm_flags_fix_heap(&candidate->flags, heap);
	jvm_flags_add_size(&candidate->flags, "-Xmn", young_in_heap(forecaster->observed, heap));
	found->count++;
	return true;
}

/* The smallest that costs little is a clear gain. Then come the smallest, and a roomier one. */
struct candidates search_smaller_heaps(const struct observed_run *observed, double heap)
{
	struct candidates found = { .why_no_gain = why_no_safe_heap(observed) };
	struct forecaster forecaster;
	double smallest, cheap, between;

	if (found.why_no_gain)
		return found;
	forecaster = forecaster_open(observed, COLLECTOR_UNKNOWN);
	smallest = find_safe_heap(&forecaster, 0, fits);
	cheap = find_safe_heap(&forecaster, least_advisable_heap(observed, heap), fits_cheaply);
	between = sqrt(or_else(cheap, smallest) * heap);
	if (add_heap(&found, &forecaster, cheap, heap))
		found.items->reason =
			xstrdup("The load fits this heap with little more time in pauses.");
	if (!(smallest >= cheap))
		add_heap(&found, &forecaster, smallest, heap);
	add_heap(&found, &forecaster, round_up(between, size_step(between)), heap);
	found.why_no_gain = xstrdup(
		found.count == 0
			? "No much smaller heap is safe for the load in this log."
			: "A much smaller heap would cost clearly more time in pauses. 'gcsift size' shows how much.");
	forecaster_close(&forecaster);
	return found;
}

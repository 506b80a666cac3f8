/*
 * ZGC and Shenandoah. What is allocated during a cycle waits for the next one, so the heap needs
 * the live set and up to two cycles' allocation.
 */
#include "analysis/pause_context.h"
#include "hotspot/flags.h"
#include "predict/trials.h"

#include <stdlib.h>

/* Cycles' allocation beside the live set. Threads that stalled would have allocated more. */
#define CYCLES_OF_ROOM 2.5
#define CYCLES_OF_ROOM_AFTER_STALLS 4
/* Pages keep up to a quarter of garbage, and each thread holds a page of its own. */
#define FRAGMENTATION 1.25
#define PAGES_IN_USE (16.0 * MB)
/* Cycles come early, since the collector allows for bursts. More than this have other causes. */
#define MOST_EARLINESS 2
#define MARGIN 2

struct concurrent_model {
	struct observed_run observed;
	struct demand demand;
	double cycle_bytes, peak_cycle_bytes; /* allocated during one */
	double allocated;
};

static bool covers(const struct observed_run *observed, const struct jvm_flags *flags)
{
	enum collector wanted = collector_of_flags(flags);

	return has_trait(observed->run, TRAIT_CONCURRENT_EVACUATION) &&
	       (wanted == COLLECTOR_UNKNOWN || wanted == observed->run->collector);
}

static void *fit_model(const struct observed_run *observed, char **why_not)
{
	const struct workload *workload = observed->workload;
	const double *figures = observed->diagnosis->figures;
	struct demand demand = demand_of(observed);
	double observed_s = figures[FIGURE_OBSERVED_S];
	double running =
		max(0.25, 1 - or_else(figures[FIGURE_STALL_TOTAL_MS] / 1000 / observed_s, 0));
	double bytes_per_ms = figures[FIGURE_ALLOCATION_BYTES_PER_S] / running / 1000;
	double longest_ms = or_else(to_ms(to_double(workload->longest_young_cycle_ns)),
				    figures[FIGURE_CYCLE_MAX_MS]);
	double peak =
		fmax(to_double(workload->peak_cycle_allocated_bytes), bytes_per_ms * longest_ms);
	struct concurrent_model *model;

	if (!(figures[FIGURE_CYCLE_COUNT] > 0) || isnan(demand.live_high)) {
		*why_not = too_few_collections(observed, 1);
		return NULL;
	}
	if (isnan(demand.heap)) {
		*why_not = xstrdup(
			"The log does not show the size of the heap. Give it with --jvm-flags.");
		return NULL;
	}
	/* What a cycle leaves includes all that was allocated during it. */
	peak = fmin(peak, to_double(workload->peak_left_bytes) / running);
	model = xcalloc(1, sizeof *model);
	*model = (struct concurrent_model){
		*observed,
		demand,
		.cycle_bytes = fmin(bytes_per_ms * figures[FIGURE_CYCLE_MEAN_MS], peak / 2),
		.peak_cycle_bytes = peak,
		.allocated = figures[FIGURE_ALLOCATED_BYTES],
	};
	return model;
}

static enum heap_fit judge(const struct concurrent_model *model, double heap)
{
	const struct demand *demand = &model->demand;
	double cycles = demand->ran_short ? CYCLES_OF_ROOM_AFTER_STALLS : CYCLES_OF_ROOM;
	enum heap_fit fit = demand_fit(demand, heap);

	if (fit == FIT_FITS &&
	    heap < FRAGMENTATION * demand->live_high + cycles * model->peak_cycle_bytes +
			    PAGES_IN_USE &&
	    !demand_is_met(demand, heap))
		return FIT_TIGHT;
	return fit;
}

static double cycles_needed(const struct concurrent_model *model, double heap)
{
	double free = heap - min(model->demand.live_high, 0.75 * heap);

	return model->allocated / max(free - model->cycle_bytes, free / 2);
}

/* Over the logged cycles. Those of a timer or of the warm-up stay. */
static double cycle_factor(const struct concurrent_model *model, double heap)
{
	double logged = model->observed.diagnosis->figures[FIGURE_CYCLE_COUNT];
	double needed = cycles_needed(model, model->demand.heap);
	double earliness = min(logged / needed, MOST_EARLINESS);

	if (!(needed > 0))
		return model->demand.heap / heap;
	return 1 + earliness * (cycles_needed(model, heap) - needed) / logged;
}

static int predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		   struct error *err)
{
	static const enum figure scaled[] = { FIGURE_CYCLE_COUNT, FIGURE_YOUNG_COUNT,
					      FIGURE_PAUSE_TOTAL_MS };
	const struct concurrent_model *model = fitted;
	const double *figures = model->observed.diagnosis->figures;
	double heap = or_else(to_double(jvm_flag_number(flags, "MaxHeapSize")), model->demand.heap);

	(void)err;
	forecast->fit = judge(model, heap);
	if (forecast->fit == FIT_FAILS)
		return 0;
	for (size_t i = 0; i < COUNT_OF(scaled); i++) {
		struct range *range = &forecast->ranges[scaled[i]];

		range_include(range, figures[scaled[i]] * cycle_factor(model, heap));
		range_widen(range, MARGIN, 0);
		if (figure_is_whole(scaled[i]))
			range_round(range);
	}
	if (forecast->fit == FIT_FITS || !has_trait(model->observed.run, TRAIT_DEGENERATED_GC))
		range_include(&forecast->ranges[FIGURE_FULL_COUNT],
			      (double)model->observed.workload->forced_fulls_ns.count);
	if (isnan(model->allocated))
		forecast->hint =
			xasprintf("A log with %s would show the live set and the allocation.",
				  logging_flags_for(model->observed.run, NEED_DETAILS));
	return 0;
}

static void search(const void *fitted, const struct search_goal *goal,
		   struct candidates *candidates)
{
	const struct concurrent_model *model = fitted;
	const struct run *run = model->observed.run;
	struct trials trials = { &model->observed, predict, fitted, goal, candidates };
	struct short_text heap = flag_size(goal->heap);

	if (model->demand.initial_heap < goal->heap)
		trials_add(&trials, "Threads no longer wait for memory to be committed.",
			   "-Xmx%s -Xms%s", heap.text, heap.text);
	if (!model->demand.ran_short)
		return;
	if (flag_is_usable(run, "ZAllocationSpikeTolerance"))
		trials_add(&trials, "Cycles start earlier, with more room for bursts.",
			   "-XX:ZAllocationSpikeTolerance=5");
	if (run->facts[FACT_CPUS] > 1)
		trials_add(&trials, "More threads finish a cycle sooner.", "-XX:ConcGCThreads=%d",
			   (int)min(256, max(2, (double)run->facts[FACT_CPUS] / 2)));
}

const struct predictor concurrent_predictor = { covers, fit_model, predict, search, free };

/*
 * ZGC and Shenandoah. What is allocated during a cycle waits for the next one, so the heap needs
 * the live set and up to two cycles' allocation.
 */
#include "analysis/pause_context.h"
#include "predict/predictor.h"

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
	const struct observed_run *observed;
	double cycle_bytes, peak_cycle_bytes; /* allocated during one */
};

static bool covers(const struct run *run, enum collector collector)
{
	return collector == run->collector && has_trait(run, TRAIT_CONCURRENT_EVACUATION);
}

static void *fit_model(const struct observed_run *observed, char **why_not)
{
	const struct workload *workload = observed->workload;
	const double *figures = observed->figures;
	double observed_s = figures[FIGURE_OBSERVED_S];
	double running =
		max(0.25, 1 - or_else(figures[FIGURE_STALL_TOTAL_MS] / 1000 / observed_s, 0));
	double bytes_per_ms = figures[FIGURE_ALLOCATION_BYTES_PER_S] / running / 1000;
	double longest_ms = or_else(to_ms(to_double(workload->longest_young_cycle_ns)),
				    figures[FIGURE_CYCLE_MAX_MS]);
	double peak =
		fmax(to_double(workload->peak_cycle_allocated_bytes), bytes_per_ms * longest_ms);
	struct concurrent_model *model;

	if (!(figures[FIGURE_CYCLE_COUNT] > 0) || isnan(observed->demand.live_high)) {
		*why_not = too_few_collections(observed, 1);
		return NULL;
	}
	if (isnan(observed->demand.heap)) {
		*why_not = xstrdup(
			"The log does not show the size of the heap. Give it with --jvm-flags.");
		return NULL;
	}
	/* What a cycle leaves includes all that was allocated during it. */
	peak = fmin(peak, to_double(workload->peak_left_bytes) / running);
	model = xcalloc(1, sizeof *model);
	*model = (struct concurrent_model){
		observed,
		.cycle_bytes = fmin(bytes_per_ms * figures[FIGURE_CYCLE_MEAN_MS], peak / 2),
		.peak_cycle_bytes = peak,
	};
	return model;
}

static enum heap_fit judge(const struct concurrent_model *model, double heap)
{
	const struct demand *demand = &model->observed->demand;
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
	double free = heap - min(model->observed->demand.live_high, 0.75 * heap);

	return model->observed->figures[FIGURE_ALLOCATED_BYTES] /
	       max(free - model->cycle_bytes, free / 2);
}

/* Over the logged cycles. Those of a timer or of the warm-up stay. */
static double cycle_factor(const struct concurrent_model *model, double heap)
{
	double logged = model->observed->figures[FIGURE_CYCLE_COUNT];
	double needed = cycles_needed(model, model->observed->demand.heap);
	double earliness = min(logged / needed, MOST_EARLINESS);

	if (!(needed > 0))
		return model->observed->demand.heap / heap;
	return 1 + earliness * (cycles_needed(model, heap) - needed) / logged;
}

static int predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		   struct error *err)
{
	static const enum figure scaled[] = { FIGURE_CYCLE_COUNT, FIGURE_YOUNG_COUNT,
					      FIGURE_PAUSE_TOTAL_MS };
	const struct concurrent_model *model = fitted;
	const double *figures = model->observed->figures;
	double heap = or_else(jvm_flag_real(flags, "MaxHeapSize"), model->observed->demand.heap);

	(void)err;
	forecast->fit = judge(model, heap);
	for (size_t i = 0; i < COUNT_OF(scaled); i++) {
		range_include(&forecast->ranges[scaled[i]],
			      figures[scaled[i]] * cycle_factor(model, heap));
		range_widen(forecast->ranges, scaled[i], MARGIN, 0);
	}
	if (forecast->fit == FIT_FITS || !has_trait(model->observed->run, TRAIT_DEGENERATED_GC))
		range_include(&forecast->ranges[FIGURE_FULL_COUNT],
			      (double)model->observed->workload->forced_fulls_ns.count);
	if (isnan(figures[FIGURE_ALLOCATED_BYTES]))
		forecast->hint =
			xasprintf("A log with %s would show the live set and the allocation.",
				  logging_flags_for(model->observed->run, NEED_DETAILS));
	return 0;
}

static void search(const void *fitted, const struct search_goal *goal,
		   struct candidates *candidates)
{
	const struct observed_run *observed = ((const struct concurrent_model *)fitted)->observed;
	double cpus = to_double(observed->run->facts[FACT_CPUS]);
	struct short_text heap = flag_size(goal->heap);

	/* Threads no longer wait for memory to be committed. */
	if (observed->demand.initial_heap < goal->heap)
		candidates_guess(candidates, "-Xmx%s -Xms%s", heap.text, heap.text);
	if (!observed->demand.ran_short)
		return;
	/* Cycles start earlier, or end sooner. */
	if (flag_is_usable(observed->run, "ZAllocationSpikeTolerance"))
		candidates_guess(candidates, "-XX:ZAllocationSpikeTolerance=5");
	if (cpus > 1)
		candidates_guess(candidates, "-XX:ConcGCThreads=%d", (int)clamp(cpus / 2, 2, 256));
}

const struct predictor concurrent_predictor = { covers, fit_model, predict, search };

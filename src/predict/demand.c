#include "predict/demand.h"

#include "base/stats.h"
#include "findings/findings.h"
#include "hotspot/collector.h"

/* A concurrent cycle also keeps what died while it ran. */
#define LEAST_LIVE_OF_MARKED 0.6
#define USABLE_SHARE 0.97
#define JVM_OWN_BYTES (3.0 * MB)
#define CRAMPED_SHARE 0.8
#define ROOMY_HEAP_PER_LIVE 4
#define RELIEF 1.5 /* times a heap that ran short */
#define SETTLED_GCS 100

/* A heap is far too large if a part of it would be roomy, and would still cost little. */
#define SMALL_PART 0.25
#define LITTLE_GC_SHARE 0.02
#define WORTH_SAVING (256.0 * MB)
#define TELLING_RUN_S 60
#define LEAST_HEAP_PER_LIVE 1.6
#define COSTLY_GC_SHARE 0.1

const char *const heap_verdict_names[HEAP_VERDICT_COUNT] = { NULL, "far-too-large", "too-small" };

static void bound_live_set(struct demand *demand, const double *figures,
			   const struct workload *workload)
{
	double peak = figures[FIGURE_LIVE_SET_PEAK_BYTES];
	double left = or_else(to_double(workload->peak_left_bytes), peak);
	double untested = left - or_else(to_double(workload->peak_tested_bytes), 0);
	double measured = to_double(workload->peak_live_bytes);

	/* Without a collection, all that the heap held may be live. */
	demand->live_high = or_else(left, figures[FIGURE_HEAP_PEAK_BYTES]);
	demand->live_low = fmax(to_double(workload->peak_after_full_bytes),
				to_double(workload->peak_copied_bytes));
	if (figures[FIGURE_LIVE_SET_PEAK_IS_MEASURED] == 1)
		demand->live_low = fmax(demand->live_low, peak);
	if (isnan(measured))
		return;
	demand->live_low = fmax(demand->live_low, LEAST_LIVE_OF_MARKED * measured);
	demand->live_high = fmin(left, fmax(fmax(peak, measured + untested),
					    to_double(workload->peak_with_survivors_bytes)));
	demand->live_high = max(demand->live_high, demand->live_low);
	demand->live_is_measured = demand->live_high <= 2 * measured;
}

/*
 * Under Serial and Parallel a Full GC is routine, until it takes the place of young ones. G1 fails
 * to evacuate in a roomy heap too, where it has made eden too large.
 */
static bool ran_short(const struct run *run, const double *figures, const struct workload *workload,
		      const struct demand *demand)
{
	int64_t routine =
		has_trait(run, TRAIT_CONCURRENT_CYCLES) ? 0 : 2 + workload->young_gc_count / 4;

	return workload->fulls_ns.count > routine || figures[FIGURE_STALL_COUNT] > 0 ||
	       figures[FIGURE_DEGENERATED_COUNT] > 0 ||
	       (figures[FIGURE_EVACUATION_FAILURES] > 0 &&
		demand->heap < LEAST_HEAP_PER_LIVE * demand->live_high);
}

struct demand demand_of(const struct run *run, const double *figures,
			const struct workload *workload)
{
	double stated = figures[FIGURE_HEAP_MAX_BYTES];
	double most =
		fmax(figures[FIGURE_HEAP_CAPACITY_BYTES], to_double(workload->most_capacity_bytes));
	double least = or_else(to_double(workload->least_capacity_bytes), most);
	/* The printed capacity of contiguous generations lacks one survivor space. */
	double unseen = or_else(figures[FIGURE_SURVIVOR_SIZE_BYTES], 0);
	bool has_settled =
		workload->young_gc_count >= SETTLED_GCS + 2 * workload->gcs_to_most_capacity;
	struct demand demand = {
		.heap = or_else(stated, most + unseen),
		.initial_heap =
			or_else(to_double(run->facts[FACT_HEAP_INITIAL_BYTES]), least + unseen),
		.heap_is_stated = !isnan(stated),
		.most_committed = most + unseen,
		.stays_below_maximum = most < (has_settled ? CRAMPED_SHARE : 0.5) * stated,
	};

	bound_live_set(&demand, figures, workload);
	demand.ran_short = ran_short(run, figures, workload, &demand);
	demand.needs_more_heap =
		demand.ran_short && (has_trait(run, TRAIT_CONCURRENT_EVACUATION) ||
				     !(demand.heap >= ROOMY_HEAP_PER_LIVE * demand.live_high));
	return demand;
}

enum heap_fit demand_fit(const struct demand *demand, double heap)
{
	if (demand->live_low > USABLE_SHARE * heap - JVM_OWN_BYTES && heap < demand->heap)
		return FIT_FAILS;
	if (isnan(demand->live_high))
		return FIT_UNKNOWN;
	if (demand->live_high > CRAMPED_SHARE * heap &&
	    (demand->live_is_measured || !demand_is_met(demand, heap)))
		return FIT_TIGHT;
	/* A log of a heap that ran short understates what the load would take. */
	return heap < (demand->needs_more_heap ? RELIEF : demand->ran_short) * demand->heap
		       ? FIT_TIGHT
		       : FIT_FITS;
}

bool demand_is_met(const struct demand *demand, double heap)
{
	return !demand->ran_short && heap >= demand->heap;
}

bool demand_would_grow(const struct demand *demand, double heap)
{
	return heap > demand->heap && !demand->stays_below_maximum;
}

enum heap_verdict heap_verdict_of(const struct run *run, const struct diagnosis *diagnosis,
				  const struct demand *demand)
{
	const double *figures = diagnosis->figures;
	double part = SMALL_PART * demand->heap, share = 1 - figures[FIGURE_THROUGHPUT_PCT] / 100;
	double committed = fmin(demand->heap, figures[FIGURE_HEAP_CAPACITY_BYTES]);
	double cycle_bytes = figures[FIGURE_ALLOCATION_BYTES_PER_S] *
			     or_else(figures[FIGURE_CYCLE_MAX_MS], 0) / 1000;

	if (course_is_leak(diagnosis->live_set_course) || has_trait(run, TRAIT_NEVER_COLLECTS))
		return HEAP_UNREMARKABLE;

	if (diagnosis_finding(diagnosis, FINDING_HEAP_TOO_SMALL) ||
	    (demand->live_is_measured && LEAST_HEAP_PER_LIVE * demand->live_low > demand->heap &&
	     (demand->ran_short || share > COSTLY_GC_SHARE)))
		return HEAP_TOO_SMALL;
	if (!demand->ran_short && diagnosis->live_set_course != COURSE_RISING &&
	    figures[FIGURE_OBSERVED_S] >= TELLING_RUN_S && committed - part >= WORTH_SAVING &&
	    ROOMY_HEAP_PER_LIVE * demand->live_high + 2 * cycle_bytes <= part &&
	    share * committed / part <= LITTLE_GC_SHARE)
		return HEAP_FAR_TOO_LARGE;
	return HEAP_UNREMARKABLE;
}

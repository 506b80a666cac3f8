#include "predict/contiguous/pause_cost.h"

#include "base/stats.h"

static bool is_timed(const struct logged_gc *step)
{
	return step->copied && step->gc->pause_ns >= 0;
}

/*
 * The cost of an empty collection, from a line through the lightest and the heaviest third. Where
 * all move about the same, the log cannot separate it, and it is taken to be a small part.
 */
static double fixed_cost_ns(const struct reconstruction *work, double weight)
{
	double bytes[MAX_KEPT_GCS], ns[MAX_KEPT_GCS], light, heavy, quick, slow;
	size_t count = 0;

	for (size_t i = 0; i < work->count; i++) {
		const struct logged_gc *step = &work->steps[i];

		if (is_timed(step)) {
			bytes[count] = step->kept + weight * step->promoted;
			ns[count++] = step->gc->pause_ns;
		}
	}
	if (count < 3)
		return 0;
	light = quantile(bytes, count, 1.0 / 6);
	heavy = quantile(bytes, count, 5.0 / 6);
	quick = quantile(ns, count, 1.0 / 6);
	slow = quantile(ns, count, 5.0 / 6);
	if (heavy > 2 * light)
		return clamp(quick - light * (slow - quick) / (heavy - light), 0.05 * quick, quick);
	/* Copying takes at most a few nanoseconds a byte. */
	return max(0.1 * quick, quick - 4 * light);
}

struct pause_cost pause_cost_fit(const struct reconstruction *work, const struct workload *workload,
				 const struct run *run)
{
	/* Kept and promoted bytes move together too much to fit apart. */
	double weight =
		has_trait(run, TRAIT_CONCURRENT_SWEEP) ? FREE_LIST_PROMOTION_COST : PROMOTION_COST;
	double bytes = 0, ns = 0;
	struct pause_cost cost = { .young_ns = fixed_cost_ns(work, weight) };

	for (size_t i = 0; i < work->count; i++) {
		const struct logged_gc *step = &work->steps[i];

		if (is_timed(step)) {
			bytes += step->kept + weight * step->promoted;
			ns += step->gc->pause_ns - cost.young_ns;
		}
	}
	cost.kept_byte_ns = or_else(ratio(max(0, ns), bytes), 1);
	cost.promoted_byte_ns = weight * cost.kept_byte_ns;
	cost.full_live_byte_ns =
		or_else(ratio(workload->fulls_ns.total, workload->fulls_live_bytes.total),
			FULL_COPIES * cost.promoted_byte_ns);
	cost.cycle_ns = 2 * or_else(sum_mean(&workload->cycle_pauses_ns),
				    young_pause_ns(&cost, work->eden / 20, 0));
	return cost;
}

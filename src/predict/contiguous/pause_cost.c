#include "predict/contiguous/pause_cost.h"

#include "findings/findings.h"

/*
 * The cost of an empty collection, from a line through the lightest and the heaviest third. Where
 * all move about the same, the log cannot separate it, and it is taken to be a small part.
 */
static double empty_cost_ns(double *bytes, double *ns, size_t count)
{
	double light, heavy, quick, slow;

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

static void fit_young(struct pause_cost *cost, const struct reconstruction *work,
		      const struct lifetime *lifetime, double share)
{
	double bytes[MAX_KEPT_GCS], ns[MAX_KEPT_GCS], all_bytes = 0, all_ns = 0;
	size_t count = 0;

	for (size_t i = 0; i < work->count; i++) {
		const struct logged_gc *step = &work->steps[i];

		if (!step->copied || !(step->gc->pause_ns >= 0))
			continue;
		all_bytes += bytes[count] =
			copying_bytes(cost, step->kept, step->promoted, lifetime->aged[i]);
		all_ns += ns[count++] = share * step->gc->pause_ns;
	}
	cost->young_ns = empty_cost_ns(bytes, ns, count);
	cost->quick_ns = or_else(quantile(ns, count, 1.0 / 6), 0);
	cost->byte_ns =
		or_else(ratio(max(0, all_ns - (double)count * cost->young_ns), all_bytes), 1);
}

/*
 * A wait for the host stays whatever the sizes. So does class unloading in a cycle's pauses, since
 * fewer cycles have as many classes to unload. Cycles that classes start stay whole.
 */
static double fixed_ns(const struct diagnosis *diagnosis, enum pause_kind kind)
{
	const struct pause_time *time = &diagnosis->pause_time[kind];

	if (kind <= PAUSE_FULL)
		return time->waited_ns;
	return diagnosis_finding(diagnosis, FINDING_METASPACE_THRESHOLD) ? time->total_ns
									 : time->fixed_ns;
}

static double fixed_share(const struct diagnosis *diagnosis, enum pause_kind kind)
{
	return or_else(ratio(fixed_ns(diagnosis, kind), diagnosis->pause_time[kind].total_ns), 0);
}

static void find_fixed_time(struct pause_cost *cost, const struct observed_run *observed)
{
	const struct diagnosis *diagnosis = observed->diagnosis;
	const struct workload *workload = observed->workload;

	for (size_t i = 0; i < diagnosis->worst_pauses.count; i++) {
		const struct cited_pause *pause = &diagnosis->worst_pauses.items[i];
		bool forced = pause->kind <= PAUSE_FULL && !is_for_space(cause_of(pause->cause));

		cost->longest_fixed_ns =
			max(cost->longest_fixed_ns,
			    (double)pause->duration_ns *
				    (forced ? 1 : fixed_share(diagnosis, pause->kind)));
	}
	cost->fixed_ns =
		workload->forced_youngs_ns.total * (1 - fixed_share(diagnosis, PAUSE_YOUNG)) +
		workload->forced_fulls_ns.total * (1 - fixed_share(diagnosis, PAUSE_FULL));
	for (enum pause_kind kind = 0; kind < PAUSE_KIND_COUNT; kind++) {
		cost->fixed_ns += fixed_ns(diagnosis, kind);
		cost->waited_ns += diagnosis->pause_time[kind].waited_ns;
	}
}

struct pause_cost pause_cost_fit(const struct reconstruction *work, const struct lifetime *lifetime,
				 const struct observed_run *observed)
{
	const struct workload *workload = observed->workload;
	const struct diagnosis *diagnosis = observed->diagnosis;
	/* Kept and promoted bytes move together too much to fit apart. */
	struct pause_cost cost = { .promotion_weight =
					   has_trait(observed->run, TRAIT_CONCURRENT_SWEEP)
						   ? FREE_LIST_PROMOTION_COST
						   : PROMOTION_COST };

	fit_young(&cost, work, lifetime, 1 - fixed_share(diagnosis, PAUSE_YOUNG));
	cost.full_live_byte_ns =
		or_else(ratio((1 - fixed_share(diagnosis, PAUSE_FULL)) * workload->fulls_ns.total,
			      workload->fulls_live_bytes.total),
			FULL_COPIES * cost.promotion_weight * cost.byte_ns);
	cost.logged_full_ns =
		cost.full_live_byte_ns * or_else(sum_mean(&workload->fulls_live_bytes), 0);
	cost.cycle_ns = 2 * or_else(ratio(workload->cycle_pauses_ns.total -
						  fixed_ns(diagnosis, PAUSE_INITIAL_MARK) -
						  fixed_ns(diagnosis, PAUSE_REMARK),
					  (double)workload->cycle_pauses_ns.count),
				    young_pause_ns(&cost, work->eden / 20, 0, 0));
	find_fixed_time(&cost, observed);
	return cost;
}

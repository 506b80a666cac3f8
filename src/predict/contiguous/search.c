#include "predict/contiguous/search.h"

#include "base/stats.h"
#include "predict/contiguous/simulator.h"

#include <string.h>

#define SEARCH_COLLECTIONS 96

static const double young_shares[] = { 0.02, 0.05, 0.1, 0.17, 0.25, 0.33, 0.42, 0.5, 0.58, 0.66 };
static const double ratio_shares[] = { 1.0 / 8, 1.0 / 6, 1.0 / 5, 1.0 / 4, 1.0 / 3, 1.0 / 2 };
static const double survivor_ratios[] = { 1, 2, 3, 4, 6, 8 };

struct layout_search {
	const struct contiguous_model *model;
	const struct search_goal *target;
	double least_old, most_long_lived_ns;
	double most_fulls, most_long_lived_fulls, most_strained_fulls;
	struct choices found;
};

/* The likely case with all else even, or with the lifetimes of another case. */
static struct gc_totals try_lifetimes(const struct contiguous_model *model,
				      const struct layout *layout, enum lifetime_case which)
{
	struct scenario scenario = scenario_of(LIKELY_CASE);

	scenario.which = which;
	scenario.most_collections = SEARCH_COLLECTIONS;
	return simulate(model, layout, &scenario);
}

/* The worst of everything. That is too unlikely to rule a layout out, but counts against it. */
static struct gc_totals try_worst(const struct contiguous_model *model, const struct layout *layout)
{
	struct scenario scenario = scenario_of(WORST_CASE);

	scenario.most_collections = SEARCH_COLLECTIONS;
	return simulate(model, layout, &scenario);
}

/* A heavier load in a smaller old generation: this finds a layout that barely avoids Full GCs. */
static struct gc_totals try_strain(const struct contiguous_model *model,
				   const struct layout *layout)
{
	struct scenario scenario = scenario_of(WORST_CASE);

	scenario.which = LIKELY_CASE;
	scenario.most_collections = SEARCH_COLLECTIONS;
	scenario.old_share = STRAIN_OLD_SHARE;
	scenario.load = model->mismatch	     ? MISMATCH_STRAIN_LOAD
			: model->work.coarse ? COARSE_STRAIN_LOAD
					     : STRAIN_LOAD;
	return simulate(model, layout, &scenario);
}

/* Each full collection counts double: it is the pause that users notice. */
static double cost_of(const struct layout_search *search, const struct gc_totals *outcome)
{
	double total_ns = outcome->pause_total_ns + outcome->full_count *
							    search->model->cost.full_live_byte_ns *
							    search->target->live;

	if (search->target->goal == GOAL_LATENCY)
		return outcome->longest_pause_ns * pow(total_ns, 0.25);
	return total_ns;
}

static void consider(struct layout_search *search, struct layout layout, double handicap)
{
	struct gc_totals likely, worst, longest;
	struct choices *found = &search->found;
	double bar = found->count > 0 ? handicap * found->items->cost : INFINITY, cost;

	if (layout_old(&layout) < search->least_old || layout.young < 2 * MB)
		return;
	likely = try_lifetimes(search->model, &layout, LIKELY_CASE);
	cost = cost_of(search, &likely);
	if (likely.full_count > search->most_fulls || cost >= bar)
		return;
	worst = try_worst(search->model, &layout);
	cost += WORST_CASE_WEIGHT * max(0, cost_of(search, &worst) - cost);
	if (cost >= bar ||
	    try_strain(search->model, &layout).full_count > search->most_strained_fulls)
		return;
	longest = try_lifetimes(search->model, &layout, WORST_CASE);
	if (!(longest.full_count <= search->most_long_lived_fulls &&
	      longest.pause_total_ns <= search->most_long_lived_ns))
		return;
	memmove(found->items + 1, found->items, sizeof found->items - sizeof *found->items);
	found->items[0] = (struct choice){ layout, likely, cost };
	found->count += found->count < MOST_CANDIDATES;
}

/*
 * The old generation may shrink only while it holds the live set with room to spare. A JVM's
 * start raises the guarantee's average to about the live set, so where the log does not show the
 * start, that has to fit as well.
 */
static double least_old(const struct contiguous_model *model, const struct search_goal *target)
{
	double room = model->work.from_start ? OLD_ROOM * target->live
					     : UNSEEN_START_OLD_ROOM * target->live;
	double burst = or_else(to_double(model->workload->peak_promoted_bytes), 0);

	if (model->work.sampled)
		room = max(room, 1.2 * burst);
	if (has_trait(model->run, TRAIT_CONCURRENT_SWEEP))
		room = max(room, CMS_OLD_ROOM * target->live);
	if (model->mismatch)
		room = max(room, target->live);
	/* Without a measurement, `live` is all that can possibly be alive: a margin in itself. */
	if (!model->work.live_measured && !model->mismatch)
		room = UNMEASURED_OLD_ROOM * target->live;
	if (target->heap < model->layout.heap)
		return target->live + max(room, target->live);
	if (target->heap > model->layout.heap || !model->work.live_measured)
		return min(target->live + room,
			   layout_old(&model->layout) * target->heap / model->layout.heap);
	return min(target->live + room, max(layout_old(&model->layout), 1.05 * target->live));
}

static double young_of(const struct search_goal *target, double share)
{
	double bytes = share * target->heap;

	return target->by_ratio ? bytes : size_step(bytes) * round(bytes / size_step(bytes));
}

/* The smallest shares are of use only for short pauses. */
static void try_sizes(struct layout_search *search, struct layout layout)
{
	const struct search_goal *target = search->target;
	const double *shares = target->by_ratio ? ratio_shares : young_shares;
	size_t i = target->by_ratio ? COUNT_OF(ratio_shares) : COUNT_OF(young_shares);

	while (i-- > 0 && (shares[i] >= 0.1 || target->goal == GOAL_LATENCY)) {
		for (size_t j = COUNT_OF(survivor_ratios); j-- > 0;) {
			layout.young = young_of(target, shares[i]);
			layout.survivor_ratio = survivor_ratios[j];
			consider(search, layout, 1);
		}
	}
}

static void try_nearby(struct layout_search *search)
{
	struct layout found = search->found.items->layout, layout = found;

	for (int steps = -1; steps <= 2 && !search->target->by_ratio; steps++) {
		layout.young = found.young + steps * size_step(found.young);
		for (int more = -1; more <= 1 && layout.young <= 0.67 * layout.heap; more++) {
			layout.survivor_ratio = clamp(found.survivor_ratio + more, 1, 8);
			consider(search, layout, 1);
		}
	}
}

static void try_tenuring(struct layout_search *search)
{
	static const int thresholds[] = { OLDEST_AGE, 6, 3, 2 };
	struct layout layout = search->found.items->layout;

	for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
		layout.max_threshold = thresholds[i];
		consider(search, layout, WORTH_A_FLAG);
	}
	layout = search->found.items->layout;
	layout.target_survivor_pct = 90;
	if (has_trait(search->model->run, TRAIT_AGE_TABLE))
		consider(search, layout, WORTH_A_FLAG);
}

struct choices search_layout(const struct contiguous_model *model, const struct search_goal *target)
{
	struct layout layout = model->layout;
	struct layout_search search = { model, target, least_old(model, target), INFINITY,
					model->logged.full_count };

	/* Where the present layout would fail a test too, another has only to fail it less. */
	search.most_long_lived_fulls = search.most_strained_fulls = search.most_fulls;
	if (!layout.adaptive && !layout.growing && target->heap >= layout.heap) {
		search.most_long_lived_fulls =
			max(search.most_fulls,
			    try_lifetimes(model, &layout, WORST_CASE).full_count - 1);
		search.most_strained_fulls =
			max(search.most_fulls, try_strain(model, &layout).full_count - 1);
	}
	if (target->goal == GOAL_THROUGHPUT && target->heap == layout.heap && !model->mismatch)
		search.most_long_lived_ns = RUN_NOISE * model->replayed.pause_total_ns;
	layout.heap = layout.initial_heap = target->heap;
	layout.adaptive = layout.growing = false;
	/* Thresholds this low defeat the survivor spaces. */
	if (layout.max_threshold < 2)
		layout.max_threshold = 6;
	try_sizes(&search, layout);
	/* Objects that live long make large survivor spaces costly, unless they leave them early.
	 */
	if (search.found.count == 0 ||
	    search.found.items->likely.pause_total_ns > 0.7 * model->replayed.pause_total_ns) {
		layout.max_threshold = 2;
		try_sizes(&search, layout);
	}
	if (search.found.count == 0)
		return search.found;
	try_tenuring(&search);
	try_nearby(&search);
	return search.found;
}

struct choices search_smallest_heap(const struct contiguous_model *model,
				    const struct search_goal *target, double budget_ns)
{
	double scale =
		or_else(ratio(model->logged.pause_total_ns, model->replayed.pause_total_ns), 1);
	struct search_goal smaller = *target;

	smaller.heap = max(16 * MB, SMALLEST_HEAP_PER_LIVE * target->live);
	while ((smaller.heap = round_up(smaller.heap, 2 * size_step(smaller.heap))) <=
	       0.9 * target->heap) {
		struct choices found = search_layout(model, &smaller);

		if (found.count > 0 && found.items->likely.pause_total_ns * scale <= budget_ns)
			return found;
		smaller.heap *= 1.2;
	}
	return (struct choices){ 0 };
}

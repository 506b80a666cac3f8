#include "predict/contiguous/search.h"

#include "predict/contiguous/simulator.h"

#include <stdlib.h>

#define SEARCH_COLLECTIONS 96
#define MOST_LAYOUTS 160
/* Below these, the cost of each collection takes over, and the log cannot show that. */
#define LEAST_YOUNG (4.0 * MB)
#define LEAST_SHARE_OF_LOGGED_EDEN 0.25
/* With a threshold of 0 the survivor spaces stay empty. */
#define UNUSED_SURVIVOR_RATIO 30

static const double young_shares[] = { 0.02, 0.05, 0.1, 0.17, 0.25, 0.33, 0.42, 0.5, 0.58, 0.66 };
static const double ratio_shares[] = { 1.0 / 12, 1.0 / 8, 1.0 / 6, 1.0 / 4, 1.0 / 3, 1.0 / 2 };
/* SurvivorRatio, and the threshold or -1 for the present one. */
static const int tenurings[][2] = {
	{ 8, -1 }, { 6, -1 }, { 4, -1 }, { 2, -1 }, { 1, -1 },
	{ 8, 2 },  { 3, 2 },  { 8, 1 },	 { 3, 1 },  { UNUSED_SURVIVOR_RATIO, 0 }
};

struct layout_search {
	const struct contiguous_model *model;
	const struct search_goal *target;
	struct layout base; /* the present settings, fixed at the target's heap */
	double live, least_old;
	struct choice tried[MOST_LAYOUTS];
	size_t count;
};

/* The likely case with all else even, or with the lifetimes of another case. */
static struct gc_totals try_lifetimes(const struct contiguous_model *model,
				      const struct layout *layout, enum lifetime_case which)
{
	struct scenario scenario = scenarios[LIKELY_CASE];

	scenario.which = which;
	scenario.most_collections = SEARCH_COLLECTIONS;
	return simulate(model, layout, &scenario);
}

/* A heavier load in a smaller old generation: this finds a layout that barely avoids Full GCs. */
static struct gc_totals try_strain(const struct contiguous_model *model,
				   const struct layout *layout)
{
	struct scenario scenario = scenarios[WORST_CASE];

	scenario.which = LIKELY_CASE;
	scenario.most_collections = SEARCH_COLLECTIONS;
	scenario.old_share = layout_eden(layout) < SMALLER_EDEN * model->work.eden
				     ? SMALLER_EDEN_OLD_SHARE
				     : STRAIN_OLD_SHARE;
	scenario.load = model->mismatch	     ? MISMATCH_STRAIN_LOAD
			: model->work.coarse ? COARSE_STRAIN_LOAD
					     : STRAIN_LOAD;
	return simulate(model, layout, &scenario);
}

/* Each Full GC counts double: it is the pause that users notice. */
static double cost_of(const struct layout_search *search, const struct layout *layout,
		      const struct gc_totals *outcome)
{
	const struct layout *base = &search->base;
	double total_ns = outcome->pause_total_ns + outcome->full_count *
							    search->model->cost.full_live_byte_ns *
							    search->live;
	int flags = (layout->max_threshold != base->max_threshold) + (layout->max_threshold == 0) +
		    (layout->survivor_ratio != base->survivor_ratio) +
		    (layout->target_survivor_pct != base->target_survivor_pct);

	if (search->target->goal == GOAL_LATENCY)
		total_ns =
			pow(outcome->longest_pause_ns, 0.75) *
			pow((outcome->longest_later_ns + outcome->longest_pause_ns / 10) * total_ns,
			    0.25);
	return total_ns / pow(WORTH_A_FLAG, flags);
}

static void consider(struct layout_search *search, struct layout layout)
{
	const struct contiguous_model *model = search->model;
	bool shrinks = layout.young < min(search->base.young, model->layout.young);
	struct gc_totals likely;

	if (layout_old(&layout) < search->least_old || search->count == MOST_LAYOUTS ||
	    (shrinks && (layout.young < LEAST_YOUNG ||
			 layout_eden(&layout) < LEAST_SHARE_OF_LOGGED_EDEN * model->work.eden *
							min(1, layout.heap / model->layout.heap))))
		return;
	likely = try_lifetimes(model, &layout, LIKELY_CASE);
	search->tried[search->count++] =
		(struct choice){ layout, likely, cost_of(search, &layout, &likely) };
}

static bool does_no_harm(const struct layout_search *search, const struct gc_totals *outcome)
{
	const struct contiguous_model *model = search->model;
	const struct gc_totals *now = &model->replayed;

	/* Without times to compare, the count of Full GCs has to do. */
	if (model->mismatch || search->target->heap < model->layout.heap)
		return outcome->full_count <= model->logged.full_count;
	if (search->target->goal == GOAL_LATENCY)
		return outcome->longest_pause_ns <= MOST_LONGEST * now->longest_pause_ns &&
		       max(outcome->pause_total_ns, outcome->young_count * model->cost.quick_ns) <=
			       MOST_TOTAL_FOR_LATENCY * now->pause_total_ns;
	return outcome->pause_total_ns <= MOST_TOTAL * now->pause_total_ns;
}

/* A Full GC that is only possible counts by its cost, and does not rule a layout out. */
static void test(const struct layout_search *search, struct choice *choice)
{
	const struct contiguous_model *model = search->model;
	const struct layout *layout = &choice->layout;
	struct gc_totals cases[3];
	double risk = 0;

	choice->is_tested = true;
	if (choice->likely.full_count > model->logged.full_count ||
	    !does_no_harm(search, &choice->likely))
		return;
	cases[0] = try_lifetimes(model, layout, BEST_CASE);
	cases[1] = try_lifetimes(model, layout, WORST_CASE);
	cases[2] = try_strain(model, layout);
	choice->is_safe =
		layout->max_threshold > 0 ||
		cases[0].promoted_bytes <= MOST_PROMOTION_AT_ONCE * model->replayed.promoted_bytes;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		choice->is_safe &= does_no_harm(search, &cases[i]);
		if (cases[i].full_count > model->logged.full_count)
			choice->possible_fulls_ns =
				max(choice->possible_fulls_ns,
				    cases[i].pause_total_ns - choice->likely.pause_total_ns);
		risk = max(risk, cost_of(search, layout, &cases[i]) - choice->cost);
	}
	choice->cost += RISK_WEIGHT * risk;
}

static int by_cost(const void *a, const void *b)
{
	const struct choice *first = a, *second = b;

	return compare_doubles(&first->cost, &second->cost);
}

/* Testing only adds cost, so it can stop at the first that is dearer than the best so far. */
static const struct choice *best_safe(struct layout_search *search)
{
	const struct choice *best = NULL;

	qsort(search->tried, search->count, sizeof *search->tried, by_cost);
	for (size_t i = 0; i < search->count && !(best && best->cost <= search->tried[i].cost);
	     i++) {
		struct choice *choice = &search->tried[i];

		if (!choice->is_tested)
			test(search, choice);
		if (choice->is_safe && (!best || choice->cost < best->cost))
			best = choice;
	}
	return best;
}

/*
 * The old generation may shrink only while it holds the live set with room to spare. A JVM's
 * start raises the guarantee's average to about the live set, so where the log does not show the
 * start, that has to fit as well.
 */
static double least_old(const struct contiguous_model *model, const struct search_goal *target,
			double live)
{
	double room = model->work.from_start ? OLD_ROOM * live : UNSEEN_START_OLD_ROOM * live;
	double burst = or_else(to_double(model->observed->workload->peak_promoted_bytes), 0);

	if (model->work.sampled)
		room = max(room, 1.2 * burst);
	if (has_trait(model->run, TRAIT_CONCURRENT_SWEEP))
		room = max(room, CMS_OLD_ROOM * live);
	if (model->mismatch)
		room = max(room, live);
	/* Without a measurement, `live` is all that can possibly be alive: a margin in itself. */
	if (!model->work.live_measured && !model->mismatch)
		room = UNMEASURED_OLD_ROOM * live;
	if (target->heap < model->layout.heap)
		return live + max(room, live);
	if (target->heap > model->layout.heap || !model->work.live_measured)
		return min(live + room,
			   layout_old(&model->layout) * target->heap / model->layout.heap);
	return min(live + room,
		   max(layout_old(&model->layout), (model->mismatch ? 1.25 : 1.05) * live));
}

static double young_of(const struct search_goal *target, double share)
{
	double bytes = share * target->heap;

	return target->by_ratio ? bytes : size_step(bytes) * round(bytes / size_step(bytes));
}

/* The smallest shares are of use only for short pauses. */
static void try_sizes(struct layout_search *search)
{
	const struct search_goal *target = search->target;
	const struct contiguous_model *model = search->model;
	const double *shares = target->by_ratio ? ratio_shares : young_shares;
	size_t i = target->by_ratio ? COUNT_OF(ratio_shares) : COUNT_OF(young_shares);
	/* That takes lifetimes that are known, and an old generation that needs no free lists. */
	bool may_promote_early = !model->mismatch && !model->work.coarse &&
				 !has_trait(model->run, TRAIT_CONCURRENT_SWEEP);
	struct layout layout = search->base;

	while (i-- > 0 && (shares[i] >= 0.1 || target->goal == GOAL_LATENCY)) {
		for (size_t j = 0; j < COUNT_OF(tenurings); j++) {
			layout.young = young_of(target, shares[i]);
			layout.survivor_ratio = tenurings[j][0];
			layout.max_threshold =
				tenurings[j][1] < 0 ? search->base.max_threshold : tenurings[j][1];
			if (layout.max_threshold >= 2 || may_promote_early)
				consider(search, layout);
		}
	}
}

static void try_nearby(struct layout_search *search, struct layout found)
{
	static const int thresholds[] = { OLDEST_AGE, 6, 3 };
	struct layout layout = found;
	int reach = search->target->by_ratio ? 0 : 2, ratios = found.max_threshold > 0;

	for (int steps = -reach; steps <= reach; steps++) {
		layout.young = found.young + steps * size_step(found.young);
		for (int more = -ratios; more <= ratios && layout.young <= 0.67 * layout.heap;
		     more++) {
			layout.survivor_ratio = found.survivor_ratio + more;
			if (more == 0 || (layout.survivor_ratio >= 1 && layout.survivor_ratio <= 8))
				consider(search, layout);
		}
	}
	for (size_t i = 0; i < COUNT_OF(thresholds) && found.max_threshold > 0; i++) {
		layout = found;
		layout.max_threshold = thresholds[i];
		consider(search, layout);
	}
	found.target_survivor_pct = 90;
	if (has_trait(search->model->run, TRAIT_AGE_TABLE) && found.max_threshold > 1)
		consider(search, found);
}

/* Whether a trial of the one would say little of the others: in size, or in when it promotes. */
static bool is_another_kind(const struct choices *found, const struct layout *layout)
{
	for (size_t i = 0; i < found->count; i++) {
		const struct layout *other = &found->items[i].layout;

		if (fabs(log(layout->young / other->young)) < log(1.3) &&
		    min(layout->max_threshold, 3) == min(other->max_threshold, 3))
			return false;
	}
	return true;
}

struct choices search_layout(const struct contiguous_model *model, const struct search_goal *target)
{
	struct layout_search *search = &(struct layout_search){ model, target, model->layout };
	struct layout *base = &search->base;
	struct choices found = { 0 };
	const struct choice *best;

	/* The workload keeps only some of a long run's measurements. */
	search->live =
		model->work.sampled && model->observed->figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] == 0
			? fmax(model->peak_live, peak_live_bytes(model->observed))
			: model->peak_live;
	search->least_old = least_old(model, target, search->live);
	base->heap = base->initial_heap = target->heap;
	base->adaptive = base->growing = false;
	/* Thresholds this low are tried apart. */
	if (base->max_threshold < 2)
		base->max_threshold = 6;
	try_sizes(search);
	best = best_safe(search);
	if (best) {
		try_nearby(search, best->layout);
		found.items[found.count++] = *best_safe(search);
	}
	for (size_t i = 0; i < search->count && found.count < target->most; i++)
		if (is_another_kind(&found, &search->tried[i].layout))
			found.items[found.count++] = search->tried[i];
	return found;
}

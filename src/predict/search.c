#include "predict/search.h"

#include "base/stats.h"
#include "predict/simulator.h"

#define SEARCH_COLLECTIONS 96
/* A layout has to stay free of further full collections with this much of its old space. */
#define MARGIN_SHARE 0.9
/* The weight of the worst case beside the likely one. */
#define CAUTION 0.1
/* With the longest lifetimes, pauses may grow by this much: about the noise between two runs. */
#define DARK_LOSS 1.2
/* A setting is changed only for a gain of this much. */
#define WORTH_A_FLAG 0.97

static const double young_shares[] = { 0.02, 0.05, 0.1, 0.17, 0.25, 0.33, 0.42, 0.5, 0.58, 0.66 };
static const double ratio_shares[] = { 1.0 / 8, 1.0 / 6, 1.0 / 5, 1.0 / 4, 1.0 / 3, 1.0 / 2 };
static const double survivor_ratios[] = { 1, 2, 3, 4, 6, 8 };

struct search {
	const struct model *model;
	const struct quest *quest;
	double least_old, most_dark_ns;
	double most_fulls, most_dark_fulls, most_strained_fulls;
	struct choice best;
};

/* The likely case with all else even, or with the lifetimes of another outlook. */
static struct outcome try_outlook(const struct model *model, const struct layout *layout,
				  enum outlook outlook)
{
	struct scenario scenario = scenario_of(OUTLOOK_LIKELY);

	scenario.outlook = outlook;
	scenario.most_collections = SEARCH_COLLECTIONS;
	return simulate(model, layout, &scenario);
}

/* Every doubt at once. That is too unlikely to rule a layout out, but it counts against it. */
static struct outcome try_worst(const struct model *model, const struct layout *layout)
{
	struct scenario scenario = scenario_of(WORST_CASE);

	scenario.most_collections = SEARCH_COLLECTIONS;
	return simulate(model, layout, &scenario);
}

/* A heavier load in a smaller old generation: what finds a layout that stands at the cliff. */
static struct outcome try_strain(const struct model *model, const struct layout *layout)
{
	struct scenario scenario = scenario_of(WORST_CASE);

	scenario.outlook = OUTLOOK_LIKELY;
	scenario.most_collections = SEARCH_COLLECTIONS;
	scenario.old_share = MARGIN_SHARE;
	scenario.load = model->doubt ? 1.4 : model->history.coarse ? 1.2 : 1.1;
	return simulate(model, layout, &scenario);
}

/* Each full collection counts double: it is the pause that users notice. */
static double cost_of(const struct search *search, const struct outcome *outcome)
{
	double total_ns = outcome->pause_total_ns + outcome->full_count *
							    search->model->cost.full_live_byte_ns *
							    search->quest->live;

	if (search->quest->goal == GOAL_LATENCY)
		return outcome->longest_pause_ns * pow(total_ns, 0.25);
	return total_ns;
}

static void consider(struct search *search, struct layout layout, double handicap)
{
	struct outcome likely, worst, dark;
	double bar = search->best.found ? handicap * search->best.cost : INFINITY, cost;

	if (layout_old(&layout) < search->least_old || layout.young < 2 * MB)
		return;
	likely = try_outlook(search->model, &layout, OUTLOOK_LIKELY);
	cost = cost_of(search, &likely);
	if (likely.full_count > search->most_fulls || cost >= bar)
		return;
	worst = try_worst(search->model, &layout);
	cost += CAUTION * max(0, cost_of(search, &worst) - cost);
	if (cost >= bar ||
	    try_strain(search->model, &layout).full_count > search->most_strained_fulls)
		return;
	dark = try_outlook(search->model, &layout, WORST_CASE);
	if (dark.full_count <= search->most_dark_fulls &&
	    dark.pause_total_ns <= search->most_dark_ns)
		search->best = (struct choice){ true, layout, likely, cost };
}

/*
 * The old generation may shrink only while it holds the live set with room to spare. A JVM's
 * start raises the guarantee's average to about the live set, so where the log does not show the
 * start, that has to fit as well.
 */
static double least_old(const struct model *model, const struct quest *quest)
{
	double room = model->history.from_start ? 0.5 * quest->live : 1.3 * quest->live;
	double burst = or_else(to_double(model->workload->peak_promoted_bytes), 0);

	if (model->history.sampled)
		room = max(room, 1.2 * burst);
	if (model->run->collector == COLLECTOR_CMS)
		room = max(room, 0.6 * quest->live);
	if (model->doubt)
		room = max(room, quest->live);
	/* Without a measurement, `live` is all that can possibly be alive: a margin in itself. */
	if (!model->history.live_measured && !model->doubt)
		room = 0.2 * quest->live;
	if (quest->heap < model->layout.heap)
		return quest->live + max(room, quest->live);
	if (quest->heap > model->layout.heap || !model->history.live_measured)
		return min(quest->live + room,
			   layout_old(&model->layout) * quest->heap / model->layout.heap);
	return min(quest->live + room, max(layout_old(&model->layout), 1.05 * quest->live));
}

static double young_of(const struct quest *quest, double share)
{
	double bytes = share * quest->heap;

	return quest->by_ratio ? bytes : size_step(bytes) * round(bytes / size_step(bytes));
}

/* The smallest shares are of use only for short pauses. */
static void try_sizes(struct search *search, struct layout layout)
{
	const struct quest *quest = search->quest;
	const double *shares = quest->by_ratio ? ratio_shares : young_shares;
	size_t i = quest->by_ratio ? COUNT_OF(ratio_shares) : COUNT_OF(young_shares);

	while (i-- > 0 && (shares[i] >= 0.1 || quest->goal == GOAL_LATENCY)) {
		for (size_t j = COUNT_OF(survivor_ratios); j-- > 0;) {
			layout.young = young_of(quest, shares[i]);
			layout.survivor_ratio = survivor_ratios[j];
			consider(search, layout, 1);
		}
	}
}

static void try_nearby(struct search *search)
{
	struct layout found = search->best.layout, layout = found;

	for (int steps = -1; steps <= 2 && !search->quest->by_ratio; steps++) {
		layout.young = found.young + steps * size_step(found.young);
		for (int more = -1; more <= 1 && layout.young <= 0.67 * layout.heap; more++) {
			layout.survivor_ratio = clamp(found.survivor_ratio + more, 1, 8);
			consider(search, layout, 1);
		}
	}
}

static void try_tenuring(struct search *search)
{
	static const int thresholds[] = { OLDEST_AGE, 6, 3, 2 };
	struct layout layout = search->best.layout;

	for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
		layout.max_threshold = thresholds[i];
		consider(search, layout, WORTH_A_FLAG);
	}
	layout = search->best.layout;
	layout.target_survivor_pct = 90;
	if (search->model->run->collector != COLLECTOR_PARALLEL)
		consider(search, layout, WORTH_A_FLAG);
}

struct choice search_layout(const struct model *model, const struct quest *quest)
{
	struct layout layout = model->layout;
	struct search search = { model, quest, least_old(model, quest), INFINITY,
				 model->logged.full_count };

	/* Where the present layout would fail a test too, another has only to fail it less. */
	search.most_dark_fulls = search.most_strained_fulls = search.most_fulls;
	if (!layout.adaptive && !layout.growing && quest->heap >= layout.heap) {
		search.most_dark_fulls = max(
			search.most_fulls, try_outlook(model, &layout, WORST_CASE).full_count - 1);
		search.most_strained_fulls =
			max(search.most_fulls, try_strain(model, &layout).full_count - 1);
	}
	if (quest->goal == GOAL_THROUGHPUT && quest->heap == layout.heap && !model->doubt)
		search.most_dark_ns = DARK_LOSS * model->replayed.pause_total_ns;
	layout.heap = layout.initial_heap = quest->heap;
	layout.adaptive = layout.growing = false;
	/* Thresholds this low defeat the survivor spaces. */
	if (layout.max_threshold < 2)
		layout.max_threshold = 6;
	try_sizes(&search, layout);
	/* Objects that live long make large survivor spaces costly, unless they leave them early.
	 */
	if (!search.best.found ||
	    search.best.likely.pause_total_ns > 0.7 * model->replayed.pause_total_ns) {
		layout.max_threshold = 2;
		try_sizes(&search, layout);
	}
	if (!search.best.found)
		return search.best;
	try_tenuring(&search);
	try_nearby(&search);
	return search.best;
}

struct choice search_smallest_heap(const struct model *model, const struct quest *quest,
				   double budget_ns)
{
	double scale =
		or_else(ratio(model->logged.pause_total_ns, model->replayed.pause_total_ns), 1);
	struct quest smaller = *quest;

	smaller.heap = max(16 * MB, 2.5 * quest->live);
	while ((smaller.heap = round_up(smaller.heap, 2 * size_step(smaller.heap))) <=
	       0.9 * quest->heap) {
		struct choice choice = search_layout(model, &smaller);

		if (choice.found && choice.likely.pause_total_ns * scale <= budget_ns)
			return choice;
		smaller.heap *= 1.2;
	}
	return (struct choice){ false };
}

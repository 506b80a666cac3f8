/* The sizes of the generations under Serial, Parallel and CMS, from a search of the model. */
#include "advice/plan.h"
#include "predict/forecast.h"
#include "predict/search.h"

#include <stdio.h>
#include <stdlib.h>

/* Without a finding, pauses must take this share of the time before the search runs at all. */
#define BUSY_SHARE 0.05
#define NOTICEABLE_PAUSE_MS 50

static bool shows_bad_sizing(const struct plan *plan)
{
	static const enum finding_id signs[] = {
		FINDING_PREMATURE_PROMOTION,	 FINDING_PROMOTION_FAILURE,
		FINDING_CONCURRENT_MODE_FAILURE, FINDING_HEAP_EXHAUSTED,
		FINDING_FREQUENT_CYCLES,	 FINDING_FULL_GC,
	};

	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (plan_has(plan, signs[i]))
			return true;
	return plan_suffers(plan, FINDING_SURVIVOR_OVERFLOW) ||
	       plan_suffers(plan, FINDING_GUARANTEE_MARGIN);
}

/* The longest pause is left out: it is most often the one that copies what start-up built. */
static bool is_busy(const struct plan *plan)
{
	const struct workload *workload = plan->workload;
	double forced_ms =
		to_ms(workload->forced_fulls_ns.total + workload->forced_youngs_ns.total);

	return plan->figures[FIGURE_PAUSE_TOTAL_MS] - plan->figures[FIGURE_PAUSE_MAX_MS] -
		       forced_ms >=
	       BUSY_SHARE * 1000 * plan->figures[FIGURE_OBSERVED_S];
}

static bool is_worth_a_search(const struct plan *plan)
{
	if (plan->request->goal == GOAL_FOOTPRINT || plan->advised.heap > plan->present.heap ||
	    (plan->advised.heap < plan->present.heap && plan->live > plan->advised.heap / 4))
		return true;
	if (plan->request->goal == GOAL_LATENCY &&
	    plan->figures[FIGURE_PAUSE_P99_MS] >= NOTICEABLE_PAUSE_MS)
		return true;
	return shows_bad_sizing(plan) || is_busy(plan);
}

static bool gains_enough(const struct plan *plan, const struct model *model,
			 const struct choice *choice)
{
	const struct outcome *now = &model->replayed, *then = &choice->likely;
	double share = shows_bad_sizing(plan) ? 0.85 : 0.8;

	if (choice->layout.heap != plan->present.heap)
		return true;
	if (plan->request->goal == GOAL_LATENCY &&
	    then->longest_pause_ns < share * now->longest_pause_ns)
		return true;
	if (plan->request->goal == GOAL_LATENCY &&
	    then->longest_pause_ns > 1.1 * now->longest_pause_ns)
		return false;
	/* Without a sound model, only an end to one full collection after another is a sure gain.
	 */
	if (model->doubt)
		return model->logged.full_count >= max(4, model->logged.young_count) &&
		       then->full_count <= 0.2 * model->logged.full_count;
	if (model->logged.full_count >= 2 && then->full_count == 0)
		share = 0.95;
	return then->pause_total_ns < share * now->pause_total_ns;
}

static double peak_survivors(const struct model *model)
{
	const struct lifetime *lifetime = &model->lifetimes.of[OUTLOOK_LIKELY];
	double sizes[MAX_FILLINGS];

	for (size_t i = 0; i < model->history.count; i++)
		sizes[i] = lifetime->fresh[i];
	return quantile(sizes, model->history.count, 0.9);
}

static void explain(struct plan *plan, const struct model *model, const struct layout *then)
{
	enum collector collector = plan->run->collector;
	const struct layout *now = &model->layout;
	double survivor = layout_survivor(now, collector),
	       new_survivor = layout_survivor(then, collector);
	double need = peak_survivors(model), eden = layout_eden(then, collector);

	if (then->heap != now->heap)
		plan_recommend(
			plan,
			"In a heap of %s this leaves an eden of %s and an old generation of %s, for a live set of up to %s.",
			human_bytes(then->heap).text, human_bytes(eden).text,
			human_bytes(layout_old(then)).text,
			human_bytes(model_peak_live(model)).text);
	else if (layout_old(then) > 1.05 * layout_old(now) && model->logged.full_count > 0)
		plan_recommend(
			plan,
			"An old generation of %s is too small for a live set of up to %s and what each collection promotes. This gives it %s.",
			human_bytes(layout_old(now)).text, human_bytes(model_peak_live(model)).text,
			human_bytes(layout_old(then)).text);
	else if (need > survivor && new_survivor > need && !model->doubt)
		plan_recommend(
			plan,
			"Young collections find about %s alive, and a survivor space holds %s. This gives it %s, and eden %s.",
			human_bytes(need).text, human_bytes(survivor).text,
			human_bytes(new_survivor).text, human_bytes(eden).text);
	else if (eden > 1.1 * model->history.eden)
		plan_recommend(
			plan,
			"An eden of %s, not %s, fills less often and gives objects longer to die.",
			human_bytes(eden).text, human_bytes(model->history.eden).text);
	else
		plan_recommend(
			plan,
			"With an eden of %s, survivor spaces of %s and a tenuring threshold of up to %d, each collection has less to move.",
			human_bytes(eden).text, human_bytes(new_survivor).text,
			then->max_threshold);
}

static void set_number(struct plan *plan, const char *name, double now, double then)
{
	char in_effect[64];

	snprintf(in_effect, sizeof in_effect, "-XX:%s=%.0f", name, now);
	plan_set(plan, in_effect, "-XX:%s=%.0f", name, then);
}

static void set_young(struct plan *plan, const struct layout *now, const struct layout *then)
{
	char *in_effect = xasprintf("-Xmn%s", flag_size(round(now->young / MB) * MB).text);

	if (plan_in_container(plan)) {
		plan_set(plan, jvm_flag_find(&plan->line, "MaxNewSize") ? NULL : in_effect,
			 "-XX:NewRatio=%.0f", layout_old(then) / then->young);
		plan_remove(plan, "NewSize");
		plan_remove(plan, "MaxNewSize");
	} else {
		plan_set(plan, in_effect, "-Xmn%s", flag_size(then->young).text);
		plan_remove(plan, "NewRatio");
	}
	free(in_effect);
}

static void set_layout(struct plan *plan, const struct layout *now, const struct layout *then)
{
	enum collector collector = plan->run->collector;
	bool sets_ratio =
		then->survivor_ratio != now->survivor_ratio || collector == COLLECTOR_PARALLEL;

	if (then->heap != plan->advised.heap)
		plan_set_heap(plan, then->heap);
	plan_fix_heap(plan);
	set_young(plan, now, then);
	if (sets_ratio)
		set_number(plan, "SurvivorRatio", now->survivor_ratio, then->survivor_ratio);
	if (then->target_survivor_pct != now->target_survivor_pct)
		set_number(plan, "TargetSurvivorRatio", now->target_survivor_pct,
			   then->target_survivor_pct);
	/* Under CMS a SurvivorRatio moves the default threshold. */
	if (then->max_threshold != now->max_threshold || (collector == COLLECTOR_CMS && sets_ratio))
		set_number(plan, "MaxTenuringThreshold", now->max_threshold, then->max_threshold);
	if (to_double(jvm_flag_number(&plan->line, "InitialTenuringThreshold")) >
	    then->max_threshold)
		plan_remove(plan, "InitialTenuringThreshold");
	if (collector == COLLECTOR_PARALLEL) {
		plan_set(plan, "-XX:+UseAdaptiveSizePolicy", "-XX:-UseAdaptiveSizePolicy");
		plan_remove(plan, "InitialSurvivorRatio");
		plan_remove(plan, "MinSurvivorRatio");
	}
	plan->advised = *then;
}

static void predict(struct plan *plan, const struct model *model, const struct layout *layout)
{
	struct forecast forecast = forecast_of(model, layout);
	char *texts[FORECAST_FIGURE_COUNT], *longest;
	struct short_text now[FORECAST_FIGURE_COUNT];

	if (model->doubt) {
		plan_predict(plan,
			     "Few or no full collections; take the advice again on the new log. %s",
			     model->doubt);
		return;
	}
	for (enum forecast_figure i = 0; i < FORECAST_FIGURE_COUNT; i++) {
		texts[i] = range_text(&forecast, i);
		now[i] = figure_words(forecast_figures[i], plan->figures[forecast_figures[i]]);
	}
	longest = plan->request->goal != GOAL_LATENCY
			  ? xstrdup("")
			  : xasprintf(" The longest after start-up takes about %s.",
				      human_duration(forecast.longest_pause_ms * NS_PER_MS).text);
	plan_predict(
		plan,
		"For the same work: %s young collections (now %s), %s full (now %s), %s promoted (now %s), and pauses of %s in all (now %s).%s",
		texts[0], now[0].text, texts[1], now[1].text, texts[2], now[2].text, texts[3],
		now[3].text, longest);
	for (size_t i = 0; i < FORECAST_FIGURE_COUNT; i++)
		free(texts[i]);
	free(longest);
}

static struct choice choose(const struct plan *plan, const struct model *model)
{
	struct quest quest = { plan->request->goal, plan->advised.heap, model_peak_live(model),
			       plan_in_container(plan) };
	double budget_ns = fmax(1.2 * model->logged.pause_total_ns,
				FOOTPRINT_SHARE * plan->figures[FIGURE_OBSERVED_S] * NS_PER_S);
	struct choice choice = { false };

	/* The profile keeps only some of a long run's measurements. */
	if (model->history.sampled && plan->figures[FIGURE_LIVE_SET_IS_UPPER_BOUND] == 0)
		quest.live = fmax(quest.live, plan->live);
	if (quest.goal == GOAL_FOOTPRINT && !model->doubt && quest.heap <= plan->present.heap)
		choice = search_smallest_heap(model, &quest, budget_ns);
	if (!choice.found && (quest.goal != GOAL_FOOTPRINT || shows_bad_sizing(plan) ||
			      quest.heap != plan->present.heap))
		choice = search_layout(model, &quest);
	return choice;
}

static void excuse(struct plan *plan, const struct model *model)
{
	if (!model->history.live_measured && !model->doubt &&
	    model_peak_live(model) > layout_old(&model->layout) / 2)
		plan_recommend(
			plan,
			"No old collection shows how much of the old generation is live, so none of it can safely go to the young one. Log for longer, or run 'jcmd PID GC.run' once under load.");
	else if (shows_bad_sizing(plan))
		plan_recommend(
			plan, "%s",
			model->doubt
				? model->doubt
				: "No other division of this heap is both safe and clearly better. 'gcsift whatif' shows what a larger one would do.");
}

void advise_on_generations(struct plan *plan)
{
	struct model *model;
	struct choice choice;
	char *obstacle;

	if (!has_guarantee(plan->run) || !is_worth_a_search(plan))
		return;
	model = model_fit(plan->run, plan->diagnosis, plan->workload, &obstacle);
	if (!model) {
		if (shows_bad_sizing(plan) || plan->request->goal != GOAL_THROUGHPUT)
			plan_recommend(plan, "The generations cannot be sized from this input. %s",
				       obstacle);
		free(obstacle);
		make_room(plan);
		return;
	}
	choice = choose(plan, model);
	if (!(choice.found && gains_enough(plan, model, &choice)) && make_room(plan))
		choice = choose(plan, model);
	if (choice.found && gains_enough(plan, model, &choice)) {
		explain(plan, model, &choice.layout);
		set_layout(plan, &model->layout, &choice.layout);
		predict(plan, model, &choice.layout);
		if (choice.likely.full_count > 0 &&
		    model_peak_live(model) > 0.6 * choice.layout.heap)
			plan_recommend(
				plan,
				"The live set leaves little of this heap to work in. If the memory can be spared, a heap of %s would do far more.",
				human_bytes(3 * model_peak_live(model)).text);
	} else if (plan->advised.heap == plan->present.heap) {
		excuse(plan, model);
	}
	model_free(model);
}

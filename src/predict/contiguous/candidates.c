/* Turns the layouts that the search finds into flags, with the reason for a clear gain. */
#include "predict/contiguous/search.h"

static bool gains_enough(const struct search_goal *goal, const struct contiguous_model *model,
			 const struct choice *choice)
{
	const struct gc_totals *now = &model->replayed, *then = &choice->likely;
	bool ends_fulls = model->logged.full_count - model->forced_fulls >= 2 &&
			  then->full_count == model->forced_fulls;

	if (choice->layout.heap != model->layout.heap)
		return true;
	/* Without a sound model, only an end to repeated Full GCs is a sure gain. */
	if (model->mismatch)
		return model->logged.full_count >= max(4, model->logged.young_count) &&
		       then->full_count <= 0.2 * model->logged.full_count;
	if (goal->goal == GOAL_LATENCY)
		return then->longest_pause_ns < CLEAR_LATENCY_GAIN * now->longest_pause_ns ||
		       (then->longest_later_ns < CLEAR_LATENCY_GAIN * now->longest_later_ns &&
			now->longest_later_ns > now->longest_pause_ns / 2) ||
		       then->full_count + 1 < model->logged.full_count / 2;
	return then->pause_total_ns + choice->possible_fulls_ns / 2 <
	       (ends_fulls ? NO_MORE_FULL_GAIN : CLEAR_GAIN) * now->pause_total_ns;
}

static double peak_survivors(const struct contiguous_model *model)
{
	const struct lifetime *lifetime = &model->lifetimes.of[LIKELY_CASE];
	double sizes[MAX_KEPT_GCS];

	for (size_t i = 0; i < model->work.count; i++)
		sizes[i] = lifetime->fresh[i];
	return quantile(sizes, model->work.count, 0.9);
}

static char *explain(const struct contiguous_model *model, const struct layout *then)
{
	const struct layout *now = &model->layout;
	double survivor = layout_survivor(now), new_survivor = layout_survivor(then);
	double need = peak_survivors(model), eden = layout_eden(then);
	/* A heap that is still growing has less than the rest of its maximum. */
	double old = fmin(layout_old(now), model->observed->figures[FIGURE_OLD_SIZE_BYTES]);

	if (then->heap != now->heap)
		return xasprintf(
			"In a heap of %s this leaves an eden of %s and an old generation of %s, for a live set of up to %s.",
			human_bytes(then->heap).text, human_bytes(eden).text,
			human_bytes(layout_old(then)).text, human_bytes(model->peak_live).text);
	if (layout_old(then) > 1.05 * layout_old(now) && model->logged.full_count > 0)
		return xasprintf(
			"An old generation of %s is too small for a live set of up to %s and what each collection promotes. This gives it %s.",
			human_bytes(old).text, human_bytes(model->peak_live).text,
			human_bytes(layout_old(then)).text);
	if (then->max_threshold == 0)
		return xasprintf(
			"About %.0f%% of what survives one young collection survives the next too, so copying it again gains little. This promotes it at once, and gives eden %s, not %s.",
			100 * model->lifetimes.of[LIKELY_CASE].curve.second, human_bytes(eden).text,
			human_bytes(model->work.eden).text);
	if (need > survivor && new_survivor > need && !model->mismatch)
		return xasprintf(
			"Young collections find about %s alive, and a survivor space holds %s. This gives it %s, and eden %s.",
			human_bytes(need).text, human_bytes(survivor).text,
			human_bytes(new_survivor).text, human_bytes(eden).text);
	if (eden > 1.1 * model->work.eden)
		return xasprintf(
			"An eden of %s, not %s, fills less often and gives objects longer to die.",
			human_bytes(eden).text, human_bytes(model->work.eden).text);
	return xasprintf(
		"With an eden of %s, survivor spaces of %s and a tenuring threshold of up to %d, each collection has less to move.",
		human_bytes(eden).text, human_bytes(new_survivor).text, then->max_threshold);
}

static void add_number(struct candidate *candidate, const char *name, double now, double then)
{
	jvm_flags_addf(&candidate->replaced, "-XX:%s=%.0f", name, now);
	jvm_flags_addf(&candidate->flags, "-XX:%s=%.0f", name, then);
}

static void add_flags(struct candidate *candidate, const struct contiguous_model *model,
		      const struct layout *then, bool by_ratio)
{
	const struct layout *now = &model->layout;
	bool may_adapt = has_trait(model->run, TRAIT_ADAPTIVE_SIZE_POLICY);
	bool sets_ratio = then->survivor_ratio != now->survivor_ratio || may_adapt;

	jvm_flags_fix_heap(&candidate->flags, then->heap);
	jvm_flags_add_size(&candidate->replaced, "-Xmn", round(now->young / MB) * MB);
	if (by_ratio)
		jvm_flags_addf(&candidate->flags, "-XX:NewRatio=%.0f",
			       layout_old(then) / then->young);
	else
		jvm_flags_add_size(&candidate->flags, "-Xmn", then->young);
	if (sets_ratio)
		add_number(candidate, "SurvivorRatio", now->survivor_ratio, then->survivor_ratio);
	if (then->target_survivor_pct != now->target_survivor_pct)
		add_number(candidate, "TargetSurvivorRatio", now->target_survivor_pct,
			   then->target_survivor_pct);
	/* Under CMS a SurvivorRatio moves the default threshold. */
	if (then->max_threshold != now->max_threshold ||
	    (sets_ratio && has_trait(model->run, TRAIT_OWN_YOUNG_DEFAULTS)))
		add_number(candidate, "MaxTenuringThreshold", now->max_threshold,
			   then->max_threshold);
	if (may_adapt) {
		jvm_flags_add(&candidate->replaced, "-XX:+UseAdaptiveSizePolicy");
		jvm_flags_add(&candidate->flags, "-XX:-UseAdaptiveSizePolicy");
	}
}

static void describe_gain(struct candidate *candidate, const struct contiguous_model *model,
			  const struct choice *choice)
{
	candidate->reason = explain(model, &choice->layout);
	if (choice->likely.full_count > 0 && model->peak_live > 0.6 * choice->layout.heap)
		candidate->caveat = xasprintf(
			"The live set leaves little of this heap to work in. If the memory can be spared, a heap of %s would do far more.",
			human_bytes(3 * model->peak_live).text);
	candidate->forecast = empty_forecast();
	if (model->mismatch)
		candidate->forecast.withheld = mismatch_text(
			model, "Few or no Full GCs; take the advice again on the new log. ");
	else
		forecast_layout(model, &choice->layout, true, &candidate->forecast);
}

static char *why_no_gain(const struct contiguous_model *model)
{
	if (model->cost.fixed_ns > model->logged.pause_total_ns / 2)
		return xstrdup(
			"Most of the pause time is spent on what no size changes: waiting for the host, unloading classes, or collections that were asked for.");
	if (model->mismatch)
		return mismatch_text(model, "");
	if (!model->work.live_measured && model->peak_live > layout_old(&model->layout) / 2)
		return xstrdup(
			"No old collection shows how much of the old generation is live, so none of it can safely go to the young one. Log for longer, or run 'jcmd PID GC.run' once under load.");
	return xstrdup(
		"No other division of this heap is both safe and clearly better. 'gcsift whatif' shows what a larger one would do.");
}

void contiguous_search(const void *fitted, const struct search_goal *goal,
		       struct candidates *candidates)
{
	struct choices found = search_layout(fitted, goal);

	for (size_t i = 0; i < found.count; i++)
		add_flags(&candidates->items[candidates->count++], fitted, &found.items[i].layout,
			  goal->by_ratio);
	if (found.count > 0 && found.items->is_safe && gains_enough(goal, fitted, found.items))
		describe_gain(candidates->items, fitted, found.items);
	else
		candidates->why_no_gain = why_no_gain(fitted);
}

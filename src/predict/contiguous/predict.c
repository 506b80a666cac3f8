#include "predict/contiguous/predict.h"

#include "base/stats.h"
#include "predict/contiguous/simulator.h"

/* The replay's known miss on the logged settings carries over, within reason. */
static double correction(double logged, double replayed, double limit)
{
	return clamp(or_else(ratio(logged, replayed), 1), 1 / limit, limit);
}

/* The first value is the estimate. */
static void stretch(struct range *range, double value)
{
	*range = (struct range){ fmin(range->low, value), or_else(range->estimate, value),
				 fmax(range->high, value) };
}

static void include(struct range *ranges, const struct contiguous_model *model,
		    const struct gc_totals *outcome)
{
	const struct gc_totals *logged = &model->logged, *replayed = &model->replayed;
	double time_scale =
		correction(logged->pause_total_ns, replayed->pause_total_ns, 2) / NS_PER_MS;
	double promoted_scale = correction(logged->promoted_bytes, replayed->promoted_bytes,
					   model->work.sampled ? 1.5 : 1);

	stretch(&ranges[FIGURE_YOUNG_COUNT], outcome->young_count);
	stretch(&ranges[FIGURE_FULL_COUNT], outcome->full_count);
	stretch(&ranges[FIGURE_PROMOTED_BYTES], outcome->promoted_bytes * promoted_scale);
	stretch(&ranges[FIGURE_PAUSE_TOTAL_MS], outcome->pause_total_ns * time_scale);
	stretch(&ranges[FIGURE_PAUSE_MAX_MS], outcome->longest_pause_ns * time_scale);
}

static void widen(struct range *range, double factor, double slack)
{
	range->low = max(0, range->low / factor - slack);
	range->high = range->high * factor + slack;
}

static void round_off(struct range *range)
{
	*range = (struct range){ round(range->low), round(range->estimate), round(range->high) };
}

static void add_margins(struct range *ranges, const struct contiguous_model *model)
{
	const struct reconstruction *work = &model->work;
	double blur = work->coarse     ? COARSE_PROMOTED_MARGIN
		      : work->has_ages ? AGES_PROMOTED_MARGIN
				       : PROMOTED_MARGIN;
	double full_miss = fabs(model->logged.full_count - model->replayed.full_count) /
			   max(1, max(model->logged.full_count, model->replayed.full_count));

	widen(&ranges[FIGURE_YOUNG_COUNT], work->coarse ? COARSE_YOUNG_MARGIN : YOUNG_MARGIN, 1);
	widen(&ranges[FIGURE_FULL_COUNT], FULL_MARGIN + full_miss / 2, 0);
	widen(&ranges[FIGURE_PROMOTED_BYTES], blur, MB);
	widen(&ranges[FIGURE_PAUSE_TOTAL_MS], PAUSE_MARGIN, 0);
	widen(&ranges[FIGURE_PAUSE_MAX_MS], PAUSE_MARGIN, 0);
	round_off(&ranges[FIGURE_YOUNG_COUNT]);
	round_off(&ranges[FIGURE_FULL_COUNT]);
	round_off(&ranges[FIGURE_PROMOTED_BYTES]);
}

void forecast_layout(const struct contiguous_model *model, const struct layout *layout,
		     struct forecast *forecast)
{
	double eden = layout_eden(layout, model->run->collector);
	bool smaller_eden = eden < 0.95 * model->work.eden;

	for (enum lifetime_case which = 0; which < CASE_COUNT; which++) {
		struct scenario scenario = scenario_of(which);
		struct gc_totals outcome;

		if (which == BEST_CASE && model->run->collector == COLLECTOR_PARALLEL)
			scenario.load *= PARALLEL_BEST_LOAD;
		outcome = simulate(model, layout, &scenario);
		include(forecast->ranges, model, &outcome);
		if (!smaller_eden || which == LIKELY_CASE)
			continue;
		scenario.spread = which == BEST_CASE ? 0 : WIDEST_SPREAD;
		outcome = simulate(model, layout, &scenario);
		include(forecast->ranges, model, &outcome);
	}
	add_margins(forecast->ranges, model);
	forecast->eden_bytes = eden;
	forecast->survivor_bytes = layout_survivor(layout, model->run->collector);
	forecast->old_bytes = layout_old(layout);
	forecast->max_tenuring_threshold = layout->max_threshold;
}

static int check_layout(const struct layout *layout, enum collector collector, struct error *err)
{
	if (layout_old(layout) < MB)
		return error_set(
			err,
			"--try: a young generation of %s leaves no old one in a heap of %s; lower -Xmn or raise -Xmx",
			human_bytes(layout->young).text, human_bytes(layout->heap).text);
	if (layout_eden(layout, collector) < 128 * KB)
		return error_set(
			err, "--try: a young generation of %s leaves no room for eden; raise -Xmn",
			human_bytes(layout->young).text);
	return 0;
}

static char *why_withheld(const struct contiguous_model *model, const struct layout *layout,
			  const struct jvm_flags *flags)
{
	enum collector collector = collector_of_flags(flags);
	double live = 0;

	for (size_t i = 0; i < model->work.count; i++)
		live = max(live, model->work.steps[i].live_low);
	if (collector != COLLECTOR_UNKNOWN && collector != model->run->collector)
		return xasprintf("The model cannot change the collector, and this run used %s.",
				 collector_titles[model->run->collector]);
	if (live > layout->heap - layout_survivor(layout, model->run->collector))
		return xasprintf("The live set of %s does not fit: expect OutOfMemoryError.",
				 human_bytes(live).text);
	if (layout->adaptive)
		return xstrdup(
			"Parallel's adaptive sizing would overrule these sizes. Add -XX:-UseAdaptiveSizePolicy to the flags to try.");
	if (layout->growing)
		return xstrdup(
			"The young generation would start small and grow as the JVM sees fit. Add -Xmn, or an -Xms equal to -Xmx, to the flags to try.");
	return xstrdup(model->mismatch);
}

static char *hint_for(const struct contiguous_model *model)
{
	const struct run *run = model->run;

	if (model->work.has_ages || (!has_trait(run, TRAIT_AGE_TABLE) && !model->work.coarse))
		return NULL;
	return xasprintf("A log with %s would narrow the ranges.",
			 logging_flags_for(run, model->work.coarse ? NEED_DETAILS : NEED_AGES));
}

int contiguous_predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		       struct error *err)
{
	const struct contiguous_model *model = fitted;
	struct layout layout = layout_with_flags(model->run, model->layout, flags);

	if (check_layout(&layout, model->run->collector, err) < 0)
		return -1;
	forecast->withheld = why_withheld(model, &layout, flags);
	if (!forecast->withheld) {
		forecast_layout(model, &layout, forecast);
		forecast->hint = hint_for(model);
	}
	return 0;
}

/* Turns simulations of the likely, the best and the worst case into ranges. */
#include "predict/contiguous/simulator.h"

static void include(struct range *ranges, const struct contiguous_model *model,
		    const struct layout *layout, const struct gc_totals *outcome)
{
	const struct gc_totals *logged = &model->logged, *replayed = &model->replayed;
	double time_scale = replay_correction(logged->pause_total_ns, replayed->pause_total_ns, 2);
	double longest_scale =
		replay_correction(logged->longest_pause_ns, replayed->longest_pause_ns, 2);
	double promoted_scale = replay_correction(logged->promoted_bytes, replayed->promoted_bytes,
						  model->work.sampled ? 1.5 : 1);
	/* How far the simulated sizing is from the JVM's own shows only under the same policy. */
	bool same_sizing =
		layout->collector == model->layout.collector &&
		layout->adaptive == model->layout.adaptive &&
		(layout->growing ? layout->initial_heap == model->layout.initial_heap &&
					   model->layout.initial_heap != model->layout.heap
				 : layout->adaptive);
	double young_scale = replay_correction(replayed->young_count, model->unchanged.young_count,
					       layout->growing ? MOST_GROWING_CORRECTION
							       : MOST_ADAPTIVE_CORRECTION);

	range_include(&ranges[FIGURE_YOUNG_COUNT],
		      outcome->young_count * (same_sizing ? young_scale : 1));
	range_include(&ranges[FIGURE_FULL_COUNT], outcome->full_count);
	range_include(&ranges[FIGURE_PROMOTED_BYTES], outcome->promoted_bytes * promoted_scale);
	/* One collector's times say little of another's, with other threads and barriers. */
	if (layout->collector != model->layout.collector)
		return;
	range_include(&ranges[FIGURE_PAUSE_TOTAL_MS], to_ms(outcome->pause_total_ns * time_scale));
	range_include(&ranges[FIGURE_PAUSE_MAX_MS],
		      to_ms(max(model->cost.longest_fixed_ns,
				outcome->longest_pause_ns * longest_scale)));
}

static double young_margin(const struct contiguous_model *model, const struct layout *layout)
{
	return (model->work.coarse ? COARSE_YOUNG_MARGIN : YOUNG_MARGIN) *
	       (layout->adaptive ? ADAPTIVE_YOUNG_MARGIN : 1) *
	       (layout->growing ? GROWING_YOUNG_MARGIN : 1) *
	       (layout->collector != model->layout.collector ? SWITCHED_YOUNG_MARGIN : 1);
}

static void add_margins(struct range *ranges, const struct contiguous_model *model,
			const struct layout *layout)
{
	const struct reconstruction *work = &model->work;
	double blur = work->coarse     ? COARSE_PROMOTED_MARGIN
		      : work->has_ages ? AGES_PROMOTED_MARGIN
				       : PROMOTED_MARGIN;
	double full_miss = fabs(model->logged.full_count - model->replayed.full_count) /
			   max(1, max(model->logged.full_count, model->replayed.full_count));

	range_widen(ranges, FIGURE_YOUNG_COUNT, young_margin(model, layout), 0.5);
	range_widen(ranges, FIGURE_FULL_COUNT, FULL_MARGIN + full_miss / 2, 0);
	range_widen(ranges, FIGURE_PROMOTED_BYTES, blur, MB);
	range_widen(ranges, FIGURE_PAUSE_TOTAL_MS, PAUSE_MARGIN, 0);
	range_widen(ranges, FIGURE_PAUSE_MAX_MS, LONGEST_PAUSE_MARGIN, 0);
}

static void include_cases(struct forecast *forecast, const struct contiguous_model *model,
			  const struct layout *layout)
{
	bool smaller_eden = layout_eden(layout) < 0.95 * model->work.eden;

	for (enum lifetime_case which = 0; which < CASE_COUNT; which++) {
		struct scenario scenario = scenarios[which];
		struct gc_totals outcome;

		if (which == BEST_CASE && model->run->collector == COLLECTOR_PARALLEL)
			scenario.load *= PARALLEL_BEST_LOAD;
		outcome = simulate(model, layout, &scenario);
		include(forecast->ranges, model, layout, &outcome);
		forecast->eden_bytes = or_else(forecast->eden_bytes, outcome.eden_bytes);
		forecast->survivor_bytes =
			or_else(forecast->survivor_bytes, outcome.survivor_bytes);
		if (!smaller_eden || which == LIKELY_CASE)
			continue;
		scenario.spread = which == BEST_CASE ? 0 : WIDEST_SPREAD;
		outcome = simulate(model, layout, &scenario);
		include(forecast->ranges, model, layout, &outcome);
	}
}

/*
 * A log of a heap that never had to grow does not show whether it had an -Xms or the JVM's own,
 * which follows a small maximum. So the estimate is for the grown heap, and the range holds both.
 */
void forecast_layout(const struct contiguous_model *model, const struct layout *layout,
		     bool initial_is_given, struct forecast *forecast)
{
	struct layout grown = *layout;

	grown.growing = false;
	grown.initial_heap = grown.heap;
	if (layout->growing && !initial_is_given &&
	    model->layout.initial_heap == model->layout.heap)
		include_cases(forecast, model, &grown);
	include_cases(forecast, model, layout);
	add_margins(forecast->ranges, model, layout);
	forecast->old_bytes = layout_old(layout);
	forecast->max_tenuring_threshold = layout->max_threshold;
}

char *mismatch_text(const struct contiguous_model *model, const char *opening)
{
	const struct gc_totals *logged = &model->logged, *replayed = &model->replayed;

	if (model->mismatch == MISMATCH_TOO_FEW_COPIES)
		return xasprintf(
			"%sToo few young collections completed to show how long objects live.",
			opening);
	if (model->mismatch == MISMATCH_PROMOTION)
		return xasprintf(
			"%sThe model does not reproduce this log: with the logged settings it promotes %s, not %s.",
			opening, human_bytes(replayed->promoted_bytes).text,
			human_bytes(logged->promoted_bytes).text);
	return xasprintf(
		"%sThe model does not reproduce this log: with the logged settings it gives %s young and %s Full GCs, not %s and %s.",
		opening, human_count(replayed->young_count).text,
		human_count(replayed->full_count).text, human_count(logged->young_count).text,
		human_count(logged->full_count).text);
}

static char *hint_for(const struct contiguous_model *model)
{
	const struct run *run = model->run;

	if (model->mismatch)
		return mismatch_text(model, "The ranges are wide. ");
	if (model->work.has_ages || (!has_trait(run, TRAIT_AGE_TABLE) && !model->work.coarse))
		return NULL;
	return xasprintf("A log with %s would narrow the ranges.",
			 logging_flags_for(run, model->work.coarse ? NEED_DETAILS : NEED_AGES));
}

/* The young count rests on allocation alone, unless Full GCs take the place of many. */
static bool fills_eden_as_logged(const struct contiguous_model *model)
{
	return model->work.by_regions ||
	       fabs(model->replayed.young_count - model->logged.young_count) <=
		       YOUNG_COUNT_MISS * model->logged.young_count + 1;
}

int contiguous_predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		       struct error *err)
{
	const struct contiguous_model *model = fitted;
	struct layout layout = layout_with_flags(model->run, model->layout, flags);

	if (layout_old(&layout) < MB)
		return refuse_young_size(layout.young, layout.heap, err);
	if (layout_eden(&layout) < 128 * KB)
		return error_set(
			err, "--try: a young generation of %s leaves no room for eden; raise -Xmn",
			human_bytes(layout.young).text);
	if (model->mismatch && !fills_eden_as_logged(model)) {
		forecast->withheld = mismatch_text(model, "");
		return 0;
	}
	forecast_layout(model, &layout, jvm_flag_find(flags, "InitialHeapSize"), forecast);
	forecast->hint = hint_for(model);
	if (model->mismatch || model->work.by_regions) {
		range_widen(forecast->ranges, FIGURE_FULL_COUNT, DOUBTFUL_MARGIN, 0);
		range_widen(forecast->ranges, FIGURE_PROMOTED_BYTES, DOUBTFUL_MARGIN, 0);
		range_widen(forecast->ranges, FIGURE_PAUSE_TOTAL_MS, sqrt(DOUBTFUL_MARGIN), 0);
	}
	return 0;
}

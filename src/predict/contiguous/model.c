#include "predict/contiguous/model.h"

#include "predict/contiguous/simulator.h"

/* With no old collection to go by, the lifetimes still bound how much of the promotion lives. */
static void bound_live_set(struct contiguous_model *model)
{
	struct reconstruction *work = &model->work;
	const struct lifetime *longest = &model->lifetimes.of[WORST_CASE];
	const struct lifetime *shortest = &model->lifetimes.of[BEST_CASE];
	double lasting = model->lifetimes.most_lasting + 0.01, peak = 0;
	double lasted = max(longest->permanent, shortest->permanent);

	if (work->live_measured || !work->from_start || work->sampled || work->coarse ||
	    work->direct_share > 0.001 || model->lifetimes.evidence < FEWEST_COPIES)
		return;
	for (size_t i = 0; i < work->count; i++) {
		struct logged_gc *step = &work->steps[i];

		peak = max(peak, longest->fresh[i]);
		lasted += lasting * shortest->fresh[i];
		step->live_high =
			clamp(lasted + peak * curve_volume(&longest->curve, OLDEST_AGE, 0),
			      step->live_low, step->live_high);
	}
}

static void fit_cycles(struct contiguous_model *model)
{
	const double *figures = model->observed->figures;
	double old = layout_old(&model->layout);
	double set = jvm_flag_real(&model->run->flags, "CMSInitiatingOccupancyFraction") / 100;
	double seen = sum_mean(&model->observed->workload->old_at_cycle_start_bytes) / old;

	/* By itself, CMS starts its first cycle at half full and later ones by its statistics. */
	model->cycle_trigger = clamp(or_else(set, or_else(seen, 0.7)), 0, 0.92);
	model->cycle_bytes = or_else(figures[FIGURE_CYCLE_MEAN_MS] / 1000 *
					     figures[FIGURE_ALLOCATION_BYTES_PER_S],
				     2 * model->work.eden);
}

static bool agrees(double replayed, double logged, double share, double slack)
{
	return !(fabs(replayed - logged) > share * max(logged, replayed) + slack);
}

static enum mismatch find_mismatch(const struct contiguous_model *model)
{
	const struct gc_totals *logged = &model->logged, *replayed = &model->replayed;
	double full_slack = has_trait(model->run, TRAIT_CONCURRENT_SWEEP) ? CMS_FULL_COUNT_MISS
									  : FULL_COUNT_MISS;
	double promoted_slack = 0.05 * layout_old(&model->layout);

	/* The model is loose about a start-up in which the heap was still growing. */
	if (model->layout.initial_heap != model->layout.heap)
		promoted_slack += model->lifetimes.of[LIKELY_CASE].permanent;
	if (model->lifetimes.evidence < FEWEST_COPIES)
		return MISMATCH_TOO_FEW_COPIES;
	if (model->work.by_regions)
		return MISMATCH_NONE;
	if (!agrees(replayed->young_count + replayed->full_count,
		    logged->young_count + logged->full_count, GC_COUNT_MISS, 2) ||
	    !agrees(replayed->full_count, logged->full_count, full_slack, 2) ||
	    !agrees(replayed->young_count, logged->young_count, YOUNG_COUNT_MISS, 2))
		return MISMATCH_COUNTS;
	return agrees(replayed->promoted_bytes, logged->promoted_bytes, PROMOTED_MISS,
		      promoted_slack)
		       ? MISMATCH_NONE
		       : MISMATCH_PROMOTION;
}

static void replay(struct contiguous_model *model)
{
	const double *figures = model->observed->figures;
	struct scenario scenario = scenarios[LIKELY_CASE];

	model->logged = (struct gc_totals){
		.young_count = figures[FIGURE_YOUNG_COUNT],
		.full_count = figures[FIGURE_FULL_COUNT],
		.promoted_bytes = model->work.inferred > 0 ? NAN : figures[FIGURE_PROMOTED_BYTES],
		.pause_total_ns = figures[FIGURE_PAUSE_TOTAL_MS] * NS_PER_MS,
		.longest_pause_ns = figures[FIGURE_PAUSE_MAX_MS] * NS_PER_MS,
	};
	scenario.as_logged =
		model->layout.adaptive || model->layout.initial_heap != model->layout.heap;
	if (!scenario.as_logged && !model->work.coarse)
		model->eden_use = clamp(model->work.eden / layout_eden(&model->layout), 0.8, 1);
	model->replayed = simulate(model, &model->layout, &scenario);
	/* CMS cuts a cycle's wait short when space runs low, so the mean may be too long. */
	for (int halvings = 0; halvings < 3 && has_trait(model->run, TRAIT_CONCURRENT_SWEEP) &&
			       model->replayed.full_count > model->logged.full_count;
	     halvings++) {
		model->cycle_bytes /= 2;
		model->replayed = simulate(model, &model->layout, &scenario);
	}
	/* The replay may just miss the log's only Full GC. */
	model->replayed.longest_pause_ns =
		max(model->replayed.longest_pause_ns, model->cost.logged_full_ns);
	model->unchanged = model->replayed;
	if (scenario.as_logged) {
		struct layout same =
			layout_with_flags(model->run, model->layout, &(struct jvm_flags){ 0 });

		scenario.as_logged = false;
		model->unchanged = simulate(model, &same, &scenario);
	}
}

static void *fit_model(const struct observed_run *observed, char **why_not)
{
	const struct run *run = observed->run;
	const struct workload *workload = observed->workload;
	struct layout layout = observed->layout;
	struct contiguous_model *model;

	if (workload->count == 0 || isnan(layout.heap)) {
		*why_not = too_few_collections(observed, 1);
		return NULL;
	}
	if (has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS) &&
	    !(layout.young >= MB && layout_old(&layout) >= MB && layout_eden(&layout) > 0)) {
		*why_not = xstrdup(
			"The sizes of the generations in the log do not fit its maximum heap.");
		return NULL;
	}
	model = xcalloc(1, sizeof *model);
	model->run = run;
	model->observed = observed;
	model->layout = layout;
	reconstruct(&model->work, observed);
	lifetimes_fit(&model->lifetimes, &model->work, &layout);
	bound_live_set(model);
	for (size_t i = 0; i < model->work.count; i++)
		model->peak_live = max(model->peak_live, model->work.steps[i].live_high);
	model->cost = pause_cost_fit(&model->work, &model->lifetimes.of[LIKELY_CASE], observed);
	model->eden_use = 1;
	model->running_byte_ns = ratio(NS_PER_S * observed->figures[FIGURE_OBSERVED_S] -
					       NS_PER_MS * observed->figures[FIGURE_PAUSE_TOTAL_MS],
				       work_allocated(&model->work));
	model->forced_fulls = (double)workload->forced_fulls_ns.count;
	/* G1 answers Metaspace with a cycle, where the others run a Full GC. */
	if (model->work.by_regions)
		model->forced_fulls += metaspace_pauses(observed->diagnosis);
	else
		model->forced_youngs = (double)workload->forced_youngs_ns.count;
	fit_cycles(model);
	if (!model->work.by_regions)
		replay(model);
	model->mismatch = find_mismatch(model);
	return model;
}

static bool covers(const struct run *run, enum collector collector)
{
	if (collector == run->collector)
		return has_trait(run, TRAIT_CONTIGUOUS_GENERATIONS);
	return has_trait(run, TRAIT_SURVIVOR_SPACES) &&
	       (collector == COLLECTOR_SERIAL || collector == COLLECTOR_PARALLEL);
}

const struct predictor contiguous_predictor = { covers, fit_model, contiguous_predict,
						contiguous_search };

#include "predict/model.h"

#include "analysis/pause_context.h"
#include "base/stats.h"
#include "predict/simulator.h"

#include <stdlib.h>

#define FEWEST_FILLINGS 8

static char *obstacle_to(const struct run *run, const struct workload *workload,
			 const struct layout *layout)
{
	if (run->format == FORMAT_JSTAT)
		return xasprintf("jstat does not show single collections. Log with %s.",
				 logging_flags_for(run, NEED_AGES));
	if (run->collector == COLLECTOR_UNKNOWN)
		return xstrdup(
			"The log does not name the collector. Give the JVM's flags with --jvm-flags.");
	if (!has_guarantee(run))
		return xasprintf("The model covers Serial, Parallel and CMS, and this run used %s.",
				 collector_titles[run->collector]);
	if (workload->count < FEWEST_FILLINGS)
		return xasprintf("The model needs at least %d collections, and the log has %zu.",
				 FEWEST_FILLINGS, workload->count);
	if (isnan(layout->heap))
		return xstrdup(
			"The log does not show the maximum heap. Give the JVM's flags with --jvm-flags.");
	if (!(layout->young >= MB && layout_old(layout) >= MB &&
	      layout_eden(layout, run->collector) > 0))
		return xstrdup(
			"The sizes of the generations in the log do not fit its maximum heap.");
	return NULL;
}

/* With no old collection to go by, the lifetimes still bound how much of the promotion lives. */
static void bound_live_set(struct model *model)
{
	struct reconstruction *history = &model->history;
	const struct lifetime *dark = &model->lifetimes.of[WORST_CASE];
	const struct lifetime *bright = &model->lifetimes.of[BEST_CASE];
	double lasting = model->lifetimes.most_lasting + 0.01, peak = 0;
	double lasted = max(dark->permanent, bright->permanent);

	if (history->live_measured || !history->from_start || history->sampled || history->coarse ||
	    history->direct_share > 0.001 || model->lifetimes.evidence < FEWEST_COPIES)
		return;
	for (size_t i = 0; i < history->count; i++) {
		struct step *step = &history->steps[i];

		peak = max(peak, dark->fresh[i]);
		lasted += lasting * bright->fresh[i];
		step->live_high = clamp(lasted + peak * curve_volume(&dark->curve, OLDEST_AGE, 0),
					step->live_low, step->live_high);
	}
}

static void fit_cycles(struct model *model, const double *figures)
{
	double old = layout_old(&model->layout);
	double set =
		to_double(jvm_flag_number(&model->run->flags, "CMSInitiatingOccupancyFraction")) /
		100;
	double seen = sum_mean(&model->workload->old_at_cycle_start_bytes) / old;

	/* Left to itself, CMS starts its first cycle at half full and later ones by its statistics.
	 */
	model->cycle_trigger = clamp(or_else(set, or_else(seen, 0.7)), 0.3, 0.92);
	model->cycle_bytes = or_else(figures[FIGURE_CYCLE_MEAN_MS] / 1000 *
					     figures[FIGURE_ALLOCATION_BYTES_PER_S],
				     2 * model->history.eden);
}

static bool agrees(double replayed, double logged, double share, double slack)
{
	return !(fabs(replayed - logged) > share * max(logged, replayed) + slack);
}

static char *doubt_of(const struct model *model)
{
	const struct outcome *logged = &model->logged, *replayed = &model->replayed;
	double full_slack = model->run->collector == COLLECTOR_CMS ? 0.6 : 0.35;

	double promoted_slack = 0.05 * layout_old(&model->layout);

	/* The model is loose about a start-up in which the heap was still growing. */
	if (model->layout.initial_heap != model->layout.heap)
		promoted_slack += model->lifetimes.of[OUTLOOK_LIKELY].permanent;
	if (model->lifetimes.evidence < FEWEST_COPIES)
		return xstrdup(
			"Too few young collections completed to show how long objects live.");
	if (!agrees(replayed->young_count + replayed->full_count,
		    logged->young_count + logged->full_count, 0.12, 2) ||
	    !agrees(replayed->full_count, logged->full_count, full_slack, 2) ||
	    !agrees(replayed->young_count, logged->young_count, 0.2, 2))
		return xasprintf(
			"The model does not reproduce this log: with the logged settings it gives %s young and %s full collections, not %s and %s.",
			human_count(replayed->young_count).text,
			human_count(replayed->full_count).text,
			human_count(logged->young_count).text,
			human_count(logged->full_count).text);
	if (!agrees(replayed->promoted_bytes, logged->promoted_bytes, 0.3, promoted_slack))
		return xasprintf(
			"The model does not reproduce this log: with the logged settings it promotes %s, not %s.",
			human_bytes(replayed->promoted_bytes).text,
			human_bytes(logged->promoted_bytes).text);
	return NULL;
}

static void replay(struct model *model, const double *figures)
{
	struct scenario scenario = scenario_of(OUTLOOK_LIKELY);

	model->logged = (struct outcome){
		.young_count = figures[FIGURE_YOUNG_COUNT],
		.full_count = figures[FIGURE_FULL_COUNT],
		.cycle_count = figures[FIGURE_CYCLE_COUNT],
		.promoted_bytes =
			model->history.inferred > 0 ? NAN : figures[FIGURE_PROMOTED_BYTES],
		.pause_total_ns = figures[FIGURE_PAUSE_TOTAL_MS] * NS_PER_MS,
		.longest_pause_ns = figures[FIGURE_PAUSE_MAX_MS] * NS_PER_MS,
	};
	scenario.as_logged =
		model->layout.adaptive || model->layout.initial_heap != model->layout.heap;
	model->eden_use = 1;
	if (!scenario.as_logged && !model->history.coarse)
		model->eden_use = clamp(model->history.eden /
						layout_eden(&model->layout, model->run->collector),
					0.8, 1);
	model->replayed = simulate(model, &model->layout, &scenario);
	/* CMS cuts a cycle's waiting short when space runs low, so its mean length may be too long.
	 */
	for (int halvings = 0; halvings < 3 && model->run->collector == COLLECTOR_CMS &&
			       model->replayed.full_count > model->logged.full_count;
	     halvings++) {
		model->cycle_bytes /= 2;
		model->replayed = simulate(model, &model->layout, &scenario);
	}
	model->doubt = doubt_of(model);
}

struct model *model_fit(const struct run *run, const struct diagnosis *diagnosis,
			const struct workload *workload, char **obstacle)
{
	struct layout layout = layout_of_run(run, diagnosis, workload);
	struct model *model;

	*obstacle = obstacle_to(run, workload, &layout);
	if (*obstacle)
		return NULL;
	model = xcalloc(1, sizeof *model);
	model->run = run;
	model->workload = workload;
	model->layout = layout;
	history_init(&model->history, run, diagnosis, workload, &layout);
	lifetimes_fit(&model->lifetimes, &model->history, &layout, run->collector);
	bound_live_set(model);
	model->cost = pause_cost_fit(&model->history, workload, run->collector);
	fit_cycles(model, diagnosis->figures);
	replay(model, diagnosis->figures);
	return model;
}

void model_free(struct model *model)
{
	if (model)
		free(model->doubt);
	free(model);
}

double model_peak_live(const struct model *model)
{
	double peak = 0;

	for (size_t i = 0; i < model->history.count; i++)
		peak = max(peak, model->history.steps[i].live_high);
	return peak;
}

/* When CMS starts its cycles, and what its remark pause has to do. */
#include "advice/plan.h"

/* The trigger has to leave room for two cycles' promotion and the guarantee, above the live set. */
static void set_trigger(struct plan *plan)
{
	const double *figures = plan->figures;
	double old = or_else(layout_old(&plan->advised), figures[FIGURE_OLD_SIZE_BYTES]);
	double during =
		figures[FIGURE_PROMOTION_PEAK_BYTES_PER_S] * figures[FIGURE_CYCLE_MEAN_MS] / 1000;
	double room = 2 * or_else(during, 0.1 * old) +
		      or_else(figures[FIGURE_PADDED_AVERAGE_BYTES], 0.1 * old);
	double floor_pct = round_up(100 * figures[FIGURE_LIVE_SET_BYTES] / old + 10, 5);
	double now = plan_flag(plan, "CMSInitiatingOccupancyFraction");
	double pct = max(clamp(round_down(100 * (1 - room / old), 5), 50, 80), floor_pct);
	bool late = plan_has(plan, FINDING_CONCURRENT_MODE_FAILURE) ||
		    plan_has(plan, FINDING_PROMOTION_FAILURE);

	if (isnan(floor_pct) || pct > 85)
		return;
	/* CMS may already start sooner, by its statistics or by a flag that the log does not list.
	 */
	if (late &&
	    pct < fmin(now, 100 * sum_mean(&plan->workload->old_at_cycle_start_bytes) / old)) {
		plan_recommend(
			plan,
			"Cycles start too late: the old generation needs about %s free to last through one.",
			human_bytes(room).text);
		plan_predict(plan, "Each starts with %s free.",
			     human_bytes(old * (1 - pct / 100)).text);
	} else if (!late && plan_has(plan, FINDING_FREQUENT_CYCLES) && now < floor_pct) {
		plan_recommend(
			plan,
			"The live set of %s is too near the trigger, so one cycle follows another.",
			human_bytes(figures[FIGURE_LIVE_SET_BYTES]).text);
		plan_predict(plan, "A cycle starts only after %s of promotion.",
			     human_bytes(old * pct / 100 - figures[FIGURE_LIVE_SET_BYTES]).text);
	} else {
		return;
	}
	plan_set(plan, plan->run->logged_flags ? "-XX:CMSInitiatingOccupancyFraction=92" : NULL,
		 "-XX:CMSInitiatingOccupancyFraction=%.0f", pct);
	plan_set(plan, NULL, "-XX:+UseCMSInitiatingOccupancyOnly");
}

static void shorten_remark(struct plan *plan)
{
	if (!plan_has(plan, FINDING_LONG_REMARK) || plan_has(plan, FINDING_REFERENCE_PROCESSING) ||
	    plan->workload->scavenges_in_remark || plan_flag(plan, "CMSScavengeBeforeRemark") == 1)
		return;
	plan_recommend(plan,
		       "The remark pause scans the whole young generation, its garbage included.");
	plan_set(plan, "-XX:-CMSScavengeBeforeRemark", "-XX:+CMSScavengeBeforeRemark");
	if (plan_flag(plan, "CMSParallelRemarkEnabled") == 0)
		plan_remove(plan, "CMSParallelRemarkEnabled");
	plan_predict(
		plan, "It scans only the survivors, after a young collection of about %s.",
		figure_words(FIGURE_YOUNG_PAUSE_MEAN_MS, plan->figures[FIGURE_YOUNG_PAUSE_MEAN_MS])
			.text);
}

void advise_on_cms(struct plan *plan)
{
	if (plan->run->collector != COLLECTOR_CMS)
		return;
	/* New sizes change the promotion that the trigger is computed from. */
	if (!(fabs(plan->advised.young - plan->present.young) > 0) &&
	    plan->advised.survivor_ratio == plan->present.survivor_ratio)
		set_trigger(plan);
	shorten_remark(plan);
	if (plan_has(plan, FINDING_OLD_FRAGMENTATION))
		plan_recommend(
			plan,
			"CMS never compacts until a full collection. G1 (-XX:+UseG1GC) does, and CMS is gone from JDK 14.");
}

/* When CMS starts its cycles, and what its remark pause has to do. */
#include "advice/plan.h"

/* So late that a cycle has little chance, whatever the sizes. */
#define LATE_START_PCT 85

static double old_bytes(const struct plan *plan)
{
	return or_else(layout_old(&plan->advised), plan->figures[FIGURE_OLD_SIZE_BYTES]);
}

static enum finding_id failure_of(const struct plan *plan)
{
	return plan_has(plan, FINDING_CONCURRENT_MODE_FAILURE, FINDING_PROMOTION_FAILURE);
}

/* CMS may start sooner than its flag says, by its statistics or by a flag that the log lacks. */
static double start_pct(const struct plan *plan)
{
	return fmin(plan_flag(plan, "CMSInitiatingOccupancyFraction"),
		    100 * sum_mean(&plan->workload->old_at_cycle_start_bytes) / old_bytes(plan));
}

/*
 * The trigger has to leave room for two cycles' promotion and the guarantee, above the live set.
 * Returns whether it moved.
 */
static bool set_trigger(struct plan *plan, enum finding_id finding)
{
	const double *figures = plan->figures;
	double old = old_bytes(plan), live = figures[FIGURE_LIVE_SET_BYTES];
	double during =
		figures[FIGURE_PROMOTION_PEAK_BYTES_PER_S] * figures[FIGURE_CYCLE_MEAN_MS] / 1000;
	double room = 2 * or_else(during, 0.1 * old) +
		      or_else(figures[FIGURE_PADDED_AVERAGE_BYTES], 0.1 * old);
	double floor_pct = round_up(100 * live / old + 10, 5);
	double pct = max(clamp(round_down(100 * (1 - room / old), 5), 50, 80), floor_pct);
	bool early = finding == FINDING_LOW_CYCLE_TRIGGER;

	if (isnan(floor_pct) || pct > 85 ||
	    !(early ? pct > start_pct(plan) : pct < start_pct(plan)))
		return false;
	if (early) {
		plan_recommend(
			plan, finding,
			"The live set of %s is above the trigger or too near it, so one cycle follows another.",
			human_bytes(live).text);
		plan_predict(plan, "A cycle starts only after %s of promotion.",
			     human_bytes(old * pct / 100 - live).text);
	} else {
		plan_recommend(
			plan, finding,
			"Cycles start too late: the old generation needs about %s free to last through one.",
			human_bytes(room).text);
		plan_predict(plan, "Each starts with %s free.",
			     human_bytes(old * (1 - pct / 100)).text);
	}
	plan_set(plan, plan->run->logged_flags ? "-XX:CMSInitiatingOccupancyFraction=92" : NULL,
		 "-XX:CMSInitiatingOccupancyFraction=%.0f", pct);
	plan_set(plan, NULL, "-XX:+UseCMSInitiatingOccupancyOnly");
	return true;
}

void advise_on_cms_trigger(struct plan *plan)
{
	if (!has_trait(plan->run, TRAIT_CONCURRENT_SWEEP))
		return;
	if (plan_has(plan, FINDING_LOW_CYCLE_TRIGGER))
		plan->fixed_trigger = set_trigger(plan, FINDING_LOW_CYCLE_TRIGGER);
	else if (plan_has(plan, FINDING_SMALL_INITIAL_HEAP))
		plan->fixed_trigger = plan->request->goal != GOAL_FOOTPRINT;
	else if (failure_of(plan) && start_pct(plan) >= LATE_START_PCT &&
		 plan_flag(plan, "UseCMSInitiatingOccupancyOnly") == 1)
		plan->fixed_trigger = set_trigger(plan, failure_of(plan));
}

/* A young collection first shortens only the rescan. A log without phases cannot tell its share. */
static bool rescan_is_long(const struct plan *plan)
{
	const struct pause_time *time = &plan->diagnosis->pause_time[PAUSE_REMARK];

	return plan_has(plan, FINDING_LONG_REMARK) &&
	       time->work_ns[WORK_RESCAN] + time->work_ns[WORK_UNKNOWN] > time->total_ns / 2;
}

static void shorten_remark(struct plan *plan)
{
	if (!rescan_is_long(plan) || plan->workload->scavenges_in_remark ||
	    plan_flag(plan, "CMSScavengeBeforeRemark") == 1)
		return;
	plan_recommend(plan, FINDING_LONG_REMARK,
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
	if (!plan->fixed_trigger && failure_of(plan) &&
	    !(fabs(plan->advised.young - plan->present.young) > 0) &&
	    plan->advised.survivor_ratio == plan->present.survivor_ratio)
		set_trigger(plan, failure_of(plan));
	shorten_remark(plan);
	if (!plan_has(plan, FINDING_OLD_FRAGMENTATION))
		return;
	plan_recommend(
		plan, FINDING_OLD_FRAGMENTATION,
		"CMS never compacts until a Full GC. G1 (-XX:+UseG1GC) does, and CMS is gone from JDK 14.");
}

/* G1 sizes its generations itself, so its advice is about what keeps it from doing that well. */
#include "advice/plan.h"
#include "advice/present_flags.h"
#include "base/short_text.h"

/* With fewer regions than this, G1 loses more by their coarseness than it gains. */
#define FEWEST_REGIONS 256
/* The latency goal halves pauses from this length. */
#define NOTICEABLE_PAUSE_MS 50
/* Below this a fixed young generation is not harmless, even in a run too short for a finding. */
#define HARMLESS_THROUGHPUT_PCT 80
#define MOSTLY_COMMITTED 0.8

#define SHORTAGES FINDING_LATE_MARKING, FINDING_EVACUATION_FAILURE, FINDING_FULL_GC

static bool pins_young(const struct plan *plan)
{
	return plan_has_flag(plan, "NewSize") || plan_has_flag(plan, "MaxNewSize") ||
	       plan_has_flag(plan, "NewRatio");
}

/* Returns whether it removed the size. */
static bool free_young(struct plan *plan)
{
	bool too_large = plan_has(plan, SHORTAGES) || plan_has_warning(plan, FINDING_LONG_PAUSE);
	bool too_small = plan_has(plan, FINDING_TIGHT_PAUSE_GOAL, FINDING_PREMATURE_PROMOTION) ||
			 plan_has_warning(plan, FINDING_GC_OVERHEAD) ||
			 plan->figures[FIGURE_THROUGHPUT_PCT] < HARMLESS_THROUGHPUT_PCT;

	if (!pins_young(plan))
		return false;
	if (!too_large && !too_small) {
		plan_remark(
			plan,
			"The young generation's size is fixed, so G1 cannot adapt it to its pause goal. It does no harm in this log.");
		return false;
	}
	plan_recommend(
		plan,
		plan_has(plan, SHORTAGES, FINDING_TIGHT_PAUSE_GOAL, FINDING_PREMATURE_PROMOTION,
			 FINDING_LONG_PAUSE, FINDING_GC_OVERHEAD),
		"A fixed young generation keeps G1 from sizing it by the pause goal and the free space.");
	plan_remove(plan, "NewSize");
	plan_remove(plan, "MaxNewSize");
	plan_remove(plan, "NewRatio");
	plan_predict(plan, "It varies from 5%% to 60%% of the heap, as the load needs.");
	plan->changes++;
	return true;
}

/* A pause goal shortens no wait for the host. */
static double working_share(const struct plan *plan)
{
	const struct pause_time *time = &plan->diagnosis->pause_time[PAUSE_YOUNG];

	return 1 - or_else(ratio(time->waited_ns, time->total_ns), 0);
}

static void raise_pause_goal(struct plan *plan)
{
	double now = plan_flag(plan, "MaxGCPauseMillis");
	double usual = plan->figures[FIGURE_YOUNG_PAUSE_MEAN_MS];
	double goal =
		round_up(fmax(2 * usual, plan->request->goal == GOAL_LATENCY
						 ? 1.5 * now
						 : flag_default(plan->run, "MaxGCPauseMillis")),
			 10);

	if (!plan_has(plan, FINDING_TIGHT_PAUSE_GOAL) || isnan(usual) ||
	    working_share(plan) < 0.5 || (goal <= now && present_flags_are_known(plan->run)))
		return;
	plan_recommend(
		plan, FINDING_TIGHT_PAUSE_GOAL,
		"G1 keeps eden at its smallest to meet its pause goal, and still needs %s a collection.",
		human_duration(usual * NS_PER_MS).text);
	plan_set(plan, NULL, "-XX:MaxGCPauseMillis=%.0f", goal);
	/* The JVM refuses an interval that is not longer than the goal. */
	if (plan_flag(plan, "GCPauseIntervalMillis") <= goal)
		plan_set(plan, NULL, "-XX:GCPauseIntervalMillis=%.0f", goal + 1);
	plan_predict(
		plan,
		"Eden can grow up to twelve times, with as many times fewer young collections.");
}

/* A smaller eden promotes more, which can bring on a Full GC. */
static bool bears_pause_goal(const struct plan *plan, double goal_ms)
{
	struct forecast forecast =
		plan_forecast(plan, short_text_of("-XX:MaxGCPauseMillis=%.0f", goal_ms).text);

	return forecast.fit == FIT_FITS &&
	       !(forecast.ranges[FIGURE_PAUSE_TOTAL_MS].estimate >
		 MOST_TOTAL_FOR_LATENCY * plan->figures[FIGURE_PAUSE_TOTAL_MS]);
}

static void lower_pause_goal(struct plan *plan)
{
	const struct pause_time *time = &plan->diagnosis->pause_time[PAUSE_YOUNG];
	double now = plan_flag(plan, "MaxGCPauseMillis"), slow = plan->figures[FIGURE_PAUSE_P90_MS];
	double goal = round_up(min(slow, now) / 2, 10);

	if (plan->request->goal != GOAL_LATENCY || plan_has(plan, FINDING_TIGHT_PAUSE_GOAL) ||
	    !(slow >= NOTICEABLE_PAUSE_MS && slow <= 1.5 * now) ||
	    time->fixed_ns > time->total_ns / 3 || plan_has(plan, SHORTAGES) || pins_young(plan) ||
	    !bears_pause_goal(plan, goal))
		return;
	plan_recommend(
		plan, FINDING_LONG_PAUSE,
		"One pause in ten takes %s or more, and G1 sizes eden to the goal that it is given.",
		human_duration(slow * NS_PER_MS).text);
	plan_set(plan, "-XX:MaxGCPauseMillis=200", "-XX:MaxGCPauseMillis=%.0f", goal);
	plan_predict(
		plan,
		"The longest young pauses take about %.0f to %.0f ms, and there are up to twice as many.",
		goal, 1.5 * goal);
}

/* The log does not give the objects' sizes, so this goes up to fourfold at a time. */
static void enlarge_regions(struct plan *plan)
{
	double now = plan->figures[FIGURE_REGION_SIZE_BYTES];
	double limit = min(G1_LARGEST_REGION_BYTES,
			   exp2(floor(log2(plan->advised.heap / FEWEST_REGIONS))));
	double size = min(4 * now, limit);

	if (!plan_has_warning(plan, FINDING_HUMONGOUS_ALLOCATION) &&
	    !(plan_has(plan, FINDING_HUMONGOUS_ALLOCATION) && plan_has(plan, SHORTAGES)))
		return;
	if (isnan(now) || isnan(plan->advised.heap)) {
		plan_remark(
			plan,
			"Larger regions may help. Log with %s for a value of -XX:G1HeapRegionSize.",
			logging_flags_for(plan->run, NEED_DETAILS));
		return;
	}
	if (size <= now) {
		plan_remark(
			plan,
			"This heap has no room for regions larger than %s. Split or reuse the large arrays.",
			human_bytes(now).text);
		return;
	}
	plan_recommend(
		plan, FINDING_HUMONGOUS_ALLOCATION,
		"Objects above %s take whole regions outside the young generation, and force collections.",
		human_bytes(now / 2).text);
	plan_set(plan, short_text_of("-XX:G1HeapRegionSize=%s", flag_size(now).text).text,
		 "-XX:G1HeapRegionSize=%s", flag_size(size).text);
	plan_predict(plan, "Objects of up to %s become ordinary young ones.",
		     human_bytes(size / 2).text);
}

/* A reserve of 25% has brought up to twice the pauses, so the failures must cost as much. */
static bool failures_cost_more(const struct plan *plan)
{
	const struct diagnosis *diagnosis = plan->diagnosis;
	const double *figures = plan->figures;
	double usual_ns = NS_PER_MS * figures[FIGURE_PAUSE_P50_MS],
	       lost_ns = plan->workload->fulls_ns.total;
	struct sum failed = { 0 };

	for (size_t i = 0; i < diagnosis->worst_pauses.count; i++)
		if (diagnosis->worst_pauses.items[i].marks & MARK_EVACUATION_FAILED)
			sum_add(&failed, diagnosis->worst_pauses.items[i].duration_ns);
	if (plan->request->goal == GOAL_LATENCY)
		return lost_ns > 0 || sum_mean(&failed) > 3 * usual_ns;
	lost_ns += figures[FIGURE_EVACUATION_FAILURES] * or_else(sum_mean(&failed) - usual_ns, 0);
	return figures[FIGURE_EVACUATION_FAILURES] >= 3 &&
	       to_ms(lost_ns) > figures[FIGURE_PAUSE_TOTAL_MS] / 3;
}

/*
 * The reserve has to take the largest copy of one pause. It comes out of eden, so it makes things
 * worse where promotion is steady, and pays only where bursts recur or the longest pause matters.
 */
static void raise_reserve(struct plan *plan)
{
	const double *figures = plan->figures;
	double heap = plan->advised.heap, now = plan_flag(plan, "G1ReservePercent");
	double pct = clamp(round_up(150 * to_double(plan->workload->peak_promoted_bytes) / heap, 5),
			   now + 5, 25);
	bool bursts = figures[FIGURE_PROMOTED_BYTES] < 0.1 * figures[FIGURE_ALLOCATED_BYTES] &&
		      !plan_has(plan, FINDING_PREMATURE_PROMOTION, FINDING_HUMONGOUS_ALLOCATION);

	if (!plan_has(plan, FINDING_EVACUATION_FAILURE) || !bursts || pct <= now ||
	    !(plan->live < 0.4 * heap) || !failures_cost_more(plan))
		return;
	plan_recommend(plan, FINDING_EVACUATION_FAILURE,
		       "Bursts use up the %s that G1 keeps free to copy into.",
		       human_bytes(heap * now / 100).text);
	plan_set(plan, "-XX:G1ReservePercent=10", "-XX:G1ReservePercent=%.0f", pct);
	plan_predict(plan, "It keeps %s free, at the price of somewhat more young collections.",
		     human_bytes(heap * pct / 100).text);
}

static void suggest_more_heap(struct plan *plan)
{
	double heap =
		min(2 * plan->present.heap, heap_ceiling_in(plan->observed, plan_memory(plan)));
	double committed = plan->observed->demand.most_committed;
	enum finding_id finding = plan_has(plan, SHORTAGES, FINDING_PREMATURE_PROMOTION);

	if (plan->changes > 0 || plan->sized_heap || !may_raise_heap(plan) ||
	    !(plan_has(plan, SHORTAGES) || plan_has_warning(plan, FINDING_PREMATURE_PROMOTION)))
		return;
	if (committed < MOSTLY_COMMITTED * plan->present.heap)
		plan_recommend(
			plan, finding,
			"G1 committed at most %s of its %s, so the maximum is not what limits it. Try -Xms equal to -Xmx.",
			human_bytes(committed).text, human_bytes(plan->present.heap).text);
	else if (heap > plan->present.heap)
		plan_recommend(
			plan, finding,
			"G1 is short of room for objects in flight, and no division of this heap gives it more. If the memory can be spared, try a heap of %s.",
			human_bytes(heap).text);
}

/* From JDK 9 G1 finds the threshold by itself, unless told not to or no cycle frees anything. */
void advise_on_marking(struct plan *plan)
{
	const struct flag_info *info = flag_info_of("InitiatingHeapOccupancyPercent");
	const char *name =
		flag_is_usable(plan->run, info->successor) ? info->successor : info->name;
	double now = flag_in_effect(plan->run, info->name),
	       usual = flag_default(plan->run, info->name);
	double heap = or_else(plan->advised.heap, plan->figures[FIGURE_HEAP_CAPACITY_BYTES]);
	double live_pct = 100 * plan->figures[FIGURE_LIVE_SET_BYTES] / heap;
	double pct = max(usual, round_up(live_pct + 15, 5));
	bool adapts = may_have_trait(plan->run, TRAIT_ADAPTIVE_IHOP) &&
		      plan_flag(plan, "G1UseAdaptiveIHOP") != 0;

	if (!has_trait(plan->run, TRAIT_MARKING_STARTS_IN_YOUNG) || isnan(live_pct))
		return;
	if (plan_has(plan, FINDING_LOW_CYCLE_TRIGGER) && pct <= 75 &&
	    (pct > now || !present_flags_are_known(plan->run))) {
		plan_recommend(
			plan, FINDING_LOW_CYCLE_TRIGGER,
			"The live set fills %.0f%% of the heap, so marking starts again as soon as it ends.",
			live_pct);
	} else if (plan_has(plan, SHORTAGES) && !adapts && pct < now) {
		plan_recommend(plan, plan_has(plan, FINDING_LOW_CYCLE_TRIGGER, SHORTAGES),
			       "Marking starts too late to end before the heap is full.");
	} else {
		return;
	}
	plan_set(plan,
		 present_flags_are_known(plan->run) ? short_text_of("-XX:%.30s=45", name).text
						    : NULL,
		 "-XX:%s=%.0f", name, pct);
	plan_predict(plan, "It starts with %s free.", human_bytes(heap * (1 - pct / 100)).text);
	plan->fixed_trigger = true;
}

void advise_on_g1(struct plan *plan)
{
	bool freed;

	if (plan->run->collector != COLLECTOR_G1)
		return;
	freed = free_young(plan);
	enlarge_regions(plan);
	/* What the log shows of the rest follows from the sizes that have just changed. */
	if (freed || plan->fixed_trigger || fabs(plan->advised.heap - plan->present.heap) > 0)
		return;
	raise_pause_goal(plan);
	lower_pause_goal(plan);
	raise_reserve(plan);
	suggest_more_heap(plan);
}

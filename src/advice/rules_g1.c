/* G1 sizes its generations itself, so its advice is about what keeps it from doing that well. */
#include "advice/plan.h"

#include <stdlib.h>

/* With fewer regions than this, G1 loses more by their coarseness than it gains. */
#define FEWEST_REGIONS 256

static bool runs_out_of_room(const struct plan *plan)
{
	return plan_has(plan, FINDING_EVACUATION_FAILURE) || plan_has(plan, FINDING_LATE_MARKING) ||
	       plan_has(plan, FINDING_FULL_GC);
}

static bool pins_young(const struct plan *plan)
{
	return jvm_flag_find(&plan->line, "NewSize") || jvm_flag_find(&plan->line, "MaxNewSize") ||
	       jvm_flag_find(&plan->line, "NewRatio");
}

/* Returns whether it removed the size. */
static bool free_young(struct plan *plan)
{
	bool too_large = runs_out_of_room(plan) || plan_has_warning(plan, FINDING_LONG_PAUSE);
	bool too_small = plan_has(plan, FINDING_TIGHT_PAUSE_GOAL) ||
			 plan_has(plan, FINDING_PREMATURE_PROMOTION) ||
			 plan_has_warning(plan, FINDING_GC_OVERHEAD);

	if (!pins_young(plan))
		return false;
	if (!too_large && !too_small) {
		plan_recommend(
			plan,
			"The young generation's size is fixed, so G1 cannot adapt it to its pause goal. It does no harm in this log.");
		return false;
	}
	plan_recommend(
		plan,
		"A fixed young generation keeps G1 from sizing it by the pause goal and the free space.");
	plan_remove(plan, "NewSize");
	plan_remove(plan, "MaxNewSize");
	plan_remove(plan, "NewRatio");
	plan_predict(plan, "It varies from 5%% to 60%% of the heap, as the load needs.");
	plan->changes++;
	return true;
}

static void set_pause_goal(struct plan *plan)
{
	double now = plan_flag(plan, "MaxGCPauseMillis");
	double usual = plan->figures[FIGURE_YOUNG_PAUSE_MEAN_MS],
	       slow = plan->figures[FIGURE_PAUSE_P90_MS];
	bool latency = plan->request->goal == GOAL_LATENCY;

	if (plan_has(plan, FINDING_TIGHT_PAUSE_GOAL) && !isnan(usual)) {
		double goal = round_up(
			fmax(2 * usual,
			     latency ? 1.5 * now : flag_default(plan->run, "MaxGCPauseMillis")),
			10);

		if (goal <= now && (plan->run->logged_flags || plan->run->given_flags))
			return;
		plan_recommend(
			plan,
			"G1 keeps eden at its smallest to meet its pause goal, and still needs %s a collection.",
			human_duration(usual * NS_PER_MS).text);
		plan_set(plan, NULL, "-XX:MaxGCPauseMillis=%.0f", goal);
		/* The JVM refuses an interval that is not longer than the goal. */
		if (plan_flag(plan, "GCPauseIntervalMillis") <= goal)
			plan_set(plan, NULL, "-XX:GCPauseIntervalMillis=%.0f", goal + 1);
		plan_predict(
			plan,
			"Eden can grow up to twelve times, with as many times fewer young collections.");
	} else if (latency && slow >= 50 && slow <= 1.5 * now && !runs_out_of_room(plan) &&
		   !pins_young(plan)) {
		double goal = round_up(min(slow, now) / 2, 10);

		plan_recommend(
			plan,
			"One pause in ten takes %s or more, and G1 sizes eden to the goal that it is given.",
			human_duration(slow * NS_PER_MS).text);
		plan_set(plan, "-XX:MaxGCPauseMillis=200", "-XX:MaxGCPauseMillis=%.0f", goal);
		plan_predict(plan, "Pauses nearer %.0f ms, and up to twice as many.", goal);
	}
}

/* The log does not give the objects' sizes, so this goes up to fourfold at a time. */
static void enlarge_regions(struct plan *plan)
{
	double now = plan->figures[FIGURE_REGION_SIZE_BYTES];
	double limit = min(G1_LARGEST_REGION_BYTES,
			   exp2(floor(log2(plan->advised.heap / FEWEST_REGIONS))));
	double size = min(4 * now, limit);
	char *in_effect;

	if (!plan_has_warning(plan, FINDING_HUMONGOUS_ALLOCATION) &&
	    !(plan_has(plan, FINDING_HUMONGOUS_ALLOCATION) && runs_out_of_room(plan)))
		return;
	if (isnan(now) || isnan(plan->advised.heap)) {
		plan_recommend(
			plan,
			"Larger regions may help. Log with %s for a value of -XX:G1HeapRegionSize.",
			logging_flags_for(plan->run, NEED_DETAILS));
		return;
	}
	if (size <= now) {
		plan_recommend(
			plan,
			"This heap has no room for regions larger than %s. Split or reuse the large arrays.",
			human_bytes(now).text);
		return;
	}
	in_effect = xasprintf("-XX:G1HeapRegionSize=%s", flag_size(now).text);
	plan_recommend(
		plan,
		"Objects above %s take whole regions outside the young generation, and force collections.",
		human_bytes(now / 2).text);
	plan_set(plan, in_effect, "-XX:G1HeapRegionSize=%s", flag_size(size).text);
	plan_predict(plan, "Objects of up to %s become ordinary young ones.",
		     human_bytes(size / 2).text);
	free(in_effect);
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
		      !plan_has(plan, FINDING_PREMATURE_PROMOTION) &&
		      !plan_has(plan, FINDING_HUMONGOUS_ALLOCATION);

	if (!plan_has(plan, FINDING_EVACUATION_FAILURE) || !bursts || pct <= now ||
	    !(plan->live < 0.4 * heap) ||
	    (figures[FIGURE_EVACUATION_FAILURES] < 3 && plan->request->goal != GOAL_LATENCY))
		return;
	plan_recommend(plan, "Bursts use up the %s that G1 keeps free to copy into.",
		       human_bytes(heap * now / 100).text);
	plan_set(plan, "-XX:G1ReservePercent=10", "-XX:G1ReservePercent=%.0f", pct);
	plan_predict(plan, "It keeps %s free, at the price of somewhat more young collections.",
		     human_bytes(heap * pct / 100).text);
}

static void suggest_more_heap(struct plan *plan)
{
	double heap = min(2 * plan->present.heap, plan_heap_ceiling(plan));

	if (plan->changes == 0 && !plan->sized_heap && !isnan(plan->present.heap) &&
	    heap > plan->present.heap &&
	    (runs_out_of_room(plan) || plan_has_warning(plan, FINDING_PREMATURE_PROMOTION)))
		plan_recommend(
			plan,
			"G1 is short of room for objects in flight, and no division of this heap gives it more. If the memory can be spared, try a heap of %s.",
			human_bytes(heap).text);
}

/* From JDK 9 G1 finds the threshold by itself, unless told not to. */
static void move_marking(struct plan *plan)
{
	double now = plan_flag(plan, "InitiatingHeapOccupancyPercent");
	double usual = flag_default(plan->run, "InitiatingHeapOccupancyPercent");
	double live_pct = 100 * plan->figures[FIGURE_LIVE_SET_BYTES] / plan->advised.heap;
	double pct = max(25, round_up(live_pct + 10, 5));

	if (isnan(live_pct) || (may_have_trait(plan->run, TRAIT_ADAPTIVE_IHOP) &&
				plan_flag(plan, "G1UseAdaptiveIHOP") != 0))
		return;
	if (runs_out_of_room(plan) && now > usual && pct < now) {
		pct = max(pct, usual);
		plan_recommend(plan, "Marking starts too late to end before the heap is full.");
	} else if (!runs_out_of_room(plan) && plan_has(plan, FINDING_FREQUENT_CYCLES) &&
		   pct > now && pct <= 70) {
		plan_recommend(
			plan,
			"The live set fills %.0f%% of the heap, so marking starts again as soon as it ends.",
			live_pct);
	} else {
		return;
	}
	plan_set(plan, "-XX:InitiatingHeapOccupancyPercent=45",
		 "-XX:InitiatingHeapOccupancyPercent=%.0f", pct);
	plan_predict(plan, "It starts with %s free.",
		     human_bytes(plan->advised.heap * (1 - pct / 100)).text);
}

void advise_on_g1(struct plan *plan)
{
	bool freed;

	if (plan->run->collector != COLLECTOR_G1)
		return;
	freed = free_young(plan);
	enlarge_regions(plan);
	/* What the log shows of the rest follows from the sizes that have just changed. */
	if (freed || plan->advised.heap != plan->present.heap)
		return;
	set_pause_goal(plan);
	raise_reserve(plan);
	move_marking(plan);
	suggest_more_heap(plan);
}

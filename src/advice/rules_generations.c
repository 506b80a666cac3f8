/* The sizes of the generations, from the candidates of the model that covers the run. */
#include "advice/plan.h"
#include "predict/forecaster.h"

/* Without a finding, pauses must take this share of the time before the search runs at all. */
#define BUSY_SHARE 0.02

static enum finding_id sign_of_bad_sizing(const struct plan *plan)
{
	enum finding_id sign =
		plan_has(plan, FINDING_PREMATURE_PROMOTION, FINDING_PROMOTION_FAILURE,
			 FINDING_CONCURRENT_MODE_FAILURE, FINDING_HEAP_EXHAUSTED,
			 FINDING_FREQUENT_CYCLES, FINDING_FULL_GC);

	return sign ? sign
		    : plan_has_warning(plan, FINDING_SURVIVOR_OVERFLOW, FINDING_GUARANTEE_MARGIN);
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
	if (!has_trait(plan->run, TRAIT_CONTIGUOUS_GENERATIONS) || isnan(plan->advised.heap) ||
	    plan->fixed_trigger || !isnan(plan->advice->memory_limit_bytes))
		return false;
	if (plan->advised.heap > plan->present.heap ||
	    (plan->advised.heap < plan->present.heap && plan->live > plan->advised.heap / 4))
		return true;
	return plan->request->goal == GOAL_LATENCY || sign_of_bad_sizing(plan) ||
	       (plan->request->goal == GOAL_THROUGHPUT && is_busy(plan));
}

/* Removes the present flags that would overrule this one, or stop the JVM beside it. */
static void remove_conflicts(struct plan *plan, const char *name)
{
	static const char *const conflicts[][2] = {
		{ "NewRatio", "NewSize" },
		{ "NewRatio", "MaxNewSize" },
		{ "NewSize", "NewRatio" },
		{ "UseAdaptiveSizePolicy", "InitialSurvivorRatio" },
		{ "UseAdaptiveSizePolicy", "MinSurvivorRatio" },
	};

	for (size_t i = 0; i < COUNT_OF(conflicts); i++)
		if (strcmp(name, conflicts[i][0]) == 0)
			plan_remove(plan, conflicts[i][1]);
	if (strcmp(name, "MaxTenuringThreshold") == 0 &&
	    jvm_flag_real(&plan->line, "InitialTenuringThreshold") > plan_flag(plan, name))
		plan_remove(plan, "InitialTenuringThreshold");
}

static void set_flags(struct plan *plan, const struct candidate *candidate)
{
	struct layout advised = layout_with_flags(plan->run, plan->advised, &candidate->flags);

	/* This keeps the form in which the heap's size is given now. */
	plan_fix_heap(plan);
	for (size_t i = 0; i < candidate->flags.count; i++) {
		const struct jvm_flag *flag = &candidate->flags.items[i];
		const char *name = strcmp(flag->name, "NewRatio") == 0 ? "MaxNewSize" : flag->name;
		const struct jvm_flag *now = jvm_flag_find(&candidate->replaced, name);

		if (strcmp(name, "MaxHeapSize") == 0 || strcmp(name, "InitialHeapSize") == 0)
			continue;
		plan_set(plan, now && !plan_has_flag(plan, name) ? now->word : NULL, "%s",
			 flag->word);
		remove_conflicts(plan, flag->name);
	}
	advised.heap = plan->advised.heap;
	advised.initial_heap = plan->advised.initial_heap;
	plan->advised = advised;
}

/* Returns whether the best candidate is a clear gain. */
static bool search(const struct plan *plan, const struct forecaster *forecaster,
		   struct candidates *found)
{
	candidates_release(found);
	*found = forecaster_search(forecaster,
				   &(struct search_goal){ plan->request->goal, plan->advised.heap,
							  1, plan_in_container(plan) });
	return found->items->reason;
}

void advise_on_generations(struct plan *plan)
{
	enum finding_id sign = sign_of_bad_sizing(plan);
	struct candidates found = { 0 };
	struct forecaster forecaster;

	if (!is_worth_a_search(plan))
		return;
	forecaster = forecaster_open(plan->observed, COLLECTOR_UNKNOWN);
	if (!forecaster.model && (sign || plan->request->goal != GOAL_THROUGHPUT))
		plan_remark(plan, "The generations cannot be sized from this input. %s",
			    forecaster.why_not);
	if (search(plan, &forecaster, &found) ||
	    (make_room(plan) && search(plan, &forecaster, &found))) {
		plan_recommend(plan,
			       sign ? sign
				    : plan_has(plan, FINDING_NEEDLESS_COPYING, FINDING_GC_OVERHEAD,
					       FINDING_LONG_PAUSE),
			       "%s", found.items->reason);
		set_flags(plan, found.items);
		plan_predict_ranges(plan, &found.items->forecast);
		if (found.items->caveat)
			plan_remark(plan, "%s", found.items->caveat);
	} else if (plan->advised.heap == plan->present.heap && found.why_no_gain) {
		plan_remark(plan, "%s", found.why_no_gain);
	}
	candidates_release(&found);
	forecaster_close(&forecaster);
}

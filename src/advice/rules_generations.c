/* The sizes of the generations, from the candidates of the model that covers the run. */
#include "advice/plan.h"

#include <stdlib.h>
#include <string.h>

/* Without a finding, pauses must take this share of the time before the search runs at all. */
#define BUSY_SHARE 0.02

static enum finding_id sign_of_bad_sizing(const struct plan *plan)
{
	enum finding_id sign =
		plan_first(plan,
			   FINDINGS(FINDING_PREMATURE_PROMOTION, FINDING_PROMOTION_FAILURE,
				    FINDING_CONCURRENT_MODE_FAILURE, FINDING_HEAP_EXHAUSTED,
				    FINDING_FREQUENT_CYCLES, FINDING_FULL_GC),
			   SEVERITY_INFO);

	return sign != FINDING_NONE
		       ? sign
		       : plan_first(plan,
				    FINDINGS(FINDING_SURVIVOR_OVERFLOW, FINDING_GUARANTEE_MARGIN),
				    SEVERITY_WARNING);
}

static bool shows_bad_sizing(const struct plan *plan)
{
	return sign_of_bad_sizing(plan) != FINDING_NONE;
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
	if (plan->request->goal == GOAL_LATENCY)
		return true;
	return shows_bad_sizing(plan) || (plan->request->goal == GOAL_THROUGHPUT && is_busy(plan));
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
	    to_double(jvm_flag_number(&plan->line, "InitialTenuringThreshold")) >
		    plan_flag(plan, name))
		plan_remove(plan, "InitialTenuringThreshold");
}

static void set_flags(struct plan *plan, const struct candidate *candidate)
{
	double heap = to_double(jvm_flag_number(&candidate->flags, "MaxHeapSize"));
	struct layout advised = layout_with_flags(plan->run, plan->advised, &candidate->flags);

	/* These two keep the form in which the heap's size is given now. Flags are exact to 1 KB.
	 */
	if (fabs(heap - plan->advised.heap) >= KB)
		plan_set_heap(plan, heap);
	if (jvm_flag_find(&candidate->flags, "InitialHeapSize"))
		plan_fix_heap(plan);
	for (size_t i = 0; i < candidate->flags.count; i++) {
		const struct jvm_flag *flag = &candidate->flags.items[i];
		const char *name = strcmp(flag->name, "NewRatio") == 0 ? "MaxNewSize" : flag->name;
		const struct jvm_flag *now = jvm_flag_find(&candidate->replaced, name);

		if (strcmp(name, "MaxHeapSize") == 0 || strcmp(name, "InitialHeapSize") == 0)
			continue;
		plan_set(plan, now && !jvm_flag_find(&plan->line, name) ? now->word : NULL, "%s",
			 flag->word);
		remove_conflicts(plan, flag->name);
	}
	advised.heap = plan->advised.heap;
	advised.initial_heap = plan->advised.initial_heap;
	plan->advised = advised;
}

/* Returns whether the best candidate is a clear gain. */
static bool search(const struct plan *plan, const struct predictor *predictor, const void *model,
		   struct candidates *found)
{
	struct search_goal goal = { plan->request->goal, plan->advised.heap, plan->live,
				    plan_in_container(plan), .most = 1 };

	candidates_release(found);
	predictor->search(model, &goal, found);
	return found->count > 0 && found->items->is_clear_gain;
}

void advise_on_generations(struct plan *plan)
{
	const struct predictor *predictor =
		predictor_for(&plan->observed, &(struct jvm_flags){ 0 });
	struct candidates found = { 0 };
	char *why_not;
	void *model;

	if (!is_worth_a_search(plan))
		return;
	model = predictor_fit(predictor, &plan->observed, &why_not);
	if (!model) {
		if (shows_bad_sizing(plan) || plan->request->goal != GOAL_THROUGHPUT)
			plan_recommend(plan, "The generations cannot be sized from this input. %s",
				       why_not);
		free(why_not);
		make_room(plan);
		return;
	}
	if (search(plan, predictor, model, &found) ||
	    (make_room(plan) && search(plan, predictor, model, &found))) {
		plan_recommend(plan, "%s", found.items->reason);
		set_flags(plan, found.items);
		plan_answer(plan, shows_bad_sizing(plan)
					  ? FINDINGS(sign_of_bad_sizing(plan))
					  : FINDINGS(FINDING_NEEDLESS_COPYING, FINDING_GC_OVERHEAD,
						     FINDING_LONG_PAUSE));
		plan_predict_ranges(plan, &found.items->forecast);
		if (found.items->caveat)
			plan_recommend(plan, "%s", found.items->caveat);
	} else if (plan->advised.heap == plan->present.heap && found.why_no_gain) {
		plan_recommend(plan, "%s", found.why_no_gain);
	}
	candidates_release(&found);
	predictor->free(model);
}

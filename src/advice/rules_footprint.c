/* The footprint goal: a smaller heap, and the container's limit that goes with it. */
#include "advice/plan.h"
#include "predict/safe_heap.h"

static void lower_limit(struct plan *plan, double present)
{
	struct native_memory native = native_memory_of(plan->observed, present, NAN);
	double heap = plan->advised.heap, limit = container_limit(&native, heap);

	plan->advice->memory_limit_bytes = fmin(limit, present);
	if (limit >= present)
		return;
	plan_remark(
		plan,
		"With that heap, a container's memory limit can fall to %s. This assumes %s outside the heap; 'gcsift size --rss' works from the real figure.",
		human_bytes(limit).text, human_bytes(native_memory_beside(&native, heap)).text);
}

static void shrink(struct plan *plan, const struct candidate *candidate)
{
	const struct jvm_flag *young = jvm_flag_find(&candidate->flags, "NewSize");
	double heap = jvm_flag_real(&candidate->flags, "MaxHeapSize");
	double limit = plan_memory(plan);
	bool by_share = plan_in_container(plan);
	bool young_is_fixed =
		!isnan(plan_flag(plan, "NewSize")) || !isnan(plan_flag(plan, "MaxNewSize"));

	plan_remark(
		plan, "%s%s", candidate->reason,
		by_share ? " It is given as -Xmx, which holds whether or not the limit falls too."
			 : "");
	if (by_share) {
		plan_remove(plan, "MaxRAMPercentage");
		plan_remove(plan, "InitialRAMPercentage");
	}
	plan_set_heap(plan, heap);
	/* The prediction is for all of it, and a heap that starts small may never get there. */
	plan_fix_heap(plan);
	if (young && young_is_fixed) {
		plan_set(plan, NULL, "%s", young->word);
		plan->advised.young = jvm_flag_real(&candidate->flags, "NewSize");
	}
	plan_predict_ranges(plan, &candidate->forecast);
	plan->sized_heap = true;
	lower_limit(plan, limit);
}

void advise_on_footprint(struct plan *plan)
{
	struct candidates found;

	if (plan->request->goal != GOAL_FOOTPRINT || plan->sized_heap || plan->fixed_trigger)
		return;
	/* A committed size is a floor for the unknown maximum, so less than that is a saving. */
	found = search_smaller_heaps(
		plan->observed,
		or_else(plan->advised.heap, plan->figures[FIGURE_HEAP_CAPACITY_BYTES]));
	if (found.items->reason)
		shrink(plan, found.items);
	else
		plan_remark(plan, "%s", found.why_no_gain);
	candidates_release(&found);
}

/* The size of the heap. It changes only where the live set or the memory leaves no choice. */
#include "advice/plan.h"
#include "base/short_text.h"

#include <stdlib.h>

/* Object pointers double in size from 32 GB, which costs up to half as much heap again. */
#define COMPRESSED_LIMIT (31.0 * GB)
#define WORTH_WIDE_POINTERS (48.0 * GB)
/* A collector has room to work when the heap is this many times the live set. */
#define HEAP_PER_LIVE_SET 3
#define TIGHT_SHARE 0.7
#define FULL_SHARE 0.85

static bool compresses_pointers(const struct plan *plan)
{
	return has_trait(plan->run, TRAIT_COMPRESSED_OOPS) &&
	       plan_flag(plan, "UseCompressedOops") == 1 &&
	       plan_flag(plan, "ObjectAlignmentInBytes") == 8;
}

static bool lacks_other_memory(const struct plan *plan)
{
	return plan_has(plan, FINDING_THREAD_LIMIT, FINDING_MAPPING_FAILURE,
			FINDING_HOST_OUT_OF_MEMORY);
}

bool may_raise_heap(const struct plan *plan)
{
	return plan->request->goal != GOAL_FOOTPRINT && !lacks_other_memory(plan) &&
	       !plan_has(plan, FINDING_OVERSIZED_ALLOCATION);
}

bool raise_heap(struct plan *plan, double wanted, enum finding_id answers, const char *reason)
{
	double heap = plan->advised.heap,
	       ceiling = heap_ceiling_in(plan->observed, plan_memory(plan));
	double size = min(round_up(wanted, 4 * size_step(wanted)), ceiling);
	bool capped = compresses_pointers(plan) && size > COMPRESSED_LIMIT &&
		      size < WORTH_WIDE_POINTERS && heap < 32.0 * GB;

	if (capped)
		size = COMPRESSED_LIMIT;
	if (!may_raise_heap(plan)) {
		plan_recommend(
			plan, answers, "%s%s", reason,
			plan->request->goal == GOAL_FOOTPRINT
				? " This heap has nothing to spare; the other goals would raise it."
				: "");
		return false;
	}
	if (isnan(heap)) {
		plan_recommend(plan, answers, "%s Raise -Xmx.", reason);
		return false;
	}
	if (!(size >= 1.05 * heap)) {
		plan_recommend(
			plan, answers, "%s A heap of %s would do, but %s.", reason,
			human_bytes(wanted).text,
			capped ? "from 32 GB pointers double in size, so nothing below 48 GB helps"
			       : "the memory has no room for it");
		return false;
	}
	plan_recommend(plan, answers, "%s%s", reason,
		       capped	       ? " It stays below 32 GB, where pointers double in size."
		       : size < wanted ? " The memory allows no more than this."
				       : "");
	plan_set_heap(plan, size);
	if (plan->live < size)
		plan_predict(plan, "The live set fills %.0f%% of the heap, not %.0f%%.",
			     100 * plan->live / size, 100 * min(1, plan->live / heap));
	return true;
}

/* A full collection shows the peak, which the usual size hides. */
static double needed_bytes(const struct plan *plan)
{
	return plan->figures[FIGURE_LIVE_SET_SAMPLES] > 0 ? plan->live : NAN;
}

void advise_on_memory(struct plan *plan)
{
	double memory = fmin(to_double(plan->run->facts[FACT_MEMORY_BYTES]),
			     plan->request->memory_limit_bytes);
	double ceiling = heap_ceiling_in(plan->observed, plan_memory(plan));

	if (!(heap_crowds_memory(plan->present.heap, memory) && ceiling < plan->present.heap))
		return;
	if (ceiling == 0 || demand_fit(&plan->observed->demand, ceiling) == FIT_FAILS ||
	    1.2 * needed_bytes(plan) > ceiling) {
		plan->headline = "No flag fixes this: the live set does not fit the memory.";
		plan->advice->obstacle = xasprintf(
			"a live set of %s and the rest of the JVM do not fit in %s of memory; raise the limit",
			human_bytes(plan->live).text, human_bytes(memory).text);
		plan_remark(plan, "A live set of %s and the rest of the JVM do not fit in %s.",
			    human_bytes(plan->live).text, human_bytes(memory).text);
		return;
	}
	plan_recommend(
		plan, FINDING_HOST_OUT_OF_MEMORY,
		"The heap leaves too little of the %s of memory for Metaspace, threads and compiled code.",
		human_bytes(memory).text);
	plan_set_heap(plan, ceiling);
	plan->sized_heap = true;
	plan_predict(plan, "At least a quarter of the memory stays free for them.");
}

static enum finding_id trouble_of(const struct plan *plan)
{
	return plan_has_warning(plan, FINDING_HEAP_TOO_SMALL, FINDING_PROMOTION_FAILURE,
				FINDING_CONCURRENT_MODE_FAILURE, FINDING_EVACUATION_FAILURE,
				FINDING_FULL_GC, FINDING_FREQUENT_CYCLES, FINDING_ALLOCATION_STALL,
				FINDING_DEGENERATED_GC, FINDING_GC_OVERHEAD);
}

bool make_room(struct plan *plan)
{
	double heap = plan->present.heap, live = needed_bytes(plan);
	bool exhausted = plan_has(plan, FINDING_HEAP_EXHAUSTED) && !(live < 0.5 * heap), raised;
	char *reason;

	if (plan->sized_heap || !(exhausted || plan_has(plan, FINDING_HEAP_TOO_SMALL) ||
				  (live > TIGHT_SHARE * heap && trouble_of(plan))))
		return false;
	plan->sized_heap = true;
	reason =
		isnan(live)
			? xstrdup("Live objects fill the heap.")
			: xasprintf(
				  "The live set reaches %s, which leaves the collector no room to work.",
				  human_bytes(live).text);
	raised = raise_heap(plan, fmax(HEAP_PER_LIVE_SET * live, 1.5 * heap),
			    exhausted ? FINDING_HEAP_EXHAUSTED : trouble_of(plan), reason);
	free(reason);
	return raised;
}

void advise_on_heap_size(struct plan *plan)
{
	double heap = plan->present.heap;

	if (plan->advised.heap < heap || plan->fixed_trigger ||
	    has_trait(plan->run, TRAIT_NEVER_COLLECTS))
		return;
	/* Short of that, another division of the same heap comes first. */
	if (!has_trait(plan->run, TRAIT_CONTIGUOUS_GENERATIONS) ||
	    needed_bytes(plan) > FULL_SHARE * heap || plan_has(plan, FINDING_HEAP_TOO_SMALL))
		make_room(plan);

	if (plan->advised.heap == heap && compresses_pointers(plan) && heap >= 32.0 * GB &&
	    heap < WORTH_WIDE_POINTERS)
		plan_remark(
			plan,
			"From 32 GB pointers double in size, so -Xmx31g may well hold more than this heap does.");
}

void advise_on_heap_growth(struct plan *plan)
{
	enum finding_id finding = plan_has(plan, FINDING_SMALL_INITIAL_HEAP, FINDING_HEAP_RESIZING);
	bool starts_cycles = finding == FINDING_SMALL_INITIAL_HEAP;

	if (!finding || plan->request->goal == GOAL_FOOTPRINT || lacks_other_memory(plan) ||
	    !(plan->advised.heap <= 1.2 * heap_ceiling_in(plan->observed, plan_memory(plan))) ||
	    plan->advised.initial_heap == plan->advised.heap)
		return;
	/* In the whole heap, G1 may size eden so that Full GCs begin. */
	if (has_trait(plan->run, TRAIT_EDEN_MAY_USE_RESERVE) && !plan->observed->demand.ran_short &&
	    plan->advised.heap == plan->present.heap &&
	    plan_forecast(plan, short_text_of("-Xms%s", flag_size(plan->advised.heap).text).text)
			    .fit == FIT_TIGHT)
		return;
	plan_recommend(
		plan, finding,
		starts_cycles
			? "Cycles start at a share of the committed heap, which is still small."
			: "The heap changes size as it runs, which takes collections of its own.");
	plan_fix_heap(plan);
	plan_predict(plan, starts_cycles ? "They start at that share of the whole heap."
					 : "No collection is needed to resize it.");
}

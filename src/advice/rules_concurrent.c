/* ZGC and Shenandoah, when the application outruns them. */
#include "advice/plan.h"
#include "base/short_text.h"

#include <stdlib.h>

/* The heap has to hold what is allocated during this many cycles, beside the live set. */
#define CYCLES_OF_HEADROOM 3

static enum finding_id shortage_of(const struct plan *plan)
{
	enum finding_id found = plan_has(plan, FINDING_ALLOCATION_STALL, FINDING_DEGENERATED_GC);

	return found ? found : plan_has_warning(plan, FINDING_ALLOCATION_PACING);
}

static void use_generations(struct plan *plan)
{
	const struct run *run = plan->run;
	bool zgc = flag_is_usable(run, "ZGenerational");

	if (run->facts[FACT_GENERATIONAL] == 1 ||
	    !(zgc || has_trait(run, TRAIT_OPTIONAL_SHENANDOAH_GENERATIONS)))
		return;
	plan_recommend(plan, shortage_of(plan),
		       "Each cycle marks the whole live set to free what has just been allocated.");
	if (zgc)
		plan_set(plan, "-XX:-ZGenerational", "-XX:+ZGenerational");
	else
		plan_set(plan, "-XX:ShenandoahGCMode=satb", "-XX:ShenandoahGCMode=generational");
	plan_predict(plan, "Most cycles mark only young objects, and so end sooner.");
}

static void add_threads(struct plan *plan)
{
	const int64_t *facts = plan->run->facts;
	double now = to_double(facts[FACT_CONCURRENT_WORKERS]);
	double limit = fmin(floor(to_double(facts[FACT_CPUS]) / 2),
			    to_double(facts[FACT_PARALLEL_WORKERS]));
	double threads = min(2 * now, limit);

	if (!known(facts[FACT_CPUS]) || isnan(now) || threads <= now)
		return;
	plan_recommend(plan, shortage_of(plan), "Cycles use %.0f of %.0f processors.", now,
		       to_double(facts[FACT_CPUS]));
	plan_set(plan, short_text_of("-XX:ConcGCThreads=%.0f", now).text, "-XX:ConcGCThreads=%.0f",
		 threads);
	plan_predict(
		plan,
		"They end up to %.1f times as soon, at the application's expense while they run.",
		threads / now);
}

static void add_headroom(struct plan *plan)
{
	double heap = plan->present.heap;
	double during = plan->figures[FIGURE_ALLOCATION_PEAK_BYTES_PER_S] *
			plan->figures[FIGURE_CYCLE_MEAN_MS] / 1000;
	double wanted = plan->live + CYCLES_OF_HEADROOM * during;
	char *reason;

	if (plan->sized_heap || !may_raise_heap(plan))
		return;
	if (!(wanted > heap)) {
		plan_recommend(
			plan, shortage_of(plan),
			"More headroom is the surest remedy: if the memory can be spared, try twice the heap.");
		return;
	}
	reason = xasprintf(
		"The application allocates %s during a cycle, and the live set of %s leaves too little room for that.",
		human_bytes(during).text, human_bytes(plan->live).text);
	raise_heap(plan, clamp(wanted, 1.5 * heap, 3 * heap), shortage_of(plan), reason);
	free(reason);
}

void advise_on_concurrent(struct plan *plan)
{
	if (!shortage_of(plan))
		return;
	add_headroom(plan);
	add_threads(plan);
	use_generations(plan);
}

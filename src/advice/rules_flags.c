/* Present flags that are ignored, harmful or gone in later JDKs. */
#include "advice/plan.h"
#include "base/strbuf.h"
#include "model/redact.h"

#include <stdlib.h>

/* Returns whether it removed the flag. */
static bool review(struct plan *plan, const struct jvm_flag *flag)
{
	const struct flag_info *info = flag_info_of(flag->name);
	const struct run *run = plan->run;

	if (!info)
		return false;
	if (info->last_jdk < oldest_jdk(run) && info->successor) {
		plan_remark(plan, "It has no effect after JDK %d; -XX:%s took its place.",
			    (int)info->last_jdk, info->successor);
	} else if (info->last_jdk < oldest_jdk(run) || info->first_jdk > newest_jdk(run)) {
		plan_remark(plan,
			    "It has no effect on this JDK, and others refuse to start with it.");
	} else if (!flag_serves(info, run) && run->collector != COLLECTOR_UNKNOWN &&
		   !plan_has_flag(plan, "UseParNewGC")) {
		plan_remark(plan, "%s ignores it.", collector_titles[run->collector]);
	} else {
		return false;
	}
	plan_remove(plan, info->name);
	return true;
}

static void find_overruled(struct plan *plan)
{
	const struct run *run = plan->run;

	if (plan_has_flag(plan, "NewRatio") && plan_has_flag(plan, "NewSize") &&
	    plan_has_flag(plan, "MaxNewSize") && !has_trait(run, TRAIT_OWN_YOUNG_DEFAULTS)) {
		plan_remark(plan, "The young generation's size is set, which overrules it.");
		plan_remove(plan, "NewRatio");
	}
	/* A listing has a MaxHeapSize whether or not -Xmx was given. */
	if (plan_has_flag(plan, "MaxRAMPercentage") && plan_has_flag(plan, "MaxHeapSize") &&
	    run->given_flags && !is_flag_listing(run->given_flags))
		plan_remark(plan, "-XX:MaxRAMPercentage has no effect beside -Xmx.");
}

static void find_harmful(struct plan *plan)
{
	if (plan_flag(plan, "CMSIncrementalMode") == 1 && plan->run->facts[FACT_CPUS] != 1) {
		plan_remark(
			plan,
			"Incremental mode is for a single processor. Elsewhere it only slows the cycles down, and JDK 9 refuses it.");
		plan_remove(plan, "CMSIncrementalMode");
		plan->changes++;
	}
	if (plan_flag(plan, "DisableExplicitGC") == 1 &&
	    plan_has(plan, FINDING_OFF_HEAP_PRESSURE)) {
		plan_recommend(
			plan, FINDING_OFF_HEAP_PRESSURE,
			"The JDK frees direct buffers by calling System.gc(), which this flag prevents.");
		plan_remove(plan, "DisableExplicitGC");
		plan->changes++;
	}
	if (plan_flag(plan, "SoftRefLRUPolicyMSPerMB") == 0)
		plan_remark(
			plan,
			"-XX:SoftRefLRUPolicyMSPerMB=0 drops soft references at each collection, which empties caches and can fill Metaspace with reflection classes.");
}

/* Under a quota the JVM may count more processors than its pauses really get. */
static void match_threads(struct plan *plan)
{
	double seen = to_double(plan->run->facts[FACT_CPUS]);
	bool gets_fewer =
		plan_has_warning(plan, FINDING_HOST_FEW_CPUS) && plan->diagnosis->busy_cpus > 0;
	double cpus = gets_fewer ? max(2, ceil(plan->diagnosis->busy_cpus)) : seen;
	double threads =
		or_else(plan_flag(plan, "ParallelGCThreads"),
			gets_fewer ? to_double(plan->run->facts[FACT_PARALLEL_WORKERS]) : NAN);

	if (!(threads > cpus && cpus > 0))
		return;
	plan_recommend(plan, FINDING_HOST_FEW_CPUS,
		       "The JVM %s %s, and more threads than that only wait for each other.",
		       gets_fewer ? "gets" : "has",
		       cpus == 1 ? "one processor" : "fewer processors");
	plan_set(plan, NULL, "-XX:ParallelGCThreads=%.0f", cpus);
	if (plan_flag(plan, "ConcGCThreads") > cpus)
		plan_remove(plan, "ConcGCThreads");
}

static void find_obsolete(struct plan *plan)
{
	struct strbuf words = { 0 };

	for (size_t i = 0; i < plan->line.count; i++) {
		const struct flag_info *info = flag_info_of(plan->line.items[i].name);

		if (info && info->last_jdk != STILL_THERE &&
		    jvm_flag_find(&plan->run->flags, info->name))
			strbuf_join(&words, " ", "%s", plan->line.items[i].word);
	}
	if (words.text) {
		plan_remark(plan, "Later JDKs ignore or refuse %s.", words.text);
		plan->advice->items[plan->advice->count - 1].is_for_later = true;
	}
	free(words.text);
}

void advise_on_present_flags(struct plan *plan)
{
	for (size_t i = 0; i < plan->line.count;)
		i += !review(plan, &plan->line.items[i]);
	find_overruled(plan);
	find_harmful(plan);
	match_threads(plan);
	find_obsolete(plan);
}

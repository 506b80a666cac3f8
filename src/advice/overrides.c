/* The advised line as changes to the present one: what the advice removes has to be overridden. */
#include "advice/changes.h"
#include "advice/plan.h"
#include "advice/present_flags.h"

static bool is_removed(const struct plan *plan, const char *name)
{
	return jvm_flag_find(&plan->present_line, name) && !plan_has_flag(plan, name);
}

static void add_percent_of(struct jvm_flags *changes, const char *start, double heap, double pct)
{
	jvm_flags_add_size(changes, start, round_up(heap * pct / 100, MB));
}

/* -Xmn beats NewRatio, so only other sizes can undo it. */
static void override_young(struct jvm_flags *changes, const struct plan *plan)
{
	const struct run *run = plan->run;
	double heap = or_else(plan->advised.heap, plan->figures[FIGURE_HEAP_CAPACITY_BYTES]);
	bool is_unset = is_removed(plan, "NewSize") || is_removed(plan, "MaxNewSize");

	if (has_trait(run, TRAIT_YOUNG_REGIONS)) {
		if (isnan(heap) || plan_has_flag(plan, "MaxNewSize") ||
		    !(is_unset || is_removed(plan, "NewRatio")))
			return;
		add_percent_of(changes, "-XX:NewSize=", heap, plan_flag(plan, "G1NewSizePercent"));
		add_percent_of(changes, "-XX:MaxNewSize=", heap,
			       plan_flag(plan, "G1MaxNewSizePercent"));
	} else if (is_unset && may_have_trait(run, TRAIT_CONTIGUOUS_GENERATIONS)) {
		add_percent_of(changes, "-Xmn", heap, 100 / (plan_flag(plan, "NewRatio") + 1));
	} else if (plan->advised.heap != plan->present.heap && plan->advised.young_is_set &&
		   !jvm_flag_find(changes, "NewSize") && plan_flag(plan, "NewSize") > 0 &&
		   isnan(jvm_flag_real(&run->flags, "NewSize"))) {
		/* A size that was only inferred would follow the new heap. */
		jvm_flags_add(changes, jvm_flag_find(&plan->line, "NewSize")->word);
	}
}

static void override_removed(struct jvm_flags *changes, const struct plan *plan,
			     const struct jvm_flag *flag)
{
	const char *name = flag->name;

	if (!is_removed(plan, name) || (flag_info_of(name) && !flag_is_usable(plan->run, name)))
		return;
	if (strcmp(flag->value, "+") == 0 || strcmp(flag->value, "-") == 0)
		jvm_flags_addf(changes, "-XX:%c%s", *flag->value == '+' ? '-' : '+', name);
	else if (strcmp(name, "InitialHeapSize") == 0)
		jvm_flags_add(changes, "-Xms0"); /* leaves it to InitialRAMPercentage */
	else if (strcmp(name, "ConcGCThreads") == 0)
		jvm_flags_addf(changes, "-XX:%s=%.0f", name,
			       ceil(plan_flag(plan, "ParallelGCThreads") / 4));
	/* Parallel derives these two from SurvivorRatio only where they are not given. */
	else if (strcmp(name, "InitialSurvivorRatio") == 0 || strcmp(name, "MinSurvivorRatio") == 0)
		jvm_flags_addf(changes, "-XX:%s=%.0f", name, plan->advised.survivor_ratio + 2);
}

/* Where the log does not list the present flags, any of them may be in the way. */
static void avoid_refusals(struct jvm_flags *changes, const struct plan *plan)
{
	bool in_case = !present_flags_are_known(plan->run);
	double heap = plan->advised.heap;

	if (jvm_flag_real(changes, "MaxTenuringThreshold") < plan->present.max_threshold)
		changes_fit_threshold(changes, plan->run, in_case);
	if (!(heap < plan->present.heap))
		return;
	if (in_case && isnan(plan->present.initial_heap) &&
	    !jvm_flag_find(changes, "InitialHeapSize"))
		jvm_flags_add_size(changes, "-Xms", heap);
	/* Of a share of the memory, the JVM may make a little less than the plan. */
	changes_limit_size(changes, plan->run, "SoftMaxHeapSize",
			   round_up((plan_in_container(plan) ? 0.9 : 1) * heap, MB), in_case);
}

char *plan_changes_text(const struct plan *plan)
{
	struct jvm_flags changes = { 0 };
	char *text;

	for (size_t i = 0; i < plan->line.count; i++)
		if (!flag_line_has(&plan->present_line, &plan->line.items[i]) &&
		    !flag_line_has(&changes, &plan->line.items[i]))
			jvm_flags_add(&changes, plan->line.items[i].word);
	override_young(&changes, plan);
	for (size_t i = 0; i < plan->present_line.count; i++)
		override_removed(&changes, plan, &plan->present_line.items[i]);
	avoid_refusals(&changes, plan);
	text = flag_line_text(&changes);
	jvm_flags_release(&changes);
	return text;
}

#include "advice/plan.h"
#include "advice/present_flags.h"

#include <stdlib.h>

const char *const goal_names[GOAL_COUNT] = { "throughput", "latency", "footprint" };

static void (*const rules[])(struct plan *) = {
	advise_on_cms_trigger, advise_on_marking,     advise_on_heap_size, advise_on_footprint,
	advise_on_generations, advise_on_heap_growth, advise_on_cms,	   advise_on_g1,
	advise_on_concurrent,  advise_on_triggers,
};

static void report_leaks(struct plan *plan)
{
	if (plan->diagnosis->live_set_course == COURSE_LEAK) {
		plan->headline = "No flag fixes this: the live set keeps growing.";
		plan_recommend(
			plan, FINDING_MEMORY_LEAK,
			"A larger heap only buys time. Compare two heap dumps to find what grows.");
	} else if (plan->diagnosis->live_set_course == COURSE_LEAK_OR_WARM_UP) {
		plan_recommend(
			plan, plan_has(plan, FINDING_MEMORY_LEAK, FINDING_LIVE_SET_GROWTH),
			"The live set still grows as this short log ends. If that is a leak and not warm-up, no flag fixes it: check with a longer log.");
	} else if (plan_has(plan, FINDING_METASPACE_LEAK)) {
		plan_recommend(plan, FINDING_METASPACE_LEAK,
			       "No flag fixes a class-loader leak. Find the loaders that pile up.");
	}
}

static bool has_trouble(const struct diagnosis *diagnosis)
{
	for (size_t i = 0; i < diagnosis->findings.count; i++)
		if (diagnosis->findings.items[i].severity > SEVERITY_INFO)
			return true;
	return false;
}

static char *headline_of(const struct plan *plan)
{
	if (plan->headline)
		return xstrdup(plan->headline);
	if (plan->changes > 0)
		return xasprintf("%zu change%s to make.", plan->changes,
				 plan->changes > 1 ? "s" : "");
	if (has_trouble(plan->diagnosis) &&
	    (isnan(plan->present.heap) || plan->run->collector == COLLECTOR_UNKNOWN))
		return xstrdup(
			"The log says too little of the JVM for advice: give its collector and -Xmx with --jvm-flags.");
	if (has_trouble(plan->diagnosis))
		return xstrdup("No change of flags is sure to help.");
	if (isnan(plan->figures[FIGURE_PAUSE_COUNT]) || plan->run->format == FORMAT_JSTAT)
		return xasprintf(
			"The input does not show the pauses, so it is too thin for advice. Log with %s.",
			logging_flags_for(plan->run, NEED_PAUSES));
	for (size_t i = 0; i < plan->advice->count; i++)
		if (plan->advice->items[i].present)
			return xstrdup("Nothing needs tuning, but some flags have no effect.");
	if (!(plan->figures[FIGURE_PAUSE_COUNT] > 0 || plan->figures[FIGURE_CYCLE_COUNT] > 0 ||
	      plan->figures[FIGURE_YOUNG_COUNT] > 0))
		return xstrdup("Leave it as it is: the log shows no collection to improve on.");
	return xstrdup("Leave it as it is.");
}

static void finish(struct plan *plan)
{
	struct advice *advice = plan->advice;
	bool no_collector = plan->run->collector == COLLECTOR_UNKNOWN;
	bool no_heap = isnan(plan->present.heap) && !plan_in_container(plan);

	advice->headline = headline_of(plan);
	advice->changes = plan_changes_text(plan);
	if (!advice->obstacle && !present_flags_are_known(plan->run))
		advice->obstacle = xstrdup(
			"the log does not list the JVM's flags, so a complete line could lose some; use 'advise --changes', or give them all with --jvm-flags");
	if (!advice->obstacle && (no_collector || no_heap))
		advice->obstacle = xasprintf(
			"the log does not show %s; use 'advise --changes', or give all the JVM's flags, as in --jvm-flags '-XX:+UseG1GC -Xmx4g'",
			!no_heap	? "the collector"
			: !no_collector ? "the maximum heap"
					: "the collector or the maximum heap");
	if (!advice->obstacle)
		advice->command_line = flag_line_complete_text(&plan->line, plan->run);
}

struct advice *advise(const struct observed_run *observed, const struct advice_request *request)
{
	struct plan plan = {
		observed,
		observed->run,
		observed->diagnosis,
		observed->figures,
		observed->workload,
		request,
		.present = observed->layout,
		.live = peak_live_bytes(observed),
		.advice = xcalloc(1, sizeof *plan.advice),
	};

	/* Advice must not take a committed size for the maximum. */
	if (!plan.present.heap_is_stated) {
		plan.present.heap = NAN;
		plan.present.initial_heap = to_double(plan.run->facts[FACT_HEAP_INITIAL_BYTES]);
	}
	plan.advised = plan.present;
	plan.advice->memory_limit_bytes = NAN;
	plan.present_line = present_flags(observed, &plan.present);
	plan.line = present_flags(observed, &plan.present);
	report_leaks(&plan);
	advise_on_present_flags(&plan);
	advise_on_memory(&plan);
	for (size_t i = 0; i < COUNT_OF(rules) && !plan.headline; i++)
		rules[i](&plan);
	finish(&plan);
	jvm_flags_release(&plan.present_line);
	jvm_flags_release(&plan.line);
	return plan.advice;
}

void advice_free(struct advice *advice)
{
	if (!advice)
		return;
	for (size_t i = 0; i < advice->count; i++) {
		free(advice->items[i].flags);
		free(advice->items[i].present);
		free(advice->items[i].reason);
		free(advice->items[i].prediction);
	}
	free(advice->items);
	free(advice->headline);
	free(advice->changes);
	free(advice->command_line);
	free(advice->obstacle);
	free(advice);
}

/* Findings about concurrent collectors that do not keep up. */
#include "findings/rule.h"

/* Shares of the observed time. */
#define CRITICAL_PAUSE_SHARE 0.1
#define CRITICAL_STALL_SHARE 0.25
#define NOTABLE_PACING_SHARE 0.05
#define HARMFUL_PACING_SHARE 0.2

static void describe_pauses(const struct event_stats *seen, const char *noun,
			    struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s stopped the application for %s",
		    COUNTED(seen->count, noun), TIME(seen->total));
	if (seen->count > 1)
		strbuf_addf(&result->evidence, ", the longest for %s", TIME(seen->max));
	strbuf_addf(&result->evidence, ".");
}

bool judge_concurrent_mode_failure(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *failures = &analysis->guarantee.concurrent_mode_failures;

	if (failures->count == 0)
		return false;
	strbuf_addf(&result->message,
		    "CMS cannot keep up, and falls back to Full GCs (concurrent mode failure).");
	describe_pauses(failures, "concurrent mode failure", result);
	strbuf_addf(
		&result->remedy,
		"Have each cycle start with enough free old space for all that is promoted while it runs.");
	name_flags(result, "-XX:CMSInitiatingOccupancyFraction, -Xmx, -XX:ConcGCThreads");
	return holds(result,
		     critical_if(share_of_time(analysis, failures->total) >= CRITICAL_PAUSE_SHARE),
		     &failures->worst);
}

bool judge_evacuation_failure(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *failures = &analysis->cycles.evacuation_failures;

	if (failures->count == 0)
		return false;
	strbuf_addf(&result->message,
		    "The heap runs out of free space during GC pauses (to-space exhausted).");
	describe_pauses(failures, "evacuation failure", result);
	strbuf_addf(
		&result->remedy,
		"Give G1 free space for all that survives a pause, and a young generation that it may resize.");
	name_flags(result, "-Xmx, -XX:G1ReservePercent, -Xmn");
	return holds(result,
		     critical_if(share_of_time(analysis, failures->total) >= CRITICAL_PAUSE_SHARE),
		     &failures->worst);
}

bool judge_late_marking(const struct analysis *analysis, struct rule_result *result)
{
	const struct cycles *cycles = &analysis->cycles;
	int64_t shortages =
		cycles->evacuation_failures.count + analysis->pauses.of_kind[PAUSE_FULL].count;

	if (!has_trait(analysis->run, TRAIT_EVACUATION_FAILURE) ||
	    cycles->during_marking.count == 0 || cycles->during_marking.count * 2 < shortages)
		return false;
	strbuf_addf(&result->message,
		    "The heap fills up before G1 has finished looking for garbage (marking).");
	strbuf_addf(&result->evidence,
		    "%s of the %s evacuation failures and Full GCs came while marking ran.",
		    COUNT(cycles->during_marking.count), COUNT(shortages));
	strbuf_addf(
		&result->remedy,
		"Have marking start with enough free heap for all that is allocated while it runs.");
	name_flags(result, may_have_trait(analysis->run, TRAIT_ADAPTIVE_IHOP)
				   ? "-Xmx, -XX:ConcGCThreads, -XX:G1ReservePercent"
				   : "-Xmx, -XX:ConcGCThreads, -XX:InitiatingHeapOccupancyPercent");
	return holds(result, SEVERITY_WARNING, &cycles->during_marking.worst);
}

static void advise_headroom(const struct analysis *analysis, struct rule_result *result)
{
	const struct run *run = analysis->run;
	bool generational = run->facts[FACT_GENERATIONAL] == 1;

	strbuf_addf(
		&result->remedy,
		"Leave more of the heap free, or allocate less: the free space must last until a cycle ends.");
	if (!generational && has_trait(run, TRAIT_OPTIONAL_Z_GENERATIONS))
		strbuf_addf(&result->remedy, " -XX:+ZGenerational copes with far more allocation.");
	if (!generational && has_trait(run, TRAIT_OPTIONAL_SHENANDOAH_GENERATIONS))
		strbuf_addf(&result->remedy,
			    " -XX:ShenandoahGCMode=generational can cope with more allocation.");
	name_flags(result, "-Xmx, -XX:ConcGCThreads");
}

bool judge_allocation_stall(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *stalls = &analysis->cycles.stalls;

	if (stalls->count == 0)
		return false;
	strbuf_addf(&result->message,
		    "Threads stall for free memory, which the pause figures do not show.");
	strbuf_addf(&result->evidence, "%s took %s in all threads together, the longest %s.",
		    COUNTED(stalls->count, "stall"), TIME(stalls->total), TIME(stalls->max));
	advise_headroom(analysis, result);
	return holds(result,
		     critical_if(share_of_time(analysis, stalls->total) >= CRITICAL_STALL_SHARE),
		     &stalls->worst);
}

bool judge_degenerated_gc(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *degenerated = &analysis->pauses.of_kind[PAUSE_DEGENERATED];
	struct event_stats fulls = joined(analysis->triggers.fulls[CAUSE_UNSTATED],
					  analysis->triggers.fulls[CAUSE_ALLOCATION]);
	struct event_stats both = joined(*degenerated, fulls);

	if (!has_trait(analysis->run, TRAIT_DEGENERATED_GC) || both.count == 0)
		return false;
	strbuf_addf(&result->message,
		    "Shenandoah cannot keep up, and stops the application to catch up.");
	strbuf_addf(&result->evidence, "%s and %s took %s, the longest %s.",
		    COUNTED(degenerated->count, "Degenerated GC"), COUNTED(fulls.count, "Full GC"),
		    TIME(both.total), TIME(both.max));
	advise_headroom(analysis, result);
	return holds(result,
		     critical_if(share_of_time(analysis, both.total) >= CRITICAL_PAUSE_SHARE),
		     &both.worst);
}

bool judge_allocation_pacing(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *pacing = &analysis->cycles.pacing;
	double share = share_of_time(analysis, pacing->total);

	if (!(share >= NOTABLE_PACING_SHARE))
		return false;
	strbuf_addf(&result->message,
		    "Shenandoah slows threads down, which the pause figures do not show.");
	strbuf_addf(&result->evidence,
		    "Pacing held the threads up for %s in all, up to %s in one cycle.",
		    TIME(pacing->total), TIME(pacing->max));
	advise_headroom(analysis, result);
	return holds(result, warning_if(share >= HARMFUL_PACING_SHARE), &pacing->worst);
}

/* Findings about concurrent collectors that do not keep up. */
#include "findings/rule.h"

static void describe_pauses(const struct event_stats *seen, const char *noun,
			    struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s stopped the application for %s",
		    COUNTED(seen->count, noun), TIME(seen->total));
	if (seen->count > 1)
		strbuf_addf(&result->evidence, ", the longest for %s", TIME(seen->max));
	strbuf_addf(&result->evidence, ".");
}

bool judge_concurrent_mode_failure(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *failures = &input->evidence->guarantee.concurrent_mode_failures;

	if (failures->count == 0)
		return false;
	strbuf_addf(
		&result->message,
		"A CMS cycle did not finish in time, and a single-threaded full collection took over.");
	describe_pauses(failures, "concurrent mode failure", result);
	strbuf_addf(
		&result->remedy,
		"Start cycles earlier (-XX:CMSInitiatingOccupancyFraction with -XX:+UseCMSInitiatingOccupancyOnly), raise -Xmx, or raise -XX:ConcGCThreads.");
	return holds(result, critical_if(share_of_time(input, failures->total) >= 0.1),
		     &failures->worst);
}

bool judge_evacuation_failure(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *failures = &input->evidence->cycles.evacuation_failures;

	if (failures->count == 0)
		return false;
	strbuf_addf(&result->message, "G1 ran out of free regions to copy live objects into.");
	describe_pauses(failures, "evacuation failure", result);
	strbuf_addf(
		&result->remedy,
		"Raise -Xmx or -XX:G1ReservePercent, and remove -Xmn and -XX:NewSize if they are set.");
	return holds(result, critical_if(share_of_time(input, failures->total) >= 0.1),
		     &failures->worst);
}

bool judge_late_marking(const struct rule_input *input, struct rule_result *result)
{
	const struct cycles *cycles = &input->evidence->cycles;
	int64_t shortages = cycles->evacuation_failures.count +
			    input->evidence->pauses.of_kind[PAUSE_FULL].count;

	if (input->run->collector != COLLECTOR_G1 || cycles->overtaken.count == 0 ||
	    cycles->overtaken.count * 2 < shortages)
		return false;
	strbuf_addf(&result->message, "The heap filled up before G1 had finished marking.");
	strbuf_addf(&result->evidence,
		    "%s of the %s evacuation failures and full collections came while marking ran.",
		    COUNT(cycles->overtaken.count), COUNT(shortages));
	strbuf_addf(&result->remedy,
		    "Raise -Xmx or -XX:ConcGCThreads, or start marking earlier: %s.",
		    input->run->jdk_at_most <= 8 ? "lower -XX:InitiatingHeapOccupancyPercent"
						 : "raise -XX:G1ReservePercent");
	return holds(result, SEVERITY_WARNING, &cycles->overtaken.worst);
}

bool judge_frequent_cycles(const struct rule_input *input, struct rule_result *result)
{
	const struct cycles *cycles = &input->evidence->cycles;
	bool cms = input->run->collector == COLLECTOR_CMS;

	if (evacuates_concurrently(input->run) || cycles->restarts.count < 10 ||
	    cycles->restarts.count * 4 < cycles->starts)
		return false;
	strbuf_addf(
		&result->message,
		"Concurrent cycles run back to back: none frees enough to get below the occupancy that starts the next.");
	strbuf_addf(&result->evidence,
		    "%s of %s began within one young collection of the one before.",
		    COUNT(cycles->restarts.count), COUNTED(cycles->starts, "cycle"));
	if (!isnan(input->figures[FIGURE_LIVE_SET_BYTES]))
		strbuf_addf(&result->evidence, " They leave about %s of %s in use.",
			    BYTES(input->figures[FIGURE_LIVE_SET_BYTES]),
			    BYTES(input->evidence->room_bytes));
	strbuf_addf(
		&result->remedy, "Raise -Xmx, or raise -XX:%s above the live set.%s",
		cms ? "CMSInitiatingOccupancyFraction" : "InitiatingHeapOccupancyPercent",
		cms ? " If the old generation has room, a full Metaspace or PermGen starts them."
		    : "");
	return holds(result, SEVERITY_WARNING, &cycles->restarts.worst);
}

static void advise_headroom(const struct rule_input *input, struct rule_result *result)
{
	const struct run *run = input->run;
	bool generational = run->facts[FACT_GENERATIONAL] == 1;

	strbuf_addf(&result->remedy, "Raise -Xmx or -XX:ConcGCThreads, or allocate less.");
	if (!generational && run->collector == COLLECTOR_ZGC && (run->jdk == 21 || run->jdk == 22))
		strbuf_addf(&result->remedy, " -XX:+ZGenerational copes with far more allocation.");
	if (!generational && run->collector == COLLECTOR_SHENANDOAH && run->jdk_at_least >= 25)
		strbuf_addf(&result->remedy,
			    " -XX:ShenandoahGCMode=generational can cope with more allocation.");
}

bool judge_allocation_stall(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *stalls = &input->evidence->cycles.stalls;

	if (stalls->count == 0)
		return false;
	strbuf_addf(
		&result->message,
		"Threads had to wait for the collector to free memory; the pause figures do not show this.");
	strbuf_addf(&result->evidence, "%s took %s in all threads together, the longest %s.",
		    COUNTED(stalls->count, "stall"), TIME(stalls->total), TIME(stalls->max));
	advise_headroom(input, result);
	return holds(result, critical_if(share_of_time(input, stalls->total) >= 0.25),
		     &stalls->worst);
}

bool judge_degenerated_gc(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const struct event_stats *degenerated = &evidence->pauses.of_kind[PAUSE_DEGENERATED];
	struct event_stats fulls = joined(evidence->triggers.fulls[CAUSE_UNSTATED],
					  evidence->triggers.fulls[CAUSE_ALLOCATION]);
	struct event_stats both = joined(*degenerated, fulls);

	if (input->run->collector != COLLECTOR_SHENANDOAH || both.count == 0)
		return false;
	strbuf_addf(
		&result->message,
		"Shenandoah ran out of memory and finished collecting with the application stopped.");
	strbuf_addf(&result->evidence, "%s degenerated and %s took %s, the longest %s.",
		    COUNT(degenerated->count), COUNTED(fulls.count, "full collection"),
		    TIME(both.total), TIME(both.max));
	advise_headroom(input, result);
	return holds(result, critical_if(share_of_time(input, both.total) >= 0.1), &both.worst);
}

bool judge_allocation_pacing(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *pacing = &input->evidence->cycles.pacing;
	double share = share_of_time(input, pacing->total);

	if (!(share >= 0.05))
		return false;
	strbuf_addf(
		&result->message,
		"Shenandoah slows the allocating threads down to keep up; the pause figures do not show this.");
	strbuf_addf(&result->evidence,
		    "Pacing held the threads up for %s in all, up to %s in one cycle.",
		    TIME(pacing->total), TIME(pacing->max));
	advise_headroom(input, result);
	return holds(result, warning_if(share >= 0.2), &pacing->worst);
}

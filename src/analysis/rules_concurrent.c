/* Findings about concurrent collectors that do not keep up. */
#include "analysis/rule.h"

static void describe_pauses(const struct sightings *seen, const char *noun, struct verdict *verdict)
{
	say(&verdict->evidence, "%s stopped the application for %s", COUNTED(seen->count, noun),
	    TIME(seen->total));
	if (seen->count > 1)
		say(&verdict->evidence, ", the longest for %s", TIME(seen->max));
	say(&verdict->evidence, ".");
}

bool judge_concurrent_mode_failure(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *failures = &dossier->evidence->guarantee.concurrent_mode_failures;

	if (failures->count == 0)
		return false;
	say(&verdict->message,
	    "A CMS cycle did not finish in time, and a single-threaded full collection took over.");
	describe_pauses(failures, "concurrent mode failure", verdict);
	say(&verdict->remedy,
	    "Start cycles earlier (-XX:CMSInitiatingOccupancyFraction with -XX:+UseCMSInitiatingOccupancyOnly), raise -Xmx, or raise -XX:ConcGCThreads.");
	return holds(verdict, critical_if(share_of_time(dossier, failures->total) >= 0.1),
		     &failures->worst);
}

bool judge_evacuation_failure(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *failures = &dossier->evidence->cycles.evacuation_failures;

	if (failures->count == 0)
		return false;
	say(&verdict->message, "G1 ran out of free regions to copy live objects into.");
	describe_pauses(failures, "evacuation failure", verdict);
	say(&verdict->remedy,
	    "Raise -Xmx or -XX:G1ReservePercent, and remove -Xmn and -XX:NewSize if they are set.");
	return holds(verdict, critical_if(share_of_time(dossier, failures->total) >= 0.1),
		     &failures->worst);
}

bool judge_late_marking(const struct dossier *dossier, struct verdict *verdict)
{
	const struct cycles *cycles = &dossier->evidence->cycles;
	int64_t shortages = cycles->evacuation_failures.count +
			    dossier->evidence->pauses.of_kind[PAUSE_FULL].count;

	if (dossier->run->collector != COLLECTOR_G1 || cycles->overtaken.count == 0 ||
	    cycles->overtaken.count * 2 < shortages)
		return false;
	say(&verdict->message, "The heap filled up before G1 had finished marking.");
	say(&verdict->evidence,
	    "%s of the %s evacuation failures and full collections came while marking ran.",
	    COUNT(cycles->overtaken.count), COUNT(shortages));
	say(&verdict->remedy, "Raise -Xmx or -XX:ConcGCThreads, or start marking earlier: %s.",
	    dossier->run->jdk_at_most <= 8 ? "lower -XX:InitiatingHeapOccupancyPercent"
					   : "raise -XX:G1ReservePercent");
	return holds(verdict, SEVERITY_WARNING, &cycles->overtaken.worst);
}

bool judge_frequent_cycles(const struct dossier *dossier, struct verdict *verdict)
{
	const struct cycles *cycles = &dossier->evidence->cycles;
	bool cms = dossier->run->collector == COLLECTOR_CMS;

	if (evacuates_concurrently(dossier->run) || cycles->restarts.count < 10 ||
	    cycles->restarts.count * 4 < cycles->starts)
		return false;
	say(&verdict->message,
	    "Concurrent cycles run back to back: none frees enough to get below the occupancy that starts the next.");
	say(&verdict->evidence, "%s of %s began within one young collection of the one before.",
	    COUNT(cycles->restarts.count), COUNTED(cycles->starts, "cycle"));
	if (!isnan(dossier->figures[FIGURE_LIVE_SET_BYTES]))
		say(&verdict->evidence, " They leave about %s of %s in use.",
		    BYTES(dossier->figures[FIGURE_LIVE_SET_BYTES]), BYTES(dossier->room_bytes));
	say(&verdict->remedy, "Raise -Xmx, or raise -XX:%s above the live set.%s",
	    cms ? "CMSInitiatingOccupancyFraction" : "InitiatingHeapOccupancyPercent",
	    cms ? " If the old generation has room, a full Metaspace or PermGen starts them." : "");
	return holds(verdict, SEVERITY_WARNING, &cycles->restarts.worst);
}

static void advise_headroom(const struct dossier *dossier, struct verdict *verdict)
{
	const struct run *run = dossier->run;
	bool generational = run->facts[FACT_GENERATIONAL] == 1;

	say(&verdict->remedy, "Raise -Xmx or -XX:ConcGCThreads, or allocate less.");
	if (!generational && run->collector == COLLECTOR_ZGC && (run->jdk == 21 || run->jdk == 22))
		say(&verdict->remedy, " -XX:+ZGenerational copes with far more allocation.");
	if (!generational && run->collector == COLLECTOR_SHENANDOAH && run->jdk_at_least >= 25)
		say(&verdict->remedy,
		    " -XX:ShenandoahGCMode=generational can cope with more allocation.");
}

bool judge_allocation_stall(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *stalls = &dossier->evidence->cycles.stalls;

	if (stalls->count == 0)
		return false;
	say(&verdict->message,
	    "Threads had to wait for the collector to free memory; the pause figures do not show this.");
	say(&verdict->evidence, "%s took %s in all threads together, the longest %s.",
	    COUNTED(stalls->count, "stall"), TIME(stalls->total), TIME(stalls->max));
	advise_headroom(dossier, verdict);
	return holds(verdict, critical_if(share_of_time(dossier, stalls->total) >= 0.25),
		     &stalls->worst);
}

bool judge_degenerated_gc(const struct dossier *dossier, struct verdict *verdict)
{
	const struct evidence *evidence = dossier->evidence;
	const struct sightings *degenerated = &evidence->pauses.of_kind[PAUSE_DEGENERATED];
	struct sightings fulls = joined(evidence->triggers.fulls[CAUSE_UNSTATED],
					evidence->triggers.fulls[CAUSE_ALLOCATION]);
	struct sightings both = joined(*degenerated, fulls);

	if (dossier->run->collector != COLLECTOR_SHENANDOAH || both.count == 0)
		return false;
	say(&verdict->message,
	    "Shenandoah ran out of memory and finished collecting with the application stopped.");
	say(&verdict->evidence, "%s degenerated and %s took %s, the longest %s.",
	    COUNT(degenerated->count), COUNTED(fulls.count, "full collection"), TIME(both.total),
	    TIME(both.max));
	advise_headroom(dossier, verdict);
	return holds(verdict, critical_if(share_of_time(dossier, both.total) >= 0.1), &both.worst);
}

bool judge_allocation_pacing(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *pacing = &dossier->evidence->cycles.pacing;
	double share = share_of_time(dossier, pacing->total);

	if (!(share >= 0.05))
		return false;
	say(&verdict->message,
	    "Shenandoah slows the allocating threads down to keep up; the pause figures do not show this.");
	say(&verdict->evidence, "Pacing held the threads up for %s in all, up to %s in one cycle.",
	    TIME(pacing->total), TIME(pacing->max));
	advise_headroom(dossier, verdict);
	return holds(verdict, warning_if(share >= 0.2), &pacing->worst);
}

/* Findings about the time for which the application stood still. */
#include "analysis/rule.h"

#include <string.h>

/* The finding for each cause that explains a pause by itself. */
static const char *const blame_for_cause[CAUSE_COUNT] = {
	[CAUSE_EXPLICIT] = "explicit-gc",	   [CAUSE_TOOL] = "heap-inspection",
	[CAUSE_METASPACE] = "metaspace-threshold", [CAUSE_METASPACE_LAST_DITCH] = "metaspace-leak",
	[CAUSE_CODE_CACHE] = "code-cache",
};

bool judge_gc_overhead(const struct dossier *dossier, struct verdict *verdict)
{
	const struct evidence *evidence = dossier->evidence;
	const double *figures = dossier->figures;
	double paused_pct = 100 - figures[FIGURE_THROUGHPUT_PCT];

	if (!(paused_pct > 10 && figures[FIGURE_PAUSE_COUNT] >= 10 &&
	      figures[FIGURE_OBSERVED_S] >= 1))
		return false;
	say(&verdict->message, "GC pauses take %.0f%% of the time.", paused_pct);
	say(&verdict->evidence, "The application stood still for %s of %s.",
	    TIME(paused_pct / 100 * figures[FIGURE_OBSERVED_S] * NS_PER_S),
	    TIME(figures[FIGURE_OBSERVED_S] * NS_PER_S));
	say(&verdict->remedy,
	    "Collect less often, with a larger heap or young generation, or allocate less.");
	for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
		if (blame_for_cause[cause] &&
		    evidence->triggers.pauses[cause].total > evidence->pauses.all.total / 3)
			verdict->blame = blame_for_cause[cause];
	if (evidence->pauses.of_kind[PAUSE_REMARK].total > evidence->pauses.all.total / 2)
		verdict->blame = "frequent-cycles";
	return holds(verdict, critical_if(paused_pct > 50),
		     evidence->pauses.all.count > 0 ? &evidence->pauses.all.worst : NULL);
}

/* Whether that pause is the worst of these, and they account for most of it. */
static bool accounts_for(const struct sightings *seen, const struct long_pause *pause)
{
	return seen->count > 0 && seen->worst.place.line == pause->moment.place.line &&
	       seen->worst.place.file == pause->moment.place.file &&
	       seen->max > real(pause->duration_ns) / 2;
}

static const char *blame_for_pause(const struct dossier *dossier, const struct long_pause *pause)
{
	const struct evidence *evidence = dossier->evidence;
	const struct sightings *outcomes = evidence->guarantee.outcomes;

	if (accounts_for(&evidence->effort.starved, pause) && pause->kind != PAUSE_FULL)
		return "host-starved";
	if (accounts_for(&evidence->effort.in_kernel, pause))
		return "host-kernel-time";
	if (accounts_for(&evidence->effort.references, pause))
		return "reference-processing";
	for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
		if (blame_for_cause[cause] && accounts_for(&evidence->triggers.fulls[cause], pause))
			return blame_for_cause[cause];
	if (pause->marks & MARK_CONCURRENT_MODE_FAILURE)
		return "concurrent-mode-failure";
	if (pause->marks & MARK_EVACUATION_FAILED)
		return "evacuation-failure";
	if (pause->kind == PAUSE_REMARK)
		return "long-remark";
	if (dossier->run->collector == COLLECTOR_SHENANDOAH)
		return "degenerated-gc";
	for (size_t outcome = GUARANTEE_SKIPPED; outcome < GUARANTEE_OUTCOME_COUNT; outcome++)
		if (accounts_for(&outcomes[outcome], pause) ||
		    (pause->kind == PAUSE_FULL &&
		     outcomes[outcome].count * 2 >= evidence->pauses.of_kind[PAUSE_FULL].count))
			return "promotion-failure";
	if (accounts_for(&evidence->triggers.growing_fulls, pause))
		return "heap-resizing";
	if (pause->kind != PAUSE_FULL)
		return NULL;
	if (evidence->triggers.brimful.longest >= EXHAUSTING_STREAK)
		return "heap-exhausted";
	return accounts_for(&evidence->guarantee.unexplained, pause) ? "promotion-failure"
								     : "full-gc";
}

static const char *shorter_pauses(const struct run *run, enum pause_kind kind)
{
	if (kind == PAUSE_FULL)
		return "A full collection takes time in proportion to the live set. Avoid them, or use a collector that works concurrently.";
	if (run->collector == COLLECTOR_G1)
		return "Look at the phases of that pause. If copying dominates, lower -XX:MaxGCPauseMillis or -XX:G1MaxNewSizePercent.";
	if (kind == PAUSE_YOUNG)
		return "A young pause takes time in proportion to what survives. A smaller -Xmn or more GC threads shorten it.";
	if (kind == PAUSE_INITIAL_MARK && run->collector == COLLECTOR_CMS)
		return "The initial mark scans the young generation: add -XX:+CMSParallelInitialMarkEnabled, or raise -XX:CMSWaitDuration so that it follows a young collection.";
	return "Look at the phases of that pause, and at the load on the host at the time.";
}

bool judge_long_pause(const struct dossier *dossier, struct verdict *verdict)
{
	const struct pauses *pauses = &dossier->evidence->pauses;
	const struct long_pause *worst = &pauses->worst[0];

	if (worst->duration_ns < NS_PER_S)
		return false;
	say(&verdict->message, "The longest pause stopped the application for %s.",
	    TIME(worst->duration_ns));
	say(&verdict->evidence, "The longest %s pause took %s", pause_kind_names[worst->kind],
	    TIME(worst->duration_ns));
	if (worst->cause)
		say(&verdict->evidence, " (%s)", worst->cause);
	say(&verdict->evidence, ". Of %s, these took a second or more",
	    COUNTED(pauses->all.count, "pause"));
	for (size_t kind = 0, listed = 0; kind < PAUSE_KIND_COUNT; kind++)
		if (pauses->over_a_second[kind] > 0)
			say(&verdict->evidence, "%s %s %s", listed++ ? "," : ":",
			    COUNT(pauses->over_a_second[kind]), pause_kind_names[kind]);
	say(&verdict->evidence, ".");
	say(&verdict->remedy, "%s", shorter_pauses(dossier->run, worst->kind));
	verdict->blame = blame_for_pause(dossier, worst);
	return holds(verdict, critical_if(worst->duration_ns >= 10 * NS_PER_S), &worst->moment);
}

static const char *faster_references(const struct run *run)
{
	if (jvm_flag_number(&run->flags, "ParallelRefProcEnabled") == 1 ||
	    run->jdk_at_least >= 17 || run->collector == COLLECTOR_SERIAL)
		return "Create fewer finalizable objects and soft or weak references.";
	return "Add -XX:+ParallelRefProcEnabled, and create fewer finalizable objects and soft or weak references.";
}

static const char *shorter_remark(const struct dossier *dossier)
{
	const struct effort *effort = &dossier->evidence->effort;
	const char *phase = effort->remark_phase.name;

	if (phase && is_reference_phase(phase))
		return faster_references(dossier->run);
	if (phase && (strcasestr(phase, "unloading") || strcasestr(phase, "table")))
		return "Generate fewer classes and intern fewer strings.";
	if (dossier->run->collector == COLLECTOR_CMS && !effort->remark_scavenged)
		return "The remark scans the young generation: -XX:+CMSScavengeBeforeRemark empties it first.";
	return "Look at the phases of the remark, and give it more threads with -XX:ParallelGCThreads.";
}

bool judge_long_remark(const struct dossier *dossier, struct verdict *verdict)
{
	const struct effort *effort = &dossier->evidence->effort;
	const struct sightings *remarks = &dossier->evidence->pauses.of_kind[PAUSE_REMARK];
	double mean_ns = ratio(remarks->total, (double)remarks->count);

	if (remarks->max < 200 * NS_PER_MS ||
	    to_ms(remarks->max) < 2 * dossier->figures[FIGURE_YOUNG_PAUSE_MEAN_MS])
		return false;
	if (mean_ns < 100 * NS_PER_MS && remarks->max < NS_PER_S)
		return false;
	say(&verdict->message, "Remark pauses are long.");
	say(&verdict->evidence, "%s took %s on average, the longest %s.",
	    COUNTED(remarks->count, "remark"), TIME(mean_ns), TIME(remarks->max));
	if (effort->remark_phase.name)
		say(&verdict->evidence, " Of that, \"%s\" took %s.", effort->remark_phase.name,
		    TIME(effort->remark_phase.duration_ns));
	if (known(effort->remark_young_bytes))
		say(&verdict->evidence, " The young generation held %s.",
		    BYTES(effort->remark_young_bytes));
	say(&verdict->remedy, "%s", shorter_remark(dossier));
	if (effort->remark_phase.name && is_reference_phase(effort->remark_phase.name))
		verdict->blame = "reference-processing";
	return holds(verdict, warning_if(remarks->max >= 500 * NS_PER_MS), &remarks->worst);
}

bool judge_reference_processing(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *slow = &dossier->evidence->effort.references;
	double share = ratio(slow->total, dossier->evidence->pauses.all.total);
	bool harmful = slow->max >= NS_PER_S || (slow->count >= 3 && share >= 0.2);

	if (!harmful && slow->max < 500 * NS_PER_MS && !(slow->count >= 3 && share >= 0.05))
		return false;
	say(&verdict->message,
	    "Processing soft, weak, final and phantom references lengthens the pauses.");
	say(&verdict->evidence,
	    "References took over a fifth of %s longer than 50 ms: %s in all, %s at most.",
	    COUNTED(slow->count, "pause"), TIME(slow->total), TIME(slow->max));
	say(&verdict->remedy, "%s", faster_references(dossier->run));
	return holds(verdict, warning_if(harmful), &slow->worst);
}

bool judge_slow_safepoint(const struct dossier *dossier, struct verdict *verdict)
{
	const struct safepoints *safepoints = &dossier->evidence->safepoints;
	const struct sightings *slow = &safepoints->slow_reach;
	bool habitual = slow->count >= 10 && slow->total >= safepoints->all.total / 10;

	if (!habitual && slow->max < 200 * NS_PER_MS)
		return false;
	say(&verdict->message,
	    "Some threads are slow to reach a safepoint, and all the others wait for them.");
	say(&verdict->evidence,
	    "Stopping the threads took 50 ms or more at %s of %s, and %s at most.",
	    COUNT(slow->count), COUNTED(safepoints->all.count, "safepoint"), TIME(slow->max));
	say(&verdict->remedy,
	    "-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=100 names the thread. Long counted loops (-XX:+UseCountedLoopSafepoints), mapped files and a busy host are the usual causes.");
	return holds(verdict, warning_if(habitual || slow->max >= 500 * NS_PER_MS), &slow->worst);
}

bool judge_non_gc_pauses(const struct dossier *dossier, struct verdict *verdict)
{
	const struct safepoints *safepoints = &dossier->evidence->safepoints;
	const struct sightings *stops = &safepoints->beyond_gc;
	double other_ns =
		dossier->figures[FIGURE_SAFEPOINT_OTHER_MS] * NS_PER_MS - safepoints->reach.total;
	bool habitual = other_ns > dossier->evidence->pauses.all.total &&
			other_ns >= 500 * NS_PER_MS && share_of_time(dossier, other_ns) >= 0.005;

	if (!habitual && !(stops->max >= NS_PER_S && other_ns >= NS_PER_S))
		return false;
	say(&verdict->message, "The JVM stops the application for more than GC.");
	say(&verdict->evidence,
	    "Other stops took %s, against %s for GC pauses; the longest took %s", TIME(other_ns),
	    TIME(dossier->evidence->pauses.all.total), TIME(stops->max));
	if (safepoints->worst_operation)
		say(&verdict->evidence, " (%s)", safepoints->worst_operation);
	say(&verdict->evidence, ".");
	if (!safepoints->worst_operation && dossier->run->format == FORMAT_LEGACY)
		say(&verdict->remedy, "-XX:+PrintSafepointStatistics names the operations. ");
	say(&verdict->remedy,
	    "Thread dumps, profilers and blocked writes to the log are the usual causes%s.",
	    dossier->run->jdk_at_least < 15
		    ? ", and bias revocation, which -XX:-UseBiasedLocking ends"
		    : "");
	return holds(verdict,
		     warning_if(habitual || stops->max > dossier->evidence->pauses.all.max),
		     &stops->worst);
}

/* Findings about the time for which the application was stopped. */
#include "findings/rule.h"

#define HIGH_OVERHEAD_PCT 10
#define CRITICAL_OVERHEAD_PCT 50
#define MANY_PAUSES 10
#define CRITICAL_NS (10 * NS_PER_S)
#define NON_GC_SHARE 0.005 /* of the observed time */

/* The finding for each cause that explains a pause by itself. */
static const enum finding_id blame_for_cause[CAUSE_COUNT] = {
	[CAUSE_EXPLICIT] = FINDING_EXPLICIT_GC,
	[CAUSE_TOOL] = FINDING_HEAP_INSPECTION,
	[CAUSE_METASPACE] = FINDING_METASPACE_THRESHOLD,
	[CAUSE_METASPACE_LAST_DITCH] = FINDING_METASPACE_THRESHOLD,
	[CAUSE_CODE_CACHE] = FINDING_CODE_CACHE,
	[CAUSE_PERIODIC] = FINDING_PERIODIC_FULL_GC,
};

bool judge_gc_overhead(const struct analysis *analysis, struct rule_result *result)
{
	const double *figures = analysis->figures;
	double paused_pct = 100 - figures[FIGURE_THROUGHPUT_PCT];
	double waited_ns = 0;

	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++)
		waited_ns += analysis->diagnosis->pause_time[kind].waited_ns;
	if (!(paused_pct > HIGH_OVERHEAD_PCT && figures[FIGURE_PAUSE_COUNT] >= MANY_PAUSES &&
	      figures[FIGURE_OBSERVED_S] >= 1))
		return false;
	strbuf_addf(&result->message, "GC pauses take %.0f%% of the time.", paused_pct);
	strbuf_addf(&result->evidence, "The application was stopped for %s of %s.",
		    TIME(paused_pct / 100 * figures[FIGURE_OBSERVED_S] * NS_PER_S),
		    TIME(figures[FIGURE_OBSERVED_S] * NS_PER_S));
	strbuf_addf(&result->remedy,
		    "Allocate less, or size the heap so that collections come less often.");
	name_flags(result,
		   has_trait(analysis->run, TRAIT_CONTIGUOUS_GENERATIONS) ? "-Xmx, -Xmn" : "-Xmx");
	for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
		if (blame_for_cause[cause] &&
		    analysis->triggers.pauses[cause].total > analysis->pauses.all.total / 3)
			result->blame = blame_for_cause[cause];
	if (analysis->pauses.of_kind[PAUSE_REMARK].total > analysis->pauses.all.total / 2)
		result->blame = FINDING_FREQUENT_CYCLES;
	if (paused_pct - 100 * share_of_time(analysis, waited_ns) <= HIGH_OVERHEAD_PCT &&
	    waited_ns > analysis->pauses.all.total / 2)
		result->blame = FINDING_HOST_STARVED;
	return holds(result, critical_if(paused_pct > CRITICAL_OVERHEAD_PCT),
		     analysis->pauses.all.count > 0 ? &analysis->pauses.all.worst : NULL);
}

/* Whether that pause is the worst of these, and they account for most of it. */
static bool accounts_for(const struct event_stats *seen, const struct cited_pause *pause)
{
	return seen->count > 0 && seen->worst.line == pause->citation.line &&
	       seen->worst.file == pause->citation.file &&
	       seen->max > to_double(pause->duration_ns) / 2;
}

/* Why there was such a pause at all. */
static enum finding_id blame_for_pause(const struct analysis *analysis,
				       const struct cited_pause *pause)
{
	const struct event_stats *outcomes = analysis->guarantee.outcomes;

	for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
		if (blame_for_cause[cause] && accounts_for(&analysis->triggers.fulls[cause], pause))
			return blame_for_cause[cause];
	if (pause->marks & MARK_CONCURRENT_MODE_FAILURE)
		return FINDING_CONCURRENT_MODE_FAILURE;
	if (pause->marks & MARK_EVACUATION_FAILED)
		return FINDING_EVACUATION_FAILURE;
	if (pause->kind == PAUSE_REMARK)
		return FINDING_LONG_REMARK;
	if (has_trait(analysis->run, TRAIT_DEGENERATED_GC))
		return FINDING_DEGENERATED_GC;
	for (size_t outcome = GUARANTEE_SKIPPED; outcome < GUARANTEE_OUTCOME_COUNT; outcome++)
		if (accounts_for(&outcomes[outcome], pause) ||
		    (pause->kind == PAUSE_FULL &&
		     outcomes[outcome].count * 2 >= analysis->pauses.of_kind[PAUSE_FULL].count))
			return FINDING_PROMOTION_FAILURE;
	if (accounts_for(&analysis->triggers.growing_fulls, pause))
		return FINDING_HEAP_RESIZING;
	if (pause->kind != PAUSE_FULL)
		return FINDING_NONE;
	if (analysis->triggers.old_full.longest >= EXHAUSTING_STREAK)
		return FINDING_HEAP_EXHAUSTED;
	return accounts_for(&analysis->guarantee.unexplained, pause) ? FINDING_PROMOTION_FAILURE
								     : FINDING_FULL_GC;
}

/* Why a pause that had to happen took so long. */
static enum finding_id blame_for_work(const struct analysis *analysis, enum pause_kind kind,
				      enum work work)
{
	const struct pause_work *all = &analysis->pause_work;

	if (work == WORK_REFERENCES)
		return FINDING_REFERENCE_PROCESSING;
	if (kind > PAUSE_MIXED)
		return FINDING_NONE;
	if (lacks_cpus(analysis) &&
	    (work == WORK_COPY || work == WORK_NOT_COPY || work == WORK_TERMINATION))
		return lacks_cpus(analysis);
	if (work == find_creep(&all->young_history).work && work != WORK_UNKNOWN)
		return FINDING_PAUSE_CREEP;
	return work == slowest_phase(all) ? FINDING_SLOW_PHASE : FINDING_NONE;
}

/* The host is the root where the pause would not be long without it, or had no other cause. */
static void explain_pause(const struct analysis *analysis, const struct cited_pause *worst,
			  struct rule_result *result)
{
	const struct pause_split *pause = &analysis->pause_work.longest[worst->kind];
	const struct pause_time *time = &pause->split.time;
	enum finding_id blame = blame_for_pause(analysis, worst);
	enum work work = main_work(time);
	bool by_host = pause->limit == LIMIT_KERNEL || time->waited_ns > time->total_ns / 4;

	describe_pause(&result->evidence, pause);
	if (by_host) {
		advise_on_limit(result, analysis, pause->limit);
		if (blame && blame != FINDING_LONG_REMARK && pause->limit == LIMIT_HOST &&
		    time->total_ns - time->waited_ns >= NS_PER_S)
			result->blame = blame;
		return;
	}
	result->blame = blame ? blame : blame_for_work(analysis, worst->kind, work);
	if (result->blame && result->blame == lacks_cpus(analysis))
		advise_on_cpus(result, analysis);
	else
		advise_on_work(result, analysis, worst->kind, &pause->split, work);
}

bool judge_long_pause(const struct analysis *analysis, struct rule_result *result)
{
	const struct pauses *pauses = &analysis->pauses;
	const struct cited_pause *worst = &pauses->worst[0];

	if (worst->duration_ns < NS_PER_S)
		return false;
	strbuf_addf(&result->message, "The longest pause stopped the application for %s.",
		    TIME(worst->duration_ns));
	strbuf_addf(&result->evidence, "The longest %s pause took %s",
		    pause_kind_names[worst->kind], TIME(worst->duration_ns));
	if (worst->cause)
		strbuf_addf(&result->evidence, " (%s)", worst->cause);
	strbuf_addf(&result->evidence, ".");
	explain_pause(analysis, worst, result);
	strbuf_addf(&result->evidence, " Of %s, these took a second or more",
		    COUNTED(pauses->all.count, "pause"));
	for (size_t kind = 0, listed = 0; kind < PAUSE_KIND_COUNT; kind++)
		if (pauses->over_a_second[kind] > 0)
			strbuf_addf(&result->evidence, "%s %s %s", listed++ ? "," : ":",
				    COUNT(pauses->over_a_second[kind]), pause_kind_names[kind]);
	strbuf_addf(&result->evidence, ".");
	return holds(result, critical_if(worst->duration_ns >= CRITICAL_NS), &worst->citation);
}

bool judge_slow_safepoint(const struct analysis *analysis, struct rule_result *result)
{
	const struct safepoints *safepoints = &analysis->safepoints;
	const struct event_stats *slow = &safepoints->slow_reach;
	bool frequent = slow->count >= MANY_PAUSES && slow->total >= safepoints->all.total / 10;

	if (!frequent && slow->max < NOTABLE_PAUSE_NS)
		return false;
	strbuf_addf(
		&result->message,
		"Some threads are slow to reach a safepoint, and all the others wait for them.");
	strbuf_addf(&result->evidence,
		    "Stopping the threads took 50 ms or more at %s of %s, and %s at most.",
		    COUNT(slow->count), COUNTED(safepoints->all.count, "safepoint"),
		    TIME(slow->max));
	strbuf_addf(
		&result->remedy,
		"-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=100 names the thread. Long counted loops (-XX:+UseCountedLoopSafepoints), mapped files and a busy host are the usual causes.");
	return holds(result, warning_if(frequent || slow->max >= HARMFUL_PAUSE_NS), &slow->worst);
}

bool judge_non_gc_pauses(const struct analysis *analysis, struct rule_result *result)
{
	const struct safepoints *safepoints = &analysis->safepoints;
	const struct event_stats *stops = &safepoints->beyond_gc;
	double other_ns = analysis->figures[FIGURE_SAFEPOINT_OTHER_MS] * NS_PER_MS -
			  safepoints->other_reach_ns;
	bool frequent = other_ns > analysis->pauses.all.total && other_ns >= HARMFUL_PAUSE_NS &&
			share_of_time(analysis, other_ns) >= NON_GC_SHARE;

	if (!frequent && !(stops->max >= NS_PER_S && !isnan(other_ns)))
		return false;
	strbuf_addf(&result->message, "The JVM stops the application for more than GC.");
	strbuf_addf(
		&result->evidence,
		"Other stops took %s, against %s for GC pauses; the longest beyond any pause took %s",
		TIME(other_ns), TIME(analysis->pauses.all.total), TIME(stops->max));
	if (safepoints->worst_operation)
		strbuf_addf(&result->evidence, " (%s)", safepoints->worst_operation);
	strbuf_addf(&result->evidence, ".");
	if (!safepoints->worst_operation && analysis->run->format == FORMAT_LEGACY)
		strbuf_addf(&result->remedy,
			    "-XX:+PrintSafepointStatistics names the operations. ");
	strbuf_addf(&result->remedy,
		    "Thread dumps, profilers and blocked writes to the log are the usual causes%s.",
		    may_have_trait(analysis->run, TRAIT_BIASED_LOCKING)
			    ? ", and bias revocation, which -XX:-UseBiasedLocking ends"
			    : "");
	return holds(result, warning_if(frequent || stops->max > analysis->pauses.all.max),
		     &stops->worst);
}

/* Findings about the time for which the application was stopped. */
#include "findings/rule.h"

#include "hotspot/flags.h"

#include <string.h>

#define HIGH_OVERHEAD_PCT 10
#define CRITICAL_OVERHEAD_PCT 50
#define MANY_PAUSES 10
/* Lengths of a pause, or of a part of one. */
#define LONG_MEAN_NS (100 * NS_PER_MS)
#define NOTABLE_NS (200 * NS_PER_MS)
#define HARMFUL_NS (500 * NS_PER_MS)
#define CRITICAL_NS (10 * NS_PER_S)
/* Shares of the pause time. */
#define NOTABLE_REFERENCE_SHARE 0.05
#define HARMFUL_REFERENCE_SHARE 0.2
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

bool judge_gc_overhead(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const double *figures = input->figures;
	double paused_pct = 100 - figures[FIGURE_THROUGHPUT_PCT];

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
		   has_trait(input->run, TRAIT_CONTIGUOUS_GENERATIONS) ? "-Xmx, -Xmn" : "-Xmx");
	for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
		if (blame_for_cause[cause] &&
		    evidence->triggers.pauses[cause].total > evidence->pauses.all.total / 3)
			result->blame = blame_for_cause[cause];
	if (evidence->pauses.of_kind[PAUSE_REMARK].total > evidence->pauses.all.total / 2)
		result->blame = FINDING_FREQUENT_CYCLES;
	return holds(result, critical_if(paused_pct > CRITICAL_OVERHEAD_PCT),
		     evidence->pauses.all.count > 0 ? &evidence->pauses.all.worst : NULL);
}

/* Whether that pause is the worst of these, and they account for most of it. */
static bool accounts_for(const struct event_stats *seen, const struct long_pause *pause)
{
	return seen->count > 0 && seen->worst.place.line == pause->moment.place.line &&
	       seen->worst.place.file == pause->moment.place.file &&
	       seen->max > to_double(pause->duration_ns) / 2;
}

static enum finding_id blame_for_pause(const struct rule_input *input,
				       const struct long_pause *pause)
{
	const struct evidence *evidence = input->evidence;
	const struct event_stats *outcomes = evidence->guarantee.outcomes;

	if (accounts_for(&evidence->pause_cpu.starved, pause) && pause->kind != PAUSE_FULL)
		return FINDING_HOST_STARVED;
	if (accounts_for(&evidence->pause_cpu.in_kernel, pause))
		return FINDING_HOST_KERNEL_TIME;
	if (accounts_for(&evidence->pause_cpu.references, pause))
		return FINDING_REFERENCE_PROCESSING;
	for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
		if (blame_for_cause[cause] && accounts_for(&evidence->triggers.fulls[cause], pause))
			return blame_for_cause[cause];
	if (pause->marks & MARK_CONCURRENT_MODE_FAILURE)
		return FINDING_CONCURRENT_MODE_FAILURE;
	if (pause->marks & MARK_EVACUATION_FAILED)
		return FINDING_EVACUATION_FAILURE;
	if (pause->kind == PAUSE_REMARK)
		return FINDING_LONG_REMARK;
	if (has_trait(input->run, TRAIT_DEGENERATED_GC))
		return FINDING_DEGENERATED_GC;
	for (size_t outcome = GUARANTEE_SKIPPED; outcome < GUARANTEE_OUTCOME_COUNT; outcome++)
		if (accounts_for(&outcomes[outcome], pause) ||
		    (pause->kind == PAUSE_FULL &&
		     outcomes[outcome].count * 2 >= evidence->pauses.of_kind[PAUSE_FULL].count))
			return FINDING_PROMOTION_FAILURE;
	if (accounts_for(&evidence->triggers.growing_fulls, pause))
		return FINDING_HEAP_RESIZING;
	if (pause->kind != PAUSE_FULL)
		return FINDING_NONE;
	if (evidence->triggers.old_full.longest >= EXHAUSTING_STREAK)
		return FINDING_HEAP_EXHAUSTED;
	return accounts_for(&evidence->guarantee.unexplained, pause) ? FINDING_PROMOTION_FAILURE
								     : FINDING_FULL_GC;
}

static const char *shorter_pauses(const struct run *run, enum pause_kind kind)
{
	if (kind == PAUSE_FULL)
		return "A Full GC takes time in proportion to the live set. Avoid Full GCs, or use a concurrent collector.";
	if (has_trait(run, TRAIT_YOUNG_REGIONS))
		return "Look at the phases of that pause. Object copy depends on the size of eden, which G1 derives from -XX:MaxGCPauseMillis and -XX:G1MaxNewSizePercent.";
	if (kind == PAUSE_YOUNG && has_trait(run, TRAIT_SINGLE_THREADED))
		return "A young pause takes time in proportion to what survives, which depends on -Xmn. Serial copies it with a single thread.";
	if (kind == PAUSE_YOUNG)
		return "A young pause takes time in proportion to what survives, which depends on -Xmn, and is shared among -XX:ParallelGCThreads.";
	if (kind == PAUSE_INITIAL_MARK && has_trait(run, TRAIT_CONCURRENT_SWEEP))
		return "The initial mark scans the young generation: add -XX:+CMSParallelInitialMarkEnabled, or raise -XX:CMSWaitDuration so that it follows a young collection.";
	return "Look at the phases of that pause, and at the load on the host at the time.";
}

bool judge_long_pause(const struct rule_input *input, struct rule_result *result)
{
	const struct pauses *pauses = &input->evidence->pauses;
	const struct long_pause *worst = &pauses->worst[0];

	if (worst->duration_ns < NS_PER_S)
		return false;
	strbuf_addf(&result->message, "The longest pause stopped the application for %s.",
		    TIME(worst->duration_ns));
	strbuf_addf(&result->evidence, "The longest %s pause took %s",
		    pause_kind_names[worst->kind], TIME(worst->duration_ns));
	if (worst->cause)
		strbuf_addf(&result->evidence, " (%s)", worst->cause);
	strbuf_addf(&result->evidence, ". Of %s, these took a second or more",
		    COUNTED(pauses->all.count, "pause"));
	for (size_t kind = 0, listed = 0; kind < PAUSE_KIND_COUNT; kind++)
		if (pauses->over_a_second[kind] > 0)
			strbuf_addf(&result->evidence, "%s %s %s", listed++ ? "," : ":",
				    COUNT(pauses->over_a_second[kind]), pause_kind_names[kind]);
	strbuf_addf(&result->evidence, ".");
	strbuf_addf(&result->remedy, "%s", shorter_pauses(input->run, worst->kind));
	result->blame = blame_for_pause(input, worst);
	return holds(result, critical_if(worst->duration_ns >= CRITICAL_NS), &worst->moment);
}

static const char *faster_references(const struct run *run)
{
	if (flag_in_effect(run, "ParallelRefProcEnabled") == 1 ||
	    (run->collector != COLLECTOR_UNKNOWN && !flag_is_usable(run, "ParallelRefProcEnabled")))
		return "Create fewer finalizable objects and soft or weak references.";
	return "Add -XX:+ParallelRefProcEnabled, and create fewer finalizable objects and soft or weak references.";
}

static const char *shorter_remark(const struct rule_input *input)
{
	const struct pause_cpu *pause_cpu = &input->evidence->pause_cpu;
	const char *phase = pause_cpu->remark_phase.name;

	if (phase && is_reference_phase(phase))
		return faster_references(input->run);
	if (phase && (strcasestr(phase, "unloading") || strcasestr(phase, "table")))
		return "Generate fewer classes and intern fewer strings.";
	if (flag_is_usable(input->run, "CMSScavengeBeforeRemark") && !pause_cpu->remark_scavenged)
		return "The remark scans the young generation: -XX:+CMSScavengeBeforeRemark empties it first.";
	return "Look at the phases of the remark, and check that -XX:ParallelGCThreads suits the CPUs.";
}

bool judge_long_remark(const struct rule_input *input, struct rule_result *result)
{
	const struct pause_cpu *pause_cpu = &input->evidence->pause_cpu;
	const struct event_stats *remarks = &input->evidence->pauses.of_kind[PAUSE_REMARK];
	double mean_ns = ratio(remarks->total, (double)remarks->count);

	if (remarks->max < NOTABLE_NS ||
	    to_ms(remarks->max) < 2 * input->figures[FIGURE_YOUNG_PAUSE_MEAN_MS])
		return false;
	if (mean_ns < LONG_MEAN_NS && remarks->max < NS_PER_S)
		return false;
	strbuf_addf(&result->message, "Remark pauses are long.");
	strbuf_addf(&result->evidence, "%s took %s on average, the longest %s.",
		    COUNTED(remarks->count, "remark"), TIME(mean_ns), TIME(remarks->max));
	if (pause_cpu->remark_phase.name)
		strbuf_addf(&result->evidence, " Of that, \"%s\" took %s.",
			    pause_cpu->remark_phase.name,
			    TIME(pause_cpu->remark_phase.duration_ns));
	if (known(pause_cpu->remark_young_bytes))
		strbuf_addf(&result->evidence, " The young generation held %s.",
			    BYTES(pause_cpu->remark_young_bytes));
	strbuf_addf(&result->remedy, "%s", shorter_remark(input));
	if (pause_cpu->remark_phase.name && is_reference_phase(pause_cpu->remark_phase.name))
		result->blame = FINDING_REFERENCE_PROCESSING;
	return holds(result, warning_if(remarks->max >= HARMFUL_NS), &remarks->worst);
}

bool judge_reference_processing(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *slow = &input->evidence->pause_cpu.references;
	double share = ratio(slow->total, input->evidence->pauses.all.total);
	bool harmful = slow->max >= NS_PER_S ||
		       (slow->count >= REPEATED && share >= HARMFUL_REFERENCE_SHARE);

	if (!harmful && slow->max < HARMFUL_NS &&
	    !(slow->count >= REPEATED && share >= NOTABLE_REFERENCE_SHARE))
		return false;
	strbuf_addf(&result->message,
		    "Processing soft, weak, final and phantom references lengthens the pauses.");
	strbuf_addf(&result->evidence,
		    "References took over a fifth of %s longer than 50 ms: %s in all, %s at most.",
		    COUNTED(slow->count, "pause"), TIME(slow->total), TIME(slow->max));
	strbuf_addf(&result->remedy, "%s", faster_references(input->run));
	return holds(result, warning_if(harmful), &slow->worst);
}

bool judge_slow_safepoint(const struct rule_input *input, struct rule_result *result)
{
	const struct safepoints *safepoints = &input->evidence->safepoints;
	const struct event_stats *slow = &safepoints->slow_reach;
	bool frequent = slow->count >= MANY_PAUSES && slow->total >= safepoints->all.total / 10;

	if (!frequent && slow->max < NOTABLE_NS)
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
	return holds(result, warning_if(frequent || slow->max >= HARMFUL_NS), &slow->worst);
}

bool judge_non_gc_pauses(const struct rule_input *input, struct rule_result *result)
{
	const struct safepoints *safepoints = &input->evidence->safepoints;
	const struct event_stats *stops = &safepoints->beyond_gc;
	double other_ns =
		input->figures[FIGURE_SAFEPOINT_OTHER_MS] * NS_PER_MS - safepoints->reach.total;
	bool frequent = other_ns > input->evidence->pauses.all.total && other_ns >= HARMFUL_NS &&
			share_of_time(input, other_ns) >= NON_GC_SHARE;

	if (!frequent && !(stops->max >= NS_PER_S && other_ns >= NS_PER_S))
		return false;
	strbuf_addf(&result->message, "The JVM stops the application for more than GC.");
	strbuf_addf(&result->evidence,
		    "Other stops took %s, against %s for GC pauses; the longest took %s",
		    TIME(other_ns), TIME(input->evidence->pauses.all.total), TIME(stops->max));
	if (safepoints->worst_operation)
		strbuf_addf(&result->evidence, " (%s)", safepoints->worst_operation);
	strbuf_addf(&result->evidence, ".");
	if (!safepoints->worst_operation && input->run->format == FORMAT_LEGACY)
		strbuf_addf(&result->remedy,
			    "-XX:+PrintSafepointStatistics names the operations. ");
	strbuf_addf(&result->remedy,
		    "Thread dumps, profilers and blocked writes to the log are the usual causes%s.",
		    may_have_trait(input->run, TRAIT_BIASED_LOCKING)
			    ? ", and bias revocation, which -XX:-UseBiasedLocking ends"
			    : "");
	return holds(result, warning_if(frequent || stops->max > input->evidence->pauses.all.max),
		     &stops->worst);
}

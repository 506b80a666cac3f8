/* Findings about collections that something other than a full eden triggered. */
#include "findings/rule.h"

#include "hotspot/flags.h"

#define HARMFUL_TIME_SHARE 0.01
#define HARMFUL_PAUSE_SHARE 0.25
#define NOTICEABLE_NS (100 * NS_PER_MS)
#define RMI_PERIOD_NS (3600.0 * NS_PER_S)
#define RMI_JITTER 0.1
#define SEVERAL 5 /* more than the Metaspace thresholds that every start-up passes */
#define MANY_CODE_CACHE_GCS 10
#define MANY_MINIMAL_EDENS 20
#define MANY_PREVENTIVE 10
#define POOR_THROUGHPUT_PCT 95

/* Parallel runs a young collection before the full one, with the same cause: one request. */
static struct event_stats requests_for(const struct analysis *analysis, enum cause cause)
{
	const struct triggers *triggers = &analysis->triggers;

	if (triggers->cycles[cause].count > 0)
		return joined(triggers->cycles[cause], triggers->fulls[cause]);
	if (triggers->fulls[cause].count > 0 &&
	    !has_trait(analysis->run, TRAIT_MARKING_STARTS_IN_YOUNG))
		return triggers->fulls[cause];
	return triggers->pauses[cause];
}

static bool fulls_hurt(const struct analysis *analysis, const struct event_stats *fulls)
{
	double of_pauses = ratio(to_ms(fulls->total), analysis->figures[FIGURE_PAUSE_TOTAL_MS]);

	return fulls->max >= NS_PER_S ||
	       (fulls->count >= REPEATED &&
		(share_of_time(analysis, fulls->total) >= HARMFUL_TIME_SHARE ||
		 (of_pauses >= HARMFUL_PAUSE_SHARE && fulls->max >= NOTICEABLE_NS)));
}

static void describe_fulls(const struct event_stats *fulls, struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s took %s", COUNTED(fulls->count, "Full GC"),
		    TIME(fulls->total));
	if (fulls->count > 1)
		strbuf_addf(&result->evidence, ", the longest %s", TIME(fulls->max));
	strbuf_addf(&result->evidence, ".");
}

static void describe_requests(const char *who, const struct event_stats *requests,
			      const struct event_stats *fulls, struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s triggered %s", who,
		    COUNTED(requests->count, "collection"));
	strbuf_addf(&result->evidence, fulls->count > 0 ? ". " : ", and no Full GC.");
	if (fulls->count > 0)
		describe_fulls(fulls, result);
}

static bool is_hourly(struct period period)
{
	return fabs(period.ns / RMI_PERIOD_NS - 1) <= RMI_JITTER;
}

static void describe_period(struct period period, struct rule_result *result)
{
	if (isnan(period.ns))
		return;
	strbuf_addf(&result->evidence, " They come every %s", TIME(period.ns));
	if (period.fitting < period.out_of)
		strbuf_addf(&result->evidence, " (%s of the last %s)", COUNT(period.fitting),
			    COUNTED(period.out_of, "interval"));
	strbuf_addf(&result->evidence, ".");
}

static void advise_on_explicit(const struct analysis *analysis, struct period period,
			       bool stops_the_world, struct rule_result *result)
{
	static const char rmi_flags[] =
		"-Dsun.rmi.dgc.server.gcInterval and -Dsun.rmi.dgc.client.gcInterval";

	if (is_hourly(period))
		strbuf_addf(&result->remedy,
			    "RMI, which remote JMX also uses, calls it once an hour: raise %s.",
			    rmi_flags);
	else if (!isnan(period.ns))
		strbuf_addf(
			&result->remedy,
			"Find the timer that calls it, and remove it. It is RMI's if %s have that value. Steady use of direct buffers calls it too, at -XX:MaxDirectMemorySize.",
			rmi_flags);
	else
		strbuf_addf(&result->remedy, "Find the calls, and remove them.");
	if (stops_the_world && flag_is_usable(analysis->run, "ExplicitGCInvokesConcurrent"))
		strbuf_addf(&result->remedy,
			    " -XX:+ExplicitGCInvokesConcurrent makes the collections concurrent.");
	strbuf_addf(&result->remedy,
		    " Avoid -XX:+DisableExplicitGC, which can let direct buffers run out.");
}

bool judge_explicit_gc(const struct analysis *analysis, struct rule_result *result)
{
	const struct triggers *triggers = &analysis->triggers;
	const struct event_stats *sampled = &analysis->samples.requested;
	struct event_stats requests = joined(requests_for(analysis, CAUSE_EXPLICIT), *sampled);
	struct event_stats fulls = joined(triggers->fulls[CAUSE_EXPLICIT], *sampled);
	struct period period = recurrence_period(&triggers->requests);

	if (requests.count == 0)
		return false;
	if (is_hourly(period))
		strbuf_addf(&result->message,
			    "System.gc() forces a collection every hour, which points to RMI.");
	else
		strbuf_addf(&result->message, "System.gc() forces collections%s.",
			    isnan(period.ns) ? "" : " at regular intervals");
	describe_requests("System.gc()", &requests, &fulls, result);
	describe_period(period, result);
	advise_on_explicit(analysis, period, fulls.count > 0, result);
	return holds(result, warning_if(fulls_hurt(analysis, &fulls)),
		     fulls.count > 0 ? &fulls.worst : &requests.worst);
}

/* The JDK calls System.gc() when direct buffers reach their limit; a timer would be regular. */
bool judge_off_heap_pressure(const struct analysis *analysis, struct rule_result *result)
{
	const struct triggers *triggers = &analysis->triggers;
	struct event_stats requests = requests_for(analysis, CAUSE_EXPLICIT);

	if (holds_by_error(&analysis->exhaustion.errors[OOM_DIRECT_BUFFER], result)) {
		strbuf_addf(
			&result->message,
			"OutOfMemoryError: direct buffers, which lie outside the heap, reached their limit.");
	} else if (triggers->burst_requests >= SEVERAL &&
		   triggers->burst_requests * 4 >= requests.count &&
		   recurrence_is_bursty(&triggers->requests)) {
		strbuf_addf(
			&result->message,
			"System.gc() comes in bursts while the heap has room, as when direct buffers reach their limit.");
		strbuf_addf(
			&result->evidence,
			"%s of %s came within 10 s of the one before, with over half of the heap free.",
			COUNT(triggers->burst_requests), COUNTED(requests.count, "call"));
		holds(result, SEVERITY_INFO, &requests.worst);
	} else {
		return false;
	}
	strbuf_addf(
		&result->remedy,
		"Check the direct buffers with -XX:NativeMemoryTracking=summary. Pool them, or raise -XX:MaxDirectMemorySize.");
	return true;
}

bool judge_heap_inspection(const struct analysis *analysis, struct rule_result *result)
{
	struct event_stats requests = requests_for(analysis, CAUSE_TOOL);
	const struct event_stats *fulls = &analysis->triggers.fulls[CAUSE_TOOL];

	if (requests.count == 0)
		return false;
	strbuf_addf(&result->message,
		    "A tool forced collections: a heap dump, a class histogram, jcmd or an agent.");
	describe_requests("A tool", &requests, fulls, result);
	strbuf_addf(&result->remedy,
		    "Do not run jmap -histo:live, jcmd GC.run or heap dumps in production.");
	return holds(result, warning_if(fulls_hurt(analysis, fulls)), &requests.worst);
}

/* CMS names no cause for a cycle, so its classes are blamed by elimination. */
static bool judge_cycles_for_classes(const struct analysis *analysis, struct rule_result *result)
{
	const struct run *run = analysis->run;
	const struct cycles *cycles = &analysis->cycles;
	bool permgen = has_permgen(run);

	if (cycles->class_starts.count < SEVERAL)
		return false;
	strbuf_addf(&result->message,
		    "%s, most likely, starts CMS cycles that the heap does not need.",
		    permgen ? "A nearly full PermGen" : "Metaspace");
	strbuf_addf(&result->evidence,
		    "%s of %s began with the old generation well below its trigger.",
		    COUNT(cycles->class_starts.count), COUNTED(cycles->starts, "cycle"));
	strbuf_addf(
		&result->remedy,
		"Check with 'jstat -gccause PID' how full it is, and give the classes room well below %s.",
		permgen ? "92% of PermGen, or -XX:CMSInitiatingPermOccupancyFraction"
			: "the Metaspace threshold");
	if (!run->logged_flags || flag_in_effect(run, "ExplicitGCInvokesConcurrent") == 1 ||
	    jvm_flag_find(&run->flags, "ExplicitGCInvokesConcurrentAndUnloadsClasses"))
		strbuf_addf(
			&result->remedy,
			" If they do, the cycles are System.gc() under -XX:+ExplicitGCInvokesConcurrent.");
	name_flags(result, permgen ? "-XX:PermSize, -XX:MaxPermSize" : "-XX:MetaspaceSize");
	return holds(result, SEVERITY_INFO, &cycles->class_starts.worst);
}

bool judge_metaspace_threshold(const struct analysis *analysis, struct rule_result *result)
{
	struct event_stats requests = requests_for(analysis, CAUSE_METASPACE);
	const struct event_stats *fulls = &analysis->triggers.fulls[CAUSE_METASPACE];
	double peak_bytes = analysis->figures[FIGURE_META_PEAK_BYTES];
	bool permgen = has_permgen(analysis->run);

	if (requests.count == 0)
		return judge_cycles_for_classes(analysis, result);
	strbuf_addf(&result->message,
		    permgen ? "Class loading fills PermGen and triggers collections."
			    : "Class loading triggers collections each time Metaspace must grow.");
	describe_requests(permgen ? "PermGen" : "Metaspace", &requests, fulls, result);
	if (!isnan(peak_bytes))
		strbuf_addf(&result->evidence, " Its use peaked at %s.", BYTES(peak_bytes));
	strbuf_addf(
		&result->remedy,
		"Give the classes, from the start, the room that they take once all are loaded.");
	name_flags(result, permgen ? "-XX:PermSize, -XX:MaxPermSize" : "-XX:MetaspaceSize");
	return holds(result,
		     warning_if(fulls_hurt(analysis, fulls) &&
				(fulls->count >= SEVERAL || fulls->max >= NS_PER_S)),
		     &requests.worst);
}

bool judge_code_cache(const struct analysis *analysis, struct rule_result *result)
{
	struct event_stats requests = requests_for(analysis, CAUSE_CODE_CACHE);
	const struct event_stats *fulls = &analysis->triggers.fulls[CAUSE_CODE_CACHE];

	if (fulls->count == 0 && requests.count < MANY_CODE_CACHE_GCS)
		return false;
	strbuf_addf(&result->message,
		    "The code cache triggered collections, to unload compiled code.");
	describe_requests("The code cache", &requests, fulls, result);
	strbuf_addf(&result->remedy, "Raise -XX:ReservedCodeCacheSize.");
	return holds(result, warning_if(fulls_hurt(analysis, fulls)), &requests.worst);
}

bool judge_periodic_full_gc(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *fulls = &analysis->triggers.fulls[CAUSE_PERIODIC];

	if (fulls->count == 0)
		return false;
	strbuf_addf(&result->message,
		    "G1's periodic collections, which give idle memory back, run as Full GCs.");
	describe_fulls(fulls, result);
	strbuf_addf(
		&result->remedy,
		"-XX:-G1PeriodicGCInvokesConcurrent asks for that. Without it they are concurrent cycles; -XX:G1PeriodicGCInterval=0 ends them.");
	return holds(result, warning_if(fulls_hurt(analysis, fulls)), &fulls->worst);
}

bool judge_preventive_gc(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *pauses = &analysis->triggers.pauses[CAUSE_PREVENTIVE];
	int64_t collections = collections_of(analysis);

	if (pauses->count < MANY_PREVENTIVE || pauses->count * 4 < collections)
		return false;
	strbuf_addf(&result->message,
		    "G1 collects early and often, because it expects to run out of free space.");
	strbuf_addf(&result->evidence, "%s of %s were G1 Preventive Collections, and took %s.",
		    COUNT(pauses->count), COUNTED(collections, "collection"), TIME(pauses->total));
	strbuf_addf(
		&result->remedy,
		"Unless the heap is really short, -XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC ends them. JDK 21 no longer has them.");
	return holds(result,
		     warning_if(pauses->count * 2 >= collections &&
				share_of_time(analysis, pauses->total) >= HARMFUL_TIME_SHARE),
		     &pauses->worst);
}

bool judge_gclocker(const struct analysis *analysis, struct rule_result *result)
{
	const struct triggers *triggers = &analysis->triggers;
	const struct event_stats *pauses = &triggers->pauses[CAUSE_GCLOCKER];
	const struct event_stats *retries = &triggers->gclocker_retries;
	const struct oom_reports *errors = &analysis->exhaustion.with_room;
	int64_t needless = triggers->needless_gclocker.count;

	if (retries->count == 0 &&
	    (pauses->count < SEVERAL || pauses->count * 20 < collections_of(analysis)))
		return false;
	strbuf_addf(&result->message,
		    "Native code (JNI) holds up collections, and threads wait for memory.");
	strbuf_addf(&result->evidence, "The GCLocker deferred %s of %s.", COUNT(pauses->count),
		    COUNTED(collections_of(analysis), "collection"));
	if (needless > 0)
		strbuf_addf(&result->evidence, " %s found eden nearly empty.", COUNT(needless));
	if (retries->count > 0)
		strbuf_addf(&result->evidence, " %s gave up waiting, which risks OutOfMemoryError.",
			    COUNTED(retries->count, "allocation"));
	strbuf_addf(
		&result->remedy,
		"Shorten the critical sections, often those of compression code: pass it smaller or direct buffers. G1 on JDK 22 and later does not wait for them.");
	if (retries->count > 0)
		strbuf_addf(
			&result->remedy,
			" -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100 lets allocations wait for longer.");
	if (retries->count > 0 && holds_by_error(errors, result))
		return true;
	return holds(result,
		     warning_if(retries->count > 0 ||
				(needless >= SEVERAL && needless * 10 >= collections_of(analysis))),
		     retries->count > 0 ? &retries->worst : &pauses->worst);
}

static struct event_stats fulls_for_space(const struct analysis *analysis)
{
	struct event_stats fulls = { 0 };

	for (enum cause cause = 0; is_for_space(cause); cause++)
		fulls = joined(fulls, analysis->triggers.fulls[cause]);
	return fulls;
}

static bool judge_half_empty_fulls(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *fulls = &analysis->triggers.half_empty_fulls;
	struct period period = recurrence_period(&analysis->triggers.half_empty_times);

	strbuf_addf(&result->message,
		    "Full GCs ran with over half of the heap free, and the log names no cause.");
	describe_fulls(fulls, result);
	describe_period(period, result);
	strbuf_addf(
		&result->remedy, "%s Log with -XX:+PrintGCDetails -XX:+PrintGCCause to tell.",
		is_hourly(period)
			? "Once an hour points to RMI's System.gc() (-Dsun.rmi.dgc.server.gcInterval)."
			: "System.gc() and a full PermGen are the usual causes.");
	return holds(result, warning_if(fulls_hurt(analysis, fulls)), &fulls->worst);
}

/* Those that no other finding accounts for. */
bool judge_full_gc(const struct analysis *analysis, struct rule_result *result)
{
	const struct guarantee *guarantee = &analysis->guarantee;
	struct event_stats fulls = fulls_for_space(analysis);
	bool last_resort = has_trait(analysis->run, TRAIT_FULL_GC_IS_LAST_RESORT);
	int64_t explained = guarantee->concurrent_mode_failures.count +
			    guarantee->unexplained.count + analysis->triggers.growing_fulls.count;

	for (size_t outcome = GUARANTEE_SKIPPED; outcome < GUARANTEE_OUTCOME_COUNT; outcome++)
		explained += guarantee->outcomes[outcome].count;
	if (has_trait(analysis->run, TRAIT_CONCURRENT_EVACUATION) || fulls.count == 0)
		return false;
	explained += analysis->triggers.old_full.longest;
	if (analysis->triggers.half_empty_fulls.count * 2 > fulls.count - explained &&
	    analysis->triggers.half_empty_fulls.count > 0)
		return judge_half_empty_fulls(analysis, result);
	if (explained * 2 >= fulls.count || !(last_resort || fulls_hurt(analysis, &fulls)))
		return false;
	if (last_resort)
		strbuf_addf(&result->message, "%s fell back to Full GCs, its last resort.",
			    collector_titles[analysis->run->collector]);
	else
		strbuf_addf(&result->message, "The old generation fills up and needs Full GCs.");
	describe_fulls(&fulls, result);
	strbuf_addf(&result->remedy,
		    "Promote less, or leave the old generation more room beside the live set.");
	name_flags(result, "-Xmx");
	return holds(result, SEVERITY_WARNING, &fulls.worst);
}

bool judge_tight_pause_goal(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *minimal = &analysis->triggers.minimal_edens;
	int64_t young = analysis->pauses.of_kind[PAUSE_YOUNG].count;

	if (minimal->count < MANY_MINIMAL_EDENS || minimal->count * 3 < young * 2)
		return false;
	strbuf_addf(&result->message,
		    "G1 collects more often than it needs to: it keeps the young generation tiny.");
	strbuf_addf(&result->evidence, "%s of %s came after at most 6%% of the heap was allocated.",
		    COUNT(minimal->count), COUNTED(young, "young collection"));
	strbuf_addf(
		&result->remedy,
		"G1 needs a pause goal that it can meet, and a young generation that it may resize.");
	name_flags(result, "-XX:MaxGCPauseMillis, -Xmn, -XX:MaxNewSize");
	return holds(result,
		     warning_if(analysis->figures[FIGURE_THROUGHPUT_PCT] < POOR_THROUGHPUT_PCT),
		     &minimal->worst);
}

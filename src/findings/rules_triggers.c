/* Findings about collections that something other than a full eden set off. */
#include "findings/rule.h"

/* Parallel runs a young collection before the full one, with the same cause: one request. */
static struct event_stats requests_for(const struct rule_input *input, enum cause cause)
{
	const struct triggers *triggers = &input->evidence->triggers;

	if (triggers->cycles[cause].count > 0)
		return joined(triggers->cycles[cause], triggers->fulls[cause]);
	if (triggers->fulls[cause].count > 0 && input->run->collector != COLLECTOR_G1)
		return triggers->fulls[cause];
	return triggers->pauses[cause];
}

static bool fulls_hurt(const struct rule_input *input, const struct event_stats *fulls)
{
	double of_pauses = ratio(to_ms(fulls->total), input->figures[FIGURE_PAUSE_TOTAL_MS]);

	return fulls->max >= NS_PER_S ||
	       (fulls->count >= 3 &&
		(share_of_time(input, fulls->total) >= 0.01 || of_pauses >= 0.25));
}

static void describe_fulls(const struct event_stats *fulls, struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s took %s", COUNTED(fulls->count, "full collection"),
		    TIME(fulls->total));
	if (fulls->count > 1)
		strbuf_addf(&result->evidence, ", the longest %s", TIME(fulls->max));
	strbuf_addf(&result->evidence, ".");
}

static void describe_requests(const char *who, const struct event_stats *requests,
			      const struct event_stats *fulls, struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s set off %s", who,
		    COUNTED(requests->count, "collection"));
	strbuf_addf(&result->evidence, fulls->count > 0 ? ". " : ", and no full one.");
	if (fulls->count > 0)
		describe_fulls(fulls, result);
}

/* The standard deviation of the times between calls, over their mean. */
static double irregularity(const struct triggers *triggers)
{
	double mean_ns = sum_mean(&triggers->requests.intervals);
	double mean_square = ratio(triggers->request_intervals_squared,
				   (double)triggers->requests.intervals.count);

	return ratio(sqrt(fmax(0, mean_square - mean_ns * mean_ns)), mean_ns);
}

static void advise_on_explicit(const struct rule_input *input, bool stops_the_world,
			       struct rule_result *result)
{
	enum collector collector = input->run->collector;

	strbuf_addf(
		&result->remedy,
		"Remove the calls; if they come hourly or each minute, raise -Dsun.rmi.dgc.server.gcInterval and its client twin.");
	if (stops_the_world && (collector == COLLECTOR_CMS || collector == COLLECTOR_G1 ||
				collector == COLLECTOR_SHENANDOAH))
		strbuf_addf(&result->remedy,
			    " -XX:+ExplicitGCInvokesConcurrent makes them concurrent.");
	strbuf_addf(&result->remedy, " -XX:+DisableExplicitGC can let direct buffers run out.");
}

bool judge_explicit_gc(const struct rule_input *input, struct rule_result *result)
{
	const struct triggers *triggers = &input->evidence->triggers;
	const struct event_stats *sampled = &input->evidence->samples.requested;
	struct event_stats requests = joined(requests_for(input, CAUSE_EXPLICIT), *sampled);
	struct event_stats fulls = joined(triggers->fulls[CAUSE_EXPLICIT], *sampled);

	if (requests.count == 0)
		return false;
	strbuf_addf(&result->message, "System.gc() forces collections.");
	describe_requests("System.gc()", &requests, &fulls, result);
	if (triggers->requests.intervals.count >= 2 && irregularity(triggers) < 0.2)
		strbuf_addf(&result->evidence, " It is called every %s.",
			    TIME(sum_mean(&triggers->requests.intervals)));
	advise_on_explicit(input, fulls.count > 0, result);
	return holds(result, warning_if(fulls_hurt(input, &fulls)),
		     fulls.count > 0 ? &fulls.worst : &requests.worst);
}

/* The JDK calls System.gc() when direct buffers reach their limit; a timer would be regular. */
bool judge_off_heap_pressure(const struct rule_input *input, struct rule_result *result)
{
	const struct triggers *triggers = &input->evidence->triggers;
	const struct event_stats *errors = &triggers->out_of_direct_memory;
	struct event_stats requests = requests_for(input, CAUSE_EXPLICIT);

	if (errors->count > 0) {
		strbuf_addf(&result->message, "Direct buffers ran out of memory outside the heap.");
		strbuf_addf(&result->evidence, "The log reports OutOfMemoryError for them %s.",
			    COUNTED(errors->count, "time"));
	} else if (triggers->hasty_requests >= 5 &&
		   triggers->hasty_requests * 4 >= requests.count && irregularity(triggers) >= 1) {
		strbuf_addf(
			&result->message,
			"System.gc() comes in bursts while the heap has room, as when direct buffers reach their limit.");
		strbuf_addf(
			&result->evidence,
			"%s of %s came within 10 s of the one before, with over half of the heap free.",
			COUNT(triggers->hasty_requests), COUNTED(requests.count, "call"));
	} else {
		return false;
	}
	strbuf_addf(
		&result->remedy,
		"Check the direct buffers with -XX:NativeMemoryTracking=summary. Pool them, or raise -XX:MaxDirectMemorySize.");
	return holds(result, errors->count > 0 ? SEVERITY_CRITICAL : SEVERITY_INFO,
		     errors->count > 0 ? &errors->worst : &requests.worst);
}

bool judge_heap_inspection(const struct rule_input *input, struct rule_result *result)
{
	struct event_stats requests = requests_for(input, CAUSE_TOOL);
	const struct event_stats *fulls = &input->evidence->triggers.fulls[CAUSE_TOOL];

	if (requests.count == 0)
		return false;
	strbuf_addf(&result->message,
		    "A tool forced collections: a heap dump, a class histogram, jcmd or an agent.");
	describe_requests("A tool", &requests, fulls, result);
	strbuf_addf(
		&result->remedy,
		"Keep jmap -histo:live, jcmd GC.run and heap dumps away from a JVM that is serving.");
	return holds(result, warning_if(fulls_hurt(input, fulls)), &requests.worst);
}

bool judge_metaspace_threshold(const struct rule_input *input, struct rule_result *result)
{
	struct event_stats requests = requests_for(input, CAUSE_METASPACE);
	const struct event_stats *fulls = &input->evidence->triggers.fulls[CAUSE_METASPACE];
	double peak_bytes = input->figures[FIGURE_META_PEAK_BYTES];
	bool permgen = input->run->facts[FACT_PERMGEN] == 1;

	if (requests.count == 0)
		return false;
	strbuf_addf(&result->message,
		    permgen ? "A full PermGen set off collections."
			    : "Metaspace reached its threshold and set off collections.");
	describe_requests(permgen ? "PermGen" : "Metaspace", &requests, fulls, result);
	if (!isnan(peak_bytes))
		strbuf_addf(&result->evidence, " Its use peaked at %s.", BYTES(peak_bytes));
	strbuf_addf(&result->remedy, "Set %s above the steady use",
		    permgen ? "-XX:PermSize and -XX:MaxPermSize" : "-XX:MetaspaceSize");
	if (!isnan(peak_bytes))
		strbuf_addf(&result->remedy, ", such as %.0fm",
			    32 * ceil(1.5 * peak_bytes / (32 * MB)));
	strbuf_addf(&result->remedy, ".");
	/* Every start-up passes the first few thresholds. */
	return holds(result,
		     warning_if(fulls_hurt(input, fulls) &&
				(fulls->count > 4 || fulls->max >= NS_PER_S)),
		     &requests.worst);
}

bool judge_code_cache(const struct rule_input *input, struct rule_result *result)
{
	struct event_stats requests = requests_for(input, CAUSE_CODE_CACHE);
	const struct event_stats *fulls = &input->evidence->triggers.fulls[CAUSE_CODE_CACHE];

	if (fulls->count == 0 && requests.count < 10)
		return false;
	strbuf_addf(&result->message,
		    "The code cache set off collections, to unload compiled code.");
	describe_requests("The code cache", &requests, fulls, result);
	strbuf_addf(&result->remedy, "Raise -XX:ReservedCodeCacheSize.");
	return holds(result, warning_if(fulls_hurt(input, fulls)), &requests.worst);
}

bool judge_gclocker(const struct rule_input *input, struct rule_result *result)
{
	const struct triggers *triggers = &input->evidence->triggers;
	const struct event_stats *pauses = &triggers->pauses[CAUSE_GCLOCKER];
	const struct event_stats *retries = &triggers->gclocker_retries;
	int64_t needless = triggers->needless_gclocker.count;

	if (retries->count == 0 &&
	    (pauses->count < 5 || pauses->count * 20 < collections_of(input)))
		return false;
	strbuf_addf(&result->message, "JNI critical sections hold up collections.");
	strbuf_addf(&result->evidence,
		    "The GCLocker deferred %s of %s; %s found eden nearly empty.",
		    COUNT(pauses->count), COUNTED(collections_of(input), "collection"),
		    COUNT(needless));
	if (retries->count > 0)
		strbuf_addf(&result->evidence, " %s gave up waiting, which risks OutOfMemoryError.",
			    COUNTED(retries->count, "allocation"));
	strbuf_addf(
		&result->remedy,
		"Shorten the critical sections, often those of compression code: pass it smaller or direct buffers. G1 on JDK 22 and later does not wait for them.");
	return holds(result,
		     warning_if(retries->count > 0 ||
				(needless >= 5 && needless * 10 >= collections_of(input))),
		     retries->count > 0 ? &retries->worst : &pauses->worst);
}

static struct event_stats fulls_for_space(const struct rule_input *input)
{
	struct event_stats fulls = { 0 };

	for (enum cause cause = 0; is_for_space(cause); cause++)
		fulls = joined(fulls, input->evidence->triggers.fulls[cause]);
	return fulls;
}

static bool judge_roomy_fulls(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *fulls = &input->evidence->triggers.roomy_fulls;

	strbuf_addf(
		&result->message,
		"Full collections ran with over half of the heap free, and the log names no cause.");
	describe_fulls(fulls, result);
	strbuf_addf(
		&result->remedy,
		"System.gc() and a full PermGen are the usual causes. Log with -XX:+PrintGCDetails -XX:+PrintGCCause to tell.");
	return holds(result, warning_if(fulls_hurt(input, fulls)), &fulls->worst);
}

/* Those that no other finding accounts for. */
bool judge_full_gc(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const struct guarantee *guarantee = &evidence->guarantee;
	enum collector collector = input->run->collector;
	struct event_stats fulls = fulls_for_space(input);
	bool last_resort = collector == COLLECTOR_G1 || collector == COLLECTOR_CMS;
	int64_t explained = guarantee->concurrent_mode_failures.count +
			    guarantee->unexplained.count + evidence->triggers.growing_fulls.count;

	for (size_t outcome = GUARANTEE_SKIPPED; outcome < GUARANTEE_OUTCOME_COUNT; outcome++)
		explained += guarantee->outcomes[outcome].count;
	if (evacuates_concurrently(input->run) || fulls.count == 0)
		return false;
	explained += evidence->triggers.brimful.longest;
	if (evidence->triggers.roomy_fulls.count * 2 > fulls.count - explained &&
	    evidence->triggers.roomy_fulls.count > 0)
		return judge_roomy_fulls(input, result);
	if (explained * 2 >= fulls.count || !(last_resort || fulls_hurt(input, &fulls)))
		return false;
	if (last_resort)
		strbuf_addf(&result->message, "%s fell back on full collections, its last resort.",
			    collector_titles[collector]);
	else
		strbuf_addf(&result->message,
			    "The old generation fills up and needs full collections.");
	describe_fulls(&fulls, result);
	strbuf_addf(&result->remedy, "Raise -Xmx, or promote less.");
	return holds(result, SEVERITY_WARNING, &fulls.worst);
}

bool judge_tight_pause_goal(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *minimal = &input->evidence->triggers.minimal_edens;
	int64_t young = input->evidence->pauses.of_kind[PAUSE_YOUNG].count;

	if (minimal->count < 20 || minimal->count * 3 < young * 2)
		return false;
	strbuf_addf(
		&result->message,
		"G1 keeps eden at its smallest although the heap has room, so it collects more often than it needs to.");
	strbuf_addf(&result->evidence, "%s of %s came after at most 6%% of the heap was allocated.",
		    COUNT(minimal->count), COUNTED(young, "young collection"));
	strbuf_addf(
		&result->remedy,
		"Raise -XX:MaxGCPauseMillis, and remove -Xmn and -XX:MaxNewSize if they are set.");
	return holds(result, warning_if(input->figures[FIGURE_THROUGHPUT_PCT] < 95),
		     &minimal->worst);
}

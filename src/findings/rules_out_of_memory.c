/* Findings about memory that ran out: each kind of OutOfMemoryError has its cause and remedy. */
#include "findings/rule.h"

#include "hotspot/flags.h"

static const struct oom_reports *errors_of(const struct analysis *analysis, enum oom_kind kind)
{
	return &analysis->exhaustion.errors[kind];
}

bool holds_by_error(const struct oom_reports *reports, struct rule_result *result)
{
	if (reports->seen.count == 0)
		return false;
	strbuf_join(&result->evidence, " ", "The log reports \"%s\"", reports->text);
	if (reports->seen.count > 1)
		strbuf_addf(&result->evidence, ", and has %s of that kind",
			    COUNTED(reports->seen.count - 1, "more line"));
	strbuf_addf(&result->evidence, ".");
	return holds(result, SEVERITY_CRITICAL, &reports->seen.worst);
}

static void describe_heap(const struct oom_reports *reports, struct rule_result *result)
{
	if (reports->used_bytes <= reports->limit_bytes)
		strbuf_addf(&result->evidence,
			    " The collections before it left %s of the heap's %s in use.",
			    BYTES(reports->used_bytes), BYTES(reports->limit_bytes));
}

static bool explain_error(const struct oom_reports *reports, const char *message,
			  const char *remedy, struct rule_result *result)
{
	if (!holds_by_error(reports, result))
		return false;
	describe_heap(reports, result);
	strbuf_addf(&result->message, "%s", message);
	strbuf_addf(&result->remedy, "%s", remedy);
	return true;
}

static bool holds_by_streak(const struct streak *streak, const char *what,
			    struct rule_result *result)
{
	if (streak->longest < EXHAUSTING_STREAK)
		return false;
	strbuf_join(&result->evidence, " ", "%s in a row %s; the last left %s of %s in use.",
		    COUNTED(streak->longest, "Full GC"), what, BYTES(streak->heap.after_bytes),
		    BYTES(streak->heap.capacity_bytes));
	return holds(result, SEVERITY_CRITICAL, &streak->end);
}

static bool find_futile_collections(const struct analysis *analysis, struct rule_result *result)
{
	const struct triggers *triggers = &analysis->triggers;
	const struct event_stats *sampled = &analysis->samples.old_full;

	if (holds_by_streak(&triggers->freed_nothing, "each freed under 2% of the heap", result))
		return true;
	if (triggers->overhead_limit.count > 0) {
		strbuf_addf(&result->evidence, "%s reached the GC overhead limit.",
			    COUNTED(triggers->overhead_limit.count, "collection"));
		return holds(result, SEVERITY_CRITICAL, &triggers->overhead_limit.worst);
	}
	if (holds_by_streak(&triggers->old_full, "left no room to promote into", result))
		return true;
	if (sampled->max < EXHAUSTING_STREAK)
		return false;
	strbuf_addf(&result->evidence,
		    "The old generation stayed 98%% full through %s of FGC in a row.",
		    COUNTED(to_int(sampled->max), "rise"));
	return holds(result, SEVERITY_CRITICAL, &sampled->worst);
}

bool judge_heap_exhausted(const struct analysis *analysis, struct rule_result *result)
{
	const struct oom_reports *overhead = errors_of(analysis, OOM_OVERHEAD_LIMIT);
	const struct oom_reports *errors =
		overhead->seen.count > 0 ? overhead : errors_of(analysis, OOM_HEAP);
	bool over_limit = overhead->seen.count > 0 || analysis->triggers.overhead_limit.count > 0;
	bool is_futile = find_futile_collections(analysis, result);

	if (!holds_by_error(errors, result) && !is_futile)
		return false;
	if (!is_futile)
		describe_heap(errors, result);
	if (has_trait(analysis->run, TRAIT_NEVER_COLLECTS)) {
		strbuf_addf(&result->message, "The heap is used up: Epsilon never collects.");
		strbuf_addf(&result->remedy,
			    "Use a collector, or a heap that holds all that the run allocates.");
		return true;
	}
	strbuf_addf(&result->message, "%sLive objects fill the heap, so collections %s.",
		    errors->seen.count > 0 ? "OutOfMemoryError: " : "",
		    over_limit ? "take nearly all the time and reach the GC overhead limit"
			       : "cannot make room");
	strbuf_addf(
		&result->remedy,
		"Reduce the live set, or give it a heap that it fits in. -XX:+HeapDumpOnOutOfMemoryError shows what fills it.");
	if (over_limit)
		strbuf_addf(&result->remedy,
			    " Turning the limit off only makes the JVM struggle for longer.");
	name_flags(result, "-Xmx");
	return true;
}

/* The GCLocker, and a system that refuses to commit the heap, also fail allocations that fit. */
bool judge_oversized_allocation(const struct analysis *analysis, struct rule_result *result)
{
	if (analysis->triggers.gclocker_retries.count == 0 &&
	    errors_of(analysis, OOM_HEAP_COMMIT)->seen.count == 0 &&
	    explain_error(
		    &analysis->exhaustion.with_room,
		    "OutOfMemoryError: one allocation was too large, though the heap was not full.",
		    "The error's stack trace shows the allocation: an array, a buffer or a collection that grows. Bound its size, or process the data in pieces. A larger heap helps only if that size is intended.",
		    result))
		return true;
	return explain_error(
		errors_of(analysis, OOM_ARRAY_LIMIT),
		"OutOfMemoryError: the application asked for a longer array than Java allows.",
		"The error's stack trace shows the array or string. Check how its length is computed, or split the data: no heap holds an array of more than 2^31 elements.",
		result);
}

/* Unless the error says which, either of Metaspace's limits may be the one. */
static const char *class_space_limit(const struct analysis *analysis)
{
	const struct run *run = analysis->run;

	if (has_permgen(run))
		return "-XX:MaxPermSize";
	if (errors_of(analysis, OOM_CLASS_SPACE)->seen.count > 0)
		return "-XX:CompressedClassSpaceSize";
	if (errors_of(analysis, OOM_METASPACE)->seen.count > 0)
		return "-XX:MaxMetaspaceSize";
	if (run->logged_flags && !jvm_flag_find(&run->flags, "MaxMetaspaceSize"))
		return "-XX:CompressedClassSpaceSize";
	return "-XX:MaxMetaspaceSize and -XX:CompressedClassSpaceSize";
}

static bool find_failed_ditch(const struct exhaustion *exhaustion, struct rule_result *result)
{
	if (exhaustion->ditch_failed.count > 0) {
		strbuf_join(&result->evidence, " ", "%s could not free it.",
			    COUNTED(exhaustion->ditch_failed.count, "last-ditch collection"));
		return holds(result, SEVERITY_CRITICAL, &exhaustion->ditch_failed.worst);
	}
	if (!exhaustion->ditch_was_last || exhaustion->ditch_unproven.count > 1)
		return false;
	strbuf_join(&result->evidence, " ",
		    "The last collection is the JVM's last-ditch attempt to free it.");
	return holds(result, SEVERITY_CRITICAL, &exhaustion->ditch_unproven.worst);
}

bool judge_metaspace_ran_out(const struct analysis *analysis, struct rule_result *result)
{
	bool of_class_space = holds_by_error(errors_of(analysis, OOM_CLASS_SPACE), result);
	bool permgen = has_permgen(analysis->run) ||
		       strstr(errors_of(analysis, OOM_METASPACE)->text, "PermGen");

	if (!of_class_space && !holds_by_error(errors_of(analysis, OOM_METASPACE), result) &&
	    !find_failed_ditch(&analysis->exhaustion, result))
		return false;
	strbuf_addf(&result->message, "%s ran out: the loaded classes do not fit in it.",
		    of_class_space ? "The compressed class space"
		    : permgen	   ? "PermGen"
				   : "Metaspace");
	strbuf_addf(
		&result->remedy,
		"If the classes are all needed, they must fit in %s. If their number keeps rising, find the class loaders that accumulate (jmap %s PID).",
		permgen ? "-XX:MaxPermSize" : class_space_limit(analysis),
		permgen ? "-permstat" : "-clstats");
	return true;
}

bool judge_metaspace_limit(const struct analysis *analysis, struct rule_result *result)
{
	const struct exhaustion *exhaustion = &analysis->exhaustion;
	struct event_stats ditches = joined(exhaustion->ditch_freed, exhaustion->ditch_unproven);

	if (ditches.count == 0 || exhaustion->ditch_failed.count > 0 ||
	    (exhaustion->ditch_was_last && ditches.count == 1) ||
	    errors_of(analysis, OOM_METASPACE)->seen.count > 0 ||
	    errors_of(analysis, OOM_CLASS_SPACE)->seen.count > 0)
		return false;
	strbuf_addf(&result->message,
		    "%s reaches its limit, and only last-ditch collections free it.",
		    has_permgen(analysis->run) ? "PermGen" : "Metaspace");
	strbuf_addf(&result->evidence, "The JVM made %s",
		    COUNTED(ditches.count, "last-ditch collection"));
	if (exhaustion->ditch_freed.count > 0)
		strbuf_addf(&result->evidence,
			    "; the last cut the use from %s to %s, so those classes do not leak.",
			    BYTES(exhaustion->ditch_from_bytes), BYTES(exhaustion->ditch_to_bytes));
	else
		strbuf_addf(&result->evidence,
			    " and went on. The log does not show how much that freed.");
	strbuf_addf(
		&result->remedy,
		"Give softly held classes (generated, scripted or for reflection) room in %s. -XX:SoftRefLRUPolicyMSPerMB decides how long they stay.",
		class_space_limit(analysis));
	return holds(result, SEVERITY_WARNING, &ditches.worst);
}

bool judge_thread_limit(const struct analysis *analysis, struct rule_result *result)
{
	return explain_error(
		errors_of(analysis, OOM_THREAD),
		"OutOfMemoryError: the system refused to start another native thread. The heap is not the cause.",
		"Count the threads (jcmd PID Thread.print), and bound the pool that grows. If they are all needed, check ulimit -u, the container's pids limit, and the memory left beside the heap for their stacks (-Xss).",
		result);
}

bool judge_mapping_failure(const struct analysis *analysis, struct rule_result *result)
{
	return explain_error(
		errors_of(analysis, OOM_MAPPING),
		"OutOfMemoryError: the system refused to map a file into memory. The heap is not the cause.",
		"Compare the lines of /proc/PID/maps with sysctl vm.max_map_count, and check ulimit -v. Map fewer files: a mapping lasts until its buffer is collected.",
		result);
}

bool judge_host_out_of_memory(const struct analysis *analysis, struct rule_result *result)
{
	const struct oom_reports *commits = errors_of(analysis, OOM_HEAP_COMMIT);

	if (explain_error(
		    errors_of(analysis, OOM_NATIVE),
		    "The system had no more memory to give the JVM.",
		    "The heap and the rest of the process must fit in the memory of the machine or container; check also ulimit and vm.overcommit_memory. -XX:NativeMemoryTracking=summary shows what lies outside the heap.",
		    result))
		return true;
	if (!explain_error(
		    commits,
		    "The system would not commit the heap, so the JVM runs with less than its maximum.",
		    "The whole heap must fit in the memory of the machine or container, and in the large pages or file system that back it. With -Xms equal to -Xmx, a shortage shows at start-up.",
		    result))
		return false;
	result->severity = critical_if(analysis->exhaustion.with_room.seen.count > 0 ||
				       errors_of(analysis, OOM_HEAP)->seen.count > 0);
	return true;
}

bool judge_out_of_memory(const struct analysis *analysis, struct rule_result *result)
{
	return explain_error(
		errors_of(analysis, OOM_UNSTATED),
		"An OutOfMemoryError was thrown that does not say what ran out.",
		"Its stack trace shows who threw it. Native code does so when malloc fails, and libraries do when a buffer would pass a limit of their own.",
		result);
}

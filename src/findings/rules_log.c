/* The finding about the log itself: it may not hold enough to judge the JVM by. */
#include "findings/rule.h"

static const char legacy_flags[] =
	"-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintGCCause -XX:+PrintTenuringDistribution -XX:+PrintGCApplicationStoppedTime";
static const char unified_flags[] =
	"'-Xlog:gc*,gc+age=trace,safepoint:file=gc.log:time,uptime,level,tags'";

static bool lacks_generations(const struct analysis *analysis)
{
	return !has_trait(analysis->run, TRAIT_CONCURRENT_EVACUATION) &&
	       collections_of(analysis) > 0 && !analysis->occupancy.turnover.is_of_old;
}

static const char *what_is_missing(const struct analysis *analysis)
{
	const struct pauses *pauses = &analysis->pauses;

	if (analysis->run->format == FORMAT_JSTAT)
		return "jstat gives totals, but no single pause and no failure.";
	if (pauses->hidden && pauses->all.count == 0)
		return "Its logging level leaves out the pauses and the allocation.";
	if (lacks_generations(analysis))
		return "It has no sizes of the generations, which promotion and the allocation guarantee need.";
	if (pauses->all.count > 0 && isnan(analysis->figures[FIGURE_ELAPSED_S]))
		return "It has no time stamps, which throughput and all rates need.";
	return NULL;
}

static void advise_logging(const struct analysis *analysis, struct rule_result *result)
{
	const struct run *run = analysis->run;

	if (!takes_xlog(run))
		strbuf_addf(&result->remedy, "Log with %s", legacy_flags);
	else if (has_trait(run, TRAIT_UNIFIED_LOGGING) || run->format == FORMAT_JSTAT)
		strbuf_addf(&result->remedy, "Log with %s", unified_flags);
	else
		strbuf_addf(&result->remedy,
			    "On JDK 9 and later, log with %s; before that, with %s", unified_flags,
			    legacy_flags);
}

bool judge_thin_log(const struct analysis *analysis, struct rule_result *result)
{
	const char *missing = what_is_missing(analysis);

	if (missing) {
		strbuf_addf(&result->message, "The log is too thin for a full diagnosis.");
		strbuf_addf(&result->evidence, "%s", missing);
		advise_logging(analysis, result);
	} else if (analysis->pauses.all.count < REPEATED &&
		   !has_trait(analysis->run, TRAIT_NEVER_COLLECTS)) {
		strbuf_addf(&result->message, "The log is too short for a diagnosis.");
		strbuf_addf(&result->evidence, "It holds %s.",
			    COUNTED(analysis->pauses.all.count, "pause"));
		strbuf_addf(&result->remedy,
			    "Let the JVM run under its usual load for some dozens of collections.");
	} else {
		return false;
	}
	return holds(result, SEVERITY_INFO,
		     analysis->pauses.all.count > 0 ? &analysis->pauses.all.worst : NULL);
}

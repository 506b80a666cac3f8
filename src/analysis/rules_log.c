/* The finding about the log itself: it may not hold enough to judge the JVM by. */
#include "analysis/rule.h"

static const char legacy_flags[] =
	"-Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintGCCause -XX:+PrintTenuringDistribution -XX:+PrintGCApplicationStoppedTime";
static const char unified_flags[] =
	"-Xlog:gc*,gc+age=trace,safepoint:file=gc.log:time,uptime,level,tags";

static bool lacks_generations(const struct dossier *dossier)
{
	return !evacuates_concurrently(dossier->run) && collections_of(dossier) > 0 &&
	       !dossier->evidence->live_set.level_is_old;
}

static const char *what_is_missing(const struct dossier *dossier)
{
	const struct pauses *pauses = &dossier->evidence->pauses;

	if (dossier->run->format == FORMAT_JSTAT)
		return "jstat gives totals, but no single pause and no failure.";
	if (pauses->hidden && pauses->all.count == 0)
		return "Its logging level leaves out the pauses and the allocation.";
	if (lacks_generations(dossier))
		return "It has no sizes of the generations, which promotion and the allocation guarantee need.";
	if (pauses->all.count > 0 && isnan(dossier->figures[FIGURE_ELAPSED_S]))
		return "It has no time stamps, which throughput and all rates need.";
	return NULL;
}

static void advise_logging(const struct dossier *dossier, struct verdict *verdict)
{
	const struct run *run = dossier->run;

	if (run->format == FORMAT_LEGACY || run->jdk_at_most <= 8)
		say(&verdict->remedy, "Log with %s", legacy_flags);
	else if (run->format == FORMAT_UNIFIED || run->jdk_at_least > 8 ||
		 (dossier->evidence->samples.count > 0 &&
		  known(dossier->evidence->samples.last.concurrent_count)))
		say(&verdict->remedy, "Log with %s", unified_flags);
	else
		say(&verdict->remedy, "On JDK 9 and later, log with %s; before that, with %s",
		    unified_flags, legacy_flags);
}

bool judge_thin_log(const struct dossier *dossier, struct verdict *verdict)
{
	const struct evidence *evidence = dossier->evidence;
	const char *missing = what_is_missing(dossier);

	if (missing) {
		say(&verdict->message, "The log is too thin for a full diagnosis.");
		say(&verdict->evidence, "%s", missing);
		advise_logging(dossier, verdict);
	} else if (evidence->pauses.all.count < 3 && dossier->run->collector != COLLECTOR_EPSILON) {
		say(&verdict->message, "The log is too short for a diagnosis.");
		say(&verdict->evidence, "It holds %s.",
		    COUNTED(evidence->pauses.all.count, "pause"));
		say(&verdict->remedy,
		    "Let the JVM run under its usual load for some dozens of collections.");
	} else {
		return false;
	}
	return holds(verdict, SEVERITY_INFO,
		     evidence->pauses.all.count > 0 ? &evidence->pauses.all.worst : NULL);
}

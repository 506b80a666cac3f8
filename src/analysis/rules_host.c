/* Findings that blame the machine, from the CPU times of the pauses. */
#include "analysis/rule.h"

static bool is_habit(const struct dossier *dossier, const struct sightings *seen)
{
	return seen->count >= 3 && seen->total >= dossier->evidence->pauses.all.total / 10;
}

/* A stray slow pause happens on any host; it takes a habit, or a whole second. */
static bool matters(const struct dossier *dossier, const struct sightings *seen)
{
	return seen->max >= NS_PER_S || is_habit(dossier, seen);
}

bool judge_host_starved(const struct dossier *dossier, struct verdict *verdict)
{
	const struct effort *effort = &dossier->evidence->effort;

	/* Some platforms report no CPU time at all. */
	if (effort->user.total == 0 || !matters(dossier, &effort->starved))
		return false;
	say(&verdict->message,
	    "Pauses last longer than the CPU time they get: the host keeps the collector waiting.");
	say(&verdict->evidence,
	    "In %s of %s over 50 ms, real time exceeded 1.5 times user and sys. That lost %s, and %s at most.",
	    COUNT(effort->starved.count), COUNTED(effort->long_pauses, "pause"),
	    TIME(effort->starved.total), TIME(effort->starved.max));
	say(&verdict->remedy,
	    "Look for a CPU quota, other busy processes, swapping, or a slow disk under the log%s.",
	    dossier->run->jdk_at_least >= 17 ? " (-Xlog:async)" : "");
	return holds(verdict, warning_if(is_habit(dossier, &effort->starved)),
		     &effort->starved.worst);
}

bool judge_host_kernel_time(const struct dossier *dossier, struct verdict *verdict)
{
	const struct sightings *in_kernel = &dossier->evidence->effort.in_kernel;

	if (!matters(dossier, in_kernel))
		return false;
	say(&verdict->message, "Pauses spend more time in the kernel than on collecting.");
	say(&verdict->evidence, "sys exceeded user in %s: %s in all, %s at most.",
	    COUNTED(in_kernel->count, "pause"), TIME(in_kernel->total), TIME(in_kernel->max));
	say(&verdict->remedy,
	    "Look for swapping and for transparent huge pages set to \"always\". -XX:+AlwaysPreTouch, with -Xms equal to -Xmx, takes the page faults at start-up.");
	return holds(verdict, warning_if(is_habit(dossier, in_kernel)), &in_kernel->worst);
}

bool judge_host_no_parallelism(const struct dossier *dossier, struct verdict *verdict)
{
	const struct effort *effort = &dossier->evidence->effort;
	double busy_cpus = ratio(effort->parallel_cpu_ns, effort->parallel.total);

	if (dossier->run->collector == COLLECTOR_UNKNOWN || effort->parallel.count < 10 ||
	    busy_cpus > 1.15)
		return false;
	say(&verdict->message, "A parallel collector does its work on one CPU.");
	say(&verdict->evidence, "%s over 50 ms kept %.1f CPUs busy on average.",
	    COUNTED(effort->parallel.count, "young pause"), busy_cpus);
	say(&verdict->remedy,
	    "Check the CPUs that the JVM may use, and -XX:ParallelGCThreads. With one CPU, -XX:+UseSerialGC costs less.");
	return holds(verdict,
		     warning_if(effort->parallel.total >= dossier->evidence->pauses.all.total / 2),
		     &effort->parallel.worst);
}

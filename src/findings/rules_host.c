/* Findings that blame the machine, from the CPU times of the pauses. */
#include "findings/rule.h"

#define PARALLEL_PAUSES 10
#define CROWDED_PAUSES 5
#define CROWDED_SHARE 0.9
#define MANY_WORKERS 4
#define ONE_BUSY_CPU 1.15
#define HARMFUL_SHARE_OF_TIME 0.01

static bool is_frequent(const struct analysis *analysis, const struct event_stats *seen)
{
	return seen->count >= REPEATED && seen->total >= analysis->pauses.all.total / 10;
}

/* A stray slow pause happens on any host; it takes several, or half a second. */
static bool matters(const struct analysis *analysis, const struct event_stats *seen)
{
	return seen->max >= HARMFUL_PAUSE_NS || is_frequent(analysis, seen);
}

static enum severity severity_of(const struct analysis *analysis, const struct event_stats *seen)
{
	return warning_if(is_frequent(analysis, seen) &&
			  (seen->max >= NOTABLE_PAUSE_NS ||
			   share_of_time(analysis, seen->total) >= HARMFUL_SHARE_OF_TIME));
}

void advise_on_limit(struct rule_result *result, const struct analysis *analysis,
		     enum pause_limit limit)
{
	if (limit == LIMIT_KERNEL) {
		result->blame = FINDING_HOST_KERNEL_TIME;
		strbuf_addf(
			&result->remedy,
			"Look for swapping and for transparent huge pages set to \"always\". -XX:+AlwaysPreTouch, with -Xms equal to -Xmx, takes the page faults at start-up.");
		return;
	}
	result->blame = FINDING_HOST_STARVED;
	strbuf_addf(
		&result->remedy,
		"Look for a CPU quota, other busy processes, swapping, or a slow disk under the log%s. No heap size or pause goal shortens this wait.",
		has_trait(analysis->run, TRAIT_ASYNC_LOGGING) ? " (-Xlog:async)" : "");
}

bool judge_host_starved(const struct analysis *analysis, struct rule_result *result)
{
	const struct pause_cpu *cpu = &analysis->pause_work.cpu;

	if (!matters(analysis, &cpu->starved))
		return false;
	strbuf_addf(
		&result->message,
		"Pauses last longer than the CPU time they get: the host keeps the collector waiting.");
	strbuf_addf(
		&result->evidence,
		"In %s of %s over 50 ms, real time exceeded 1.5 times user and sys. That lost %s, and %s at most.",
		COUNT(cpu->starved.count), COUNTED(cpu->long_pauses, "pause"),
		TIME(cpu->starved.total), TIME(cpu->starved.max));
	advise_on_limit(result, analysis, LIMIT_HOST);
	return holds(result, severity_of(analysis, &cpu->starved), &cpu->starved.worst);
}

bool judge_host_kernel_time(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *in_kernel = &analysis->pause_work.cpu.in_kernel;

	if (!matters(analysis, in_kernel))
		return false;
	strbuf_addf(&result->message, "Pauses spend more time in the kernel than on collecting.");
	strbuf_addf(&result->evidence,
		    "sys exceeded user in %s. That is %s of pause time, and %s at most.",
		    COUNTED(in_kernel->count, "pause"), TIME(in_kernel->total),
		    TIME(in_kernel->max));
	advise_on_limit(result, analysis, LIMIT_KERNEL);
	return holds(result, severity_of(analysis, in_kernel), &in_kernel->worst);
}

enum finding_id lacks_cpus(const struct analysis *analysis)
{
	const struct pause_cpu *cpu = &analysis->pause_work.cpu;
	/* A quota caps every pause, whereas work that is hard to share spoils only some. */
	bool crowded = cpu->crowded >= CROWDED_PAUSES && sum_mean(&cpu->workers) >= MANY_WORKERS &&
		       (double)cpu->crowded >= CROWDED_SHARE * (double)cpu->workers.count;

	if (analysis->diagnosis->busy_cpus > ONE_BUSY_CPU)
		return crowded ? FINDING_HOST_FEW_CPUS : FINDING_NONE;
	return crowded || (cpu->parallel.count >= PARALLEL_PAUSES &&
			   analysis->run->collector != COLLECTOR_UNKNOWN)
		       ? FINDING_HOST_NO_PARALLELISM
		       : FINDING_NONE;
}

void advise_on_cpus(struct rule_result *result, const struct analysis *analysis)
{
	strbuf_addf(
		&result->remedy, "%s",
		lacks_cpus(analysis) == FINDING_HOST_FEW_CPUS
			? "The JVM probably counted the host's CPUs, and runs under a CPU quota or beside other busy processes. Give it more CPU, or match -XX:ParallelGCThreads or -XX:ActiveProcessorCount to what it gets."
			: "Check the CPU quota of the JVM, and -XX:ParallelGCThreads. With one CPU, -XX:+UseSerialGC costs less. If CPUs are idle, look for a long linked list among the survivors, which only one thread can follow.");
}

static bool hold_for_parallel_pauses(const struct analysis *analysis, struct rule_result *result)
{
	const struct pause_cpu *cpu = &analysis->pause_work.cpu;

	strbuf_addf(&result->evidence, "%s over 50 ms kept %.1f CPUs busy on average",
		    COUNTED(cpu->parallel.count, "young pause"), analysis->diagnosis->busy_cpus);
	if (cpu->workers.count > 0)
		strbuf_addf(&result->evidence, ", with %s",
			    COUNTED(llround(sum_mean(&cpu->workers)), "GC thread"));
	strbuf_addf(&result->evidence, ".");
	advise_on_cpus(result, analysis);
	return holds(result, warning_if(cpu->parallel.total >= analysis->pauses.all.total / 2),
		     &cpu->parallel.worst);
}

bool judge_host_few_cpus(const struct analysis *analysis, struct rule_result *result)
{
	if (lacks_cpus(analysis) != FINDING_HOST_FEW_CPUS)
		return false;
	strbuf_addf(&result->message, "Many GC threads share a few CPUs.");
	return hold_for_parallel_pauses(analysis, result);
}

bool judge_host_no_parallelism(const struct analysis *analysis, struct rule_result *result)
{
	if (lacks_cpus(analysis) != FINDING_HOST_NO_PARALLELISM)
		return false;
	strbuf_addf(&result->message, "A parallel collector does its work on one CPU.");
	return hold_for_parallel_pauses(analysis, result);
}

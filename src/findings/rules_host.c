/* Findings that blame the machine, from the CPU times of the pauses. */
#include "findings/rule.h"

#define PARALLEL_PAUSES 10
#define ONE_BUSY_CPU 1.15

static bool is_frequent(const struct rule_input *input, const struct event_stats *seen)
{
	return seen->count >= REPEATED && seen->total >= input->evidence->pauses.all.total / 10;
}

/* A stray slow pause happens on any host; it takes several, or a whole second. */
static bool matters(const struct rule_input *input, const struct event_stats *seen)
{
	return seen->max >= NS_PER_S || is_frequent(input, seen);
}

bool judge_host_starved(const struct rule_input *input, struct rule_result *result)
{
	const struct pause_cpu *pause_cpu = &input->evidence->pause_cpu;

	/* Some platforms report no CPU time at all. */
	if (pause_cpu->user.total == 0 || !matters(input, &pause_cpu->starved))
		return false;
	strbuf_addf(
		&result->message,
		"Pauses last longer than the CPU time they get: the host keeps the collector waiting.");
	strbuf_addf(
		&result->evidence,
		"In %s of %s over 50 ms, real time exceeded 1.5 times user and sys. That lost %s, and %s at most.",
		COUNT(pause_cpu->starved.count), COUNTED(pause_cpu->long_pauses, "pause"),
		TIME(pause_cpu->starved.total), TIME(pause_cpu->starved.max));
	strbuf_addf(
		&result->remedy,
		"Look for a CPU quota, other busy processes, swapping, or a slow disk under the log%s.",
		has_trait(input->run, TRAIT_ASYNC_LOGGING) ? " (-Xlog:async)" : "");
	return holds(result, warning_if(is_frequent(input, &pause_cpu->starved)),
		     &pause_cpu->starved.worst);
}

bool judge_host_kernel_time(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *in_kernel = &input->evidence->pause_cpu.in_kernel;

	if (!matters(input, in_kernel))
		return false;
	strbuf_addf(&result->message, "Pauses spend more time in the kernel than on collecting.");
	strbuf_addf(&result->evidence, "sys exceeded user in %s: %s in all, %s at most.",
		    COUNTED(in_kernel->count, "pause"), TIME(in_kernel->total),
		    TIME(in_kernel->max));
	strbuf_addf(
		&result->remedy,
		"Look for swapping and for transparent huge pages set to \"always\". -XX:+AlwaysPreTouch, with -Xms equal to -Xmx, takes the page faults at start-up.");
	return holds(result, warning_if(is_frequent(input, in_kernel)), &in_kernel->worst);
}

bool judge_host_no_parallelism(const struct rule_input *input, struct rule_result *result)
{
	const struct pause_cpu *pause_cpu = &input->evidence->pause_cpu;
	double busy_cpus = ratio(pause_cpu->parallel_cpu_ns, pause_cpu->parallel.total);

	if (input->run->collector == COLLECTOR_UNKNOWN ||
	    pause_cpu->parallel.count < PARALLEL_PAUSES || busy_cpus > ONE_BUSY_CPU)
		return false;
	strbuf_addf(&result->message, "A parallel collector does its work on one CPU.");
	strbuf_addf(&result->evidence, "%s over 50 ms kept %.1f CPUs busy on average.",
		    COUNTED(pause_cpu->parallel.count, "young pause"), busy_cpus);
	strbuf_addf(
		&result->remedy,
		"Check the CPUs that the JVM may use, and -XX:ParallelGCThreads. With one CPU, -XX:+UseSerialGC costs less.");
	return holds(result,
		     warning_if(pause_cpu->parallel.total >= input->evidence->pauses.all.total / 2),
		     &pause_cpu->parallel.worst);
}

/* Real programs under Serial and Parallel. The counts are those of the reruns' own logs. */
#include "base/memory.h"
#include "support/shell.h"

#include <math.h>
#include <stdlib.h>

#define LOGS "$FIXTURES/advice/programs"

struct rerun {
	const char *log, *flags, *rerun;
};

static double part_of(json_t *answer, const char *figure, const char *part)
{
	return figure_of(json_object_get(answer, figure), part);
}

static json_t *ask(const char *log, const char *flags)
{
	return shell_json("gcsift whatif --json --try '%s' " LOGS "/%s.log.gz", flags, log);
}

static void expect_young_counts(const struct rerun *reruns, size_t count, double error)
{
	for (const struct rerun *each = reruns; each < reruns + count; each++) {
		json_t *answer = ask(each->log, each->flags);
		double real = atof(shell_ok(
			"zgrep -cE 'Pause Young.*ms|: \\[GC ' " LOGS "/%s.log.gz", each->rerun));

		cr_expect(fabs(part_of(answer, "young_count", "estimate") - real) <=
					  error * real + 1 &&
				  part_of(answer, "young_count", "low") <= real &&
				  real <= part_of(answer, "young_count", "high"),
			  "%s from %s: %g", each->rerun, each->log, real);
		cr_expect(json_is_string(json_object_get(answer, "fit")));
	}
}

Test(contiguous, adaptive_parallel_in_another_heap)
{
	static const struct rerun reruns[] = {
		{ "h2-parallel17-256", "-Xms128m -Xmx128m", "h2-parallel17-128" },
		{ "h2-parallel17-256", "-Xms512m -Xmx512m", "h2-parallel17-512" },
		/* Four collections, before the policy has moved any boundary. */
		{ "h2-parallel17-512", "-Xms256m -Xmx256m", "h2-parallel17-256" },
		{ "jgit-parallel8-160", "-Xms80m -Xmx80m", "jgit-parallel8-80" },
	};

	expect_young_counts(reruns, COUNT_OF(reruns), 0.1);
}

Test(contiguous, generations_that_grow)
{
	static const struct rerun reruns[] = {
		{ "jgit-serial21-160", "-Xms16m", "jgit-serial21-160-growing" },
		{ "jgit-serial21-160-growing", "-Xms160m", "jgit-serial21-160" },
		{ "jgit-parallel17-160-growing", "-Xmx320m", "jgit-parallel17-320-growing" },
		{ "jgit-parallel17-160-growing", "-Xms160m", "jgit-parallel17-160" },
	};

	expect_young_counts(reruns, COUNT_OF(reruns), 0.25);
}

/* This log has no Full GC, and its young generation stayed at 5 MB. */
Test(contiguous, a_larger_maximum_does_not_grow_serial)
{
	json_t *answer = ask("jgit-serial25-160-growing", "-Xmx1g");

	cr_expect(fabs(part_of(answer, "young_count", "estimate") /
			       part_of(answer, "young_count", "logged") -
		       1) < 0.1);
	cr_expect(part_of(answer, "full_count", "estimate") == 0);
}

Test(contiguous, a_bare_maximum_is_predicted_as_grown_with_a_wider_range)
{
	json_t *bare = ask("jgit-serial21-80", "-Xmx160m");
	json_t *fixed = ask("jgit-serial21-80", "-Xms160m -Xmx160m");

	cr_expect(part_of(bare, "young_count", "estimate") ==
		  part_of(fixed, "young_count", "estimate"));
	cr_expect(part_of(bare, "young_count", "high") >= part_of(bare, "young_count", "logged"));
}

Test(contiguous, another_collector)
{
	static const struct rerun reruns[] = {
		{ "h2-g1-17-256", "-XX:+UseParallelGC", "h2-parallel17-256" },
		{ "jgit-g1-17-160", "-XX:+UseParallelGC", "jgit-parallel17-160" },
		{ "jgit-g1-17-160", "-XX:+UseSerialGC", "jgit-serial21-160" },
		{ "jgit-serial21-160", "-XX:+UseParallelGC", "jgit-parallel17-160" },
		{ "jgit-parallel17-160", "-XX:+UseSerialGC", "jgit-serial21-160" },
	};

	expect_young_counts(reruns, COUNT_OF(reruns), 0.15);
	cr_expect(isnan(part_of(ask(reruns->log, reruns->flags), "pause_total_ms", "estimate")));
}

Test(contiguous, committed_sizes_stand_for_a_maximum_that_is_not_stated)
{
	json_t *answer = shell_json(
		"zgrep -v 'CommandLine flags' " LOGS
		"/jgit-parallel8-160.log.gz | gcsift whatif --json --try '-Xms80m -Xmx80m'");
	double real = atof(shell_ok("zgrep -c ': \\[GC ' " LOGS "/jgit-parallel8-80.log.gz"));

	cr_expect(fabs(part_of(answer, "young_count", "estimate") - real) <= 0.15 * real);
}

/* The log alone also fits survivors of which half die, which would promote 55 MB. */
Test(contiguous, sees_that_survivors_last)
{
	json_t *answer =
		ask("jetty-serial21-80", "-Xmn32m -XX:SurvivorRatio=30 -XX:MaxTenuringThreshold=0");
	double real = figure_of(
		run_of(shell_json("gcsift --json " LOGS "/jetty-serial21-80-threshold0.log.gz"), 0),
		"promoted_bytes");

	cr_expect(fabs(part_of(answer, "promoted_bytes", "estimate") - real) <= 0.15 * real);
}

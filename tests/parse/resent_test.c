/* A line that arrives twice, from a shipper or from a second output of the JVM, counts once. */
#include "base/memory.h"
#include "support/shell.h"

#include <stdlib.h>

#define ANSWER                                                                                   \
	"gcsift query --format csv 'SELECT run_id, uptime_s, kind, pause_ms, heap_after_bytes, " \
	"unread_lines FROM pauses JOIN runs ON runs.id = run_id'"

static const char *const logs[] = {
	"jdk8-cms-guarantee-tenuring.log",   "jdk8-g1-steady-datestamps.log",
	"jdk7-cms-guarantee-promofail.log",  "jdk17-g1-leak-gcstar.log",
	"jdk11-serial-guarantee-gcstar.log",
};

Test(resent, batches_from_anywhere_at_any_later_time)
{
	uint64_t seed = 11;

	for (size_t i = 0; i < COUNT_OF(logs); i++) {
		const char *plain = shell_ok("cp \"$JVM/%s\" log && " ANSWER " log", logs[i]);
		int count = (int)strtol(shell_ok("wc -l < log"), NULL, 10);

		cr_assert(strlen(plain) > 100);
		for (int round = 0; round < 8; round++) {
			int first = 1 + (int)random_below(&seed, (uint64_t)count * 3 / 4);
			int last =
				first + count / 8 + (int)random_below(&seed, (uint64_t)count / 8);
			int after = round % 2 ? last
					      : last + (int)random_below(&seed, (uint64_t)count -
											last + 1);

			cr_expect_str_eq(
				shell_ok(
					"{ head -n %d log; sed -n %d,%dp log; tail -n +%d log; } | " ANSWER,
					after, first, last, after + 1),
				plain, "%s: lines %d to %d after %d", logs[i], first, last, after);
		}
		cr_expect_str_eq(shell_ok("cat log log | " ANSWER), plain, "%s", logs[i]);
	}
}

Test(resent, every_line_twice)
{
	cr_expect_str_eq(shell_ok("sed p \"$JVM/jdk17-g1-leak-gcstar.log\" | " ANSWER),
			 shell_ok(ANSWER " \"$JVM/jdk17-g1-leak-gcstar.log\""));
}

Test(resent, a_restart_that_begins_alike_is_a_run_of_its_own)
{
	static const char *const starts[][2] = {
		{ "[0.004s][info][gc] Using G1\\n[0.100s][info][gc,start] GC(0) Pause Young (Normal)\\n"
		  "[0.110s][info][gc] GC(0) Pause Young (Normal) 9M->1M(20M) %s.000ms\\n",
		  "" },
		{ "0.100: [GC 0.100: [ParNew\\n: 9K->1K(10K), 0.001 secs] 9K->1K(20K), 0.00%s secs]\\n",
		  "5.000: [GC 9K->1K(20K), 0.0000 secs]\\n" },
	};

	for (size_t i = 0; i < COUNT_OF(starts); i++) {
		json_t *summary =
			shell_json("printf '%s%s' 7 8 | gcsift --json", starts[i][0], starts[i][1]);

		cr_assert_eq(json_array_size(json_object_get(summary, "runs")), 2);
		cr_expect_eq(figure_of(run_of(summary, 0), "pause_total_ms"), 7);
		cr_expect_eq(figure_of(run_of(summary, 1), "pause_total_ms"), 8);
	}
}

Test(resent, one_jvm_with_two_outputs)
{
	/* The second output: without level and tags, without the level, or without the clock. */
	static const char *const edits[] = { "s/\\[info.*\\] / /", "s/\\[info *\\]//",
					     "s/^\\[[^]]*\\]//" };
	const char *plain = shell_ok("cp \"$JVM/jdk17-g1-leak-gcstar.log\" log; " ANSWER " log");

	for (size_t i = 0; i < COUNT_OF(edits); i++) {
		shell_ok("sed '%s' log > second", edits[i]);
		cr_expect_str_eq(shell_ok("paste -d '\\n' log second | " ANSWER), plain, "%s",
				 edits[i]);
		cr_expect_str_eq(shell_ok("cat log second | " ANSWER), plain, "%s", edits[i]);
	}
}

Test(resent, two_outputs_of_a_concurrent_collector_that_still_runs)
{
	/* In milliseconds, and with the cycles alone. */
	static const char *const edits[] = { "s/^\\[([0-9]+)\\.([0-9]+)s/[\\1\\2ms/",
					     "/\\[gc *\\]/!s/.*//; s/\\[info *\\]//" };
	const char *query =
		"gcsift query --format csv 'SELECT id, pause_count, unread_lines FROM runs'";
	const char *plain = shell_ok(
		"head -n 600 \"$JVM/jdk21-zgc-gen-steady-gcstar.log\" > log; %s log", query);

	for (size_t i = 0; i < COUNT_OF(edits); i++)
		cr_expect_str_eq(
			shell_ok("sed -E '%s' log | paste -d '\\n' log - | %s", edits[i], query),
			plain, "%s", edits[i]);
}

Test(resent, two_jvms_with_different_decorators)
{
	json_t *summary = shell_json(
		"cp \"$JVM/jdk17-g1-leak-gcstar.log\" log; "
		"sed 's/\\[info *\\]//; s/ms$/1ms/' log | paste -d '\\n' log - | gcsift --json");

	cr_assert_eq(json_array_size(json_object_get(summary, "runs")), 2);
	cr_expect_eq(figure_of(run_of(summary, 0), "pause_count"),
		     figure_of(run_of(summary, 1), "pause_count"));
}

/* In a sum of their words, the differences of the last two lines cancel out. */
Test(resent, two_pauses_that_read_much_alike_both_count)
{
	write_scratch("gc.log", "30.002: [GC 91234K->20001K(99999K), 0.0001380 secs]\n"
				"31.076: [GC 91234K->20566K(99999K), 0.0003520 secs]\n"
				"31.885: [GC 91234K->20189K(99999K), 0.0000920 secs]\n");
	cr_expect_eq(
		figure_of(run_of(shell_json("gcsift summary --json gc.log"), 0), "pause_count"), 3);
}

#include "base/quantity.h"
#include "support/shell.h"

#include <math.h>

#define LOGS "$FIXTURES/sizing/"
#define JETTY LOGS "jetty-g1-25-160.log.gz"

static double safe_mb(json_t *answer)
{
	return figure_of(answer, "smallest_safe_heap_bytes") / MB;
}

/* Jetty had Full GCs in 40 MB under G1 and stalls in 80 MB under ZGC, and neither in twice that. */
Test(size, the_smallest_safe_heap_lies_above_the_reruns_that_ran_short)
{
	double g1 = safe_mb(shell_json("gcsift size --json " JETTY));
	double zgc = safe_mb(shell_json("gcsift size --json " LOGS "jetty-zgc-25-320.log.gz"));
	json_t *short_of_heap = shell_json("gcsift size --json " LOGS "cache-zgc-25-192.log.gz");

	cr_expect(g1 > 40 && g1 < 160, "%g", g1);
	cr_expect(zgc > 80 && zgc < 256, "%g", zgc);
	/* It also stalled in 384 MB. */
	cr_expect(safe_mb(short_of_heap) > 384);
	cr_expect_str_eq(json_string_value(json_object_get(short_of_heap, "present_standing")),
			 "below-safe");
}

/* Each of these workloads holds 24 MB by design. */
Test(size, every_collector_gets_a_curve)
{
	static const char *const logs[] = {
		"jdk8-cms-steady-stopped",     "jdk8-parallel-steady-datestamps",
		"jdk8-serial-steady-notime",   "jdk8-g1-steady-datestamps",
		"jdk21-zgc-gen-steady-gcstar", "jdk17-shenandoah-steady-gcstar"
	};

	for (size_t i = 0; i < sizeof logs / sizeof *logs; i++) {
		json_t *answer = shell_json("gcsift size --json $JVM/%s.log", logs[i]);
		json_t *sizes = json_object_get(answer, "sizes"), *size;
		double last = 0;
		size_t at, marked = 0;

		cr_expect(safe_mb(answer) >= 2 * 24, "%s", logs[i]);
		cr_expect(safe_mb(answer) * MB <= figure_of(answer, "present_heap_bytes"), "%s",
			  logs[i]);
		cr_expect(json_array_size(sizes) >= 4, "%s", logs[i]);
		json_array_foreach(sizes, at, size)
		{
			cr_expect(figure_of(size, "heap_bytes") > last, "%s", logs[i]);
			last = figure_of(size, "heap_bytes");
			marked += last == safe_mb(answer) * MB &&
				  strcmp(json_string_value(json_object_get(size, "fit")), "fits") ==
					  0;
		}
		cr_expect(marked == 1, "%s", logs[i]);
	}
}

Test(size, no_heap_is_safe_for_a_leak_or_without_collections)
{
	static const char *const cases[][2] = {
		{ "$FIXTURES/service/jdk21-parallel-leak-rotated.log.gz", "keeps growing" },
		{ "$JVM/jdk11-epsilon-steady-gcstar.log", "never collects" },
		{ "$FIELD/no-collections.log", "no collection" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		json_t *answer = shell_json("gcsift size --json --memory-limit 1g %s", cases[i][0]);

		cr_expect(isnan(safe_mb(answer)) &&
			  json_is_null(json_object_get(answer, "container")));
		expect_contains(json_string_value(json_object_get(answer, "withheld")),
				cases[i][1]);
	}
}

static json_t *container_for(const char *options)
{
	return json_object_get(shell_json("gcsift size --json %s " JETTY, options), "container");
}

Test(size, the_container_holds_the_heap_and_the_rest)
{
	json_t *assumed = container_for("--memory-limit 1g"),
	       *measured = container_for("--memory-limit 1g --rss 700m");
	double limit = figure_of(assumed, "limit_bytes"), heap = figure_of(assumed, "heap_bytes");

	cr_expect(limit <= GB && limit >= heap + figure_of(assumed, "non_heap_bytes"));
	cr_expect(fabs(limit * figure_of(assumed, "max_ram_percentage") / 100 - heap) < MB);
	cr_expect(json_is_true(json_object_get(assumed, "non_heap_is_assumed")));
	/* At most 160 MB of the 700 were heap. */
	cr_expect(figure_of(measured, "non_heap_bytes") >= 540 * MB);
	cr_expect(json_is_false(json_object_get(measured, "non_heap_is_assumed")));
	cr_expect(figure_of(container_for("--memory-limit 128m"), "limit_bytes") > 128 * MB);
	/* The JVM would not go below 125 MB by MaxRAMPercentage alone. */
	expect_contains(
		json_string_value(json_object_get(json_object_get(assumed, "smallest"), "flags")),
		"MinRAMPercentage");
	expect_contains(shell_ok("gcsift size --memory-limit 1g " JETTY), "This assumes");
	cr_expect(shell("gcsift size --rss much " JETTY).status == 2);
}

Test(size, a_fixed_young_generation_keeps_its_share)
{
	json_t *answer = shell_json(
		"gcsift size --json --memory-limit 1g --jvm-flags '-Xms160m -Xmx160m -Xmn32m' " LOGS
		"jetty-g1-17-160-xmn.log.gz");

	expect_contains(json_string_value(json_object_get(answer, "smallest_safe_flags")), "-Xmn");
	expect_contains(
		json_string_value(json_object_get(json_object_get(answer, "container"), "flags")),
		"-Xmn");
}

Test(size, a_label_is_sized_for_its_worst_run)
{
	json_t *answer = shell_json(
		"for log in jgit-g1-17-160 cache-zgc-25-768 javac-g1-25-256; do gcsift ingest --db h.db --label shop " LOGS
		"$log.log.gz >&2; done; gcsift size --json --db h.db --label shop");

	cr_expect(figure_of(answer, "run_count") == 3);
	cr_expect(safe_mb(answer) ==
		  safe_mb(shell_json("gcsift size --json " LOGS "cache-zgc-25-768.log.gz")));
}

/* A pause of 5 ms every 100 s leaves `left` MB of 8 GB. */
#define IDLE_LOG(left)                                                                             \
	"awk 'BEGIN { for (i = 0; i < 50; i++) printf \"[%%d.000s][info][gc] GC(%%d) Pause Young " \
	"(Normal) (G1 Evacuation Pause) 4000M->" left                                              \
	"M(8192M) 5.000ms\\n\", 100 * (i + 1), i }' | gcsift"

static json_t *verdict_of(json_t *summary)
{
	return json_object_get(run_of(summary, 0), "heap_size");
}

Test(size, the_summary_tells_of_a_heap_far_too_large_or_too_small)
{
	cr_expect_str_eq(json_string_value(verdict_of(shell_json(IDLE_LOG("100") " --json"))),
			 "far-too-large");
	cr_expect(json_is_null(verdict_of(shell_json(IDLE_LOG("1500") " --json"))));
	cr_expect_str_eq(json_string_value(verdict_of(shell_json(
				 "gcsift --json $FIXTURES/service/jdk17-g1-too-small.log.gz"))),
			 "too-small");
	cr_expect(json_is_null(verdict_of(
		shell_json("gcsift --json $FIXTURES/service/jdk21-parallel-leak-rotated.log.gz"))));
	expect_contains(
		shell_ok(IDLE_LOG("100")),
		"The 8.00 GB heap is far too large for up to 100 MB live; see 'gcsift size'.\n");
}

/* Four pauses ran out of space, and mixed collections left 88 MB and more of 128 MB in use. */
Test(size, a_crowded_heap_with_evacuation_failures_is_not_safe)
{
	json_t *answer = shell_json("gcsift size --json " LOGS "orders-g1-25-128-crowded.log.gz");

	cr_expect_str_eq(json_string_value(json_object_get(answer, "present_standing")),
			 "below-safe");
	cr_expect(safe_mb(answer) >= 2 * 88);
}

Test(size, says_why_the_logged_row_differs_from_its_neighbours)
{
	json_t *answer = shell_json("gcsift size --json " LOGS "orders-g1-21-256-bare.log.gz");

	expect_contains(json_string_value(json_object_get(answer, "note")),
			"grew from 16.0 MB to 151 MB");
}

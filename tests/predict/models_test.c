#include "support/shell.h"

#include <math.h>
#include <stdlib.h>

#define LOGS "$FIXTURES/sizing/"

static json_t *whatif(const char *log, const char *flags)
{
	return shell_json("gcsift whatif --json --try '%s' " LOGS "%s.log.gz", flags, log);
}

static double lines_in(const char *log, const char *pattern)
{
	return strtod(shell("zgrep -cE '%s' " LOGS "%s.log.gz", pattern, log).out, NULL);
}

static double part_of(json_t *answer, const char *figure, const char *part)
{
	return figure_of(json_object_get(answer, figure), part);
}

static const char *text_of(json_t *answer, const char *name)
{
	const char *text = json_string_value(json_object_get(answer, name));

	return text ? text : "";
}

static void expect_in_range(json_t *answer, const char *figure, double real, const char *log)
{
	cr_expect(part_of(answer, figure, "low") <= real && real <= part_of(answer, figure, "high"),
		  "%s: %g, not %g to %g", log, real, part_of(answer, figure, "low"),
		  part_of(answer, figure, "high"));
}

Test(models, g1_predicts_the_young_count_of_reruns)
{
	static const struct {
		const char *before, *flags, *after;
		double error;
	} cases[] = {
		{ "jetty-g1-17-160", "-Xms80m -Xmx80m", "jetty-g1-17-80", 0.1 },
		{ "jetty-g1-17-160", "-Xms320m -Xmx320m", "jetty-g1-17-320", 0.15 },
		{ "jetty-g1-25-160", "-Xms80m -Xmx80m", "jetty-g1-25-80", 0.1 },
		{ "javac-g1-25-256", "-Xms128m -Xmx128m", "javac-g1-25-128", 0.1 },
		/* Most of these pauses are for humongous objects. */
		{ "jgit-g1-17-160", "-Xms80m -Xmx80m", "jgit-g1-17-80", 0.1 },
		{ "jetty-g1-17-160-plain", "-Xms80m -Xmx80m", "jetty-g1-17-80", 0.3 },
		{ "jetty-g1-17-160-bare", "-Xms160m", "jetty-g1-17-160", 0.1 },
		{ "jetty-g1-17-160", "-Xms16m", "jetty-g1-17-160-bare", 0.3 },
		{ "jetty-g1-17-160", "-Xmn32m", "jetty-g1-17-160-xmn", 0.1 },
		{ "jetty-g1-17-160", "-XX:MaxGCPauseMillis=10", "jetty-g1-17-160-goal", 0.3 },
		/* The log does not state the goal that holds eden down. */
		{ "jetty-g1-17-160-goal", "-Xms320m -Xmx320m", "jetty-g1-17-320-goal", 0.1 },
		{ "jetty-g1-17-160-goal", "-XX:MaxGCPauseMillis=200", "jetty-g1-17-160", 0.3 },
		{ "jetty-parallel-17-160", "-XX:+UseG1GC", "jetty-g1-17-160", 0.2 },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		json_t *answer = whatif(cases[i].before, cases[i].flags);
		double real = lines_in(cases[i].after, "Pause Young.*ms");
		double estimate = part_of(answer, "young_count", "estimate");

		cr_expect(fabs(estimate - real) <= 1 + cases[i].error * real,
			  "%s with %s: %g, not %g", cases[i].before, cases[i].flags, estimate,
			  real);
		expect_in_range(answer, "young_count", real, cases[i].after);
	}
}

Test(models, the_range_holds_reruns_that_g1_sizes_erratically)
{
	static const char *const cases[][3] = {
		/* JDK 11 never measures its copying here, and keeps eden at 5% of the heap. */
		{ "upload-g1-11-256-bare", "-Xms512m -Xmx512m", "upload-g1-11-512" },
		{ "upload-g1-11-256-bare", "-Xms152m -Xmx152m", "upload-g1-11-152" },
		{ "upload-g1-11-512", "-Xms152m -Xmx152m", "upload-g1-11-152" },
		/* Only marking frees these. */
		{ "rows-g1-17-512", "-Xms160m -Xmx160m", "rows-g1-17-160" },
		{ "rows-g1-17-160", "-Xms512m -Xmx512m", "rows-g1-17-512" },
		/* The heap grows more slowly. */
		{ "batch-g1-21-512-bare", "-Xmx256m", "batch-g1-21-256-bare" },
		/* The pauses are near the goal. */
		{ "index-g1-17-256", "-Xms512m -Xmx512m", "index-g1-17-512" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		json_t *answer = whatif(cases[i][0], cases[i][1]);

		expect_in_range(answer, "young_count", lines_in(cases[i][2], "Pause Young.*ms"),
				cases[i][2]);
		/* They ran with the default goal. */
		expect_lacks(text_of(answer, "hint"), "pause goal");
	}
}

/* Arrays of up to 2 MB are ordinary in the logged regions of 4 MB. */
Test(models, smaller_regions_may_make_objects_humongous)
{
	json_t *answer = whatif("codec-g1-25-8192-bare", "-Xms60m -Xmx60m");

	expect_in_range(answer, "young_count", lines_in("codec-g1-25-60", "Pause Young.*ms"),
			"codec");
	cr_expect(lines_in("codec-g1-25-60", "Pause Full.*ms") > 0);
	cr_expect_str_eq(text_of(answer, "fit"), "tight");
	expect_contains(text_of(answer, "hint"), "above 512 KB become humongous");
	expect_contains(
		text_of(shell_json("gcsift size --json " LOGS "codec-g1-25-8192-bare.log.gz"),
			"note"),
		"become humongous");
}

Test(models, the_logged_settings_give_the_logged_count)
{
	cr_expect(part_of(whatif("jetty-g1-8-160", "-Xmx160m"), "young_count", "estimate") ==
		  lines_in("jetty-g1-8-160", "GC pause"));
	cr_expect(part_of(whatif("jetty-g1-25-40", "-Xmx40m"), "young_count", "estimate") ==
		  lines_in("jetty-g1-25-40", "Pause Young.*ms"));
}

Test(models, a_bare_maximum_widens_the_range_and_says_so)
{
	json_t *bare = whatif("jetty-g1-17-160-bare", "-Xmx320m");
	json_t *fixed = whatif("jetty-g1-17-160-bare", "-Xms320m -Xmx320m");
	double real = lines_in("jetty-g1-17-320-bare", "Pause Young.*ms");

	expect_in_range(bare, "young_count", real, "bare");
	cr_expect(fabs(part_of(bare, "young_count", "estimate") - real) <
		  fabs(part_of(fixed, "young_count", "estimate") - real));
	expect_contains(text_of(bare, "note"), "once grown");
	cr_expect_str_eq(text_of(fixed, "note"), "");
}

Test(models, fit_agrees_with_the_full_gcs_and_stalls_of_reruns)
{
	static const char *const cases[][3] = {
		{ "jetty-g1-25-160", "-Xmx40m", "jetty-g1-25-40" },
		{ "jetty-g1-25-40", "-Xms80m -Xmx80m", "jetty-g1-25-80" },
		{ "jetty-g1-25-80", "-Xms160m -Xmx160m", "jetty-g1-25-160" },
		/* A larger eden leaves no room beside the humongous objects. */
		{ "rows-g1-25-256-bare", "-Xms256m", "rows-g1-25-256" },
		{ "jetty-zgc-25-320", "-Xmx80m", "jetty-zgc-25-80" },
		{ "jetty-zgc-25-160", "-Xmx320m", "jetty-zgc-25-320" },
		{ "cache-zgc-25-768", "-Xmx192m", "cache-zgc-25-192" },
		{ "jetty-shenandoah-17-160", "-Xmx320m", "jetty-shenandoah-17-320" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		bool troubled = lines_in(cases[i][2],
					 "(Pause Full|Pause Degen|Allocation Stall \\().*ms") > 0;

		cr_expect_str_eq(text_of(whatif(cases[i][0], cases[i][1]), "fit"),
				 troubled ? "tight" : "fits", "%s with %s", cases[i][0],
				 cases[i][1]);
	}
}

Test(models, what_cannot_be_predicted_is_null)
{
	json_t *tight = whatif("jetty-g1-25-160", "-Xmx40m");
	/* The Full GCs of this log leave more than 16 MB. */
	json_t *fails = whatif("jetty-g1-25-40", "-Xmx12m");

	cr_expect(isnan(part_of(tight, "full_count", "estimate")));
	cr_expect(isnan(part_of(tight, "promoted_bytes", "estimate")));
	cr_expect_str_eq(text_of(fails, "fit"), "fails");
	cr_expect(isnan(part_of(fails, "young_count", "estimate")));
}

Test(models, zgc_predicts_the_cycles_of_a_rerun)
{
	expect_in_range(whatif("jetty-zgc-25-160", "-Xmx320m"), "cycle_count",
			lines_in("jetty-zgc-25-320", "Collection \\(.*%"), "jetty-zgc-25-320");
}

Test(models, a_percentage_is_taken_of_the_memory)
{
	json_t *by_size = whatif("jetty-g1-17-160", "-Xms320m -Xmx320m");
	json_t *by_share = shell_json(
		"gcsift whatif --json --memory-limit 512m --try '-XX:MaxRAMPercentage=62.5 -XX:InitialRAMPercentage=62.5' " LOGS
		"jetty-g1-17-160.log.gz");
	/* The present percentage tells a limit of 640 MB. */
	json_t *by_present = shell_json(
		"gcsift whatif --json --jvm-flags -XX:MaxRAMPercentage=25 --try -XX:MaxRAMPercentage=50 " LOGS
		"jetty-g1-17-160.log.gz");

	cr_expect(json_equal(json_object_get(by_size, "young_count"),
			     json_object_get(by_share, "young_count")));
	expect_contains(text_of(by_present, "note"), "heap of 320 MB");
	expect_contains(
		text_of(whatif("jetty-g1-17-160-plain", "-XX:MaxRAMPercentage=50"), "withheld"),
		"--memory-limit");
}

/* This log states neither its maximum heap nor its generations. Twice the heap is twice the eden.
 */
Test(models, a_log_without_a_maximum_goes_by_its_committed_sizes)
{
	json_t *answer = shell_json(
		"awk 'BEGIN { for (i = 1; i <= 200; i++) printf \"%%d.000: [GC 36864K->4096K(98304K), 0.004 secs]\\n\", i }'"
		" | gcsift whatif --json --try '-Xms192m -Xmx192m'");

	expect_in_range(answer, "young_count", 100, "verbose");
	cr_expect_str_eq(text_of(answer, "fit"), "fits");
	expect_contains(text_of(answer, "hint"), "--jvm-flags");
}

Test(models, flags_that_the_collector_s_model_does_not_read_are_refused)
{
	static const char *const cases[][2] = {
		{ "-XX:SurvivorRatio=4", "SurvivorRatio" },
		{ "-XX:+UseParallelGC -XX:MaxGCPauseMillis=5", "MaxGCPauseMillis" },
		{ "-XX:+UseParallelGC -XX:+UseSerialGC", "one collector" },
		{ "-XX:-UseG1GC", "one collector" },
		{ "-Xms1g", "above the maximum" },
		{ "-XX:MaxRAMPercentage=lots", "from 1 to 100" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct outcome got = shell(
			"gcsift whatif --try '%s' " LOGS "jetty-g1-17-160.log.gz", cases[i][0]);

		cr_expect(got.status == 2, "%s", cases[i][0]);
		expect_contains(got.err, cases[i][1]);
	}
}

Test(models, counts_that_include_mixed_pauses_say_so)
{
	const char *log = "jetty-g1-25-40";
	json_t *answer = whatif(log, "-Xmx80m");

	cr_expect_eq(part_of(answer, "young_count", "logged"), lines_in(log, "Pause Young.*ms$"));
	cr_expect_eq(part_of(answer, "young_count", "logged_mixed"),
		     lines_in(log, "Pause Young .Mixed.*ms$"));
	expect_contains(shell_ok("gcsift size " LOGS "%s.log.gz", log), "Young+mixed");
	/* Of its 18 young pauses, one is relabelled. */
	expect_contains(
		shell_ok(
			"sed '/GC(8) /s/(Normal)/(Mixed)/' $JVM/jdk17-g1-steady-safepoint.log | gcsift advise --json --goal footprint"),
		"young and mixed collections (now 18)");
}

Test(models, advice_for_zgc_predicts_its_cycles)
{
	const char *log = "jetty-zgc-25-320";
	const char *text = shell_ok("gcsift advise --json --goal footprint " LOGS "%s.log.gz", log);

	expect_contains(text, shell_ok("printf ' cycles (now %.0f)'",
				       lines_in(log, "(Major|Minor) Collection.*%.*s$")));
}

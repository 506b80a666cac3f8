#include "support/shell.h"

#include <math.h>
#include <stdio.h>

#define LOGS "$FIXTURES/advice"
#define OVERFLOW LOGS "/overflow-serial17.log.gz"

static double part_of(json_t *answer, const char *figure, const char *part)
{
	return figure_of(json_object_get(answer, figure), part);
}

static bool holds(json_t *answer, const char *figure, double real)
{
	return part_of(answer, figure, "low") <= real && real <= part_of(answer, figure, "high");
}

static double width(json_t *answer, const char *figure)
{
	return part_of(answer, figure, "high") - part_of(answer, figure, "low");
}

Test(whatif, predicts_the_recorded_reruns)
{
	FILE *table = fopen(SOURCE_DIR "/fixtures/advice/reruns.tsv", "r");
	char before[100], flags[200], after[100];
	int count = 0, promoted_held = 0, fulls_held = 0, narrow = 0;

	cr_assert(table != NULL && fgets(flags, sizeof flags, table) != NULL);
	for (; fscanf(table, "%99s %199[^\t] %99s", before, flags, after) == 3; count++) {
		json_t *answer =
			shell_json("gcsift whatif --json --try '%s' " LOGS "/%s", flags, before);
		json_t *real = run_of(shell_json("gcsift --json " LOGS "/%s", after), 0);
		double young = figure_of(real, "young_count"),
		       promoted = figure_of(real, "promoted_bytes");

		cr_expect(fabs(part_of(answer, "young_count", "estimate") - young) <= 0.1 * young,
			  "%s: %g young collections", after, young);
		promoted_held += holds(answer, "promoted_bytes", promoted);
		fulls_held += holds(answer, "full_count", figure_of(real, "full_count"));
		narrow += width(answer, "promoted_bytes") <= 1.5 * promoted &&
			  width(answer, "full_count") <= 4;
	}
	fclose(table);
	cr_expect(count >= 20);
	cr_expect(promoted_held >= 0.9 * count, "%d of %d", promoted_held, count);
	cr_expect(fulls_held >= 0.9 * count, "%d of %d", fulls_held, count);
	cr_expect(narrow >= count / 2, "%d of %d", narrow, count);
}

/* The rerun with these flags had one young and 34 full collections. */
Test(whatif, sees_the_cliff_of_the_guarantee)
{
	json_t *answer = shell_json("gcsift whatif --json --try '-Xmn64m -XX:SurvivorRatio=6' " LOGS
				    "/overflow-parallel8.log.gz");

	cr_expect(part_of(answer, "full_count", "low") >= 25);
	cr_expect(part_of(answer, "young_count", "high") <= 5);
}

/* The first collection leaves the heap larger than it was. The workload keeps 18 MB for good. */
Test(whatif, counts_a_collection_that_frees_nothing)
{
	json_t *answer = shell_json("gcsift whatif --json --try '-Xmn88m -XX:SurvivorRatio=5' " LOGS
				    "/queue-parallel8.log.gz");

	cr_expect(part_of(answer, "promoted_bytes", "estimate") >= 17e6);
}

Test(whatif, takes_a_whole_command_line)
{
	json_t *answer = shell_json(
		"gcsift whatif --json --try '-XX:+UseParallelGC -XX:MetaspaceSize=12m -XX:-UseAdaptiveSizePolicy -Xmn96m' $JVM/jdk8-parallel-metaspace-refs.log");

	cr_expect(part_of(answer, "young_count", "estimate") <
		  part_of(answer, "young_count", "logged"));
}

Test(whatif, ranges_are_wider_without_age_tables)
{
	json_t *with =
		shell_json("gcsift whatif --json --try -Xmn48m " LOGS "/sessions-serial25.log.gz");
	json_t *without =
		shell_json("zgrep -v gc,age " LOGS
			   "/sessions-serial25.log.gz | gcsift whatif --json --try -Xmn48m");

	cr_expect(width(without, "promoted_bytes") > width(with, "promoted_bytes"));
	cr_expect(json_is_null(json_object_get(with, "hint")));
	expect_contains(json_string_value(json_object_get(without, "hint")), "gc+age=trace");
}

/* 3,000 collections that each promote 2 MB of 5 that survive; every 21st is a full one. */
#define LONG_LOG                                                                                                                                                                                                                                       \
	"awk 'BEGIN { old = 20480; for (i = 1; i <= 3000; i++) {"                                                                                                                                                                                      \
	" if (i %% 21 == 0) { printf \"%%d.000: [GC (Allocation Failure) [DefNew: 29504K->29504K(29504K), 0.00001 secs][Tenured: %%dK->22528K(65536K), 0.02 secs] %%dK->22528K(95040K), 0.02 secs]\\n\", i, old, old + 29504; old = 22528; held = 0 }" \
	" else { printf \"%%d.000: [GC (Allocation Failure) [DefNew: %%dK->3264K(29504K), 0.004 secs] %%dK->%%dK(95040K), 0.004 secs]\\n\", i, 26240 + held, old + 26240 + held, old + 2100 + 3264; old += 2100; held = 3264 } } }'"

Test(whatif, scales_a_sample_of_a_long_log_to_all_of_it)
{
	json_t *same = shell_json(
		LONG_LOG
		" | tee gc.log | gcsift whatif --json --jvm-flags '-Xms96m -Xmx96m' --try -Xmn32m");
	json_t *larger = shell_json(
		"gcsift whatif --json --jvm-flags '-Xms96m -Xmx96m' --try '-Xms192m -Xmx192m' gc.log");

	cr_expect(holds(same, "young_count", 2858));
	cr_expect(holds(same, "full_count", 142));
	cr_expect(holds(same, "promoted_bytes", 2858 * 2100 * 1024.0));
	cr_expect(holds(larger, "young_count", 1500));
	cr_expect(part_of(larger, "full_count", "estimate") < 20);
}

Test(whatif, prints_a_table_beside_the_logged_figures)
{
	const char *text = shell_ok("gcsift whatif --try '-Xmn48m -XX:SurvivorRatio=4' " LOGS
				    "/overflow-plain8.log.gz");

	expect_contains(text,
			"Eden 32.0 MB, two survivor spaces of 8.00 MB, old generation 144 MB");
	expect_contains(text, "Estimate");
	expect_contains(text, "-XX:+PrintGCDetails");
}

Test(whatif, cms_raises_its_threshold_with_a_survivor_ratio)
{
	json_t *answer = shell_json("gcsift whatif --json --try -XX:SurvivorRatio=4 " LOGS
				    "/overflow-cms8.log.gz");

	cr_expect(figure_of(json_object_get(answer, "layout"), "max_tenuring_threshold") == 15);
}

static void expect_withheld(const char *command, const char *reason)
{
	json_t *answer = shell_json("%s --json", command);
	const char *said = json_string_value(json_object_get(answer, "withheld"));

	cr_assert(said != NULL, "%s", command);
	expect_contains(said, reason);
	cr_expect(isnan(part_of(answer, "young_count", "estimate")));
}

Test(whatif, says_why_it_cannot_predict)
{
	expect_withheld("gcsift whatif --try -XX:+UseZGC $JVM/jdk17-g1-leak-gcstar.log",
			"No model");
	expect_withheld("gcsift whatif --try -Xmn64m $JVM/jdk8-cms-overflow-datestamps.jstat",
			"jstat");
	expect_withheld("gcsift whatif --try '-Xmx16m -Xmn4m' " OVERFLOW, "does not fit");
	/* These flags are not the ones that the log ran with. */
	expect_withheld("gcsift whatif --try -Xmn40m --jvm-flags -XX:SurvivorRatio=2 " OVERFLOW,
			"does not reproduce");
	expect_contains(shell_ok("gcsift whatif --try -XX:+UseZGC $JVM/jdk17-g1-leak-gcstar.log"),
			"No prediction.");
}

Test(whatif, refuses_flags_that_it_would_get_wrong)
{
	static const char *const cases[][2] = {
		{ "", "give the flags" },
		{ "-XX:SurvivorRation=4", "SurvivorRation" },
		{ "-Xss1m", "-Xss1m" },
		{ "-Xmnbig", "needs a size" },
		{ "-XX:MaxTenuringThreshold=16", "from 0 to 15" },
		{ "-Xmn96m", "leaves no old one" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct outcome got = shell("gcsift whatif --try '%s' " OVERFLOW, cases[i][0]);

		cr_expect(got.status == 2, "%s", cases[i][0]);
		expect_contains(got.err, cases[i][1]);
	}
}

Test(whatif, repeating_the_parnew_flag_of_cms_is_no_switch_to_serial)
{
	json_t *plain =
		shell_json("gcsift whatif --json --try -Xmn40m $JVM/jdk8-cms-steady-stopped.log");
	json_t *repeated = shell_json(
		"gcsift whatif --json --try '-XX:+UseParNewGC -Xmn40m' $JVM/jdk8-cms-steady-stopped.log");

	cr_expect(figure_of(json_object_get(repeated, "pause_total_ms"), "estimate") > 0);
	json_object_del(plain, "flags");
	json_object_del(repeated, "flags");
	cr_expect(json_equal(plain, repeated));
}

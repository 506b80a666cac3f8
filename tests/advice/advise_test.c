#include "base/memory.h"
#include "model/jvm_flags.h"
#include "support/shell.h"

#define LOGS "$FIXTURES/advice"
#define OVERFLOW LOGS "/overflow-serial17.log.gz"
#define PROGRAMS LOGS "/programs"
#define ADVISE "gcsift advise "
#define CHANGES "gcsift advise --changes "
#define FLAGS "gcsift advise --flags "

static int64_t number_in(const char *line, const char *name)
{
	struct jvm_flags flags = { 0 };
	int64_t number;

	jvm_flags_add(&flags, line);
	number = jvm_flag_number(&flags, name);
	jvm_flags_release(&flags);
	return number;
}

static int64_t survivor_in(const char *line)
{
	return number_in(line, "NewSize") / (known_or(number_in(line, "SurvivorRatio"), 8) + 2);
}

Test(advise, a_healthy_jvm_keeps_its_settings)
{
	static const char *const cases[][2] = {
		{ LOGS "/steady-serial17.log.gz", "-XX:+UseSerialGC -Xms192m -Xmx192m -Xmn48m\n" },
		{ "$JVM/jdk8-cms-steady-stopped.log",
		  "-XX:+UseConcMarkSweepGC -Xms192m -Xmx192m -Xmn48m -XX:+AlwaysPreTouch\n" },
		{ "$JVM/jdk17-g1-steady-safepoint.log", "-XX:+UseG1GC -Xms160m -Xmx160m\n" },
		{ "$JVM/jdk21-zgc-gen-steady-gcstar.log",
		  "-XX:+UseZGC -Xms384m -Xmx384m -XX:+ZGenerational\n" },
		{ "$JVM/jdk11-epsilon-steady-gcstar.log",
		  "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xmx320m\n" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		cr_expect_str_eq(shell_ok(FLAGS "--jvm-flags -server %s", cases[i][0]),
				 cases[i][1]);
		cr_expect_str_eq(shell_ok(CHANGES "%s", cases[i][0]), "\n");
		expect_contains(shell_ok(ADVISE "%s", cases[i][0]), "Leave it as it is");
	}
}

/* On its host of 24 GB, the JVM started with the whole heap by itself. */
Test(advise, no_change_gives_back_the_flags_as_written)
{
	cr_expect_str_eq(
		shell_ok(FLAGS "--jvm-flags -Xmx192m " PROGRAMS "/cache-serial21-192.log.gz"),
		"-XX:+UseSerialGC -Xmx192m\n");
}

Test(advise, a_log_without_pauses_is_not_called_healthy)
{
	expect_contains(shell_ok(ADVISE "$JVM/jdk8-parallel-steady-datestamps.jstat"), "too thin");
	expect_contains(shell_ok("grep safepoint $JVM/jdk17-g1-steady-safepoint.log | " ADVISE),
			"too thin");
}

Test(advise, no_flag_fixes_a_leak)
{
	expect_contains(shell_ok(ADVISE "$FIXTURES/service/jdk21-parallel-leak-rotated.log.gz"),
			"No flag fixes this");
	expect_contains(shell_ok(FLAGS "$FIXTURES/service/jdk8-g1-late-leak.log.gz"),
			"-Xms256m -Xmx256m");
}

Test(advise, growth_that_may_be_warm_up_does_not_block_the_advice)
{
	const char *text = shell_ok(ADVISE "$JVM/jdk7-serial-leak-oom-loggc.log");

	expect_contains(text, "still grows as this short log ends");
	expect_contains(text, "The live set fills");
}

Test(advise, gives_a_heap_that_is_too_small_more_room)
{
	expect_contains(shell_ok(ADVISE "$FIXTURES/service/jdk17-g1-too-small.log.gz"),
			"The live set fills");
}

/* The workload has 6 MB in flight beside 16 MB, and a young generation of 64 MB is past the cliff.
 */
Test(advise, makes_room_for_the_survivors_and_keeps_off_the_cliff)
{
	static const char *const logs[] = { OVERFLOW, LOGS "/overflow-parallel8.log.gz",
					    LOGS "/cliff-parallel8.log.gz",
					    "$JVM/jdk8-cms-overflow-datestamps.log" };

	for (size_t i = 0; i < COUNT_OF(logs); i++) {
		const char *line = shell_ok(FLAGS "--jvm-flags -Xmx96m %s", logs[i]);

		cr_expect(number_in(line, "MaxHeapSize") == 96 * MB, "%s", line);
		cr_expect(number_in(line, "NewSize") <= 56 * MB, "%s", line);
		cr_expect(survivor_in(line) >= 6 * MB, "%s", line);
	}
}

Test(advise, the_order_service_gets_survivor_spaces_for_its_bursts)
{
	const char *line = shell_ok(FLAGS "--jvm-flags -Xmx3g " LOGS "/orders-serial17.log.gz");

	expect_contains(line, "-Xmx3g");
	cr_expect(survivor_in(line) >= 180 * MB, "%s", line);
	/* The same with no -Xms, where every other young collection lacks its details. */
	line = shell_ok(FLAGS "--jvm-flags -Xmx3g " LOGS "/orders-growing17.log.gz");
	expect_contains(line, "-Xms3g -Xmx3g");
	cr_expect(survivor_in(line) >= 180 * MB, "%s", line);
}

Test(advise, each_change_has_both_values_a_reason_and_a_prediction)
{
	json_t *answer = shell_json(ADVISE "--json " OVERFLOW);
	json_t *list = json_object_get(answer, "advice"), *item = json_array_get(list, 0);

	expect_contains(json_string_value(json_object_get(item, "present")), "-Xmn32m");
	expect_contains(json_string_value(json_object_get(item, "flags")), "-Xmn");
	expect_contains(json_string_value(json_object_get(item, "reason")),
			"survivor space holds 3.19 MB");
	expect_contains(json_string_value(json_object_get(item, "prediction")),
			"young collections (now 64)");
	cr_expect(json_equal(
		list, json_object_get(run_of(shell_json("gcsift --json " OVERFLOW), 0), "advice")));
}

Test(advise, adaptive_sizing_goes_off_with_fixed_sizes)
{
	expect_contains(shell_ok(CHANGES LOGS "/adaptive-parallel25.log.gz"),
			"-XX:-UseAdaptiveSizePolicy");
	expect_contains(shell_ok(FLAGS LOGS "/growing-serial8.log.gz"), "-Xms128m -Xmx128m");
}

Test(advise, never_guesses_the_collector_or_the_heap)
{
	struct outcome got = shell(FLAGS "$JVM/jdk8-parallel-overflow-verbose.log");
	const char *line = shell_ok(
		FLAGS
		"--jvm-flags '-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xms96m -Xmx96m' $JVM/jdk8-parallel-overflow-verbose.log");

	cr_expect(got.status == 2);
	cr_expect_str_eq(got.out, "");
	expect_contains(got.err, "--jvm-flags");
	cr_expect(survivor_in(line) >= 6 * MB, "%s", line);
}

Test(advise, is_for_the_last_run)
{
	expect_contains(
		shell_ok(
			"cat $JVM/jdk8-cms-steady-stopped.log $JVM/jdk8-g1-steady-datestamps.log | " FLAGS),
		"UseG1GC");
}

Test(advise, a_container_keeps_its_percentage)
{
	const char *line = shell_ok(FLAGS LOGS "/container-serial8.log.gz");

	expect_contains(line, "-XX:MaxRAMPercentage=50");
	expect_contains(line, "-XX:NewRatio=");
	expect_lacks(line, "-Xm");
	line = shell_ok(
		FLAGS
		"--jvm-flags -XX:MaxRAMPercentage=25 $JVM/jdk8-parallel-guarantee-details.log");
	expect_contains(line, "-XX:MaxRAMPercentage=");
	expect_lacks(line, "MaxRAMPercentage=25 ");
	expect_lacks(line, "-Xmx");
}

Test(advise, sets_the_heap_that_size_finds_room_for)
{
	static const char *const cases[][2] = {
		{ "256m", "$JVM/jdk17-parallel-guarantee-gcstar.log" },
		{ "384m", "$JVM/jdk21-zgc-gen-steady-gcstar.log" },
		{ "320m", "$FIXTURES/sizing/jetty-g1-17-320.log.gz" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		json_t *sized = shell_json("gcsift size --json --memory-limit %s %s", cases[i][0],
					   cases[i][1]);

		cr_expect(number_in(shell_ok(CHANGES "--memory-limit %s %s", cases[i][0],
					     cases[i][1]),
				    "MaxHeapSize") == figure_of(json_object_get(sized, "container"),
								"largest_heap_bytes"),
			  "%s", cases[i][1]);
	}
}

Test(advise, commits_no_heap_that_would_bring_full_gcs)
{
	/* The rerun with -Xms256m has them, and the logged run has none. */
	shell_ok(
		"cd $FIXTURES/sizing; zgrep -q 'Pause Full' rows-g1-25-256.log.gz && ! zgrep -q 'Pause Full' rows-g1-25-256-bare.log.gz");
	expect_lacks(shell_ok(CHANGES "$FIXTURES/sizing/rows-g1-25-256-bare.log.gz"), "-Xms");
}

Test(advise, stays_within_the_memory)
{
	struct outcome got =
		shell(FLAGS "--memory-limit 64m $JVM/jdk17-parallel-guarantee-gcstar.log");

	cr_expect(number_in(shell_ok(CHANGES "$JVM/jdk17-parallel-guarantee-gcstar.log"),
			    "MaxHeapSize") > 200 * MB);
	expect_contains(
		shell_ok(CHANGES "--memory-limit 288m $JVM/jdk17-parallel-guarantee-gcstar.log"),
		"-Xmx152m");
	expect_contains(
		shell_ok(
			"sed 's/Memory: .*/Memory: 288M/' $JVM/jdk17-parallel-guarantee-gcstar.log | " CHANGES),
		"-Xmx152m");
	expect_contains(shell_ok(CHANGES "--memory-limit 512m " LOGS "/roomy-serial17.log.gz"),
			"-Xms352m -Xmx352m");
	cr_expect(got.status == 2);
	expect_contains(got.err, "do not fit");
}

Test(advise, the_footprint_goal_shrinks_the_heap_but_not_to_the_live_set)
{
	int64_t serial = number_in(
		shell_ok(CHANGES "--goal footprint " LOGS "/roomy-serial17.log.gz"), "MaxHeapSize");
	int64_t g1 =
		number_in(shell_ok(CHANGES "--goal footprint $JVM/jdk17-g1-steady-safepoint.log"),
			  "MaxHeapSize");

	cr_expect(serial >= 60 * MB && serial <= 512 * MB);
	cr_expect(g1 >= 84 * MB && g1 < 160 * MB);
}

Test(advise, the_footprint_goal_lowers_the_limit_and_never_raises_the_heap)
{
	json_t *answer = shell_json(
		ADVISE "--json --goal footprint --jvm-flags -XX:MaxRAMPercentage=50 " LOGS
		       "/roomy-serial17.log.gz");
	const char *line = json_string_value(json_object_get(answer, "advised_flags"));
	double limit = figure_of(answer, "advised_memory_limit_bytes");

	expect_lacks(line, "MaxRAMPercentage");
	cr_expect(limit > (double)number_in(line, "MaxHeapSize") + 64 * MB && limit < GB, "%s",
		  line);
	expect_lacks(shell_ok(CHANGES "--goal footprint $JVM/jdk17-zgc-leak-gcstar.log"), "-Xmx");
	expect_lacks(
		shell_ok(CHANGES "--goal footprint $FIXTURES/service/jdk17-g1-too-small.log.gz"),
		"-Xmx");
}

Test(advise, a_few_collections_justify_no_less_than_a_quarter_of_the_heap)
{
	int64_t heap = number_in(
		shell_ok(CHANGES "--goal footprint " PROGRAMS "/h2-parallel17-512.log.gz"),
		"MaxHeapSize");

	cr_expect(heap >= 128 * MB && heap < 512 * MB);
}

/* With 12 MB for the young generation, the longest pause fell from 22 ms to 13. */
Test(advise, the_latency_goal_takes_a_smaller_eden_but_no_tiny_one)
{
	const char *log = PROGRAMS "/javac-parallel17-128.log.gz";
	int64_t young = number_in(shell_ok(CHANGES "--goal latency %s", log), "NewSize");

	cr_expect(young >= 8 * MB && young <= 21 * MB);
	cr_expect(number_in(shell_ok(CHANGES "%s", log), "NewSize") > 43 * MB);
	expect_contains(shell_ok(ADVISE "--json --goal latency %s", log),
			"The longest pause takes about");
}

/* The rerun with a threshold of 0 promoted a tenth more, in pauses of 57 ms against 102. */
Test(advise, survivors_that_last_are_promoted_at_once)
{
	expect_contains(shell_ok(CHANGES PROGRAMS "/jetty-serial21-80.log.gz"),
			"-XX:MaxTenuringThreshold=0");
	expect_lacks(shell_ok(CHANGES LOGS "/sessions-serial25.log.gz"),
		     "-XX:MaxTenuringThreshold=0");
}

/* Young generations of 76, 96 and 105 MB each brought a second Full GC, and no gain. */
Test(advise, a_gain_that_one_more_full_gc_would_undo_is_not_advised)
{
	cr_expect_str_eq(shell_ok(CHANGES PROGRAMS "/cache-serial21-192.log.gz"), "\n");
	cr_expect_str_eq(shell_ok(CHANGES "--goal latency " PROGRAMS "/cache-serial21-192.log.gz"),
			 "\n");
}

Test(advise, a_recommendation_names_the_finding_that_it_answers)
{
	json_t *list = json_object_get(shell_json(ADVISE "--json " OVERFLOW), "advice");

	cr_expect_str_eq(json_string_value(json_object_get(json_array_get(list, 0), "finding")),
			 "premature-promotion");
}

Test(advise, text_from_a_log_does_not_reach_the_shell)
{
	const char *line = shell_ok(
		"sed 's/CommandLine flags:/& -XX:G1X=$(id) -XX:GCY=* -XX:OnOutOfMemoryError=reboot -XX:HeapDumpPath=x/' $JVM/jdk8-g1-steady-datestamps.log | " FLAGS);

	cr_expect_str_eq(line, "-XX:+UseG1GC -Xms160m -Xmx160m -XX:+AlwaysPreTouch\n");
}

Test(advise, wrong_options_are_named)
{
	static const char *const options[] = { "--goal speed", "--memory-limit lots",
					       "--flags --json", "--changes --flags" };

	for (size_t i = 0; i < COUNT_OF(options); i++) {
		struct outcome got = shell(ADVISE "%s " OVERFLOW, options[i]);

		cr_expect(got.status == 2);
		cr_expect(strstr(got.err, keep(xstrndup(options[i], 6))) != NULL, "%s", got.err);
	}
}

Test(advise, no_recorded_log_gets_a_flag_that_its_jdk_refuses)
{
	const char *refused = shell_ok(
		"for log in $JVM/*.log; do jdk=${log##*/jdk}; line=$(" FLAGS
		"--jvm-flags -server $log 2>/dev/null) || continue;"
		" awk -v jdk=jdk${jdk%%%%-*} -v line=\"$line \" -F'\\t' '"
		" /^# flag/ { for (i = 2; i <= NF; i++) if ($i == jdk) column = i }"
		" column && $column ~ /refused|ignored/ && line ~ \"[-+:]\" $1 \"[= ]\" { print jdk, $1 }"
		" END { if (!column) print \"no column\" }' " LOGS "/flags.tsv; done");

	cr_expect_str_eq(refused, "");
}

Test(advise, a_fixed_young_size_goes_where_a_short_g1_run_is_mostly_pauses)
{
	shell_ok(
		"{ echo '[0.001s][info][gc] Using G1'; for n in $(seq 0 49); do printf '[0.%%03ds][info][gc] GC(%%d) "
		"Pause Young (Normal) (G1 Evacuation Pause) 40M->20M(256M) 4.000ms\\n' $((10 * n + 10)) $n; done; } >gc.log");
	expect_lacks(
		shell_ok(
			"gcsift advise --flags --jvm-flags '-XX:+UseG1GC -Xmx256m -Xmn24m' gc.log"),
		"-Xmn");
}

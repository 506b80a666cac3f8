#include "support/shell.h"

#define SETUP "mkdir -p tmp; export TMPDIR=$PWD/tmp; java=$SOURCE/tests/cli/fake-java; "
#define JAVA "\"$java\" -Xmx96m Main"
/* Prints what is left of the files, and of the processes that were noted in "pids". */
#define LEFTOVERS "ls tmp; for pid in $(cat pids); do ! test -e /proc/$pid || echo $pid; done"

static json_t *tune(const char *before, const char *options)
{
	return shell_json(SETUP "BEFORE='%s' gcsift tune --json %s -- " JAVA, before, options);
}

static const char *text_of(json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));

	return text ? text : "null";
}

static size_t run_count(json_t *tuning)
{
	return json_array_size(json_object_get(tuning, "runs"));
}

static void expect_kept(json_t *tuning, const char *result)
{
	cr_expect_str_eq(text_of(tuning, "result"), result);
	cr_expect_str_empty(text_of(tuning, "advised_changes"));
}

Test(tune, a_real_gain_is_confirmed_in_alternating_runs)
{
	json_t *tuning = tune("", ""), *best = json_object_get(tuning, "best");
	json_t *figure = json_object_get(best, "figure");
	size_t count = run_count(tuning), pairs = (size_t)figure_of(best, "pairs");

	cr_assert_str_eq(text_of(tuning, "result"), "change");
	cr_expect(count <= 17 && pairs >= 4);
	cr_expect_eq(strtoul(shell_ok("wc -l < calls"), NULL, 10), count);
	/* 600 MB through an eden of 25 MB, at 5 ms each. */
	cr_expect_float_eq(figure_of(figure, "before"), 120, 0.01);
	cr_expect_geq(figure_of(figure, "gain_low_pct"), 50);
	for (size_t i = 0; i < 2 * pairs; i++)
		cr_expect_str_eq(text_of(run_of(tuning, count - 1 - i), "changes"),
				 i % 2 ? text_of(tuning, "advised_changes") : "");
	for (size_t i = 0; i < count; i++)
		cr_expect_eq(figure_of(run_of(tuning, i), "heap_max_bytes"), 96 << 20);
	cr_expect_str_empty(shell_ok("grep -E 'Use(G1|Parallel)GC' calls; ls tmp"));
}

Test(tune, changes_are_one_line_and_the_text_has_a_table)
{
	struct outcome outcome =
		shell(SETUP "gcsift tune --runs 6 --changes -- " JAVA " | tee out");
	const char *text = shell_ok(SETUP "gcsift tune --runs 6 -- " JAVA);

	cr_expect_str_eq(shell_ok("grep -cxE -e '(-X[^ ]+ ?)+' out; wc -l < out"), "1\n1\n");
	expect_contains(outcome.err, "up to 5 more will take about");
	expect_lacks(outcome.err, "output of");
	expect_contains(text, outcome.out);
	expect_contains(text, "120 ms");
	expect_contains(text, "95% interval");
	expect_lacks(text, "output of");
}

Test(tune, flags_stay_where_nothing_gains)
{
	expect_kept(tune("total=100", "--runs 10"), "no-gain");
}

Test(tune, a_lucky_run_does_not_survive_its_confirmation)
{
	expect_kept(tune("total=$((call == 2 ? 50 : 100 + changed))", "--runs 6"), "within-noise");
}

Test(tune, a_gain_within_the_noise_is_none)
{
	expect_kept(
		tune("total=$((changed ? 85 - call / 4 * 25 + call / 5 * 50 : 100))", "--runs 6"),
		"within-noise");
}

Test(tune, the_time_of_the_command_vetoes_a_win)
{
	expect_kept(tune("((changed)) && sleep 1", "--runs 6"), "slower");
}

Test(tune, too_few_runs_confirm_nothing)
{
	json_t *tuning = tune("", "--runs 3");

	expect_kept(tuning, "unconfirmed");
	cr_expect_eq(run_count(tuning), 3);
	cr_expect(json_is_false(json_object_get(json_object_get(tuning, "best"), "confirmed")));
}

Test(tune, failing_candidates_are_dropped)
{
	static const char *const cases[][2] = {
		{ "((changed)) && exit 3", "exit-status" },
		{ "((changed)) && echo java.lang.OutOfMemoryError", "out-of-memory" },
		{ "((changed)) && exit 0", "no-log" },
		{ "((changed)) && work=100", "less-work" },
		{ "((changed)) && initial=48", "not-in-effect" },
		{ "options+=\" -Xmn32m\"", "not-in-effect" },
		{ "collector=G1 fulls=$changed", "full-gc" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		json_t *tuning = tune(cases[i][0], "--runs 2");

		cr_expect_str_eq(text_of(run_of(tuning, 1), "dropped"), cases[i][1]);
		expect_kept(tuning, "no-gain");
	}
}

Test(tune, a_candidate_that_hangs_is_ended_with_its_daemons)
{
	json_t *tuning = tune("((changed)) && { setsid sleep 60 & echo $! $$ > pids; sleep 60; }",
			      "--runs 2");

	cr_expect_str_eq(text_of(run_of(tuning, 1), "dropped"), "timed-out");
	cr_expect_str_empty(shell_ok(LEFTOVERS));
}

Test(tune, a_winner_that_fails_later_gives_way_to_the_next)
{
	json_t *tuning = tune("((heap < 40)) && { [ -e seen$heap ] && exit 1; : > seen$heap; }",
			      "--goal footprint");
	double heap =
		figure_of(json_object_get(json_object_get(tuning, "best"), "figure"), "after");

	cr_expect_str_eq(text_of(tuning, "result"), "change");
	cr_expect(heap >= 40 << 20 && heap < 96 << 20, "%.0f", heap);
}

Test(tune, a_smaller_heap_may_add_only_so_much_in_pauses)
{
	json_t *tuning = tune("total=$((heap < 60 ? 400 : 100))", "--goal footprint");
	double heap =
		figure_of(json_object_get(json_object_get(tuning, "best"), "figure"), "after");

	cr_expect_str_eq(text_of(tuning, "result"), "change");
	cr_expect(heap >= 60 << 20 && heap < 96 << 20, "%.0f", heap);
}

/* 135 ms are 4.5 points of a run of 3 s. */
Test(tune, a_step_that_is_confirmed_only_near_that_limit_is_refused)
{
	json_t *tuning = tune(
		"total=100; ((heap < 96)) && { [ -e seen$heap ] && total=235; : > seen$heap; }",
		"--goal footprint");

	expect_kept(tuning, "more-pauses");
}

Test(tune, latency_goes_by_the_longest_pause)
{
	json_t *tuning = tune("total=200", "--goal latency");

	cr_expect_str_eq(text_of(tuning, "figure"), "stopped_max_ms");
	cr_expect_str_eq(text_of(tuning, "result"), "change");
	cr_expect_gt(figure_of(run_of(tuning, run_count(tuning) - 2), "young_count"), 24);
}

Test(tune, candidates_keep_within_the_memory_limit)
{
	json_t *tuning = shell_json(
		SETUP
		"WORK=6000 gcsift tune --json --runs 5 --memory-limit 512m -- \"$java\" -Xmx480m Main");

	cr_expect_eq(run_count(tuning), 5);
	for (size_t i = 1; i < run_count(tuning); i++)
		cr_expect_leq(figure_of(run_of(tuning, i), "heap_max_bytes"), 384 << 20);
	/* This limit has room for no heap. */
	cr_expect_str_eq(text_of(tune("", "--memory-limit 80m"), "result"), "nothing-to-try");
}

Test(tune, another_collector_turns_the_present_one_off)
{
	tune("", "--runs 4 --any-collector");
	expect_contains(shell_ok("cat calls"), "-XX:-UseSerialGC -XX:+UseParallelGC");
}

Test(tune, jdk_8_gets_its_own_logging_even_where_a_script_resets_the_tool_options)
{
	json_t *tuning = shell_json(
		SETUP "JDK=8 gcsift tune --json --runs 6 -- env -u JAVA_TOOL_OPTIONS " JAVA);

	cr_expect_str_eq(text_of(tuning, "result"), "change");
	cr_expect_eq(figure_of(json_object_get(tuning, "jvm"), "jdk"), 8);
	expect_lacks(shell_ok("tail -n +2 calls"), "-Xlog:");
}

Test(tune, of_several_jvms_the_busiest_is_judged_throughout)
{
	const char *command = "sh -c 'WORK=0 \"$0\" Probe; \"$0\" Main; "
			      "WORK=100 BEFORE=total=90 \"$0\" Helper' \"$java\"";
	json_t *tuning = shell_json(SETUP "gcsift tune --json --runs 3 -- %s", command);

	for (size_t i = 0; i < 3; i++) {
		cr_expect_eq(figure_of(json_object_get(run_of(tuning, i), "jvm"), "number"), 2);
		cr_expect_eq(figure_of(json_object_get(run_of(tuning, i), "jvm"), "count"), 3);
	}
	expect_contains(shell_ok(SETUP "gcsift tune --runs 2 -- %s | tr '\\n' ' '", command),
			"Number 2 (Main)");
}

Test(tune, runs_are_stored_with_their_flags_and_without_free_text)
{
	json_t *tuning = shell_json(
		SETUP
		"_JAVA_OPTIONS='-Dkey=hunter2 -XX:+AlwaysPreTouch' gcsift tune --json --runs 6 "
		"--db runs.db -- \"$java\" -Xmx96m -XX:OnError=hunter2 hunter2 | tee out");

	cr_expect_eq(figure_of(run_of(tuning, 5), "run_id"), 6);
	cr_expect_str_empty(shell_ok("! grep -l hunter2 out runs.db*"));
	cr_expect_str_eq(text_of(json_object_get(tuning, "jvm"), "flags"),
			 "-Xmx96m -XX:+AlwaysPreTouch");
	cr_expect_str_eq(shell_ok("grep -c Dkey=hunter2 calls"), "6\n");
	expect_contains(shell_ok("gcsift advise --flags --db runs.db --label tune-present"),
			"-XX:+AlwaysPreTouch");
	expect_contains(shell_ok("gcsift query --db runs.db 'SELECT value FROM tags'"),
			text_of(tuning, "advised_changes"));
	shell_ok("gcsift compare --db runs.db label:tune-present label:tune-1");
}

Test(tune, a_file_on_standard_input_serves_every_run)
{
	shell_ok(SETUP "echo data > in; BEFORE='cat >> seen' gcsift tune --runs 3 -- " JAVA
		       " < in");
	cr_expect_str_eq(shell_ok("cat seen"), "data\ndata\ndata\n");
}

Test(tune, ctrl_c_prints_the_best_so_far_and_leaves_nothing)
{
	struct outcome outcome =
		shell(SETUP "BEFORE='((call == 5)) && { setsid sleep 60 & echo $! $$ > pids; "
			    "kill -INT $PPID; sleep 60; }' gcsift tune --json -- " JAVA " > out");
	json_t *tuning = shell_json("cat out");

	cr_expect_eq(outcome.status, 130);
	expect_kept(tuning, "unconfirmed");
	cr_expect(json_is_true(json_object_get(tuning, "interrupted")));
	cr_expect_eq(run_count(tuning), 4);
	expect_contains(text_of(json_object_get(tuning, "best"), "changes"), "-Xmn");
	cr_expect_str_empty(shell_ok(LEFTOVERS));

	outcome = shell(SETUP "BEFORE='kill -TERM $PPID; sleep 60' gcsift tune -- " JAVA);
	cr_expect_eq(outcome.status, 143);
	expect_contains(outcome.out, "Interrupted");
}

Test(tune, a_child_of_the_calling_shell_is_left_alone)
{
	shell_ok(SETUP
		 "(sleep 60 > /dev/null 2>&1 & echo $! > pids; exec gcsift tune --runs 2 -- " JAVA
		 "); test $(cut -d' ' -f3 /proc/$(cat pids)/stat) != Z && kill $(cat pids)");
}

Test(tune, an_unfit_command_gets_an_error_after_one_run)
{
	static const char *const cases[][2] = {
		{ "env BEFORE='echo no such class; exit 1' " JAVA, "no such class" },
		{ "env BEFORE='exit 7' " JAVA, "failed with status 7" },
		{ "env -u _JAVA_OPTIONS " JAVA, "started no JVM" },
		{ "env WORK=60 " JAVA, "2 GC pauses, too few" },
		{ "env BEFORE='echo java.lang.OutOfMemoryError; exit 1' " JAVA, "out of memory" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct outcome outcome = shell(SETUP "rm -f calls; gcsift tune -- %s", cases[i][0]);

		cr_expect_eq(outcome.status, 2);
		cr_expect_str_empty(outcome.out);
		expect_contains(outcome.err, cases[i][1]);
		cr_expect_str_eq(shell_ok("ls tmp; wc -l < calls"), "1\n");
	}
	expect_contains(shell("gcsift tune -- 'no such; command'").err, "No such file");
	expect_contains(shell("gcsift tune").err, "no command");
	expect_contains(shell("gcsift tune --runs x -- true").err, "--runs x");
	expect_contains(
		shell(SETUP "rm calls; BEFORE='((call == 3)) && exit 1' gcsift tune -- " JAVA).err,
		"was not like the first");
}

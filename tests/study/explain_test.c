#include "support/steady_log.h"
#include "support/stored.h"

#include <math.h>

#define INCIDENT "\"$FIXTURES/incident\""
/* A Full GC from 06:20:43.226 to 06:20:53.636 +01:00, which the program timed at 10,410 ms. */
#define LONG_COLLECTION INCIDENT "/collection-serial17.log"

static const char *text_of(json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static const char *answer_to(const char *arguments)
{
	return text_of(shell_json("gcsift explain --json %s", arguments), "answer");
}

static json_t *only_stop(json_t *answer)
{
	json_t *stops = json_object_get(run_of(answer, 0), "stops");

	cr_assert_eq(json_array_size(stops), 1);
	return json_array_get(stops, 0);
}

Test(explain, finds_a_pause_that_began_before_the_span_and_ended_after_it)
{
	json_t *answer =
		shell_json("gcsift explain --json --at 06:20:48 --around 1s " LONG_COLLECTION);
	json_t *stop = only_stop(answer);

	cr_expect_str_eq(text_of(answer, "answer"), "yes");
	cr_expect_str_eq(text_of(answer, "at"), "2027-01-02 05:20:48.000");
	cr_expect_eq(figure_of(answer, "utc_offset_s"), 3600);
	cr_expect_str_eq(text_of(stop, "cause"), "System.gc()");
	cr_expect_eq(figure_of(stop, "gc_ms"), 10410.173);
	cr_expect_eq(figure_of(stop, "time_to_safepoint_ms"), 0.003858);
	cr_expect_eq(figure_of(stop, "line"), 28);
	cr_expect_eq(figure_of(run_of(answer, 0), "gc_ms"), 2000);
}

Test(explain, the_first_line_answers_and_the_second_gives_both_zones)
{
	cr_expect_str_eq(
		shell_ok("gcsift explain --at 06:20 " LONG_COLLECTION " | sed -n '1p; 2s/,.*//p'"),
		"Yes: a Full GC (System.gc()) stopped the JVM for 10.4 s from 06:20:43.225.\n"
		"At 2027-01-02 06:20:00 +01:00 (05:20:00 UTC)\n");
}

Test(explain, a_long_time_to_safepoint_is_no_long_collection)
{
	static const struct {
		const char *arguments;
		double reach_ms, gc_ms;
	} cases[] = {
		{ "--at 06:17:36 " INCIDENT "/safepoint-serial17.log", 4223.95807, 1.75 },
		{ "--at 00:11:01 " INCIDENT "/safepoint-serial8.log", 3682.2017, 6.9382 },
	};

	for (size_t i = 0; i < 2; i++) {
		json_t *answer =
			shell_json("gcsift explain --json --around 0 %s", cases[i].arguments);

		cr_expect_str_eq(text_of(answer, "answer"), "partly");
		expect_contains(text_of(answer, "sentence"), "time to safepoint");
		cr_expect_eq(figure_of(only_stop(answer), "time_to_safepoint_ms"),
			     cases[i].reach_ms);
		cr_expect_eq(figure_of(only_stop(answer), "gc_ms"), cases[i].gc_ms);
	}
}

#define SAFEPOINT(at, name)                                                                   \
	"[" at "s][info][safepoint] Safepoint \"" name "\", Time since last: 1 ns, Reaching " \
	"safepoint: 1000 ns, At safepoint: 2999999000 ns, Total: 3000000000 ns\n"

Test(explain, a_safepoint_counts_as_gc_only_by_its_operation)
{
	json_t *answer;

	write_scratch("gc.log",
		      SAFEPOINT("20.000", "ThreadDump") SAFEPOINT("60.000", "G1CollectFull"));
	answer = shell_json("gcsift explain --json --at 19 gc.log");
	cr_expect_str_eq(text_of(answer, "answer"), "no");
	cr_expect(json_is_true(json_object_get(run_of(answer, 0), "was_stopped")));
	expect_contains(text_of(answer, "sentence"), "ThreadDump");
	cr_expect_str_eq(answer_to("--at 59 gc.log"), "yes");
}

Test(explain, the_answer_follows_the_length_of_the_pauses)
{
	json_t *run;

	write_steady_log("short.log", 30, 20);
	write_steady_log("usual.log", 30, 300);
	write_steady_log("long.log", 30, 600);
	cr_expect_str_eq(answer_to("--at 12:02 short.log"), "no");
	cr_expect_str_eq(answer_to("--at 12:02 usual.log"), "partly");
	cr_expect_str_eq(answer_to("--at 12:02 long.log"), "yes");
	cr_expect_str_eq(answer_to("--at 12:02:05 --around 2s long.log"), "no");
	shell_ok("sed -i '13s/20.000ms/300.000ms/' short.log");
	run = run_of(shell_json("gcsift explain --json --at 12:02:00 short.log"), 0);
	cr_expect_str_eq(text_of(run, "answer"), "yes");
	cr_expect_float_eq(figure_of(run, "paused_pct"), 3, 1e-4);
	cr_expect_float_eq(figure_of(run, "paused_elsewhere_pct"), 0.2, 1e-4);
}

Test(explain, many_short_pauses_add_up)
{
	shell_ok("for i in $(seq 0 59); do echo \"[$((1000 + i / 20)).$((100 + i %% 20 * 45))s] "
		 "GC($i) Pause Young 9M->5M(92M) 40ms\"; done > gc.log");
	cr_expect_str_eq(answer_to("--at 1001 gc.log"), "yes");
	cr_expect_str_eq(shell_ok("gcsift explain --at 1001 gc.log | grep -c 'young pause';"
				  "gcsift explain --at 1001 --all gc.log | grep -c 'young pause'"),
			 "20\n60\n");
}

Test(explain, stalls_of_several_threads_count_once)
{
	json_t *run;

	write_scratch(
		"gc.log",
		"[0.010s][info][gc] Using The Z Garbage Collector\n"
		"[9.000s][info][gc] Allocation Stall (main) 800.000ms\n"
		"[9.100s][info][gc] Allocation Stall (<b>) 800.000ms\n"
		"[9.200s][info][gc] GC(0) Garbage Collection (Allocation Stall) 160M(100%)->90M(56%)\n");
	run = run_of(shell_json("gcsift explain --json --at 8.5 gc.log"), 0);
	cr_expect_str_eq(text_of(run, "answer"), "yes");
	cr_expect_eq(figure_of(run, "gc_ms"), 900);
	expect_contains(shell_ok("gcsift explain --at 8.5 gc.log"), "(thread <b>)");
}

Test(explain, jstat_gives_the_time_between_two_samples)
{
	write_scratch("gc.jstat", "Timestamp S0 S1 E O M YGC YGCT FGC FGCT GCT\n"
				  "10.0 0 0 1 1 1 5 0.050 0 0.000 0.050\n"
				  "20.0 0 0 1 1 1 6 0.060 0 0.000 0.060\n"
				  "30.0 0 0 1 1 1 6 0.060 1 7.000 7.060\n");
	cr_expect_str_eq(answer_to("--at 12 --around 1 gc.jstat"), "no");
	cr_expect_str_eq(answer_to("--at 25 --around 1 gc.jstat"), "yes");
}

static void expect_uncovered(const char *arguments, const char *reason)
{
	json_t *answer = shell_json("gcsift explain --json %s", arguments);

	cr_expect_str_eq(text_of(answer, "answer"), "not_covered", "%s", arguments);
	expect_contains(text_of(answer, "sentence"), reason);
	cr_expect(isnan(figure_of(run_of(answer, 0), "gc_ms")));
}

Test(explain, it_never_says_no_where_the_log_is_blind)
{
	write_steady_log("gc.log", 12, 5);
	expect_uncovered("--at 12:30 gc.log", "ends 28 min 0 s earlier");
	expect_uncovered("--at 11:30 gc.log", "begins 30 min 0 s later");
	append_unread_line("gc.log");
	expect_uncovered("--at -1s gc.log", "not understood");
	write_log_with_gap("part");
	expect_uncovered("--at 60s part.0 part.2", "gap");
	shell_ok("head -n 16 " LONG_COLLECTION " > cut.log");
	expect_uncovered("--at 06:21:30 cut.log", "ends inside a Full GC from 06:20:43.226");
	expect_uncovered("--at 3 --around 0.01 \"$JVM/jdk21-zgc-gen-stall-gc.log\"",
			 "leaves the pauses out");
}

Test(explain, a_fleet_names_the_jvms_that_were_stopped)
{
	json_t *answer;

	write_steady_log("a.log", 30, 5);
	write_steady_log("b.log", 31, 900);
	write_steady_log("c.log", 32, 6);
	write_steady_log("gone.log", 3, 800);
	answer = shell_json("gcsift explain --json --at 12:04 .");
	cr_expect_str_eq(text_of(answer, "sentence"),
			 "Yes: GC stopped 1 of 3 running JVMs: ./b.log.");
	cr_expect_str_eq(text_of(run_of(answer, 3), "answer"), "not_covered");
	cr_expect_str_eq(answer_to("--at 12:04 a.log c.log gone.log"), "no");
	answer = shell_json("gcsift explain --json --at 12:04 a.log $FIELD/late-fragment.log");
	expect_contains(text_of(answer, "sentence"), ". For 1 more, the log cannot tell.");
	write_log_with_gap("part");
	cr_expect_str_eq(answer_to("--at 12:01:00 c.log part.0 part.2"), "not_covered");
}

Test(explain, logs_pipes_and_stored_runs_give_one_answer)
{
	cr_expect_str_empty(shell_ok(
		"cp " INCIDENT
		"/safepoint-serial8.log gc.log; gcsift ingest --db h.db gc.log >/dev/null;"
		"ask() { gcsift explain --json \"$@\" | grep -v '\"id\":\\|\"file\":'; };"
		"for at in 00:11 05:11:01Z -3s; do ask --at $at gc.log > want; grep -q partly want;"
		"  ask --at $at --db h.db | diff want -; cat gc.log | ask --at $at | diff want -; done"));
}

Test(explain, the_lead_up_has_the_findings_of_those_minutes_only)
{
	const char *near, *far;

	write_steady_log("gc.log", 90, 700);
	shell_ok("sed -i '4,7s/Young (Allocation Failure)/Full (System.gc())/' gc.log");
	near = shell_ok("gcsift explain --at 12:03 gc.log");
	far = shell_ok("gcsift explain --at 12:13 gc.log");
	expect_contains(near, "explicit-gc");
	expect_lacks(far, "explicit-gc");
	expect_tidy_lines(strchr(near, '\n') + 1);
}

Test(explain, a_question_that_the_log_cannot_take_is_refused)
{
	expect_refusal("gcsift explain " LONG_COLLECTION, "--at 02:19");
	expect_refusal("gcsift explain --at 1 --around soon " LONG_COLLECTION, "give a span");
	expect_refusal("gcsift explain --at 2026-01-01 \"$JVM/jdk17-g1-leak-gcstar.log\"",
		       "--started-at");
	expect_refusal("gcsift explain --at -1m \"$JVM/jdk8-serial-steady-notime.log\"",
		       "no time stamps");
}

Test(explain, every_fixture_gets_an_answer_or_a_refusal)
{
	cr_expect_str_empty(shell_ok(
		"for f in \"$FIELD\"/* \"$JVM\"/*stall* \"$JVM\"/*.jstat; do gcsift explain --at -1s \"$f\" >out 2>&1;"
		"[ $? = 2 ] || grep -qE '^(Yes|Partly|No|The log does not)' out || echo \"$f\"; done"));
}

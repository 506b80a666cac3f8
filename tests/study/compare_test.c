#include "support/shell.h"
#include "support/steady_log.h"

#include <math.h>
#include <stdlib.h>

static const char *text_of(json_t *object, const char *name)
{
	const char *text = json_string_value(json_object_get(object, name));

	return text ? text : "";
}

static json_t *row_of(json_t *comparison, const char *name, const char *per)
{
	json_t *row;
	size_t i;

	json_array_foreach(json_object_get(comparison, "figures"), i, row)
	{
		if (strcmp(text_of(row, "name"), name) == 0 &&
		    strcmp(text_of(row, "per"), per) == 0)
			return row;
	}
	cr_assert_fail("no row %s per '%s'", name, per);
	return NULL;
}

Test(compare, runs_of_one_length_are_compared_as_they_are)
{
	json_t *got, *total;

	write_steady_log("base.log", 6, 20);
	write_steady_log("new.log", 6, 30);
	got = shell_json("gcsift compare --json base.log new.log");
	total = row_of(got, "pause_total_ms", "");
	cr_expect(figure_of(total, "base") == 120 && figure_of(total, "new") == 180);
	cr_expect(figure_of(total, "change_pct") == 50);
	cr_expect_str_eq(text_of(total, "trend"), "worse");
	/* From 99.8% to 99.7%: half as much time again is lost. */
	cr_expect_str_eq(text_of(row_of(got, "throughput_pct", ""), "trend"), "worse");
	cr_expect_str_eq(text_of(row_of(got, "pause_count", ""), "trend"), "same");
	expect_contains(shell_ok("gcsift compare new.log - < base.log"),
			"Better: throughput (+0.10 pt), pause p99 (-33%)");
}

Test(compare, a_longer_run_of_the_same_kind_is_no_worse)
{
	json_t *got, *total;

	write_steady_log("base.log", 6, 20);
	write_steady_log("new.log", 60, 20);
	got = shell_json("gcsift compare --json base.log new.log");
	total = row_of(got, "pause_total_ms", "min");
	cr_expect(figure_of(total, "base") == 120 && figure_of(total, "new") == 120);
	cr_expect(figure_of(row_of(got, "young_count", "GB allocated"), "new") == 10.24);
	cr_expect(figure_of(json_object_get(got, "new"), "pause_total_ms") == 1200);
	cr_expect_str_eq(text_of(total, "trend"), "same");
	expect_contains(text_of(got, "sentence"), "About the same");
}

Test(compare, without_a_clock_totals_are_per_allocation)
{
	json_t *got;

	write_steady_log("base.log", 6, 20);
	got = shell_json("gcsift compare --json base.log $FIELD/legacy-no-timestamps.log");
	cr_expect(figure_of(row_of(got, "pause_count", "GB allocated"), "base") == 10.24);
	cr_expect(isnan(figure_of(row_of(got, "throughput_pct", ""), "new")));
	cr_expect_str_eq(text_of(row_of(got, "throughput_pct", ""), "trend"), "unknown");
	cr_expect(json_is_null(json_object_get(got, "flags")));
}

Test(compare, flags_are_compared_by_meaning)
{
	const char *text;

	shell_ok(
		"with() { echo \"CommandLine flags: $1\"; cat $FIELD/legacy-no-timestamps.log; }; "
		"with '-Xmx1g -Xmn64m -XX:+UseParallelGC -XX:SurvivorRatio=8' > a.log; "
		"with '-XX:MaxHeapSize=1073741824 -Xmn128m -XX:+UseParallelGC -XX:+PrintGC' > b.log");
	text = shell_ok("gcsift compare a.log b.log");
	expect_contains(text, "Flags\n  changed  -Xmn64m -> -Xmn128m\n"
			      "  removed  -XX:SurvivorRatio=8\n  added    -XX:+PrintGC\n\n");
	cr_expect(json_array_size(json_object_get(shell_json("gcsift compare --json a.log b.log"),
						  "flags")) == 3);
	expect_contains(shell_ok("gcsift compare a.log a.log"), "Flags\n  The same.");
}

static const char *fate_of_leak(const char *logs)
{
	json_t *findings =
		json_object_get(shell_json("gcsift compare --json %s", logs), "findings");

	for (size_t i = 0; i < json_array_size(findings); i++)
		if (strcmp(text_of(json_array_get(findings, i), "id"), "memory-leak") == 0)
			return text_of(json_array_get(findings, i), "change");
	return "absent";
}

Test(compare, findings_come_go_and_stay)
{
	const char *text;

	shell_ok("cp $JVM/jdk8-parallel-steady-datestamps.log steady.log; "
		 "cp $JVM/jdk8-serial-leak-datestamps.log leak.log");
	cr_expect_str_eq(fate_of_leak("steady.log leak.log"), "came");
	cr_expect_str_eq(fate_of_leak("leak.log steady.log"), "went");
	cr_expect_str_eq(fate_of_leak("leak.log leak.log"), "stayed");
	cr_expect_str_eq(fate_of_leak("steady.log steady.log"), "absent");
	text = shell_ok("gcsift compare steady.log leak.log");
	expect_contains(text, "  came     memory-leak");
	expect_tidy_lines(text);
}

Test(compare, what_is_left_out_is_said)
{
	struct outcome got;

	write_steady_log("base.log", 6, 20);
	append_unread_line("base.log");
	got = shell("gcsift compare base.log $FIELD/restart-appended-unified.log");
	cr_expect(got.status == 0);
	expect_contains(got.err, "base.log:8");
	expect_contains(got.err, "holds 2 JVM runs; only the last is used");
	expect_contains(got.out, "17.4 ms");
}

Test(compare, stored_runs_give_the_same_as_their_logs)
{
	write_steady_log("base.log", 6, 20);
	write_steady_log("new.log", 9, 30);
	shell_ok("gcsift ingest --db h.db base.log && gcsift ingest --db h.db --label pr new.log");
	cr_expect(json_equal(
		json_object_get(shell_json("gcsift compare --json base.log new.log"), "figures"),
		json_object_get(shell_json("gcsift compare --json --db h.db run:1 label:pr"),
				"figures")));
}

Test(compare, a_page_is_written_but_never_over_a_log)
{
	write_steady_log("base.log", 6, 20);
	write_steady_log("new.log", 6, 30);
	expect_contains(shell_ok("gcsift compare -o out.html base.log new.log && cat out.html"),
			"</html>");
	expect_contains(shell("gcsift compare -o base.log base.log new.log").err, "not a report");
}

Test(compare, wrong_usage_is_refused)
{
	expect_contains(shell("gcsift compare a.log").err, "two inputs");
	expect_contains(shell("gcsift compare - -").err, "both BASE and NEW");
	expect_contains(shell("gcsift compare --run 1 a b").err, "run:ID");
	cr_expect(shell("gcsift compare $FIELD/crlf.log missing.log").status == 2);
}

#define JSTAT_HEADER "Timestamp S0 S1 E O M CCS YGC YGCT FGC FGCT GCT\n"

Test(compare, the_counters_of_jstat_are_spread_over_the_uptime)
{
	json_t *young;

	/* One collection a second in both, sampled for 10 s at different ages. */
	write_scratch("base", JSTAT_HEADER
		      "590.0 0.00 9.00 5.00 20.00 90.00 80.00 590 5.900 0 0.000 5.900\n"
		      "600.0 0.00 9.00 5.00 20.00 90.00 80.00 600 6.000 0 0.000 6.000\n");
	write_scratch("new", JSTAT_HEADER
		      "2990.0 0.00 9.00 5.00 20.00 90.00 80.00 2990 29.900 0 0.000 29.900\n"
		      "3000.0 0.00 9.00 5.00 20.00 90.00 80.00 3000 30.000 0 0.000 30.000\n");
	young = row_of(shell_json("gcsift compare --json base new"), "young_count", "min");
	cr_expect(figure_of(young, "base") == 60 && figure_of(young, "new") == 60);
	cr_expect_str_eq(text_of(young, "trend"), "same");
}

static const char *fate_of(json_t *comparison, const char *id)
{
	json_t *row;
	size_t i;

	json_array_foreach(json_object_get(comparison, "findings"), i, row)
	{
		if (strcmp(text_of(row, "id"), id) == 0)
			return text_of(row, "change");
	}
	return "absent";
}

Test(compare, a_faster_allocation_is_neither_better_nor_worse)
{
	write_steady_log("base.log", 6, 20);
	cr_expect_str_eq(
		text_of(row_of(shell_json(
				       "gcsift compare --json $JVM/jdk8-parallel-steady-datestamps.log base.log"),
			       "allocation_bytes_per_s", ""),
			"trend"),
		"changed");
}

Test(compare, what_one_collector_lacks_gets_no_mark)
{
	json_t *got = shell_json(
		"gcsift compare --json $JVM/jdk8-cms-guarantee-tenuring.log $JVM/jdk21-zgc-gen-stall-gc.log");
	const char *text = shell_ok(
		"gcsift compare $JVM/jdk8-cms-guarantee-tenuring.log $JVM/jdk11-zgc-steady-gcstar.log");

	cr_expect_str_eq(text_of(row_of(got, "stall_count", "min"), "trend"), "unknown");
	cr_expect_str_eq(fate_of(got, "allocation-stall"), "came");
	cr_expect_str_eq(fate_of(got, "promotion-failure"), "unknown");
	expect_contains(text, "Young pauses");
	expect_contains(text, "Concurrent GC");
	expect_lacks(text, "-100%");
}

Test(compare, concurrent_time_is_that_of_the_logged_cycles)
{
	double logged = strtod(
		shell_ok(
			"awk '/Concurrent (Mark|Undo) Cycle .*ms$/ { s += $NF } END { print s }' $JVM/jdk17-g1-leak-gcstar.log"),
		NULL);

	cr_assert_gt(logged, 0);
	cr_expect_float_eq(
		figure_of(run_of(shell_json("gcsift summary --json $JVM/jdk17-g1-leak-gcstar.log"),
				 0),
			  "cycle_total_ms"),
		logged, 0.01);
}

Test(compare, a_finding_that_a_thinner_log_hides_has_not_gone)
{
	json_t *got = shell_json(
		"gcsift compare --json $JVM/jdk8-parallel-overflow-tenuring.log $JVM/jdk8-parallel-overflow-verbose.jstat");

	cr_expect_str_eq(fate_of(got, "premature-promotion"), "unknown");
	expect_lacks(text_of(got, "sentence"), "premature-promotion");
	got = shell_json(
		"gcsift compare --json $JVM/jdk8-parallel-overflow-tenuring.log $JVM/jdk8-parallel-steady-datestamps.log");
	cr_expect_str_eq(fate_of(got, "premature-promotion"), "went");
}

Test(compare, an_error_that_the_application_printed_is_never_ruled_out)
{
	write_steady_log("new.log", 30, 5);
	shell_ok("{ cat new.log; echo 'java.lang.OutOfMemoryError: Map failed'; } > base.log");
	cr_expect_str_eq(
		fate_of(shell_json("gcsift compare --json base.log new.log"), "mapping-failure"),
		"unknown");
}

Test(compare, a_brief_run_does_not_rule_out_what_takes_time)
{
	write_steady_log("long.log", 200, 5);
	write_steady_log("brief.log", 10, 5);
	shell_ok("awk 'NR > 100 && NR %% 20 == 0 { sub(/Pause Young [^0-9]*(1 [^0-9]*)?/, "
		 "\"Pause Full (System.gc()) \") } 1' long.log > base.log");
	cr_expect_str_eq(
		fate_of(shell_json("gcsift compare --json base.log brief.log"), "explicit-gc"),
		"unknown");
	cr_expect_str_eq(
		fate_of(shell_json("gcsift compare --json base.log long.log"), "explicit-gc"),
		"went");
}

/* Ten pauses that each promote 2 of 100 MB. The last few are mixed, and hide that. */
#define G1_LOG                                                                                                       \
	"log() { awk -v mixed=$1 'BEGIN { print \"[0.003s][info][gc] Using G1\";"                                    \
	"print \"[0.003s][info][gc,init] Heap Region Size: 1M\"; for (i = 0; i < 10; i++) {"                         \
	"after = i < 10 - mixed ? old + 2 : old; at = \"[\" i + 1 \".000s][info]\";"                                 \
	"title = \" GC(\" i \") Pause Young (\" (after > old ? \"Normal\" : \"Mixed\") \") (G1 Evacuation Pause)\";" \
	"print at \"[gc,start]\" title; print at \"[gc,heap] GC(\" i \") Old regions: \" old + 0 \"->\" after;"      \
	"print at \"[gc]\" title, old + 100 \"M->\" after \"M(256M) 5.000ms\"; old = after } }'; };"

Test(compare, mixed_pauses_that_hide_promotion_are_no_gain)
{
	json_t *got = shell_json(G1_LOG "log 0 >base.log; log 4 >new.log;"
					"gcsift compare --json --work 20 base.log new.log");

	cr_expect(figure_of(row_of(got, "promoted_bytes", ""), "new") == 12 << 20);
	cr_expect_str_neq(text_of(row_of(got, "promoted_bytes", ""), "trend"), "better");
	cr_expect_str_eq(text_of(row_of(got, "promoted_bytes", "GB allocated"), "trend"), "same");
	cr_expect(figure_of(row_of(got, "promoted_bytes_per_op", ""), "new") == 1 << 20);
}

/* What a log says of its own holes: a pause cut off, lines dropped, pauses left out. */
#include "base/memory.h"
#include "support/capture.h"

#include <math.h>

#define UNIFIED_YOUNG                                                       \
	"[0.004s][info][gc] Using Serial\n"                                 \
	"[1.000s][info][gc,start] GC(0) Pause Young (Allocation Failure)\n" \
	"[1.010s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->1M(20M) 10.000ms\n"
#define UNIFIED_FULL_START "[2.000s][info][gc,start] GC(1) Pause Full (System.gc())\n"
#define UNIFIED_FULL_END "[2.500s][info][gc] GC(1) Pause Full (System.gc()) 9M->1M(20M) 500.000ms\n"
#define LEGACY_YOUNG "1.000: [GC (Allocation Failure)  900K->100K(2000K), 0.0100000 secs]\n"

static json_t *first_run(const char *log)
{
	write_scratch("gc.log", log);
	return run_of(shell_json("gcsift --json gc.log"), 0);
}

static const char *cut_pause_of(json_t *run)
{
	const char *text =
		json_string_value(json_object_get(json_object_get(run, "cut_pause"), "text"));

	return text ? text : "none";
}

Test(incomplete, a_pause_cut_by_the_end_or_by_a_restart)
{
	static const char *const cases[][2] = {
		{ UNIFIED_YOUNG, "none" },
		{ UNIFIED_YOUNG UNIFIED_FULL_START, "a Full GC" },
		{ UNIFIED_YOUNG UNIFIED_FULL_START "[0.005s][info][gc] Using Serial\n",
		  "a Full GC" },
		{ UNIFIED_YOUNG "[2.500s][info][gc] GC(1) Pause Full (System.gc()) 9M->",
		  "a Full GC" },
		{ UNIFIED_YOUNG
		  "[2.500s][info][gc] GC(1) Pause Full (Sys[0.005s][info][gc] Using Serial\n",
		  "a Full GC" },
		{ UNIFIED_YOUNG "[2.000s][info][gc,start] GC(1) Pause Young (Allocation Failure)\n",
		  "a pause" },
		{ UNIFIED_YOUNG "[2.000s][info][gc,start] GC(1) Pause Young (Allocation Failure)\n"
				"[2.000s][info][gc,start] GC(2) Pause Full (Allocation Failure)\n",
		  "a Full GC" },
		{ LEGACY_YOUNG, "none" },
		{ LEGACY_YOUNG "2.000: [Full GC (Ergonomics) ", "a Full GC" },
		{ LEGACY_YOUNG
		  "2.000: [Full GC (Ergonomics) \n0.300: [GC 9K->1K(20K), 0.01 secs]\n",
		  "a Full GC" },
		{ LEGACY_YOUNG "2.000: [GC 2.000: [ParNew: 9K->9K(9K), 0.01 secs]2.010: [CMS",
		  "a Full GC" },
		{ LEGACY_YOUNG "2.000: [GC pause (G1 Evacuation Pause) (young)", "a pause" },
		{ LEGACY_YOUNG "2.000: [Pause Full, start]\n", "a Full GC" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		json_t *run = first_run(cases[i][0]);

		cr_expect_str_eq(cut_pause_of(run), cases[i][1], "%s", cases[i][0]);
		cr_expect_eq(figure_of(run, "pause_count"), 1, "%s", cases[i][0]);
	}
}

Test(incomplete, a_cut_pause_is_forgotten_when_its_end_is_ingested)
{
	json_t *run;

	write_scratch("gc.log", UNIFIED_YOUNG UNIFIED_FULL_START);
	run = run_of(shell_json("gcsift ingest --db h.db gc.log >&2; gcsift --json --db h.db"), 0);
	cr_expect_str_eq(cut_pause_of(run), "a Full GC");
	write_scratch("gc.log", UNIFIED_YOUNG UNIFIED_FULL_START UNIFIED_FULL_END);
	run = run_of(shell_json("gcsift ingest --db h.db gc.log >&2; gcsift --json --db h.db"), 0);
	cr_expect_str_eq(cut_pause_of(run), "none");
	cr_expect_eq(figure_of(run, "full_count"), 1);
	cr_expect_str_eq(
		shell_ok(
			"gcsift query --db h.db --format csv 'SELECT count(*) n FROM notices' | tr -d 'n\\r\\n'"),
		"0");
}

Test(incomplete, lines_dropped_by_async_logging)
{
	static const char *const decorators[] = { "uptime,level,tags", "uptime,tags", "uptime" };
	static const char *const edits[] = { "", "s/\\[\\(info\\|warning\\) *\\]//",
					     "s/\\].*\\] /] /" };

	for (size_t i = 0; i < COUNT_OF(edits); i++) {
		json_t *run = run_of(
			shell_json(
				"{ head -n 60 \"$JVM/jdk17-g1-leak-gcstar.log\"; "
				"echo '[99.000s][warning][            ]     45 messages dropped due to async logging'; } | "
				"sed '%s' > gc.log; gcsift --json gc.log",
				edits[i]),
			0);

		cr_expect_eq(figure_of(run, "dropped_lines"), 45, "%s", decorators[i]);
		cr_expect_lt(figure_of(run, "observed_s"), 10);
		cr_expect_str_neq(json_string_value(json_object_get(run, "verdict")), "healthy");
		expect_contains(shell_ok("gcsift gc.log"), "dropped 45 lines");
		cr_expect_eq(shell("gcsift check --budget 'pause_max_ms<=1000' gc.log").status, 1);
	}
}

Test(incomplete, options_that_print_around_a_pause_but_not_the_pause)
{
	static const char *const logs[] = {
		"{Heap before GC invocations=1 (full 0):\n"
		" PSYoungGen      total 9216K, used 8192K [0x00000000ff600000, 0x0000000100000000, 0x0000000100000000)\n"
		"Heap after GC invocations=1 (full 0):\n"
		" PSYoungGen      total 9216K, used 512K [0x00000000ff600000, 0x0000000100000000, 0x0000000100000000)\n"
		"}\n",
		"CommandLine flags: -XX:+PrintTenuringDistribution -XX:+UseSerialGC\n\n"
		"Desired survivor size 524288 bytes, new threshold 1 (max 15)\n",
	};

	for (size_t i = 0; i < COUNT_OF(logs); i++)
		cr_expect(isnan(figure_of(first_run(logs[i]), "pause_count")), "%s", logs[i]);
}

Test(incomplete, every_collector_shows_its_exit)
{
	static const char *const heaps[] = {
		"Shenandoah Heap", "Epsilon Heap",
		" ZHeap           used 10M, capacity 64M, max capacity 64M",
		" garbage-first heap   total 114688K, used 46250K"
	};

	for (size_t i = 0; i < COUNT_OF(heaps); i++) {
		const char *log = keep(xasprintf(
			"[1.0s][info][gc,heap,exit] Heap\n[1.0s][info][gc,heap,exit] %s\n",
			heaps[i]));

		cr_expect(nth_of_type(capture_text(log), EVENT_OCCUPANCY, 0)->occupancy.at_exit);
	}
}

Test(incomplete, jstat_does_not_count_the_pauses_of_shenandoah)
{
	json_t *run = first_run("S0 S1 E O M CCS YGC YGCT FGC FGCT CGC CGCT GCT\n"
				"- - - 14.24 39.80 5.86 0 0.000 50 0.192 - - 0.192\n");

	cr_expect_str_eq(json_string_value(json_object_get(run, "collector")), "shenandoah");
	cr_expect(isnan(figure_of(run, "full_count")));
	cr_expect(isnan(figure_of(run, "pause_total_ms")));
}

Test(incomplete, the_exit_summary_alone_shows_whether_there_was_a_collection)
{
	static const struct {
		const char *log;
		bool is_whole;
	} cases[] = {
		{ "Hello\nHeap\n PSYoungGen      total 113152K, used 5837K\n  from space 15872K, 0% used\n"
		  " ParOldGen       total 258048K, used 0K\n",
		  true },
		{ "Heap\n PSYoungGen      total 113152K, used 5837K\n  from space 15872K, 4% used\n"
		  " ParOldGen       total 258048K, used 0K\n",
		  false },
		{ "Heap\n garbage-first heap   total 387072K, used 1024K\n"
		  "  region size 1024K, 2 young (2048K), 0 survivors (0K)\n",
		  true },
		{ "Heap\n garbage-first heap   total 387072K, used 9000K\n"
		  "  region size 1024K, 2 young (2048K), 0 survivors (0K)\n",
		  false },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_scratch("gc.log", cases[i].log);
		cr_expect_eq(shell("gcsift check --budget 'full_count==0' gc.log").status,
			     !cases[i].is_whole, "%s", cases[i].log);
	}
}

Test(incomplete, a_log_that_begins_at_a_full_gc_inside_a_young_one)
{
	cr_expect_eq(
		only_pause(
			"[2.416s][info][gc,start] GC(34) Pause Full (Allocation Failure)\n"
			"[2.468s][info][gc] GC(34) Pause Full (Allocation Failure) 78M->69M(92M) 51.596ms\n"
			"[2.468s][info][gc,heap] GC(33) DefNew: 26240K->5305K(29504K)\n"
			"[2.468s][info][gc] GC(33) Pause Young (Allocation Failure) 78M->69M(92M) 51.719ms\n",
			51719000)
			->kind,
		PAUSE_FULL);
}

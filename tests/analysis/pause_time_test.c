/* Where the time of a pause went, from the log's text to the finding. */
#include "base/memory.h"
#include "base/stats.h"
#include "support/story.h"

TestSuite(pause_time, .fini = story_end);

static json_t *summary_of(const char *file)
{
	return run_of(shell_json("gcsift summary --json %s", file), 0);
}

static json_t *item_with(json_t *run, const char *list, const char *key, const char *value)
{
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(run, list), i, item)
	{
		if (strcmp(json_string_value(json_object_get(item, key)), value) == 0)
			return item;
	}
	return NULL;
}

static const char *text_of(json_t *run, const char *id, const char *key)
{
	json_t *finding = item_with(run, "findings", "id", id);

	cr_assert(finding != NULL, "no %s", id);
	return json_string_value(json_object_get(finding, key));
}

static double phase_ms(json_t *run, const char *name)
{
	return figure_of(item_with(run, "by_phase", "name", name), "total_ms");
}

/* Six pauses of 1.2 s with eight workers, and these lines among their phases. */
static json_t *legacy_g1(const char *workers, const char *times)
{
	write_scratch("phases", workers);
	shell_ok("for s in 100 200 300 400 500 600; do "
		 "echo \"$s.000: [GC pause (G1 Evacuation Pause) (young), 1.2000000 secs]\"; "
		 "echo '   [Parallel Time: 1198.0 ms, GC Workers: 8]'; cat phases; "
		 "echo '   [Other: 2.0 ms]'; "
		 "echo '   [Eden: 400.0M(400.0M)->0.0B(400.0M) Survivors: 16.0M->16.0M "
		 "Heap: 900.0M(4096.0M)->500.0M(4096.0M)]'; "
		 "echo ' [Times: %s, real=1.20 secs]'; done >gc.log",
		 times);
	return summary_of("gc.log");
}

static const char copying[] =
	"      [Object Copy (ms): Min: 1180.0, Avg: 1190.0, Max: 1195.0, Diff: 15.0, Sum: 9520.0]\n";

Test(pause_time, the_main_phase_is_named_and_gives_the_remedy)
{
	json_t *run = legacy_g1(
		"      [Update RS (ms): Min: 1100,0, Avg: 1150,5, Max: 1190,0, Diff: 90,0]\n"
		"      [Object Copy (ms): Min: 5.0, Avg: 6.0, Max: 7.0, Diff: 2.0, Sum: 48.0]\n",
		"user=9.00 sys=0.00");

	cr_expect_float_eq(phase_ms(run, "Update RS"), 6 * 1150.5, 0.001);
	expect_contains(text_of(run, "long-pause", "evidence"), "96% ");
	expect_contains(text_of(run, "slow-phase", "message"), "Update RS");
	expect_contains(text_of(run, "long-pause", "remedy"), "old objects");
	cr_expect_str_eq(text_of(run, "long-pause", "caused_by"), "slow-phase");
}

Test(pause_time, workers_that_wait_for_one_count_for_its_phase)
{
	json_t *run = legacy_g1("      [Ext Root Scanning (ms):  1190.0  2.0  2.0  2.0\n"
				"       Min: 2.0, Avg: 299.0, Max: 1190.0, Diff: 1188.0]\n"
				"      [Termination (ms):  0.0  1188.0  1188.0  1188.0\n"
				"       Min: 0.0, Avg: 891.0, Max: 1188.0, Diff: 1188.0]\n",
				"user=1.30 sys=0.00");

	cr_expect(figure_of(run, "unread_lines") == 0);
	cr_expect_float_eq(phase_ms(run, "Ext Root Scanning"), 6 * 299, 0.001);
	expect_contains(text_of(run, "slow-phase", "message"),
			"Ext Root Scanning (slowest worker)");
	cr_expect(!item_with(run, "findings", "id", "host-no-parallelism"));
}

Test(pause_time, the_same_phases_have_other_roots_by_their_cpu_time)
{
	static const struct {
		const char *times, *root;
	} cases[] = {
		{ "user=9.00 sys=0.00", NULL },
		{ "user=2.40 sys=0.00", "host-few-cpus" },
		{ "user=1.20 sys=0.00", "host-no-parallelism" },
		{ "user=0.10 sys=0.00", "host-starved" },
		{ "user=1.00 sys=8.00", "host-kernel-time" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const char *root =
			text_of(legacy_g1(copying, cases[i].times), "long-pause", "caused_by");

		cr_expect_str_eq(root ? root : "", cases[i].root ? cases[i].root : "", "%s",
				 cases[i].times);
	}
}

Test(pause_time, the_phases_of_a_unified_log_agree_with_its_lines)
{
	static const char log[] = "\"$FIXTURES\"/pauses/jdk11-g1-finalizers-phases.log.gz";
	json_t *run = summary_of(log);

	cr_expect_float_eq(phase_ms(run, "Object Copy"),
			   strtod(shell_ok("zcat %s | sed -n 's/.*Object Copy.*Avg://p' | "
					   "awk '{ s += $1 } END { print s }'",
					   log),
				  NULL),
			   0.01);
	/* The log has "Phase 1: Reference Processing 32.612ms", inside the marking. */
	cr_expect_float_eq(phase_ms(run, "Phase 1: Reference Processing"), 32.612, 0.001);
}

Test(pause_time, growing_thread_stacks_make_the_pauses_creep)
{
	expect_contains(text_of(summary_of("\"$FIXTURES\"/pauses/jdk17-g1-growing-stacks.log.gz"),
				"pause-creep", "remedy"),
			"threads");
	expect_contains(
		text_of(summary_of("\"$FIXTURES\"/pauses/jdk21-g1-growing-stacks-phases.log.gz"),
			"pause-creep", "evidence"),
		"Ext Root Scanning");
}

/* 200 pauses from 10 ms on; each factor says how much of their growth it shares. */
static bool creeps(int tooth, double survivors, double cpu)
{
	struct story *story = story_begin(COLLECTOR_CMS, 8);

	story->step_ns = 60 * NS_PER_S;
	for (int i = 0; i < 200; i++) {
		double rise = 5 * (i % tooth);
		struct event young = a_young(1 + survivors * rise / 40, 100, 100);

		young.duration_ns = young.pause.real_ns = llround((10 + rise) * NS_PER_MS);
		young.pause.user_ns = llround((1000 + cpu * 100 * rise) * NS_PER_MS);
		young.pause.sys_ns = 0;
		tell(story, young);
	}
	return diagnosis_finding(diagnose(story), FINDING_PAUSE_CREEP);
}

Test(pause_time, creep_needs_level_survivors_and_more_work)
{
	cr_expect(creeps(200, 0, 1));
	cr_expect(creeps(70, 0, 1), "an old collection may reset it");
	cr_expect(!creeps(4, 0, 1));
	cr_expect(!creeps(200, 1, 1));
	cr_expect(!creeps(200, 0, 0));
}

Test(pause_time, the_wait_and_the_work_add_up_to_the_pause)
{
	struct story *story = story_begin(COLLECTOR_CMS, 8);
	const struct phase phases[] = { { "Rescan", 100 * NS_PER_MS },
					{ "FinalReference", 150 * NS_PER_MS, true },
					{ "weak refs processing", 200 * NS_PER_MS },
					{ "class unloading", 600 * NS_PER_MS } };
	struct event remark = a_pause(PAUSE_REMARK, "CMS Final Remark", 1000);
	const struct pause_time *time;

	remark.pause.phases = phases;
	remark.pause.phase_count = COUNT_OF(phases);
	remark.pause.user_ns = 500 * NS_PER_MS;
	remark.pause.sys_ns = 0;
	remark.pause.real_ns = NS_PER_S;
	tell(story, remark);
	time = &diagnose(story)->pause_time[PAUSE_REMARK];
	cr_expect_float_eq(to_ms(time->waited_ns), 500, 0.001);
	cr_expect_float_eq(to_ms(time->work_ns[WORK_RESCAN]), 50, 0.001);
	cr_expect_float_eq(to_ms(time->work_ns[WORK_REFERENCES]), 100, 0.001);
	cr_expect_float_eq(to_ms(time->work_ns[WORK_UNLOADING]), 300, 0.001);
	cr_expect_float_eq(to_ms(time->work_ns[WORK_UNKNOWN]), 50, 0.001);
	cr_expect(story->derived.fixed_ns == 800 * NS_PER_MS);
}

Test(pause_time, the_collectors_own_safepoints_are_not_other_stops)
{
	static const char log[] = "\"$FIXTURES\"/pauses/jdk25-zgc-safepoints.log.gz";
	const char *others = shell_ok("zcat %s | sed -n 's/.*Safepoint \"[^Z].*Total: //p' | "
				      "awk '{ s += $1 } END { print s / 1e6 }'",
				      log);

	cr_expect_float_eq(figure_of(summary_of(log), "safepoint_other_ms"), strtod(others, NULL),
			   0.01);
}

Test(pause_time, shenandoah_has_causes_and_metaspace)
{
	json_t *run = summary_of("\"$JVM\"/jdk17-shenandoah-steady-gcstar.log");

	/* Its first cycle ends with "Metaspace: 3845K(4032K)->4272K(4416K)". */
	cr_expect(figure_of(run, "meta_peak_bytes") >= 4272 * KB);
	run = summary_of("\"$JVM\"/jdk25-shenandoah-gen-stall-gc.log");
	cr_expect(item_with(run, "by_cause", "name", "Allocation Failure (degenerated)"));
	cr_expect(!item_with(run, "by_cause", "name", "final-mark"));
}

Test(pause_time, a_full_gc_that_jstat_counts_early_keeps_its_time)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);
	struct event sample = an_event(EVENT_SAMPLE, NAN);

	sample.sample.full_count = sample.sample.full_ns = 0;
	tell(story, sample);
	sample.sample.full_count = 1;
	tell(story, sample);
	cr_expect(!known(story->derived.full_mean_ns));
	sample.sample.full_ns = 80 * NS_PER_MS;
	tell(story, sample);
	cr_expect(story->derived.full_mean_ns == 80 * NS_PER_MS);
}

Test(pause_time, a_jstat_capture_is_told_the_logging_of_its_jdk)
{
	const char *text = shell_ok("gcsift \"$JVM\"/jdk8-parallel-overflow-verbose.jstat");

	expect_contains(text, "-XX:+PrintGCDetails");
	expect_lacks(text, "-Xlog:");
	expect_lacks(shell_ok("gcsift \"$JVM\"/jdk17-g1-steady-safepoint.jstat"), "-XX:+PrintGC");
}

Test(pause_time, no_part_exceeds_its_whole)
{
	json_t *run = run_of(
		shell_json(
			"printf '[1.000s][info][%%s] GC(7) %%s\\n' "
			"gc,start 'Pause Young (Normal) (G1 Evacuation Pause)' "
			"gc,phases '  Evacuate Collection Set: 8.0ms' gc,phases '  Other: 900.0ms' "
			"gc 'Pause Young (Normal) (G1 Evacuation Pause) 90M->20M(200M) 10.000ms' | gcsift --json"),
		0);

	cr_expect_float_eq(phase_ms(run, "Other"), 2, 1e-6);
	run = run_of(
		shell_json(
			"echo '5.000: [CMS-concurrent-sweep: 0.200/0.300 secs]\n"
			"6.000: [GC 6.000: [ParNew: 900K->4K(960K), 0.0120 secs] 950K->54K(4096K), 0.0125 secs]' | gcsift --json"),
		0);
	cr_expect(json_is_null(json_object_get(run, "cycle_total_ms")));
}

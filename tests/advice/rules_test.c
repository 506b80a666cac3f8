#include "support/shell.h"

#define LOGS "$FIXTURES/advice"
#define CHANGES "gcsift advise --changes "
#define FLAGS "gcsift advise --flags "

/* Each recommendation on a line: its flags, what they replace, and the reason. */
static const char *advice_of(const char *command)
{
	json_t *list = json_object_get(shell_json("%s --json", command), "advice");

	return keep(json_dumps(list, JSON_COMPACT));
}

/* Writes gc.log: a unified header, then the lines for each i of 1 to 40, a second apart. */
static void write_log(const char *collector, int jdk, const char *heap, const char *lines)
{
	write_scratch("lines", lines);
	shell_ok(
		"{ printf '[0.001s][info][gc] Using %s\\n';"
		" printf '[0.001s][info][gc,init] %%s\\n' 'Version: %d.0.1+1 (release)' 'CPUs: 16 total, 16 available'"
		" 'Heap Region Size: 2M' 'Heap Initial Capacity: %s' 'Heap Max Capacity: %s';"
		" for i in $(seq 40); do sed \"s/^/[$i.000s][info]/; s/#/$((i - 1))/\" lines; done; } > gc.log",
		collector, jdk, heap, heap);
}

Test(rules, class_space_is_sized_by_the_name_that_the_jdk_knows)
{
	const char *line = shell_ok(FLAGS "$JVM/jdk7-parallel-metaspace-details.log");

	expect_contains(line, "-XX:PermSize=32m -XX:MaxPermSize=32m");
	expect_contains(shell_ok(FLAGS "$JVM/jdk8-parallel-metaspace-refs.log"),
			"-XX:MetaspaceSize=32m");
}

Test(rules, explicit_gc_becomes_concurrent_only_where_it_can)
{
	write_log("G1", 17, "4G",
		  "[gc] GC(#) Pause Full (System.gc()) 900M->500M(4096M) 300.000ms\n");
	expect_contains(shell_ok(CHANGES "gc.log"), "-XX:+ExplicitGCInvokesConcurrent");
	expect_lacks(shell_ok(CHANGES "$JVM/jdk25-parallel-systemgc-gcstar.log"), "Explicit");
	expect_contains(advice_of("gcsift advise $JVM/jdk25-parallel-systemgc-gcstar.log"),
			"direct buffers");
}

Test(rules, a_pretenure_size_that_fills_the_old_generation_goes_up)
{
	expect_contains(shell_ok(FLAGS LOGS "/pretenure-serial8.log.gz"),
			"-XX:PretenureSizeThreshold=12m");
}

Test(rules, present_flags_are_reviewed)
{
	const char *command =
		"gcsift advise $JVM/jdk8-g1-steady-datestamps.log --jvm-flags '-XX:PermSize=64m -XX:+CMSScavengeBeforeRemark -XX:+HandlePromotionFailure -XX:SoftRefLRUPolicyMSPerMB=0 -XX:+GCLockerInvokesConcurrent -Xmn40m -XX:NewRatio=3'";
	const char *advice = advice_of(command), *line = shell_ok("%s --flags", command);

	expect_contains(advice, "MetaspaceSize took its place");
	expect_contains(advice, "G1 ignores it");
	expect_contains(advice, "overrules");
	expect_contains(advice, "soft references");
	expect_contains(advice, "refuse -XX:+GCLockerInvokesConcurrent");
	expect_lacks(line, "PermSize");
	expect_lacks(line, "HandlePromotionFailure");
	expect_contains(line, "-Xmn40m");
	expect_lacks(
		shell_ok(FLAGS
			 "$JVM/jdk8-cms-steady-stopped.log --jvm-flags -XX:+CMSIncrementalMode"),
		"Incremental");
	expect_contains(
		shell_ok(FLAGS
			 "$JVM/jdk17-g1-steady-safepoint.log --jvm-flags -XX:ParallelGCThreads=32"),
		"-XX:ParallelGCThreads=2");
}

Test(rules, g1_loses_a_fixed_young_size_and_a_goal_that_it_cannot_meet)
{
	expect_contains(advice_of("gcsift advise " LOGS "/pinned-g1-17.log.gz"),
			"\"present\":\"-Xmn16m\"");
	cr_expect_str_eq(shell_ok(FLAGS "--jvm-flags '-Xms256m -Xmx256m -Xmn16m' " LOGS
					"/pinned-g1-17.log.gz"),
			 "-XX:+UseG1GC -Xms256m -Xmx256m\n");
	expect_contains(shell_ok(CHANGES LOGS "/goal-g1-25.log.gz"), "-XX:MaxGCPauseMillis=200");
}

Test(rules, g1_gets_a_lower_goal_for_latency)
{
	write_log(
		"G1", 17, "4G",
		"[gc] GC(#) Pause Young (Normal) (G1 Evacuation Pause) 2500M->500M(4096M) 120.000ms\n");
	expect_contains(shell_ok(CHANGES "--goal latency gc.log"), "-XX:MaxGCPauseMillis=60");
	expect_lacks(shell_ok(CHANGES "gc.log"), "MaxGCPauseMillis");
}

Test(rules, g1_regions_grow_only_in_a_heap_with_room_for_them)
{
	write_log(
		"G1", 17, "4G",
		"[gc] GC(#) Pause Young (Concurrent Start) (G1 Humongous Allocation) 1900M->500M(4096M) 9.000ms\n");
	expect_contains(shell_ok(CHANGES "gc.log"), "-XX:G1HeapRegionSize=8m");
	expect_lacks(shell_ok(CHANGES "$JVM/jdk8-g1-humongous-adaptive.log"), "G1HeapRegionSize");
}

Test(rules, g1_reserves_room_for_bursts_and_marks_in_time)
{
	const char *line;

	write_log(
		"G1", 17, "4G",
		"[gc] GC(#) To-space exhausted\n"
		"[gc,heap] GC(#) Eden regions: 1200->0(1200)\n"
		"[gc,heap] GC(#) Survivor regions: 0->0(150)\n"
		"[gc,heap] GC(#) Old regions: 250->260\n"
		"[gc] GC(#) Pause Young (Normal) (G1 Evacuation Pause) 2900M->520M(4096M) 20.000ms\n");
	shell_ok("sed -i '/[1-9]) To-space/d' gc.log");
	line = shell_ok(
		FLAGS
		"--jvm-flags '-XX:InitiatingHeapOccupancyPercent=80 -XX:-G1UseAdaptiveIHOP' gc.log");
	expect_contains(line, "-XX:InitiatingHeapOccupancyPercent=45");
	/* A reserve costs collections, so the failures must cost more than other pauses. */
	expect_lacks(shell_ok(CHANGES "--jvm-flags -Xmx4g gc.log"), "G1ReservePercent");
	shell_ok("sed -i '/GC([0-9]*0) Pause/s/20.000ms/400.000ms/' gc.log");
	expect_contains(shell_ok(CHANGES "--jvm-flags -Xmx4g gc.log"), "-XX:G1ReservePercent=15");
}

Test(rules, a_growing_heap_stops_short_of_wide_pointers)
{
	write_log("G1", 17, "16G",
		  "[gc] GC(#) Pause Full (G1 Compaction Pause) 16000M->12500M(16384M) 500.000ms\n");
	expect_contains(shell_ok(CHANGES "gc.log"), "-Xms31g -Xmx31g");
	expect_contains(advice_of("gcsift advise --memory-limit 20g gc.log"), "no room for it");
	write_log(
		"G1", 17, "36G",
		"[gc] GC(#) Pause Young (Normal) (G1 Evacuation Pause) 9500M->500M(36864M) 2.000ms\n");
	expect_contains(advice_of("gcsift advise gc.log"), "-Xmx31g");
}

Test(rules, stalls_bring_threads_and_generations_where_the_jdk_has_them)
{
	static const char lines[] =
		"[gc] Allocation Stall (main) 25.000ms\n"
		"[gc] GC(#) Garbage Collection (Allocation Stall) 4096M(100%)->1024M(25%)\n";
	const char *line;

	write_log("The Z Garbage Collector", 21, "4G", lines);
	line = shell_ok(CHANGES "--jvm-flags -XX:ConcGCThreads=2 gc.log");
	expect_contains(line, "-XX:+ZGenerational");
	expect_contains(line, "-XX:ConcGCThreads=4");
	write_log("The Z Garbage Collector", 17, "4G", lines);
	expect_lacks(shell_ok(CHANGES "gc.log"), "ZGenerational");
	write_log("Shenandoah", 25, "4G",
		  "[gc] GC(#) Pause Degenerated GC (Mark) 4000M->1000M(4096M) 90.000ms\n");
	expect_contains(shell_ok(CHANGES "gc.log"), "-XX:ShenandoahGCMode=generational");
	expect_lacks(shell_ok(CHANGES "$JVM/jdk17-zgc-leak-gcstar.log"), "-Xmx384m");
}

Test(rules, cms_starts_sooner_after_a_failure_and_scavenges_before_a_long_remark)
{
	const char *line;

	write_scratch(
		"gc.log",
		"10.0: [GC (Allocation Failure) [ParNew: 900000K->10000K(943744K), 0.02 secs] 2790000K->1902000K(3040896K), 0.02 secs]\n"
		"10.1: [GC (CMS Initial Mark) [1 CMS-initial-mark: 1930000K(2097152K)] 1940000K(3040896K), 0.01 secs]\n"
		"12.0: [GC (CMS Final Remark) [YG occupancy: 800000 K (943744 K)]12.0: [Rescan (parallel) , 0.9 secs][1 CMS-remark: 1930000K(2097152K)] 2730000K(3040896K), 0.9 secs]\n"
		"14.0: [GC (Allocation Failure) [ParNew: 900000K->900000K(943744K), 0.00001 secs][CMS (concurrent mode failure): 2090000K->600000K(2097152K), 3.0 secs] 2990000K->600000K(3040896K), 3.0 secs]\n");
	line = shell_ok(FLAGS "--jvm-flags '-Xms3g -Xmx3g -Xmn1g' gc.log");
	expect_contains(line, "-XX:CMSInitiatingOccupancyFraction=");
	expect_contains(line, "-XX:+UseCMSInitiatingOccupancyOnly -XX:+CMSScavengeBeforeRemark");
}

/* Every remark takes 2 s, nearly all of it to unload classes, beside young pauses of 20 ms. */
Test(rules, time_that_no_size_changes_stays_in_the_prediction)
{
	json_t *answer;

	shell_ok(
		"awk 'BEGIN { old = 100000; for (i = 1; i <= 60; i++) {"
		" printf \"%%d.0: [GC (Allocation Failure) [ParNew: 849000K->10000K(943744K), 0.02 secs] %%dK->%%dK(3040896K), 0.02 secs]\\n\", 10 * i, old + 849000, old + 10000;"
		" if (i %% 3 == 0) {"
		" printf \"%%d.1: [GC (CMS Initial Mark) [1 CMS-initial-mark: %%dK(2097152K)] %%dK(3040896K), 0.01 secs]\\n\", 10 * i, old, old + 20000;"
		" printf \"%%d.0: [GC (CMS Final Remark) [YG occupancy: 200000 K (943744 K)][Rescan (parallel) , 0.01 secs][class unloading, 1.99 secs][1 CMS-remark: %%dK(2097152K)] %%dK(3040896K), 2.0 secs]\\n\", 10 * i + 2, old, old + 200000 } } }' > gc.log");
	answer = shell_json(
		"gcsift whatif --json --jvm-flags '-Xms3g -Xmx3g -Xmn1g' --try -Xmn1500m gc.log");
	cr_expect(figure_of(json_object_get(answer, "pause_total_ms"), "estimate") >= 20 * 1990);
	cr_expect_str_eq(shell_ok(CHANGES "--jvm-flags '-Xms3g -Xmx3g -Xmn1g' gc.log"), "\n");
}

/* With these values the reruns had no cycle in place of 70 and 23, and no Full GC in place of one.
 */
Test(rules, a_trigger_at_fault_is_fixed_before_any_resizing)
{
	static const char *const cases[][2] = {
		{ "early-cms8", "-XX:CMSInitiatingOccupancyFraction=80\n" },
		{ "late-cms8", "-XX:CMSInitiatingOccupancyFraction=80\n" },
		{ "early-g1-8", "-XX:InitiatingHeapOccupancyPercent=55\n" },
	};

	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
		cr_expect_str_eq(shell_ok(CHANGES LOGS "/%s.log.gz", cases[i][0]), cases[i][1]);
}

/* With -Xmx512m, a rerun stayed under 256 MB and had 48 young collections in place of 53. */
Test(rules, a_maximum_that_g1_never_reached_is_not_raised)
{
	const char *advice =
		advice_of("gcsift advise $FIXTURES/sizing/orders-g1-21-256-bare.log.gz");

	expect_contains(advice, "at most 151 MB of its 256 MB");
	expect_lacks(advice, "512 MB");
}

/* The last collections show a capacity of 66,348K, of a possible 85 MB. */
Test(rules, an_old_generation_that_still_grows_is_given_as_logged)
{
	expect_contains(
		advice_of("gcsift advise $FIXTURES/sizing/orders-serial-17-128-bare.log.gz"),
		"An old generation of 64.8 MB");
}

Test(rules, a_raised_heap_leaves_room_for_the_logged_classes)
{
	write_log("G1", 17, "128M",
		  "[gc,metaspace] GC(#) Metaspace: 122880K(124000K)->122880K(124000K)\n"
		  "[gc] GC(#) Pause Full (G1 Compaction Pause) 127M->120M(128M) 100.000ms\n");
	expect_contains(shell_ok(CHANGES "--memory-limit 1g gc.log"), "-Xmx384m");
	/* 384 MB of heap and 120 MB of classes would leave 8 MB for the rest of the JVM. */
	expect_lacks(shell_ok(CHANGES "--memory-limit 512m gc.log"), "-Xmx");
}

Test(rules, a_limit_that_the_classes_fill_gives_no_heap)
{
	write_log("G1", 17, "512M",
		  "[gc,metaspace] GC(#) Metaspace: 122880K(124000K)->122880K(124000K)\n"
		  "[gc] GC(#) Pause Young (Normal) (G1 Evacuation Pause) 100M->2M(512M) 1.000ms\n");
	for (int mb = 128; mb <= 384; mb += 16)
		expect_lacks(shell_ok(CHANGES "--memory-limit %dm gc.log", mb), "-Xmx");
}

Test(rules, no_changes_for_a_jvm_in_trouble_come_with_the_reason)
{
	struct outcome got = shell(CHANGES "$JVM/jdk11-g1-humongous-gc.log");

	cr_expect_str_eq(got.out, "\n");
	expect_contains(got.err, "-Xmx with --jvm-flags");
	cr_expect_str_empty(shell(CHANGES "$JVM/jdk17-g1-steady-safepoint.log").err);
}

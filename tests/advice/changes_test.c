#include "base/memory.h"
#include "support/shell.h"

#define LOGS "$FIXTURES/advice"
#define CHANGES "gcsift advise --changes "
#define FLAGS "gcsift advise --flags "
#define STEADY_G1 " $JVM/jdk17-g1-steady-safepoint.log"

Test(changes, a_complete_line_needs_the_present_flags)
{
	json_t *run = run_of(shell_json("gcsift --json" STEADY_G1), 0);
	struct outcome got = shell(FLAGS STEADY_G1);

	cr_expect(got.status == 2);
	cr_expect_str_eq(got.out, "");
	expect_contains(got.err, "--changes");
	expect_contains(got.err, "--jvm-flags");
	cr_expect(json_is_null(json_object_get(run, "advised_flags")));
	cr_expect_str_eq(json_string_value(json_object_get(run, "advised_changes")), "");
	cr_expect(shell(FLAGS "--jvm-flags \"$UNSET\"" STEADY_G1).status == 2);
}

Test(changes, the_users_settings_survive)
{
	static const char given[] =
		"-XX:MaxRAMPercentage=40 -XX:MaxGCPauseMillis=20 -XX:+UseStringDeduplication -Xmaxf0.6 -XX:+UseCompressedOops";

	expect_contains(shell_ok(FLAGS "--jvm-flags '%s'" STEADY_G1, given), given);
	cr_expect_str_eq(shell_ok(CHANGES "--jvm-flags '%s'" STEADY_G1, given), "\n");
	/* Three quarters of this host's memory are not 160 MB, so -Xmx was given too. */
	expect_contains(shell_ok("sed 's/-XX:+PrintGC /-XX:MaxRAMPercentage=75.0 &/' "
				 "$JVM/jdk8-g1-steady-datestamps.log | " FLAGS),
			"-Xms160m -Xmx160m");
}

/* jcmd VM.flags of JDK 21, started with the three flags that remain and -XX:+UseG1GC. */
Test(changes, derived_values_are_not_copied)
{
	cr_expect_str_eq(
		shell_ok(
			FLAGS
			"--jvm-flags '4711:\n-XX:CICompilerCount=2 -XX:CompressedClassSpaceSize=83886080 -XX:G1EagerReclaimRemSetThreshold=12 -XX:G1RemSetArrayOfCardsEntries=12 -XX:G1RemSetHowlMaxNumBuckets=8 -XX:GCDrainStackTargetSize=64 -XX:InitialHeapSize=16777216 -XX:MarkStackSize=4194304 -XX:MaxHeapSize=536870912 -XX:MaxMetaspaceSize=104857600 -XX:MaxNewSize=321912832 -XX:MaxRAM=1073741824 -XX:MaxRAMPercentage=50.000000 -XX:MinHeapDeltaBytes=1048576 -XX:MinHeapSize=8388608 -XX:SoftMaxHeapSize=536870912 -XX:+UseCompressedOops -XX:+UseG1GC'" STEADY_G1),
		"-XX:+UseG1GC -XX:MaxMetaspaceSize=100m -XX:MaxRAM=1073741824 -XX:MaxRAMPercentage=50.000000\n");
}

Test(changes, the_initial_tenuring_threshold_stays_below_the_maximum)
{
	const char *log = "--jvm-flags -XX:InitialTenuringThreshold=9 " LOGS
			  "/programs/javac-parallel17-128.log.gz";

	expect_contains(shell_ok(CHANGES "%s", log), "-XX:MaxTenuringThreshold=0");
	expect_contains(shell_ok(CHANGES "%s", log), "-XX:InitialTenuringThreshold=0");
	expect_lacks(shell_ok(FLAGS "%s", log), "InitialTenuringThreshold");
	expect_lacks(shell_ok(CHANGES "--jvm-flags -Xmx128m " LOGS
				      "/programs/javac-parallel17-128.log.gz"),
		     "InitialTenuringThreshold");
}

Test(changes, override_what_they_cannot_remove)
{
	static const char *const cases[][2] = {
		/* 5% and 60% of 256 MB. */
		{ LOGS "/pinned-g1-17.log.gz", "-XX:NewSize=13m -XX:MaxNewSize=154m\n" },
		{ "--jvm-flags -XX:+CMSIncrementalMode $JVM/jdk8-cms-steady-stopped.log",
		  "-XX:-CMSIncrementalMode\n" },
		{ "--jvm-flags '-XX:ParallelGCThreads=32 -XX:ConcGCThreads=8'" STEADY_G1,
		  "-XX:ParallelGCThreads=2 -XX:ConcGCThreads=1\n" },
		{ "--jvm-flags -XX:+CMSScavengeBeforeRemark $JVM/jdk8-g1-steady-datestamps.log",
		  "\n" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		cr_expect_str_eq(shell_ok(CHANGES "%s", cases[i][0]), cases[i][1]);
	expect_contains(shell_ok(CHANGES "--jvm-flags '-XX:MaxRAMPercentage=50 -Xmn32m' " LOGS
					 "/overflow-serial17.log.gz"),
			"-Xmn");
}

Test(changes, a_smaller_heap_takes_its_other_limits_along)
{
	const char *line =
		shell_ok(CHANGES "--memory-limit 384m $JVM/jdk21-zgc-gen-steady-gcstar.log");

	cr_expect_str_eq(line, "-Xms224m -Xmx224m -XX:SoftMaxHeapSize=224m\n");
}

/* Runs with one symptom, which differ in its cause. */
#include "support/story.h"

TestSuite(causes, .fini = story_end);

static const struct finding *finding_in(struct story *story, enum finding_id id)
{
	return diagnosis_finding(diagnose(story), id);
}

static const char *cause_of_symptom(struct story *story, enum finding_id id)
{
	const struct finding *symptom = finding_in(story, id);

	cr_assert(symptom != NULL, "no %s", finding_name(id));
	return symptom->caused_by ? symptom->caused_by : "";
}

/* CMS cycles back to back, with the old generation at these sizes in MB. */
static const char *cause_of_cycles(int trigger_pct, double used, double committed)
{
	struct story *story = story_begin(COLLECTOR_CMS, 8);
	struct event start = a_pause(PAUSE_INITIAL_MARK, "CMS Initial Mark", 2);
	struct event young = a_young(5, used, used);
	char flags[160];

	snprintf(
		flags, sizeof flags,
		"-Xmx1000m -Xmn300m -XX:CMSInitiatingOccupancyFraction=%d -XX:+UseCMSInitiatingOccupancyOnly",
		trigger_pct);
	tell_flags(story, flags);
	start.pause.spaces[SPACE_OLD] = young.pause.spaces[SPACE_OLD] =
		usage_mb(used, used, committed);
	for (int i = 0; i < 15; i++) {
		tell(story, young);
		tell(story, start);
		tell(story, a_pause(PAUSE_REMARK, "CMS Final Remark", 2));
	}
	return cause_of_symptom(story, FINDING_FREQUENT_CYCLES);
}

Test(causes, cycles_back_to_back)
{
	cr_expect_str_eq(cause_of_cycles(25, 280, 700), "low-cycle-trigger");
	cr_expect_str_eq(cause_of_cycles(70, 75, 100), "small-initial-heap");
	cr_expect_str_eq(cause_of_cycles(75, 70, 700), "metaspace-threshold");
	cr_expect_str_neq(cause_of_cycles(75, 600, 700), "low-cycle-trigger");
}

/* Its cycles start at the trigger of 70% of the old generation, which is under half of the heap. */
Test(causes, a_log_without_details_does_not_take_the_heap_for_the_old_generation)
{
	expect_lacks(shell_ok("zcat $FIXTURES/causes/plain-cms8.log.gz | gcsift --json"),
		     "metaspace-threshold");
}

static const char *cause_of_long_pauses(int cpus, const char *flags)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 21);
	struct event young = a_young(30, 100, 280), given = an_event(EVENT_FACT, NAN);

	tell_fact(story, FACT_CPUS, cpus);
	given.fact = (struct fact){ FACT_GIVEN_FLAGS, UNKNOWN, flags };
	if (flags)
		tell(story, given);
	story->step_ns = 60 * NS_PER_S;
	young.duration_ns = 1500 * NS_PER_MS;
	tell_times(story, 10, young);
	return cause_of_symptom(story, FINDING_LONG_PAUSE);
}

Test(causes, serial_is_blamed_on_one_cpu_unless_it_was_asked_for)
{
	cr_expect_str_eq(cause_of_long_pauses(1, NULL), "serial-by-default");
	/* jcmd VM.flags lists the collector that the JVM chose. */
	cr_expect_str_eq(
		cause_of_long_pauses(
			1,
			"-XX:CICompilerCount=2 -XX:InitialHeapSize=16777216 -XX:MaxHeapSize=1048576000 -XX:MinHeapDeltaBytes=196608 -XX:+UseSerialGC"),
		"serial-by-default");
	cr_expect_str_empty(cause_of_long_pauses(8, NULL));
	cr_expect_str_empty(cause_of_long_pauses(1, "-XX:+UseSerialGC"));
}

Test(causes, preventive_collections_count_where_they_are_many)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	struct event preventive =
		a_collection(PAUSE_YOUNG, "G1 Preventive Collection", 50, 600, 400);

	tell_times(story, 20, a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 50, 700, 400));
	tell_times(story, 3, preventive);
	cr_expect(!finding_in(story, FINDING_PREVENTIVE_GC));
	tell_times(story, 30, preventive);
	cr_assert(finding_in(story, FINDING_PREVENTIVE_GC));
	expect_contains(finding_in(story, FINDING_PREVENTIVE_GC)->remedy, "-XX:-G1UsePreventiveGC");
}

Test(causes, periodic_full_gcs_are_no_shortage)
{
	const char *json = shell_ok("gcsift --json $FIXTURES/causes/periodic-g1-17.log.gz");

	expect_contains(json, "\"id\": \"periodic-full-gc\"");
	expect_lacks(json, "\"id\": \"full-gc\"");
}

static const struct finding *explicit_gc_after(const int *minutes, size_t count)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	for (size_t i = 0; i < count; i++) {
		story->step_ns = 60 * NS_PER_S * minutes[i];
		tell(story, a_full("System.gc()", 200, 100, 100));
	}
	return finding_in(story, FINDING_EXPLICIT_GC);
}

Test(causes, system_gc_has_a_period_although_other_calls_fall_between)
{
	expect_contains(explicit_gc_after((int[]){ 1, 60, 60, 23, 60, 60, 60, 60 }, 8)->message,
			"RMI");
	expect_contains(explicit_gc_after((int[]){ 10, 10, 10, 10, 10 }, 5)->evidence,
			"every 10 min");
	expect_lacks(explicit_gc_after((int[]){ 3, 60, 17, 200, 41, 90 }, 6)->evidence, "every");
}

Test(causes, the_gclocker_explains_an_error_in_a_heap_with_room)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	struct event notice = an_event(EVENT_NOTICE, NAN);

	tell_times(story, 20, a_young(5, 100, 100));
	notice.notice = (struct notice){ NOTICE_GCLOCKER_RETRY, NULL };
	tell(story, notice);
	notice.notice = (struct notice){ NOTICE_OUT_OF_MEMORY,
					 "java.lang.OutOfMemoryError: Java heap space" };
	tell(story, notice);
	cr_assert(diagnose(story)->findings.count == 1);
	cr_expect(finding_in(story, FINDING_GCLOCKER)->severity == SEVERITY_CRITICAL);
	expect_contains(finding_in(story, FINDING_GCLOCKER)->remedy,
			"GCLockerRetryAllocationCount");
}

Test(causes, a_leak_in_a_roomy_heap_explains_nothing_else)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = 3600 * NS_PER_S;
	for (int i = 0; i < 48; i++)
		tell(story, a_full("G1 Compaction Pause", 200, 600, 50 + 4 * i));
	cr_assert(finding_in(story, FINDING_MEMORY_LEAK));
	cr_expect_str_empty(cause_of_symptom(story, FINDING_FULL_GC));
}

/* The heap is larger after each of its four Full GCs. */
Test(causes, serial_shows_its_growth_only_at_the_next_collection)
{
	expect_contains(shell_ok("gcsift --json $FIXTURES/causes/growing-serial8.log.gz"),
			"It grew at 4 Full GCs");
}

/* The heap never comes near -Xmx, so no young collection was skipped, however short it was. */
Test(causes, an_old_generation_that_grows_is_not_short_of_room)
{
	expect_lacks(shell_ok("zcat $FIXTURES/causes/growing-serial11.log.gz | tail -n +20 | "
			      "gcsift --json"),
		     "\"promotion-failure\"");
}

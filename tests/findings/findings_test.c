/* Each finding on a run that has the problem, and on one much like it that has not. */
#include "base/memory.h"
#include "support/story.h"

#include <math.h>
#include <regex.h>

TestSuite(findings, .fini = story_end);

typedef struct story *scenario(bool sick);

/* The flags whose values the advice computes. */
#define COMPUTED                                                                                 \
	"(-Xm[xsn]|-XX:(Max)?(NewSize|PermSize|MetaspaceSize|TenuringThreshold|GCPauseMillis)|"  \
	"-XX:(NewRatio|(Target)?SurvivorRatio|(Conc|Parallel)GCThreads|PretenureSizeThreshold)|" \
	"-XX:(G1ReservePercent|G1HeapRegionSize|(CMS)?Initiating[A-Za-z]*))"

static void expect_no_value_or_direction(const char *remedy)
{
	regex_t pattern;

	cr_assert(regcomp(&pattern,
			  COMPUTED
			  "[=0-9]|(^| )(raise|lower|set|remove|increase|reduce|larger|smaller|more|"
			  "fewer) [^.]*" COMPUTED "|[0-9][kmg]([ .,]|$)|[+-]UseAdaptiveSize",
			  REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0);
	cr_expect(regexec(&pattern, remedy, 0, NULL, 0) == REG_NOMATCH, "%s", remedy);
	regfree(&pattern);
}

static void check(scenario *play, enum finding_id id, enum severity severity)
{
	const struct finding *finding = diagnosis_finding(diagnose(play(true)), id);

	cr_assert(finding != NULL, "%s does not fire", finding_name(id));
	cr_expect(finding->severity == severity, "%s is %s", finding->id,
		  severity_names[finding->severity]);
	cr_assert(finding->message && finding->remedy);
	expect_no_value_or_direction(finding->remedy);
	cr_expect(finding->evidence && !strstr(finding->evidence, "unknown"));
	cr_expect(finding->citation.file != NULL && finding->citation.line > 0);
}

/* Defines both tests of a finding, and opens the function that plays its two runs. */
#define FINDING(name, id, severity)                                              \
	static scenario play_##name;                                             \
	Test(findings, name##_fires)                                             \
	{                                                                        \
		check(play_##name, id, SEVERITY_##severity);                     \
	}                                                                        \
	Test(findings, name##_stays_quiet)                                       \
	{                                                                        \
		cr_expect(!diagnosis_finding(diagnose(play_##name(false)), id)); \
	}                                                                        \
	static struct story *play_##name(bool sick)

static struct story *healthy(enum collector collector, int jdk)
{
	struct story *story = story_begin(collector, jdk);

	tell_times(story, 20, a_young(5, 100, 100));
	return story;
}

static struct event marked(struct event event, unsigned marks)
{
	event.pause.marks |= marks;
	return event;
}

static struct event timed(double user_ms, double sys_ms, double real_ms)
{
	struct event event = a_young(5, 100, 100);

	event.duration_ns = event.pause.real_ns = llround(real_ms * NS_PER_MS);
	event.pause.user_ns = llround(user_ms * NS_PER_MS);
	event.pause.sys_ns = llround(sys_ms * NS_PER_MS);
	return event;
}

static struct event a_notice(enum notice_kind kind, const char *text)
{
	struct event event = an_event(EVENT_NOTICE, NAN);

	event.notice = (struct notice){ kind, text };
	return event;
}

static const struct finding *found(struct story *story, enum finding_id id)
{
	const struct finding *finding = diagnosis_finding(diagnose(story), id);

	cr_assert(finding != NULL, "no %s", finding_name(id));
	return finding;
}

Test(findings, a_healthy_run_has_none)
{
	for (enum collector collector = COLLECTOR_SERIAL; collector <= COLLECTOR_G1; collector++)
		cr_expect(diagnose(healthy(collector, 8))->findings.count == 0);
}

/* The quiet run grows as fast at first, then levels off. */
FINDING(memory_leak, FINDING_MEMORY_LEAK, WARNING)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 17);

	for (int i = 0; i < 12; i++)
		tell(story,
		     a_full("Allocation Failure", 20, 600, 100 + 35 * (sick || i < 7 ? i : 7)));
	return story;
}

Test(findings, a_leak_is_found_without_a_clock_and_over_a_million_collections)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 17);

	story->now_ns = UNKNOWN;
	for (int i = 0; i < 1000000; i++)
		tell(story, a_full("Ergonomics", 20, 600, 100 + i / 5000.0 + i % 7 * 20));
	expect_contains(found(story, FINDING_MEMORY_LEAK)->evidence, "1,000,000 measurements");
	cr_expect(isnan(story_figure(story, FIGURE_LEAK_BYTES_PER_S)));
}

Test(findings, a_leak_is_one_problem_with_its_symptoms_under_it)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 17);
	const struct diagnosis *diagnosis;

	story->step_ns = 2 * NS_PER_S;
	for (int i = 0; i < 20; i++)
		tell(story, a_full("Ergonomics", 1500, 690, fmin(700, 100 + 35 * i)));
	diagnosis = diagnose(story);
	cr_assert(diagnosis->findings.count == 5);
	cr_expect_str_eq(diagnosis->findings.items[0].id, finding_name(FINDING_MEMORY_LEAK));
	cr_expect(diagnosis->findings.items[0].severity == SEVERITY_CRITICAL);
	for (size_t i = 1; i < diagnosis->findings.count; i++)
		cr_expect_str_eq(diagnosis->findings.items[i].caused_by,
				 finding_name(FINDING_MEMORY_LEAK));
}

/* Two measurements cannot show whether a rise goes on. */
FINDING(live_set_growth, FINDING_LIVE_SET_GROWTH, INFO)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 17);

	story->step_ns = 3600 * NS_PER_S;
	for (int i = 0; i < 2; i++) {
		tell_times(story, 10, a_young(5, 500, 500));
		tell(story, a_full("System.gc()", 20, 500, sick ? 200 + 150 * i : 200));
	}
	return story;
}

/* The quiet run climbs as far, but then stays there. */
FINDING(old_growth, FINDING_OLD_GROWTH, INFO)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 17);

	story->step_ns = 600 * NS_PER_S;
	for (int i = 0; i < (sick ? 40 : 120); i++)
		tell(story, a_young(5, 100 + 10 * fmin(i, 40), 110 + 10 * fmin(i, 40)));
	return story;
}

/* Its one old collection came early, and the heap has stopped growing of late. */
FINDING(live_set_unknown, FINDING_LIVE_SET_UNKNOWN, INFO)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 17);

	story->step_ns = 600 * NS_PER_S;
	tell(story, a_full("Metadata GC Threshold", 10, 120, 100));
	for (int i = 0; i < 120; i++) {
		double old = sick ? 100 + fmin(i, 70) : 100;

		tell(story, a_young(5, old, old));
	}
	return story;
}

FINDING(heap_too_small, FINDING_HEAP_TOO_SMALL, WARNING)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	for (int i = 0; i < 30; i++)
		tell(story, a_collection(PAUSE_FULL, "G1 Compaction Pause", 20, 990,
					 fmin(100 * (i + 1), sick ? 850 : 600)));
	return story;
}

Test(findings, only_a_level_below_the_limit_speaks_against_a_leak)
{
	struct story *story = play_heap_too_small(true);

	expect_contains(found(story, FINDING_HEAP_TOO_SMALL)->evidence, "does not grow");
	tell_times(story, 3, a_collection(PAUSE_FULL, "G1 Compaction Pause", 20, 860, 850));
	expect_contains(found(story, FINDING_HEAP_TOO_SMALL)->evidence, "can hide a leak");
}

FINDING(heap_exhausted, FINDING_HEAP_EXHAUSTED, CRITICAL)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell_times(story, 3,
		   a_collection(PAUSE_FULL, "G1 Compaction Pause", 50, 860, sick ? 855 : 400));
	return story;
}

FINDING(out_of_memory, FINDING_HEAP_EXHAUSTED, CRITICAL)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, a_collection(PAUSE_FULL, "G1 Compaction Pause", 50, 990, 980));
	tell(story, a_notice(NOTICE_OUT_OF_MEMORY,
			     sick ? "java.lang.OutOfMemoryError: Java heap space"
				  : "java.lang.OutOfMemoryError: unable to create native thread"));
	return story;
}

FINDING(overhead_limit, FINDING_HEAP_EXHAUSTED, CRITICAL)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 8);

	tell(story, marked(a_full("Ergonomics", 50, 690, 600), sick ? MARK_OVERHEAD_LIMIT : 0));
	return story;
}

FINDING(metaspace_leak, FINDING_METASPACE_LEAK, WARNING)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 8);
	struct event full = a_full("Metadata GC Threshold", 50, 100, 100);

	for (int i = 0; i < 12; i++) {
		full.pause.spaces[SPACE_META] =
			usage_mb(400, 50 + 20 * (sick || i < 5 ? i : 5), 1024);
		tell(story, full);
	}
	return story;
}

FINDING(metaspace_ran_out, FINDING_METASPACE_LEAK, CRITICAL)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 8);

	tell(story, a_full(sick ? "Last ditch collection" : "Metadata GC Threshold", 50, 100, 100));
	return story;
}

FINDING(metaspace_threshold, FINDING_METASPACE_THRESHOLD, INFO)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 8);

	tell(story, a_full(sick ? "Metadata GC Threshold" : "System.gc()", 50, 100, 100));
	return story;
}

FINDING(humongous_allocation, FINDING_HUMONGOUS_ALLOCATION, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell_times(story, 10,
		   a_collection(PAUSE_YOUNG,
				sick ? "G1 Humongous Allocation" : "G1 Evacuation Pause", 5, 450,
				100));
	return story;
}

/* In the quiet run eden is as small, but because the heap is nearly full. */
FINDING(tight_pause_goal, FINDING_TIGHT_PAUSE_GOAL, INFO)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	double live = sick ? 100 : 800;

	tell_times(story, 30, a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 5, live + 48, live));
	return story;
}

/* Both runs overflow; in the quiet one, what was promoted lives on. */
FINDING(premature_promotion, FINDING_PREMATURE_PROMOTION, WARNING)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 17);

	for (int i = 0; i < 10; i++)
		tell(story, a_young(30, 100 + 30 * i, 130 + 30 * i));
	tell(story, a_full("System.gc()", 50, 400, sick ? 100 : 400));
	return story;
}

FINDING(survivor_overflow, FINDING_SURVIVOR_OVERFLOW, INFO)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 17);

	for (int i = 0; i < 40; i++)
		tell(story, a_young(sick ? 30 : 15, 100 + 5 * i, 105 + 5 * i));
	return story;
}

FINDING(needless_copying, FINDING_NEEDLESS_COPYING, INFO)
{
	static const int64_t lasting[] = { 9 * MB, 4 * MB, 4 * MB, 4 * MB, 4 * MB, 4 * MB };
	static const int64_t dying[] = { 9 * MB, 6 * MB, 4 * MB, 3 * MB, 2 * MB, MB };
	struct story *story = story_begin(COLLECTOR_CMS, 8);
	struct event young = a_young(20, 100, 100);

	young.pause.tenuring_threshold = young.pause.max_tenuring_threshold = 6;
	young.pause.age_count = 6;
	young.pause.age_bytes = sick ? lasting : dying;
	tell_times(story, 60, young);
	return story;
}

FINDING(heap_resizing, FINDING_HEAP_RESIZING, WARNING)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);
	struct event full = a_full("Ergonomics", 50, 90, 90);

	for (int i = 0; i < 4; i++) {
		full.pause.spaces[SPACE_OLD].capacity_bytes = (100 + (sick ? 100 * i : 0)) * MB;
		tell(story, full);
	}
	return story;
}

static struct event a_failure(double old_before, double old_reached)
{
	struct event event = marked(a_full("Allocation Failure", 50, old_before, 300),
				    MARK_HOLDS_YOUNG | MARK_PROMOTION_FAILED);

	event.pause.young_part.young_after_bytes = 240 * MB;
	event.pause.young_part.old_after_bytes = llround(old_reached * MB);
	return event;
}

FINDING(old_fragmentation, FINDING_OLD_FRAGMENTATION, WARNING)
{
	struct story *story = healthy(COLLECTOR_CMS, 8);

	tell(story, sick ? a_failure(500, 520) : a_failure(650, 699));
	return story;
}

FINDING(promotion_failure, FINDING_PROMOTION_FAILURE, WARNING)
{
	struct story *story = healthy(COLLECTOR_SERIAL, 8);

	tell(story, sick ? a_failure(650, 700) : a_full("System.gc()", 50, 650, 300));
	return story;
}

Test(findings, a_rare_skip_is_routine_for_parallel)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 17);

	tell_times(story, 200, a_young(5, 100, 100));
	tell(story, a_full("Ergonomics", 50, 699, 100));
	cr_expect(found(story, FINDING_PROMOTION_FAILURE)->severity == SEVERITY_INFO);
}

FINDING(guarantee_margin, FINDING_GUARANTEE_MARGIN, WARNING)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 17);

	for (int i = 0; i < (sick ? 33 : 20); i++)
		tell(story, a_young(25, 20 * i, 20 + 20 * i));
	return story;
}

FINDING(concurrent_mode_failure, FINDING_CONCURRENT_MODE_FAILURE, WARNING)
{
	struct story *story = healthy(COLLECTOR_CMS, 8);

	tell(story, marked(a_full(sick ? "Allocation Failure" : "System.gc()", 500, 690, 300),
			   sick ? MARK_CONCURRENT_MODE_FAILURE : MARK_CONCURRENT_MODE_INTERRUPTED));
	return story;
}

FINDING(evacuation_failure, FINDING_EVACUATION_FAILURE, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 25);

	tell(story, marked(a_young(5, 100, 300), sick ? MARK_EVACUATION_FAILED : MARK_PINNED));
	return story;
}

FINDING(late_marking, FINDING_LATE_MARKING, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, marked(a_young(5, 100, 100), MARK_STARTS_CYCLE));
	if (!sick)
		tell(story, a_pause(PAUSE_REMARK, NULL, 2));
	tell(story, marked(a_young(5, 100, 300), MARK_EVACUATION_FAILED));
	return story;
}

FINDING(frequent_cycles, FINDING_FREQUENT_CYCLES, WARNING)
{
	struct story *story = healthy(COLLECTOR_CMS, 8);

	for (int i = 0; i < 15; i++) {
		tell(story, a_pause(PAUSE_INITIAL_MARK, "CMS Initial Mark", 2));
		tell(story, a_pause(PAUSE_REMARK, "CMS Final Remark", 2));
		tell_times(story, sick ? 1 : 8, a_young(5, 100, 100));
	}
	return story;
}

static struct event a_stall(enum stall_kind kind, double ms)
{
	struct event event = an_event(EVENT_STALL, ms);

	event.stall.kind = kind;
	return event;
}

FINDING(allocation_stall, FINDING_ALLOCATION_STALL, WARNING)
{
	struct story *story = story_begin(COLLECTOR_ZGC, 21);

	tell_times(story, 5, a_pause(PAUSE_MARK_START, NULL, 0.01));
	tell_times(story, sick, a_stall(STALL_ALLOCATION, 25));
	return story;
}

FINDING(degenerated_gc, FINDING_DEGENERATED_GC, WARNING)
{
	struct story *story = story_begin(COLLECTOR_SHENANDOAH, 25);

	tell_times(story, 5, a_pause(PAUSE_FINAL_MARK, NULL, 0.1));
	tell(story,
	     sick ? a_pause(PAUSE_DEGENERATED, NULL, 80) : a_pause(PAUSE_FULL, "System.gc()", 80));
	return story;
}

FINDING(allocation_pacing, FINDING_ALLOCATION_PACING, WARNING)
{
	struct story *story = story_begin(COLLECTOR_SHENANDOAH, 17);

	for (int i = 0; i < 5; i++) {
		tell(story, a_pause(PAUSE_FINAL_MARK, NULL, 0.1));
		tell(story, a_stall(STALL_PACING, sick ? 600 : 5));
	}
	return story;
}

/* The quiet run calls as often, but by a timer. */
FINDING(off_heap_pressure, FINDING_OFF_HEAP_PRESSURE, INFO)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	for (int i = 0; i < 20; i++) {
		story->step_ns = sick && i % 5 == 4 ? 100 * NS_PER_S : NS_PER_S;
		tell(story, a_full("System.gc()", 50, 100, 100));
	}
	return story;
}

FINDING(direct_buffers_ran_out, FINDING_OFF_HEAP_PRESSURE, CRITICAL)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, a_notice(NOTICE_OUT_OF_MEMORY, sick ? "OutOfMemoryError: Direct buffer memory"
							: "OutOfMemoryError: Metaspace"));
	return story;
}

FINDING(explicit_gc, FINDING_EXPLICIT_GC, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell_times(story, 4,
		   a_full(sick ? "System.gc()" : "Heap Dump Initiated GC", 200, 100, 100));
	return story;
}

FINDING(heap_inspection, FINDING_HEAP_INSPECTION, INFO)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, a_full(sick ? "Heap Inspection Initiated GC" : "System.gc()", 200, 100, 100));
	return story;
}

FINDING(code_cache, FINDING_CODE_CACHE, INFO)
{
	struct story *story = healthy(COLLECTOR_G1, 21);

	tell_times(story, sick ? 12 : 2,
		   a_collection(PAUSE_YOUNG, "CodeCache GC Threshold", 5, 200, 100));
	return story;
}

FINDING(gclocker, FINDING_GCLOCKER, WARNING)
{
	struct story *story = healthy(COLLECTOR_PARALLEL, 8);

	tell_times(story, sick ? 6 : 1,
		   a_collection(PAUSE_YOUNG, "GCLocker Initiated GC", 5, 106, 105));
	return story;
}

FINDING(gclocker_retries, FINDING_GCLOCKER, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell_times(story, sick, a_notice(NOTICE_GCLOCKER_RETRY, NULL));
	return story;
}

FINDING(full_gc, FINDING_FULL_GC, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, a_full(sick ? "G1 Compaction Pause" : "System.gc()", 200, 700, 300));
	return story;
}

FINDING(full_gc_without_a_cause, FINDING_FULL_GC, INFO)
{
	struct story *story = healthy(COLLECTOR_SERIAL, 7);

	tell(story, a_full(sick ? NULL : "System", 200, 100, 100));
	return story;
}

FINDING(host_starved, FINDING_HOST_STARVED, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell_times(story, 4, timed(sick ? 60 : 600, 0, 300));
	return story;
}

/* In the quiet run the kernel is only backing a new heap. */
FINDING(host_kernel_time, FINDING_HOST_KERNEL_TIME, WARNING)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	tell_times(story, sick ? 20 : 0, timed(20, 0, 10));
	tell_times(story, 4, timed(100, 400, 300));
	return story;
}

FINDING(host_no_parallelism, FINDING_HOST_NO_PARALLELISM, WARNING)
{
	struct story *story = healthy(sick ? COLLECTOR_PARALLEL : COLLECTOR_SERIAL, 17);

	tell_times(story, 12, timed(80, 0, 80));
	return story;
}

static struct story *with_remarks(const char *phase_name, double phase_ms, double ms)
{
	struct story *story = healthy(COLLECTOR_CMS, 8);
	struct phase phase = { phase_name, llround(phase_ms * NS_PER_MS) };
	struct event remark = a_pause(PAUSE_REMARK, "CMS Final Remark", ms);

	remark.pause.phase_count = 1;
	remark.pause.phases = &phase;
	tell_times(story, 3, remark);
	return story;
}

FINDING(reference_processing, FINDING_REFERENCE_PROCESSING, WARNING)
{
	return with_remarks("weak refs processing", sick ? 90 : 10, 100);
}

FINDING(long_remark, FINDING_LONG_REMARK, WARNING)
{
	return with_remarks("Rescan (parallel)", 20, sick ? 700 : 30);
}

Test(findings, the_remedy_for_a_long_remark_follows_its_longest_phase)
{
	expect_contains(
		found(with_remarks("Rescan (parallel)", 600, 700), FINDING_LONG_REMARK)->remedy,
		"CMSScavengeBeforeRemark");
	expect_contains(
		found(with_remarks("class unloading", 600, 700), FINDING_LONG_REMARK)->remedy,
		"classes");
	cr_expect_str_eq(found(with_remarks("weak refs processing", 1100, 1200), FINDING_LONG_PAUSE)
				 ->caused_by,
			 finding_name(FINDING_REFERENCE_PROCESSING));
}

FINDING(long_pause, FINDING_LONG_PAUSE, WARNING)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, timed(4000, 0, sick ? 1200 : 900));
	return story;
}

Test(findings, a_long_pause_is_blamed_on_what_caused_it)
{
	struct story *story = healthy(COLLECTOR_G1, 17);

	tell(story, a_full("System.gc()", 1500, 100, 100));
	cr_expect_str_eq(found(story, FINDING_LONG_PAUSE)->caused_by,
			 finding_name(FINDING_EXPLICIT_GC));
	tell(story, timed(100, 0, 12000));
	cr_expect_str_eq(found(story, FINDING_LONG_PAUSE)->caused_by,
			 finding_name(FINDING_HOST_STARVED));
	cr_expect_str_eq(story->diagnosis->findings.items[0].id,
			 finding_name(FINDING_HOST_STARVED));
}

FINDING(gc_overhead, FINDING_GC_OVERHEAD, WARNING)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 17);

	story->step_ns = (sick ? 50 : 500) * NS_PER_MS;
	tell_times(story, 50, a_young(5, 100, 100));
	return story;
}

static struct story *with_safepoints(double ms, double reach_ms)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	struct event safepoint = an_event(EVENT_SAFEPOINT, 10);

	for (int i = 0; i < 20; i++) {
		tell(story, a_young(5, 100, 100));
		tell(story, safepoint);
	}
	safepoint = an_event(EVENT_SAFEPOINT, ms);
	safepoint.safepoint = (struct safepoint){ "ThreadDump", llround(reach_ms * NS_PER_MS) };
	tell_times(story, 12, safepoint);
	return story;
}

FINDING(slow_safepoint, FINDING_SLOW_SAFEPOINT, WARNING)
{
	return with_safepoints(100, sick ? 99 : 1);
}

FINDING(non_gc_pauses, FINDING_NON_GC_PAUSES, WARNING)
{
	return with_safepoints(100, sick ? 1 : 99);
}

FINDING(tlab_waste, FINDING_TLAB_WASTE, INFO)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);
	struct event young = a_young(5, 100, 100);

	young.pause.tlab_waste_permille = sick ? 90 : 12;
	tell_times(story, 20, young);
	return story;
}

FINDING(thin_log, FINDING_THIN_LOG, INFO)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	tell_times(story, 5,
		   sick ? a_collection(PAUSE_YOUNG, NULL, 5, 400, 100) : a_young(5, 100, 100));
	return story;
}

Test(findings, a_thin_log_is_told_the_flags_of_its_jdk)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	tell_times(story, 5, a_collection(PAUSE_YOUNG, NULL, 5, 400, 100));
	expect_contains(found(story, FINDING_THIN_LOG)->remedy, "-XX:+PrintGCDetails");
	expect_contains(found(play_thin_log(true), FINDING_THIN_LOG)->remedy, "-Xlog:gc*");
}

/* A remedy may name a switch, but never in the position opposite to the advice's. */
static void expect_same_switches(const char *remedy, json_t *advice)
{
	json_t *item;
	size_t i;

	json_array_foreach(advice, i, item)
	{
		const char *at = json_string_value(json_object_get(item, "flags"));

		for (; at && (at = strstr(at, "-XX:")); at++) {
			char *opposite = keep(xstrndup(at, strcspn(at, " ")));

			if (at[4] != '+' && at[4] != '-')
				continue;
			opposite[4] = at[4] == '+' ? '-' : '+';
			expect_lacks(remedy, opposite);
		}
	}
}

Test(findings, no_remedy_contradicts_the_advice_for_any_fixture)
{
	const char *paths = shell_ok("find \"$FIXTURES\" -name '*.log' -o -name '*.log.gz'");
	size_t remedies = 0, i, j;

	for (const char *end; (end = strchr(paths, '\n')); paths = end + 1) {
		json_t *summary = shell_json("gcsift summary --json '%.*s' || echo {}",
					     (int)(end - paths), paths);
		json_t *run, *finding;

		json_array_foreach(json_object_get(summary, "runs"), i, run)
		{
			json_array_foreach(json_object_get(run, "findings"), j, finding)
			{
				const char *remedy =
					json_string_value(json_object_get(finding, "remedy"));

				expect_no_value_or_direction(remedy);
				expect_same_switches(remedy, json_object_get(run, "advice"));
				remedies++;
			}
		}
	}
	cr_expect(remedies > 100);
}

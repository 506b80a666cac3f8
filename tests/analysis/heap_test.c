#include "support/story.h"

TestSuite(heap_figures, .fini = story_end);

static struct event aged(struct event young, int threshold)
{
	young.pause.desired_survivor_bytes = 15 * MB;
	young.pause.tenuring_threshold = threshold;
	young.pause.max_tenuring_threshold = 15;
	return young;
}

Test(heap_figures, what_old_gains_between_collections_went_straight_there)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	tell(story, a_young(5, 0, 10));
	tell(story, a_young(5, 110, 112));
	expect_figure(story, DIRECT_OLD_BYTES, 100.0 * MB);
	expect_figure(story, PROMOTED_BYTES, 12.0 * MB);
	expect_figure(story, ALLOCATED_BYTES, (245 + 340.0) * MB);
}

Test(heap_figures, a_sweep_does_not_hide_allocation)
{
	struct story *story = story_begin(COLLECTOR_CMS, 8);

	tell(story, a_young(5, 0, 400));
	tell(story, a_young(5, 100, 100));
	cr_expect(story->derived.allocated_bytes == 240 * MB);
}

Test(heap_figures, the_peak_rate_is_of_a_second_or_more)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 17);

	tell_times(story, 3, a_young(5, 100, 100));
	story->step_ns = NS_PER_S / 10;
	tell(story, a_young(5, 100, 100));
	story->step_ns = NS_PER_S * 9 / 10;
	tell_times(story, 2, a_young(5, 100, 100));
	expect_figure(story, ALLOCATION_PEAK_BYTES_PER_S, 480.0 * MB);
	expect_figure(story, ALLOCATION_BYTES_PER_S, 300.0 * MB);
}

Test(heap_figures, the_sizes_follow_from_a_full_eden)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 8);

	tell_times(story, 2, a_young(5, 100, 100));
	expect_figure(story, YOUNG_SIZE_BYTES, 300.0 * MB);
	expect_figure(story, SURVIVOR_RATIO, 8);
	expect_figure(story, NEW_RATIO, 7 / 3.0);
}

Test(heap_figures, the_desired_survivor_size_is_a_share_that_a_flag_sets)
{
	struct story *story = story_begin(COLLECTOR_CMS, 8);

	tell_flags(story, "-XX:TargetSurvivorRatio=75");
	tell(story, aged(a_young(5, 100, 100), 6));
	expect_figure(story, SURVIVOR_SIZE_BYTES, 20.0 * MB);
}

Test(heap_figures, a_promotion_goes_by_the_threshold_that_the_collection_before_set)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 8);

	tell(story, aged(a_young(10, 100, 100), 15));
	tell(story, aged(a_young(20, 100, 101), 1));
	tell(story, aged(a_young(10, 101, 103), 15));
	tell(story, aged(a_young(30, 103, 107), 1));
	expect_figure(story, PROMOTED_BY_AGE_BYTES, 1.0 * MB);
	expect_figure(story, PROMOTED_BY_THRESHOLD_BYTES, 2.0 * MB);
	expect_figure(story, PROMOTED_BY_OVERFLOW_BYTES, 4.0 * MB);
}

Test(heap_figures, survival_compares_an_age_with_the_next_at_the_next_collection)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 8);
	struct event young = aged(a_young(10, 100, 100), 15);

	young.pause.age_count = 1;
	young.pause.age_bytes = (const int64_t[]){ 8 * MB };
	tell(story, young);
	young.pause.age_count = 2;
	young.pause.age_bytes = (const int64_t[]){ 4 * MB, 2 * MB };
	tell(story, young);
	cr_expect_float_eq(diagnose(story)->survival[0], 0.25, 1e-9);
	cr_expect(isnan(story->diagnosis->survival[1]));
	cr_expect_float_eq(story->diagnosis->mean_age_bytes[0], 6.0 * MB, 1);
}

Test(heap_figures, failures_are_unknown_where_a_full_collection_could_hide_one)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 8);

	tell(story, a_collection(PAUSE_YOUNG, NULL, 10, 900, 680));
	expect_figure(story, PROMOTION_FAILURES, 0);
	tell(story, a_collection(PAUSE_FULL, NULL, 100, 920, 300));
	expect_unknown(story, PROMOTION_FAILURES);
	expect_unknown(story, GUARANTEE_SKIPS);
	expect_unknown(story, PROMOTED_BYTES);
	expect_figure(story, CONCURRENT_MODE_FAILURES, 0);
}

static struct event a_sample(int young, int fulls, double old_mb)
{
	struct event event = an_event(EVENT_SAMPLE, NAN);

	event.sample.young_count = young;
	event.sample.young_ns = young * 10 * NS_PER_MS;
	event.sample.full_count = fulls;
	event.sample.full_ns = fulls * 100 * NS_PER_MS;
	event.sample.spaces[SPACE_EDEN] = usage_mb(50, 50, 100);
	event.sample.spaces[SPACE_OLD] = usage_mb(old_mb, old_mb, 700);
	return event;
}

static struct story *sampled(void)
{
	struct story *story = story_begin_blank();

	tell_fact(story, FACT_FORMAT, FORMAT_JSTAT);
	return story;
}

Test(heap_figures, jstat_totals_are_counters_and_its_rates_differences)
{
	struct story *story = sampled();

	tell(story, a_sample(1000, 7, 100));
	expect_unknown(story, THROUGHPUT_PCT);
	tell(story, a_sample(1002, 7, 103));
	expect_figure(story, PAUSE_COUNT, 1009);
	expect_figure(story, FULL_COUNT, 7);
	expect_figure(story, PAUSE_TOTAL_MS, 10720);
	expect_figure(story, THROUGHPUT_PCT, 98);
	expect_figure(story, ALLOCATION_BYTES_PER_S, 200.0 * MB);
	expect_figure(story, PROMOTION_BYTES_PER_S, 3.0 * MB);
	expect_unknown(story, PAUSE_MAX_MS);
	expect_unknown(story, PROMOTION_FAILURES);
	expect_unknown(story, EVACUATION_FAILURES);
	tell_flags(story, "-XX:+UseParallelGC");
	expect_figure(story, EVACUATION_FAILURES, 0);
}

Test(heap_figures, jstat_cannot_count_full_collections_among_cms_cycles)
{
	struct story *story = sampled();

	tell(story, a_sample(10, 0, 600));
	tell(story, a_sample(11, 2, 200));
	expect_figure(story, PAUSE_COUNT, 13);
	expect_unknown(story, FULL_COUNT);
}

Test(heap_figures, jstat_shows_an_exhausted_heap)
{
	struct story *story = sampled();

	for (int i = 0; i < 4; i++)
		tell(story, a_sample(10, 5 * i, 699));
	cr_expect(diagnosis_finding(diagnose(story), FINDING_HEAP_EXHAUSTED) != NULL);
}

Test(heap_figures, collections_back_to_back_give_no_rate)
{
	json_t *run = run_of(
		shell_json("grep 'PSYoungGen.*secs' \"$JVM/jdk8-parallel-guarantee-details.log\" | "
			   "sed -n 2,3p | gcsift --json"),
		0);

	cr_expect_eq(figure_of(run, "pause_count"), 2);
	cr_expect(isnan(figure_of(run, "allocated_bytes")));
	cr_expect(isnan(figure_of(run, "allocation_bytes_per_s")));
	cr_expect(isnan(figure_of(run, "promotion_bytes_per_s")));
}

Test(heap_figures, hidden_pauses_hide_their_failures)
{
	json_t *run = run_of(
		shell_json("grep safepoint \"$JVM/jdk17-g1-steady-safepoint.log\" | gcsift --json"),
		0);

	cr_expect(isnan(figure_of(run, "promotion_failures")));
	cr_expect(isnan(figure_of(run, "evacuation_failures")));
	cr_expect(isnan(figure_of(run, "concurrent_mode_failures")));
	cr_expect(isnan(figure_of(run, "stall_count")));
	run = run_of(shell_json("gcsift --json \"$FIELD/zgc-no-pause-lines.log\""), 0);
	cr_expect_eq(figure_of(run, "promotion_failures"), 0);
}

Test(heap_figures, jstat_shows_a_sweep_among_young_collections)
{
	/* The GC log of the same run has six cycles and no full collection; FGC ends at 12. */
	json_t *run =
		run_of(shell_json("gcsift --json \"$JVM/jdk8-cms-overflow-datestamps.jstat\""), 0);

	cr_expect(isnan(figure_of(run, "full_count")));
	run = run_of(shell_json("gcsift --json \"$JVM/jdk8-parallel-overflow-verbose.jstat\""), 0);
	cr_expect_eq(figure_of(run, "full_count"), 4);
}

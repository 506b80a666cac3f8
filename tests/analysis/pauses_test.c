#include "base/memory.h"
#include "support/story.h"

#include <math.h>
#include <stdlib.h>

TestSuite(pause_figures, .fini = story_end);

static struct event young_of(double ms)
{
	return a_pause(PAUSE_YOUNG, "Allocation Failure", ms);
}

static int rising(const void *left, const void *right)
{
	int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;

	return (a > b) - (a < b);
}

Test(pause_figures, percentiles_are_by_nearest_rank)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	for (int i = 1000; i > 0; i--)
		tell(story, young_of(i * 10));
	expect_figure(story, PAUSE_P50_MS, 5000);
	expect_figure(story, PAUSE_P90_MS, 9000);
	expect_figure(story, PAUSE_P99_MS, 9900);
	expect_figure(story, PAUSE_P999_MS, 9990);
	expect_figure(story, PAUSE_MAX_MS, 10000);
	cr_expect(story->diagnosis->worst_pauses.count == 10);
	cr_expect(story->diagnosis->worst_pauses.items[9].citation.line == 10);
}

Test(pause_figures, diagnosing_on_the_way_matches_a_plain_sort)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	static int64_t lengths[2000];
	uint64_t seed = 7;

	for (size_t count = 1; count <= COUNT_OF(lengths); count++) {
		struct event pause = young_of(0);
		size_t median, p99;

		pause.duration_ns =
			(int64_t)random_below(&seed, UINT64_C(2) << random_below(&seed, 34));
		lengths[count - 1] = pause.duration_ns;
		tell(story, pause);
		if (count % 97 != 1)
			continue;
		median = (count + 1) / 2 - 1;
		p99 = (count * 99 + 99) / 100 - 1;
		qsort(lengths, count, sizeof *lengths, rising);
		expect_figure(story, PAUSE_P50_MS, (double)lengths[median] / 1e6);
		expect_figure(story, PAUSE_P99_MS, (double)lengths[p99] / 1e6);
	}
}

Test(pause_figures, percentiles_stay_exact_where_lengths_repeat_and_gain_decimals)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	static int64_t lengths[100000];
	const struct diagnosis *diagnosis;
	uint64_t seed = 11;
	size_t counted = 0;

	for (size_t i = 0; i < COUNT_OF(lengths); i++) {
		struct event pause = young_of(0);

		pause.duration_ns = lengths[i] =
			(i < 60000 ? 1000 : 10) *
			(int64_t)random_below(&seed, UINT64_C(1) << random_below(&seed, 19));
		tell(story, pause);
	}
	qsort(lengths, COUNT_OF(lengths), sizeof *lengths, rising);
	diagnosis = diagnose(story);
	cr_assert(diagnosis->percentiles.count > 40);
	for (size_t i = 1; i < diagnosis->percentiles.count; i++) {
		const struct percentile_point *point = &diagnosis->percentiles.items[i];

		cr_expect_eq(point->duration_ns, lengths[lround(point->percentile * 1000) - 1]);
	}
	for (size_t i = 0; i < diagnosis->histogram.count; i++) {
		const struct histogram_bin *bin = &diagnosis->histogram.items[i];
		size_t before = counted;

		while (counted < COUNT_OF(lengths) && lengths[counted] <= bin->up_to_ns)
			counted++;
		cr_expect_eq(bin->count, (int64_t)(counted - before));
	}
	cr_expect_eq(counted, COUNT_OF(lengths));
}

Test(pause_figures, a_bin_holds_its_upper_bound)
{
	static const struct histogram_bin bins[] = {
		{ 2000000, 2 }, { 5000000, 1 }, { 10000000, 0 }, { 20000000, 1 }
	};
	struct story *story = story_begin(COLLECTOR_G1, 17);

	tell_times(story, 2, young_of(2));
	tell(story, young_of(2.001));
	tell(story, young_of(11));
	cr_assert(diagnose(story)->histogram.count == COUNT_OF(bins));
	cr_expect_arr_eq(story->diagnosis->histogram.items, bins, sizeof bins);
}

Test(pause_figures, the_worst_window_may_begin_anywhere_even_inside_a_pause)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	tell_times(story, 1000, young_of(1));
	story->now_ns = 1000500 * NS_PER_MS;
	story->step_ns = 900 * NS_PER_MS;
	tell(story, young_of(400));
	tell(story, young_of(300));
	/* 1000.7 s to 1001.7 s: the last 200 ms of one pause, and the other. */
	expect_figure(story, WORST_SECOND_MS, 500);
	expect_figure(story, WORST_MINUTE_MS, 700 + 58);
	expect_figure(story, WORST_FIVE_MINUTES_MS, 700 + 298);
}

Test(pause_figures, a_gap_is_neither_observed_nor_an_interval)
{
	struct story *story = story_begin(COLLECTOR_SERIAL, 17);

	tell_times(story, 5, a_young(5, 100, 100));
	tell(story, an_event(EVENT_GAP, 100000));
	tell_times(story, 5, a_young(5, 500, 500));
	expect_figure(story, ELAPSED_S, 109.01);
	expect_figure(story, OBSERVED_S, 9.01);
	expect_figure(story, THROUGHPUT_PCT, 100 - 10 / 9.01);
	expect_figure(story, YOUNG_INTERVAL_S, 1);
	expect_figure(story, ALLOCATION_BYTES_PER_S, 240.0 * MB);
	expect_figure(story, ALLOCATED_BYTES, (345 + 8 * 240.0) * MB);
	expect_figure(story, DIRECT_OLD_BYTES, 0);
}

Test(pause_figures, without_a_clock_only_what_needs_none_is_known)
{
	struct story *story = story_begin_blank();

	story->now_ns = UNKNOWN;
	tell_times(story, 3, a_young(5, 100, 100));
	expect_figure(story, PAUSE_TOTAL_MS, 30);
	expect_figure(story, ALLOCATED_BYTES, 480.0 * MB);
	expect_unknown(story, ELAPSED_S);
	expect_unknown(story, THROUGHPUT_PCT);
	expect_unknown(story, WORST_SECOND_MS);
	expect_unknown(story, ALLOCATION_BYTES_PER_S);
	expect_unknown(story, ALLOCATION_PEAK_BYTES_PER_S);
}

Test(pause_figures, no_pause_counts_zero_unless_the_level_hides_them)
{
	struct story *story = story_begin(COLLECTOR_ZGC, 21);
	struct event notice = an_event(EVENT_NOTICE, NAN);

	tell_times(story, 2, an_event(EVENT_TICK, NAN));
	expect_figure(story, PAUSE_COUNT, 0);
	expect_figure(story, THROUGHPUT_PCT, 100);
	expect_unknown(story, PAUSE_MAX_MS);
	notice.notice.kind = NOTICE_PAUSES_HIDDEN;
	tell(story, notice);
	expect_unknown(story, PAUSE_COUNT);
	expect_unknown(story, THROUGHPUT_PCT);
}

Test(pause_figures, stopped_time_is_split_from_gc_time)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	tell(story, young_of(10));
	expect_unknown(story, SAFEPOINT_OTHER_MS);
	tell(story, an_event(EVENT_SAFEPOINT, 11));
	tell(story, an_event(EVENT_SAFEPOINT, 4));
	expect_figure(story, SAFEPOINT_TOTAL_MS, 15);
	expect_figure(story, SAFEPOINT_OTHER_MS, 5);
}

Test(pause_figures, endless_causes_share_a_tally_and_keep_their_meaning)
{
	static const char causes[1000][2];
	struct story *story = story_begin(COLLECTOR_G1, 17);

	for (size_t i = 0; i < COUNT_OF(causes); i++)
		tell(story, a_pause(PAUSE_YOUNG, causes[i], 1));
	tell(story, a_pause(PAUSE_FULL, "System.gc()", 1));
	cr_expect_str_eq(diagnose(story)->by_cause.items[0].name, "(others)");
	cr_expect(story->diagnosis->by_cause.items[0].count == 801);
	cr_expect(diagnosis_finding(story->diagnosis, FINDING_EXPLICIT_GC) != NULL);
}

Test(pause_figures, all_unread_lines_are_counted_and_ten_are_kept)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);
	struct event unread = an_event(EVENT_UNREAD, NAN);

	unread.unread_text = "[GC what";
	tell_times(story, 12, unread);
	expect_figure(story, UNREAD_LINES, 12);
	cr_assert(story->diagnosis->unread.count == 10);
	cr_expect_str_eq(story->diagnosis->unread.items[0].text, "[GC what");
}

Test(pause_figures, every_figure_has_a_name_that_finds_it)
{
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
		cr_expect(figure_named(figure_table[figure].name) == figure);
	cr_expect(figure_named("pause") == FIGURE_COUNT);
	cr_expect_str_eq(figure_words(FIGURE_THROUGHPUT_PCT, 99.9999).text, "99.999%");
	cr_expect_str_eq(figure_words(FIGURE_PROMOTION_BYTES_PER_S, 2048).text, "2.00 KB/s");
	cr_expect_str_eq(figure_words(FIGURE_LEAK_BYTES_PER_S, 2048).text, "169 MB/day");
	cr_expect_str_eq(figure_words(FIGURE_LEAK_BYTES_PER_S, 20480).text, "70.3 MB/h");
	cr_expect_str_eq(figure_words(FIGURE_LEAK_BYTES_PER_S, 2.0 * MB).text, "2.00 MB/s");
	cr_expect_str_eq(figure_words(FIGURE_PAUSE_COUNT, NAN).text, "unknown");
}

/* The live set and its course, on recorded services and on runs whose live set is a formula. */
#include "base/memory.h"
#include "support/story.h"

#define HOUR_NS (3600 * NS_PER_S)

TestSuite(live_set, .fini = story_end);

/* In MB, at that share of the run. */
typedef double curve(double done);

/* Four days in a heap of 1000 MB, with an hourly Full GC. */
static struct story *service(curve *live)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = HOUR_NS;
	for (int hour = 0; hour <= 96; hour++)
		tell(story, a_collection(PAUSE_FULL, "System.gc()", 10, 990, live(hour / 96.0)));
	return story;
}

static enum course course_of(curve *live)
{
	return diagnose(service(live))->live_set_course;
}

static double leak(double done)
{
	return 100 + 192 * done;
}

static double leak_with_an_outlier(double done)
{
	return done == 0.875 ? 680 : leak(done);
}

Test(live_set, a_leak_has_a_rate_and_an_end_that_one_outlier_does_not_move)
{
	struct story *story = service(leak_with_an_outlier);

	cr_expect_eq(diagnose(story)->live_set_course, COURSE_LEAK);
	cr_expect_float_eq(story_figure(story, FIGURE_LEAK_BYTES_PER_S), 2.0 * MB / 3600, 0.01);
	cr_expect_float_eq(story_figure(story, FIGURE_HEAP_FULL_IN_S), (1000 - 292) / 2.0 * 3600,
			   60);
	expect_figure(story, LIVE_SET_BYTES, 292.0 * MB);
	expect_figure(story, LIVE_SET_PEAK_BYTES, 680.0 * MB);
	expect_figure(story, LIVE_SET_PEAK_IS_MEASURED, 1);
}

static double late_leak(double done)
{
	return fmin(200, 1000 * done) + 480 * fmax(0, done - 0.75);
}

Test(live_set, the_rate_of_a_late_leak_counts_from_its_onset)
{
	cr_expect_float_eq(story_figure(service(late_leak), FIGURE_LEAK_BYTES_PER_S),
			   5.0 * MB / 3600, 1);
}

static double leak_by_day(double done)
{
	return 100 + 60 * (floor(4 * done) + fmin(1, 2 * fmod(4 * done, 1)));
}

static double jobs(double done)
{
	return 100 + (fmod(8 * done, 1) > 0.5 ? 200 : 0);
}

static double leak_under_jobs(double done)
{
	return jobs(done) + 400 * done;
}

static double slow_leak_in_a_full_heap(double done)
{
	return 820 + 80 * done;
}

Test(live_set, a_leak_shows_through_nights_and_jobs_and_matters_sooner_in_a_full_heap)
{
	cr_expect_eq(course_of(leak_by_day), COURSE_LEAK);
	cr_expect_eq(course_of(leak_under_jobs), COURSE_LEAK);
	cr_expect_eq(course_of(slow_leak_in_a_full_heap), COURSE_LEAK);
}

static double slow_cache(double done)
{
	return fmin(500, 50 + 700 * done);
}

static double saturating_cache(double done)
{
	return 500 * (1 - exp(-5 * done));
}

static double slowly_saturating_cache(double done)
{
	return 500 * (1 - exp(-3 * done));
}

static double cache_that_fills_late(double done)
{
	return 100 + 500 * fmin(done, 0.8);
}

static double step(double done)
{
	return done < 0.5 ? 100 : 400;
}

static double burst(double done)
{
	return fabs(done - 0.6) < 0.03 ? 900 : 100;
}

static double flushed_cache(double done)
{
	return 50 + 400 * fmod(2.9 * done, 1);
}

static double late_step(double done)
{
	return done < 0.9 ? 100 : 400;
}

Test(live_set, other_growth_is_no_leak)
{
	cr_expect_eq(course_of(slow_cache), COURSE_LEVEL);
	cr_expect_eq(course_of(saturating_cache), COURSE_LEVEL);
	cr_expect_eq(course_of(slowly_saturating_cache), COURSE_RISING);
	cr_expect_neq(course_of(cache_that_fills_late), COURSE_LEAK);
	cr_expect_eq(course_of(step), COURSE_LEVEL);
	cr_expect_eq(course_of(burst), COURSE_LEVEL);
	cr_expect_eq(course_of(jobs), COURSE_SWINGING);
	cr_expect_eq(course_of(flushed_cache), COURSE_SWINGING);
	cr_expect_eq(course_of(late_step), COURSE_RISING);
	expect_figure(service(slow_cache), LEAK_BYTES_PER_S, 0);
}

static double creep(double done)
{
	return 400 + 26 * done;
}

static double slow_leak(double done)
{
	return 500 + 52 * done;
}

Test(live_set, a_small_steady_climb_is_not_level_and_one_of_days_is_a_leak)
{
	struct story *story = service(creep);

	cr_expect_eq(diagnose(story)->live_set_course, COURSE_RISING);
	cr_expect_float_eq(story_figure(story, FIGURE_LEAK_BYTES_PER_S), 26.0 * MB / 96 / 3600,
			   0.1);
	cr_expect_eq(course_of(slow_leak), COURSE_LEAK);
}

static void tell_marking(struct story *story, double left)
{
	tell(story, a_pause(PAUSE_REMARK, NULL, 1));
	tell(story, a_pause(PAUSE_CLEANUP, NULL, 1));
	tell(story, a_collection(PAUSE_MIXED, "G1 Evacuation Pause", 10, 800, left));
	tell(story, a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 10, 800, left));
}

Test(live_set, a_few_rising_bounds_are_no_leak_but_the_last_is_the_one_that_holds)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = HOUR_NS;
	for (int i = 0; i < 12; i++)
		tell_marking(story, 300 + 40 * fmax(0, i - 8));
	cr_expect_eq(diagnose(story)->live_set_course, COURSE_RISING);

	story = story_begin(COLLECTOR_G1, 17);
	story->step_ns = HOUR_NS;
	for (int i = 0; i <= 30; i++)
		tell_marking(story, i < 30 ? 200 : 500);
	expect_figure(story, LIVE_SET_BYTES, 500.0 * MB);
}

enum seen_by {
	END,
	YOUNG_GC,
	MARKING,
	FULL_GC
};

struct sighting {
	int hour;
	double mb;
	enum seen_by by;
};

static struct story *seen(const struct sighting *sightings)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = NS_PER_S;
	for (const struct sighting *s = sightings; s->by != END; s++) {
		story->now_ns = s->hour * HOUR_NS;
		if (s->by == MARKING)
			tell_marking(story, s->mb);
		else if (s->by == FULL_GC)
			tell(story, a_collection(PAUSE_FULL, "System.gc()", 10, 990, s->mb));
		else
			tell(story,
			     a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 10, 990, s->mb));
	}
	return story;
}

#define SEEN(...) diagnose(seen((struct sighting[]){ { 0, 50, YOUNG_GC }, __VA_ARGS__, { 0 } }))

Test(live_set, late_marking_shows_whether_the_climb_before_it_was_a_leak)
{
	for (int leaks = 0; leaks <= 1; leaks++) {
		const struct diagnosis *diagnosis =
			SEEN({ 11, 300, YOUNG_GC }, { 25, 350, YOUNG_GC }, { 40, 405, YOUNG_GC },
			     { 50, 440, YOUNG_GC }, { 65, 490, YOUNG_GC }, { 70, 440, MARKING },
			     { 80, 440 + 17 * leaks, MARKING }, { 90, 440 + 33 * leaks, MARKING },
			     { 100, 440 + 50 * leaks, MARKING });

		cr_expect_eq(diagnosis->live_set_course, leaks ? COURSE_LEAK : COURSE_LEVEL);
	}
}

Test(live_set, a_leak_shows_through_noisy_bounds)
{
	cr_expect_eq(SEEN({ 30, 200, MARKING }, { 45, 200, MARKING }, { 55, 235, MARKING },
			  { 62, 285, MARKING }, { 70, 310, MARKING }, { 76, 330, MARKING },
			  { 81, 405, MARKING }, { 86, 420, MARKING }, { 90, 415, MARKING },
			  { 94, 395, MARKING }, { 100, 460, MARKING })
			     ->live_set_course,
		     COURSE_LEAK);
}

Test(live_set, bounds_that_tend_upward_are_no_level_though_a_higher_one_came_before)
{
	const struct diagnosis *diagnosis =
		SEEN({ 40, 520, MARKING }, { 50, 410, MARKING }, { 60, 445, MARKING },
		     { 70, 470, MARKING }, { 80, 465, MARKING }, { 90, 500, MARKING },
		     { 99, 530, MARKING }, { 100, 440, FULL_GC });

	cr_expect_eq(diagnosis->live_set_course, COURSE_RISING);
	cr_expect(diagnosis_finding(diagnosis, FINDING_LIVE_SET_GROWTH) != NULL);
}

Test(live_set, two_steps_are_no_climb)
{
	cr_expect_eq(SEEN({ 15, 180, YOUNG_GC }, { 31, 200, YOUNG_GC }, { 34, 520, FULL_GC },
			  { 35, 560, FULL_GC }, { 61, 570, FULL_GC }, { 91, 850, FULL_GC },
			  { 100, 860, YOUNG_GC })
			     ->live_set_course,
		     COURSE_RISING);
}

Test(live_set, bounds_do_not_hide_a_leak_that_exact_measurements_show)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = 4 * HOUR_NS;
	for (int day = 0; day < 7; day++) {
		double live = 200 + 100 * fmax(0, day - 4);

		if (day > 4)
			tell_marking(story, live + 30);
		story->now_ns = (day + 1) * 24 * HOUR_NS;
		tell(story, a_collection(PAUSE_FULL, "System.gc()", 10, 800, live));
	}
	cr_expect_eq(diagnose(story)->live_set_course, COURSE_LEAK);
}

Test(live_set, a_few_measurements_that_disagree_are_no_level)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	story->step_ns = 10 * HOUR_NS;
	tell(story, a_young(5, 100, 100));
	tell(story, a_full("Ergonomics", 10, 690, 100));
	tell(story, a_full("Ergonomics", 10, 690, 400));
	tell(story, a_full("Ergonomics", 10, 690, 290));
	tell(story, a_young(5, 290, 500));
	cr_expect_eq(diagnose(story)->live_set_course, COURSE_UNKNOWN);
	expect_figure(story, LIVE_SET_BYTES, 505.0 * MB);
}

Test(live_set, a_forecast_names_the_old_generation_and_the_limit_of_metaspace)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	tell_flags(story, "-XX:MaxMetaspaceSize=280m -XX:MaxHeapSize=1000m -XX:MaxNewSize=300m");
	tell_fact(story, FACT_OLD_MAX_BYTES, 700 * MB);
	story->step_ns = HOUR_NS;
	for (int hour = 0; hour <= 96; hour++) {
		struct event full = a_full("System.gc()", 10, 690, 268 + 2 * hour);

		full.pause.spaces[SPACE_META] = usage_mb(100 + hour, 100 + hour, 1024);
		tell(story, full);
	}
	cr_expect(strstr(diagnosis_finding(diagnose(story), FINDING_MEMORY_LEAK)->evidence,
			 "old generation after 5 d 0 h"));
	cr_expect(strstr(diagnosis_finding(diagnose(story), FINDING_METASPACE_LEAK)->evidence,
			 "280 MB within 3 d 12 h"));
}

Test(live_set, noise_about_a_level_is_never_a_leak)
{
	for (uint64_t seed = 1; seed <= 200; seed++) {
		struct story *story = story_begin(COLLECTOR_G1, 17);
		uint64_t state = seed, count = 20 + random_below(&state, 300);

		story->step_ns = HOUR_NS;
		while (count-- > 0)
			tell(story, a_collection(PAUSE_FULL, "System.gc()", 10, 990,
						 300 + (double)random_below(&state, 100)));
		cr_assert_neq(diagnose(story)->live_set_course, COURSE_LEAK, "seed %d", (int)seed);
	}
}

Test(live_set, start_up_weighs_by_its_time_and_not_by_its_collections)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);
	struct event full;

	for (int i = 0; i < 100; i++) {
		story->step_ns = i < 90 ? NS_PER_S : HOUR_NS;
		full = a_full("Metadata GC Threshold", 10, 600, 5 * fmin(i, 90));
		full.pause.spaces[SPACE_META] = usage_mb(300, 3 * fmin(i, 90), 1024);
		tell(story, full);
	}
	expect_figure(story, LEAK_BYTES_PER_S, 0);
	cr_expect(!diagnosis_finding(diagnose(story), FINDING_MEMORY_LEAK));
	cr_expect(!diagnosis_finding(diagnose(story), FINDING_METASPACE_LEAK));
}

Test(live_set, a_measurement_from_long_ago_gives_way_to_a_bound)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	story->step_ns = HOUR_NS;
	tell_times(story, 3, a_full("System.gc()", 10, 30, 20));
	expect_figure(story, LIVE_SET_IS_UPPER_BOUND, 0);
	tell_times(story, 6, a_young(5, 200, 200));
	expect_figure(story, LIVE_SET_BYTES, 205.0 * MB);
	expect_figure(story, LIVE_SET_IS_UPPER_BOUND, 1);
	expect_figure(story, LIVE_SET_PEAK_IS_MEASURED, 0);
	expect_unknown(story, LEAK_BYTES_PER_S);
}

Test(live_set, the_first_full_collection_settles_an_untested_climb)
{
	for (int leaks = 0; leaks <= 1; leaks++) {
		struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

		story->step_ns = HOUR_NS;
		for (int i = 0; i < 50; i++)
			tell(story, a_young(5, 100 + 10 * i, 110 + 10 * i));
		cr_expect(diagnosis_finding(diagnose(story), FINDING_OLD_GROWTH) != NULL);
		tell(story, a_full("Heap Inspection Initiated GC", 10, 600, leaks ? 600 : 100));
		cr_expect(!diagnosis_finding(diagnose(story), FINDING_OLD_GROWTH));
		cr_expect_eq(diagnosis_finding(diagnose(story), FINDING_MEMORY_LEAK) != NULL,
			     leaks);
	}
}

Test(live_set, a_step_after_rising_bounds_is_no_leak)
{
	struct story *story = story_begin(COLLECTOR_PARALLEL, 8);

	story->step_ns = HOUR_NS;
	for (int i = 0; i <= 50; i++)
		tell(story, a_young(5, 100 + 4 * i, 104 + 4 * i));
	story->now_ns += HOUR_NS;
	story->step_ns = 35 * HOUR_NS;
	tell_times(story, 2, a_full("System.gc()", 10, 600, 500));
	cr_expect_eq(diagnose(story)->live_set_course, COURSE_LEVEL);
}

Test(live_set, a_leak_that_exhausted_the_heap_has_not_levelled_off)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = HOUR_NS;
	for (int i = 0; i < 200; i++)
		tell(story, a_collection(PAUSE_FULL, "G1 Compaction Pause", 10, 995,
					 fmin(990, 100 + 20 * i)));
	cr_expect_eq(diagnose(story)->live_set_course, COURSE_LEAK);
	expect_figure(story, HEAP_FULL_IN_S, 0);
	cr_expect_leq(story->diagnosis->live_trend.to_bytes, 1000 * MB);
}

Test(live_set, the_trend_line_ends_where_the_heap_does)
{
	struct story *story = story_begin(COLLECTOR_G1, 17);

	story->step_ns = HOUR_NS;
	for (int i = 0; i <= 17; i++)
		tell(story, a_collection(PAUSE_FULL, "System.gc()", 10, 999, 100 + 50 * i));
	story->now_ns += HOUR_NS;
	tell(story, a_collection(PAUSE_FULL, "System.gc()", 10, 999, 995));
	cr_expect_eq(diagnose(story)->live_trend.to_bytes, 1000 * MB);
}

Test(live_set, recorded_services_agree_with_their_jvms)
{
	static const struct {
		const char *name, *course, *finding;
	} services[] = {
		{ "jdk17-g1-healthy" },
		{ "jdk8-parallel-slow-warm-up", "level" },
		{ "jdk8-parallel-burst", "level" },
		{ "jdk8-cms-sawtooth", "swinging" },
		{ "jdk11-g1-batch-plain-rotated", "swinging" },
		{ "jdk17-g1-too-small", "level", "heap-too-small" },
		{ "jdk8-serial-leak", "rising", "live-set-growth" },
		{ "jdk8-g1-late-leak", "leak", "memory-leak" },
		{ "jdk21-parallel-leak-rotated", "leak", "memory-leak" },
		{ "jdk8-g1-loader-leak", "level", "metaspace-leak" },
		{ "jdk8-g1-loader-leak-heapatgc", "level", "metaspace-leak" },
		{ "jdk21-shenandoah-loader-leak", "level", "metaspace-leak" },
	};

	for (size_t i = 0; i < COUNT_OF(services); i++) {
		const char *name = services[i].name, *course;
		json_t *truth =
			shell_json("grep -F '\"%s.log' $FIXTURES/service/truth.jsonl", name);
		json_t *run =
			run_of(shell_json("gcsift --json $FIXTURES/service/%s.log.gz", name), 0);
		double share =
			figure_of(run, "live_set_bytes") / figure_of(truth, "live_at_end_bytes");
		bool is_bound = json_is_true(json_object_get(run, "live_set_is_upper_bound"));
		const char *found = shell_ok(
			"gcsift query --format csv \"SELECT id FROM findings WHERE id LIKE '%%leak' OR id LIKE '%%growth' OR id = 'heap-too-small'\" "
			"$FIXTURES/service/%s.log.gz | sed 1d | tr -d '\\r\\n'",
			name);

		course = json_string_value(json_object_get(run, "live_set_course"));
		cr_expect_str_eq(course ? course : "", services[i].course ? services[i].course : "",
				 "%s is %s", name, course);
		cr_expect_str_eq(found, services[i].finding ? services[i].finding : "", "%s has %s",
				 name, found);
		cr_expect(is_bound ? share >= 0.9 : fabs(share - 1) <= 0.2, "%s: %g", name, share);
		if (course && strcmp(course, "leak") == 0)
			cr_expect_float_eq(figure_of(run, "leak_bytes_per_s") /
						   figure_of(truth, "leak_bytes_per_s"),
					   1, 0.2, "%s", name);
	}
}

Test(live_set, the_heap_that_leaked_classes_hold_is_no_leak_of_its_own)
{
	for (int heap_leaks = 0; heap_leaks <= 1; heap_leaks++) {
		struct story *story = story_begin(COLLECTOR_G1, 17);
		const struct finding *growth;

		story->step_ns = HOUR_NS;
		for (int hour = 0; hour <= 96; hour++) {
			struct event full = a_collection(PAUSE_FULL, "System.gc()", 10, 990,
							 100 + hour * (heap_leaks ? 4 : 1));

			full.pause.spaces[SPACE_META] =
				usage_mb(100 + 5 * hour, 100 + 5 * hour, 1024);
			tell(story, full);
		}
		growth = diagnosis_finding(diagnose(story), FINDING_LIVE_SET_GROWTH);
		cr_expect(diagnosis_finding(story->diagnosis, FINDING_METASPACE_LEAK) != NULL);
		cr_expect_eq(diagnosis_finding(story->diagnosis, FINDING_MEMORY_LEAK) != NULL,
			     heap_leaks);
		cr_expect(heap_leaks ||
			  (growth && growth->caused_by == finding_name(FINDING_METASPACE_LEAK)));
	}
}

/* Plain -Xlog:gc gives ZGC's heap only in percent. */
Test(live_set, a_leak_in_a_heap_of_unknown_size_does_not_name_it)
{
	struct story *story = story_begin_blank();

	story->step_ns = HOUR_NS;
	for (int hour = 0; hour <= 96; hour++) {
		struct event full =
			a_collection(PAUSE_FULL, "System.gc()", 10, 990, leak(hour / 96.0));

		full.pause.spaces[SPACE_HEAP].capacity_bytes = UNKNOWN;
		tell(story, full);
	}
	expect_lacks(diagnosis_finding(diagnose(story), FINDING_MEMORY_LEAK)->evidence, "unknown");
}

/* A leak fills the heap, Full GCs free nothing, and then one leaves so many MB. */
static struct story *leak_until_freed(double left)
{
	struct story *story = story_begin(COLLECTOR_G1, 21);

	story->step_ns = HOUR_NS;
	for (int hour = 0; hour < 48; hour++)
		tell(story,
		     a_collection(PAUSE_FULL, "G1 Compaction Pause", 10, 999, 50 + 20 * hour));
	story->step_ns = NS_PER_S;
	tell_times(story, 3, a_collection(PAUSE_FULL, "G1 Compaction Pause", 10, 999, 998));
	tell(story, a_collection(PAUSE_FULL, "G1 Compaction Pause", 10, 999, left));
	return story;
}

Test(live_set, a_shutdown_after_an_out_of_memory_error_does_not_undo_the_leak)
{
	for (int left = 2; left < 1000; left += 850) {
		struct story *story = leak_until_freed(left);

		tell_times(story, 30,
			   a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 10, left + 100, left));
		cr_expect_eq(diagnose(story)->live_set_course, COURSE_LEAK);
		expect_figure(story, LIVE_SET_BYTES, 998.0 * MB);
		cr_expect_float_eq(story_figure(story, FIGURE_LEAK_BYTES_PER_S), 20.0 * MB / 3600,
				   60);
	}
}

Test(live_set, a_heap_that_was_emptied_and_goes_on_is_small)
{
	struct story *story = leak_until_freed(2);

	tell_times(story, 90, a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 10, 100, 2));
	expect_figure(story, LIVE_SET_BYTES, 2.0 * MB);
}

Test(live_set, a_last_full_gc_that_disproves_a_high_bound_counts)
{
	struct story *story = story_begin(COLLECTOR_G1, 21);

	story->step_ns = HOUR_NS;
	tell_times(story, 5, a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 10, 990, 960));
	story->step_ns = NS_PER_S;
	tell(story, a_collection(PAUSE_CLEANUP, NULL, 10, 970, 950));
	tell_times(story, 2, a_collection(PAUSE_YOUNG, "G1 Evacuation Pause", 10, 990, 950));
	tell(story, a_collection(PAUSE_FULL, "G1 Compaction Pause", 10, 999, 300));
	expect_figure(story, LIVE_SET_SAMPLES, 2);
	expect_figure(story, LIVE_SET_BYTES, 300.0 * MB);
}

static struct event a_zgc_cycle(const char *cause, double live, double after)
{
	struct event event = an_event(EVENT_CYCLE, 100);

	event.cycle.cause = cause;
	event.cycle.live_bytes = (int64_t)(live * MB);
	event.cycle.heap = usage_mb(1000, after, 1000);
	return event;
}

Test(live_set, a_leak_that_has_stalled_zgc_for_long_is_not_level)
{
	struct story *story = story_begin(COLLECTOR_ZGC, 17);

	story->step_ns = HOUR_NS;
	for (int hour = 0; hour <= 45; hour++)
		tell(story, a_zgc_cycle("Allocation Rate", 50 + 20 * hour, 80 + 20 * hour));
	tell_times(story, 40, a_zgc_cycle("Allocation Stall", 950, 1000));
	tell(story, a_zgc_cycle("Allocation Stall", 2, 10));
	cr_expect_eq(diagnose(story)->live_set_course, COURSE_LEAK);
	expect_figure(story, LIVE_SET_BYTES, 950.0 * MB);
}

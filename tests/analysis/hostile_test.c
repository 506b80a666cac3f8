#include "base/memory.h"
#include "support/story.h"

TestSuite(hostile_events, .fini = story_end);

/* Within the limits that event.h promises, with the extremes over-represented. */
static int64_t any_below(uint64_t *seed, int64_t limit)
{
	switch (random_below(seed, 6)) {
	case 0:
		return UNKNOWN;
	case 1:
		return 0;
	case 2:
		return limit - 1;
	case 3:
		return (int64_t)random_below(seed, 20);
	default:
		return (int64_t)(random_below(seed, (uint64_t)limit) >> random_below(seed, 30));
	}
}

static int64_t any_size(uint64_t *seed)
{
	return any_below(seed, KB * KB * GB);
}

static int64_t any_duration(uint64_t *seed)
{
	return any_below(seed, NS_PER_S * 86400 * 30);
}

static struct usage any_usage(uint64_t *seed)
{
	struct usage usage;

	usage.before_bytes = any_size(seed);
	usage.after_bytes = any_size(seed);
	usage.capacity_bytes = any_size(seed);
	return usage;
}

static const char *any_cause(uint64_t *seed)
{
	static const char *const causes[] = {
		NULL,	       "Allocation Failure",	  "Ergonomics",
		"System.gc()", "G1 Humongous Allocation", "Metadata GC Threshold",
		"%s%n"
	};

	return causes[random_below(seed, COUNT_OF(causes))];
}

static void fill_pause(struct pause *pause, uint64_t *seed)
{
	static int64_t ages[MAX_AGE];
	static struct phase phase;

	pause->kind = random_below(seed, random_below(seed, 2) ? PAUSE_KIND_COUNT : 3);
	pause->marks = random_below(seed, 2) ? 0 : (unsigned)random_below(seed, 1024);
	pause->cause = any_cause(seed);
	pause->user_ns = any_duration(seed);
	pause->sys_ns = any_duration(seed);
	pause->real_ns = any_duration(seed);
	for (size_t space = 0; space < SPACE_COUNT; space++)
		pause->spaces[space] = any_usage(seed);
	pause->young_part.young_after_bytes = any_size(seed);
	pause->young_part.old_after_bytes = any_size(seed);
	pause->desired_survivor_bytes = any_size(seed);
	pause->tenuring_threshold = any_below(seed, INT64_MAX);
	pause->max_tenuring_threshold = any_below(seed, INT64_MAX);
	pause->tlab_waste_permille = any_below(seed, INT64_MAX);
	pause->age_count = random_below(seed, MAX_AGE + 1);
	ages[random_below(seed, MAX_AGE)] = any_size(seed);
	pause->age_bytes = ages;
	phase = (struct phase){ "Ref Proc", any_duration(seed) };
	pause->phase_count = 1;
	pause->phases = &phase;
}

static void fill_cycle(struct cycle *cycle, uint64_t *seed)
{
	cycle->step = random_below(seed, STEP_COUNT);
	cycle->generation = random_below(seed, 3);
	cycle->cause = any_cause(seed);
	cycle->heap = any_usage(seed);
	cycle->live_bytes = any_size(seed);
	cycle->reclaimed_bytes = any_size(seed);
	cycle->promoted_bytes = any_size(seed);
}

static void fill_sample(struct sample *sample, uint64_t *seed)
{
	sample->young_count = any_below(seed, INT64_MAX);
	sample->full_count = any_below(seed, INT64_MAX);
	sample->young_ns = any_duration(seed);
	sample->full_ns = any_duration(seed);
	for (size_t space = 0; space < SPACE_COUNT; space++)
		sample->spaces[space] = any_usage(seed);
}

static struct event any_event(uint64_t *seed, enum event_type usual)
{
	struct event event =
		an_event(random_below(seed, 3) ? usual : random_below(seed, EVENT_TYPE_COUNT), NAN);

	event.duration_ns = known_or(any_duration(seed), 1);
	if (event.type == EVENT_PAUSE) {
		fill_pause(&event.pause, seed);
	} else if (event.type == EVENT_CYCLE) {
		fill_cycle(&event.cycle, seed);
	} else if (event.type == EVENT_SAMPLE) {
		fill_sample(&event.sample, seed);
	} else if (event.type == EVENT_FACT) {
		event.fact.key =
			FACT_FROM_START + random_below(seed, FACT_KEY_COUNT - FACT_FROM_START);
		event.fact.number = any_size(seed);
	}
	return event;
}

static void expect_sane(const struct diagnosis *diagnosis)
{
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
		double value = diagnosis->figures[figure];
		bool has_a_sign = figure == FIGURE_LEAK_BYTES_PER_S ||
				  figure == FIGURE_GUARANTEE_MARGIN_MIN_BYTES;

		if (isinf(value) || (value < 0 && !has_a_sign))
			cr_assert_fail("%s is %g", figure_table[figure].name, value);
	}
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		if (!finding->message || !finding->evidence || !finding->remedy)
			cr_assert_fail("%s lacks a text", finding->id);
	}
}

Test(hostile_events, no_figure_overflows_or_turns_negative)
{
	static const enum event_type usual[] = { EVENT_PAUSE, EVENT_PAUSE, EVENT_PAUSE, EVENT_CYCLE,
						 EVENT_SAMPLE };
	uint64_t seed = 1;

	for (size_t round = 0; round < 400; round++) {
		struct story *story = story_begin(round % COLLECTOR_COUNT, round % 3 ? 17 : 8);
		uint64_t count = random_below(&seed, round < 8 ? 20000 : 60);

		for (uint64_t i = 0; i < count; i++) {
			if (random_below(&seed, 10) == 0)
				story->now_ns = any_below(&seed, INT64_MAX);
			tell(story, any_event(&seed, usual[round % COUNT_OF(usual)]));
		}
		expect_sane(diagnose(story));
	}
}

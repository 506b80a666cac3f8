#include "base/memory.h"
#include "store/ingest.h"
#include "store/runs.h"
#include "support/stored.h"

#include <stdlib.h>

static void expect_same_summary(const char *logs)
{
	json_t *from_log, *from_db, *run;
	size_t i;

	if (shell("rm -f h.db; gcsift ingest --db h.db %s", logs).status != 0) {
		cr_expect(shell("gcsift summary %s", logs).status == 2, "%s", logs);
		return;
	}
	from_log = shell_json("gcsift summary --json %s", logs);
	from_db = shell_json("gcsift summary --json --db h.db");
	json_array_foreach(json_object_get(from_db, "runs"), i, run)
	{
		cr_expect(json_integer_value(json_object_get(run, "id")) == (json_int_t)i + 1);
		json_object_set_new(run, "id", json_null());
	}
	cr_expect(json_equal(from_log, from_db), "%s", logs);
}

Test(replay, summary_of_the_database_equals_that_of_the_log_for_every_fixture)
{
	for (const char *const *path = fixture_files(); *path; path++)
		expect_same_summary(keep(xasprintf("'%s'", *path)));
}

Test(replay, so_it_does_for_rotated_sets_and_with_context)
{
	expect_same_summary("\"$JVM\"/jdk21-parallel-overflow-rotated.log*");
	expect_same_summary("\"$JVM\"/jdk21-parallel-overflow-rotated.log.[013]");
	expect_same_summary("\"$JVM\"/jdk8-parallel-overflow-wrapped.log*");
	expect_same_summary("\"$FIELD\"/rotation-with-restart");
	expect_same_summary("\"$FIELD\"/rotation-logrotate-gzip");
	expect_same_summary(
		"--started-at 2026-03-01T10:00Z --jvm-flags -Xmx96m \"$JVM\"/jdk7-serial-leak-oom-loggc.log");
}

/* Rows go in batches only after a table's first few hundred. */
Test(replay, so_it_does_for_long_logs)
{
	static const char *const names[] = { "jdk17-g1-leak-gcstar",
					     "jdk8-serial-overflow-tenuring" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		shell_ok(
			"TZ=UTC awk -v megabytes=3 -f $SOURCE/tests/bench/tile.awk $JVM/%s.log >long",
			names[i]);
		expect_same_summary("long");
	}
	expect_answer("SELECT sum(bytes) FROM ages",
		      shell_ok("awk '/^- age/ { s += $4 } END { printf \"%%.0f\", s }' long"));
}

struct comparer {
	struct sink sink;
	const struct event *wanted;
	size_t count;
};

static void *begin_comparing(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	(void)origin, (void)err;
	return sink;
}

static int end_comparing(struct sink *sink, void *run, struct error *err)
{
	(void)sink, (void)run, (void)err;
	return 0;
}

/* The int64_t members from `first` up to and including `last`. */
#define NUMBERS(event, first, last) \
	(int64_t *)&(event)->first, \
		(size_t)((const char *)(&(event)->last + 1) - (const char *)&(event)->first)

static void number_off(int64_t *numbers, size_t size)
{
	static int64_t next = 1000;

	for (size_t i = 0; i < size / sizeof *numbers; i++)
		numbers[i] = next++;
}

#define expect_numbers(first, last) \
	cr_expect(memcmp(&wanted->first, NUMBERS(got, first, last)) == 0, #first)

static void compare_pause(const struct event *got, const struct event *wanted)
{
	cr_expect(got->pause.kind == PAUSE_FINAL_ROOTS && got->pause.generation == GENERATION_OLD);
	cr_expect(got->pause.marks == wanted->pause.marks);
	cr_expect_str_eq(got->pause.cause, wanted->pause.cause);
	expect_numbers(pause.gc_id, pause.max_tenuring_threshold);
	expect_numbers(pause.workers, pause.failed_promotion_bytes);
	cr_assert(got->pause.age_count == 3 && got->pause.phase_count == 2);
	cr_expect(memcmp(got->pause.age_bytes, wanted->pause.age_bytes, 3 * sizeof(int64_t)) == 0);
	cr_expect(got->pause.phases[0].name == got->pause.cause, "equal names are one pointer");
	cr_expect(got->pause.phases[0].duration_ns == 0 && !got->pause.phases[0].nested);
	cr_expect(got->pause.phases[1].name == NULL && got->pause.phases[1].nested);
	cr_expect(got->pause.phases[1].duration_ns == UNKNOWN);
}

static int compare_event(struct sink *sink, void *run, const struct event *got, struct error *err)
{
	struct comparer *comparer = (struct comparer *)sink;
	const struct event *wanted = &comparer->wanted[comparer->count++];

	(void)run, (void)err;
	cr_assert(got->type == wanted->type);
	expect_numbers(time_ns, duration_ns);
	cr_expect(got->place.line == wanted->place.line && got->place.file == NULL);
	if (got->type == EVENT_PAUSE)
		compare_pause(got, wanted);
	if (got->type == EVENT_CYCLE)
		expect_numbers(cycle.gc_id, cycle.promoted_bytes);
	if (got->type == EVENT_SAMPLE)
		expect_numbers(sample.young_count, sample.old_permille);
	if (got->type == EVENT_STALL)
		cr_expect_str_eq(got->stall.thread, wanted->stall.thread);
	return 0;
}

static void fill_events(struct event events[EVENT_TYPE_COUNT])
{
	static const char cause[] = "'); DROP TABLE names; -- \xff\x1b[2J";
	static const int64_t ages[] = { 4096, 0, INT64_C(1) << 49 };
	static const struct phase phases[] = { { cause, 0, false }, { NULL, UNKNOWN, true } };
	struct event *pause = &events[EVENT_PAUSE];

	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
		event_init(&events[type], type);
		number_off(NUMBERS(&events[type], time_ns, duration_ns));
		events[type].place.line = type;
	}
	pause->pause = (struct pause){ PAUSE_FINAL_ROOTS,
				       GENERATION_OLD,
				       MARK_PINNED | MARK_INCREMENTAL,
				       cause,
				       .age_count = 3,
				       .age_bytes = ages,
				       .phase_count = 2,
				       .phases = phases };
	number_off(NUMBERS(pause, pause.gc_id, pause.max_tenuring_threshold));
	number_off(NUMBERS(pause, pause.workers, pause.failed_promotion_bytes));
	number_off(NUMBERS(&events[EVENT_CYCLE], cycle.gc_id, cycle.promoted_bytes));
	number_off(NUMBERS(&events[EVENT_SAMPLE], sample.young_count, sample.old_permille));
	pause->pause.spaces[SPACE_OLD].after_bytes = UNKNOWN; /* although it could follow */
	events[EVENT_STALL].stall.thread = "caf\xe9\n";
}

Test(replay, every_member_of_every_event_comes_back)
{
	struct event events[EVENT_TYPE_COUNT];
	struct comparer comparer = { { begin_comparing, compare_event, end_comparing }, events };
	struct store *store = quick_store("h.db");
	struct ingest *ingest = ingest_new(store, &(struct ingest_options){ 0 });
	struct sink *sink = ingest_sink(ingest);
	struct error err;
	void *run = sink->begin_run(sink, &(struct run_origin){ UNKNOWN }, &err);

	fill_events(events);
	for (size_t i = 0; i < EVENT_TYPE_COUNT; i++)
		cr_assert(sink->take_event(sink, run, &events[i], &err) == 0);
	cr_assert(sink->end_run(sink, run, &err) == 0 && ingest_commit(ingest, UNKNOWN, &err) == 0);
	cr_assert(history_replay(store, EVERY_RUN, &comparer.sink, &err) == 0, "%s", err.message);
	cr_expect(comparer.count == EVENT_TYPE_COUNT);
	ingest_free(ingest);
	store_close(store);
}

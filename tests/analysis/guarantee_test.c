/* The replay against what the JVM itself printed at trace level, which the parser does not read. */
#include "analysis/analysis.h"
#include "base/memory.h"
#include "parse/parser.h"
#include "support/shell.h"

#include <math.h>
#include <stdlib.h>

/* The successive values of the padded average, from the first promotion on. */
struct averages {
	int64_t *items;
	size_t count, capacity;
};

struct replay {
	struct sink sink;
	struct run run;
	struct analysis *analysis;
	struct averages averages;
};

static void note(struct averages *averages, int64_t bytes)
{
	if (bytes > 0 && (averages->count == 0 || averages->items[averages->count - 1] != bytes))
		*APPEND(averages) = bytes;
}

static void *begin_replay(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct replay *replay = (struct replay *)sink;

	(void)err;
	run_init(&replay->run, origin);
	replay->analysis = analysis_new(&replay->run);
	return replay;
}

static int replay_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	struct replay *replay = run;
	struct derived derived;

	(void)sink, (void)err;
	run_learn(&replay->run, event);
	analysis_take(replay->analysis, event, &derived);
	note(&replay->averages, derived.padded_average_bytes);
	return 0;
}

static int end_replay(struct sink *sink, void *run, struct error *err)
{
	struct replay *replay = run;

	(void)sink, (void)err;
	analysis_free(replay->analysis);
	run_release(&replay->run);
	return 0;
}

static struct averages replayed(const char *path)
{
	struct replay replay = { { begin_replay, replay_event, end_replay } };
	struct parser *parser = parser_new(&replay.sink);
	struct error err = { "" };

	cr_assert(parser_read_paths(parser, &path, 1, &err) == 0 &&
			  parser_finish(parser, &err) == 0,
		  "%s", err.message);
	parser_free(parser);
	keep(replay.averages.items);
	return replay.averages;
}

static struct averages traced(const char *path)
{
	const char *text = shell_ok(
		"sed -nE 's/.*(av_promo\\(|padded_average_promoted )([0-9]+).*/\\2/p' '%s'", path);
	struct averages averages = { 0 };

	for (char *end; *text; text = end + 1)
		note(&averages, strtoll(text, &end, 10));
	keep(averages.items);
	return averages;
}

static void expect_within_a_percent(const char *name)
{
	const char *path = keep(xasprintf("%s/fixtures/trace/%s-trace.log", SOURCE_DIR, name));
	struct averages ours = replayed(path), theirs = traced(path);

	/* Parallel on JDK 11 also prints the value after the last collection. */
	cr_assert(ours.count >= 2 && ours.count <= theirs.count && theirs.count <= ours.count + 1,
		  "%s: %zu values, the JVM has %zu", name, ours.count, theirs.count);
	for (size_t i = 0; i < ours.count && i < theirs.count; i++)
		cr_expect(fabs((double)ours.items[i] / (double)theirs.items[i] - 1) < 0.01,
			  "%s: value %zu is %jd, the JVM has %jd", name, i, (intmax_t)ours.items[i],
			  (intmax_t)theirs.items[i]);
}

Test(guarantee, serial_replays_within_a_percent)
{
	expect_within_a_percent("jdk11-serial-overflow");
	expect_within_a_percent("jdk17-serial-overflow");
	expect_within_a_percent("jdk25-serial-overflow");
}

Test(guarantee, serial_replays_through_skips_and_failures)
{
	expect_within_a_percent("jdk17-serial-guarantee");
	expect_within_a_percent("jdk22-serial-guarantee");
	expect_within_a_percent("jdk23-serial-guarantee");
	expect_within_a_percent("jdk25-serial-guarantee");
}

Test(guarantee, parallel_replays_within_a_percent)
{
	expect_within_a_percent("jdk11-parallel-overflow");
	expect_within_a_percent("jdk17-parallel-overflow");
	expect_within_a_percent("jdk25-parallel-overflow");
}

/* The second reading lacks the version, as a rotated file does. */
Test(guarantee, parallel_has_the_free_space_that_the_jvm_counted)
{
	for (int i = 0; i < 4; i++) {
		const char *path = keep(
			xasprintf("$FIXTURES/trace/jdk%d-parallel-growth-trace.log", 21 + i % 2));
		const char *traced_bytes =
			shell_ok("sed -n 's/.*Skip scavenge.*old gen //p' \"%s\"", path);
		json_t *run = run_of(shell_json("sed '%s' \"%s\" | gcsift --json",
						i < 2 ? "" : "/Version/d", path),
				     0);
		json_t *first = json_array_get(json_object_get(run, "guarantee_incidents"), 0);

		cr_expect_float_eq(figure_of(first, "old_free_bytes"), strtod(traced_bytes, NULL),
				   MB, "%d", i);
	}
}

/* The recorded heap has room to grow at each of its Full GCs. */
Test(guarantee, a_growing_heap_has_no_incident_in_a_log_without_details)
{
	json_t *run = run_of(shell_json("zcat $FIXTURES/causes/growing-serial11.log.gz | "
					"grep -E '\\[gc *\\]' | gcsift --json"),
			     0);

	cr_expect(figure_of(run, "full_count") > 0);
	cr_expect_eq(figure_of(run, "guarantee_skips"), 0);
	cr_expect_eq(figure_of(run, "promotion_failures"), 0);
}

Test(guarantee, a_short_young_collection_is_a_skip_only_if_it_and_the_heap_gain_nothing)
{
	static const struct {
		const char *first, *second;
		double skips;
	} cases[] = {
		{ "(2) Pause Full (Allocation Failure) 50M->20M(60M) 9.0ms",
		  "(1) Pause Young (Allocation Failure) 58M->20M(60M) 9.5ms", 0 },
		{ "(2) Pause Full (Allocation Failure) 58M->20M(60M) 9.0ms",
		  "(1) Pause Young (Allocation Failure) 58M->20M(60M) 9.5ms", 1 },
		{ "(1) Pause Young (Allocation Failure) 58M->58M(60M) 0.5ms",
		  "(2) Pause Full (Allocation Failure) 58M->58M(99M) 0.1ms", 0 },
		{ "(1) Pause Young (Allocation Failure) 58M->58M(60M) 0.5ms",
		  "(2) Pause Full (Allocation Failure) 58M->20M(60M) 0.1ms", 1 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		json_t *all = shell_json(
			"printf '[%%s][info][gc] %%s\\n' 0.010s 'Using Serial' "
			"1.000s 'GC(0) Pause Young (Allocation Failure) 50M->40M(60M) 2.0ms' "
			"2.000s 'GC%s' 2.001s 'GC%s' | gcsift --json",
			cases[i].first, cases[i].second);

		cr_expect_eq(figure_of(run_of(all, 0), "guarantee_skips"), cases[i].skips, "%zu",
			     i);
	}
}

#include "base/hash.h"
#include "support/capture.h"

#include <glob.h>

typedef void log_check(const char *path, struct span bytes, uint64_t *seed);

static void for_each_log(const char *pattern, log_check *check)
{
	uint64_t seed = 1;
	glob_t found;

	cr_assert(glob(pattern, GLOB_BRACE, NULL, &found) == 0);
	for (size_t i = 0; i < found.gl_pathc; i++)
		check(found.gl_pathv[i], read_fixture(found.gl_pathv[i]), &seed);
	globfree(&found);
}

static uint64_t digest_of(const struct event *event)
{
	const int64_t head[] = { event->type, event->time_ns, event->wall_ns, event->duration_ns,
				 event->place.line };
	const struct pause *pause = &event->pause;
	uint64_t digest =
		hash_span(0, (struct span){ (const char *)head, (const char *)(&head + 1) });

	if (event->type != EVENT_PAUSE)
		return digest;
	digest = hash_number(digest, pause->kind);
	for (size_t i = 0; i < SPACE_COUNT; i++)
		digest = hash_number(hash_number(digest, (uint64_t)pause->spaces[i].before_bytes),
				     (uint64_t)pause->spaces[i].after_bytes);
	return hash_number(hash_number(digest, pause->marks), (uint64_t)pause->user_ns);
}

static void check_splits(const char *path, struct span bytes, uint64_t *seed)
{
	const struct capture *whole = capture_bytes(bytes, NULL),
			     *split = capture_bytes(bytes, seed);

	cr_assert(whole->count == split->count && whole->failed == split->failed, "%s", path);
	for (size_t i = 0; i < whole->count; i++)
		if (digest_of(&whole->items[i]) != digest_of(&split->items[i]))
			cr_assert_fail("%s: event %zu differs", path, i);
}

Test(properties, any_split_into_reads_gives_the_same_events)
{
	for_each_log(SOURCE_DIR "/fixtures/{jvm,field}/*.{log,jstat}", check_splits);
}

/* The last pause may lack the details that follow it, or be the inner one of two. */
static void check_cuts(const char *path, struct span bytes, uint64_t *seed)
{
	const struct capture *whole = capture_bytes(bytes, NULL);

	for (int round = 0; round < 6; round++) {
		struct span head = { bytes.at, bytes.at + random_below(seed, span_length(bytes)) };
		const struct capture *cut = capture_bytes(head, NULL);
		size_t count = count_of_type(cut, EVENT_PAUSE);
		int64_t last_line = 0;

		for (; !span_empty(head); head.at++)
			last_line += *head.at == '\n';
		cr_assert_eq(count_of_type(cut, EVENT_UNREAD), 0, "%s:%lld", path,
			     (long long)last_line);
		for (size_t i = 0; i + 1 < count; i++)
			if (digest_of(nth_of_type(cut, EVENT_PAUSE, i)) !=
			    digest_of(nth_of_type(whole, EVENT_PAUSE, i)))
				cr_assert_fail("%s: pause %zu differs", path, i);
		/* Of the pauses that the cut log lacks, at most the first began before the cut. */
		if (count + 1 < count_of_type(whole, EVENT_PAUSE))
			cr_assert(nth_of_type(whole, EVENT_PAUSE, count + 1)->place.line >
					  last_line,
				  "%s", path);
	}
}

Test(properties, a_cut_never_changes_the_pauses_completed_before_it)
{
	for_each_log(SOURCE_DIR "/fixtures/jvm/*.log", check_cuts);
}

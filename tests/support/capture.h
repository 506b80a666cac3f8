/* Parses text in the test's own process and keeps the events. Freed when the process ends. */
#ifndef GCSIFT_TESTS_CAPTURE_H
#define GCSIFT_TESTS_CAPTURE_H

#include "base/span.h"
#include "model/run.h"
#include "support/shell.h"

struct capture {
	struct sink sink;
	struct event *items;
	size_t count, capacity;
	size_t run_count;
	int64_t facts[FACT_KEY_COUNT]; /* the last of each, over all runs */
	bool failed;
	struct error err;
};

struct capture *capture_text(const char *text);
/* With a seed, the bytes arrive in reads of random length. */
struct capture *capture_bytes(struct span bytes, uint64_t *seed);
struct span read_fixture(const char *path);

size_t count_of_type(const struct capture *capture, enum event_type type);
/* Asserts that there is one. */
const struct event *nth_of_type(const struct capture *capture, enum event_type type, size_t nth);
const struct pause *nth_pause(const struct capture *capture, size_t nth);

/* Asserts one run without unread lines whose only pause took this long. */
const struct pause *only_pause(const char *text, int64_t duration_ns);

#define expect_usage(usage, before, after, capacity)                                    \
	cr_expect((usage).before_bytes == (before) && (usage).after_bytes == (after) && \
			  (usage).capacity_bytes == (capacity),                         \
		  #usage " is %lld->%lld(%lld)", (long long)(usage).before_bytes,       \
		  (long long)(usage).after_bytes, (long long)(usage).capacity_bytes)

#endif

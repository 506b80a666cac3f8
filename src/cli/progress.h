/* One line on the terminal that shows how long work is getting on. */
#ifndef GCSIFT_CLI_PROGRESS_H
#define GCSIFT_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

struct progress {
	bool on_terminal, is_shown;
	int64_t due_ns;
};

/* Nothing shows unless standard error is a terminal, nor for work that ends quickly. */
void progress_init(struct progress *progress);
/* Fits ingest_options.on_progress. */
void progress_show(void *context, int64_t events, int64_t total);
/* Shows a short text at once. */
void progress_say(struct progress *progress, const char *text);
void progress_clear(struct progress *progress);

/* A clock that only goes forward. */
int64_t steady_clock_ns(void);

#endif

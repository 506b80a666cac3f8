#include "cli/progress.h"

#include "base/quantity.h"
#include "base/units.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define INTERVAL_NS (200 * NS_PER_MS)
#define LINE_WIDTH 40

int64_t steady_clock_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_S + now.tv_nsec;
}

void progress_init(struct progress *progress)
{
	*progress =
		(struct progress){ isatty(STDERR_FILENO), false, steady_clock_ns() + INTERVAL_NS };
}

void progress_say(struct progress *progress, const char *text)
{
	if (progress->on_terminal)
		fprintf(stderr, "%-*.*s\r", LINE_WIDTH, LINE_WIDTH, text);
	progress->is_shown = progress->on_terminal;
}

void progress_show(void *context, int64_t events, int64_t total)
{
	struct progress *progress = context;
	char line[2 * sizeof(struct short_text)];

	if (!progress->on_terminal || steady_clock_ns() < progress->due_ns)
		return;
	if (total >= events)
		snprintf(line, sizeof line, "storing: %d%%", (int)(100 * events / total));
	else
		snprintf(line, sizeof line, "%s: %s events", known(total) ? "storing" : "reading",
			 human_count((double)events).text);
	progress_say(progress, line);
	progress->due_ns = steady_clock_ns() + INTERVAL_NS;
}

void progress_clear(struct progress *progress)
{
	if (progress->is_shown)
		fprintf(stderr, "%*s\r", LINE_WIDTH, "");
	progress_init(progress);
}

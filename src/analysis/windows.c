#include "analysis/windows.h"

#include <string.h>

/* Pauses that begin within this of each other become one stop, which bounds the memory. */
#define GRAIN_NS 1e6

struct window_pause {
	double start_ns, end_ns;
	double paused_before_ns;
};

static const struct {
	double length_ns;
	enum figure figure;
} spans[WINDOW_COUNT] = {
	{ 1e9, FIGURE_WORST_SECOND_MS },
	{ 60e9, FIGURE_WORST_MINUTE_MS },
	{ 300e9, FIGURE_WORST_FIVE_MINUTES_MS },
};

static void drop_oldest(struct windows *windows, size_t count)
{
	windows->recent.count -= count;
	memmove(windows->recent.items, windows->recent.items + count,
		windows->recent.count * sizeof(struct window_pause));
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		windows->of[i].oldest -=
			windows->of[i].oldest < count ? windows->of[i].oldest : count;
}

/* Returns when the pause ends. */
static double remember(struct windows *windows, double start_ns, double duration_ns)
{
	size_t expired = windows->of[WINDOW_COUNT - 1].oldest;

	if (windows->recent.count > 0) {
		struct window_pause *last = &windows->recent.items[windows->recent.count - 1];

		if (fabs(start_ns - last->start_ns) < GRAIN_NS)
			return last->end_ns += duration_ns;
		if (start_ns < last->start_ns)
			drop_oldest(windows, windows->recent.count);
		else if (expired > 64 && expired > windows->recent.count / 2)
			drop_oldest(windows, expired);
	}
	*APPEND(&windows->recent) =
		(struct window_pause){ start_ns, start_ns + duration_ns, windows->paused_ns };
	return start_ns + duration_ns;
}

/* The worst window always ends where a pause ends. */
void windows_take(struct windows *windows, const struct event *pause)
{
	double end_ns;

	if (!known(pause->time_ns))
		return;
	end_ns = remember(windows, (double)pause->time_ns, (double)pause->duration_ns);
	windows->paused_ns += (double)pause->duration_ns;
	for (size_t i = 0; i < WINDOW_COUNT; i++) {
		const struct window_pause *stop = &windows->recent.items[windows->of[i].oldest];
		double from_ns = end_ns - spans[i].length_ns, paused_ns;

		while (stop->end_ns < from_ns)
			stop++;
		windows->of[i].oldest = (size_t)(stop - windows->recent.items);
		paused_ns = windows->paused_ns - stop->paused_before_ns;
		if (stop->start_ns < from_ns)
			paused_ns -= from_ns - stop->start_ns;
		windows->of[i].worst_ns = max(windows->of[i].worst_ns, paused_ns);
	}
}

void windows_report(const struct windows *windows, double *figures)
{
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		if (windows->of[i].worst_ns > 0)
			figures[spans[i].figure] =
				to_ms(min(windows->of[i].worst_ns, spans[i].length_ns));
}

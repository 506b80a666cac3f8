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

/* Of the window that ends with the latest pause. */
static void measure(struct windows *windows, size_t i)
{
	const struct window_pause *stop = &windows->recent.items[windows->of[i].oldest];
	double from_ns =
		windows->recent.items[windows->recent.count - 1].end_ns - spans[i].length_ns;
	double before_ns;

	while (stop->end_ns < from_ns)
		stop++;
	before_ns = stop->paused_before_ns + max(0, from_ns - stop->start_ns);
	windows->of[i].oldest = (size_t)(stop - windows->recent.items);
	windows->of[i].worst_ns = max(windows->of[i].worst_ns, windows->paused_ns - before_ns);
	windows->of[i].may_be_worse_ns = stop->paused_before_ns + windows->of[i].worst_ns;
}

/* Before a pause that finds the list full, or for which the clock went back. */
static NOINLINE void make_room(struct windows *windows, bool forgets_all)
{
	size_t expired = windows->recent.count;

	for (size_t i = 0; i < WINDOW_COUNT && !forgets_all; i++) {
		measure(windows, i);
		expired = windows->of[i].oldest;
	}
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		windows->of[i].oldest = forgets_all ? 0 : windows->of[i].oldest - expired;
	windows->recent.count -= expired;
	if (windows->recent.count * 5 / 4 >= windows->recent.capacity) {
		windows->recent.capacity = windows->recent.count * 3 / 2 + 256;
		windows->recent.items =
			xreallocarray(windows->recent.items, windows->recent.capacity,
				      sizeof(struct window_pause));
	}
	memmove(windows->recent.items, windows->recent.items + expired,
		windows->recent.count * sizeof(struct window_pause));
}

/* The worst window always ends where a pause ends. */
void windows_take(struct windows *windows, const struct event *pause)
{
	double start_ns = (double)pause->time_ns, duration_ns = (double)pause->duration_ns;
	size_t count = windows->recent.count;
	double later_ns =
		count > 0 ? start_ns - windows->recent.items[count - 1].start_ns : -INFINITY;

	if (fabs(later_ns) < GRAIN_NS) {
		windows->recent.items[count - 1].end_ns += duration_ns;
	} else {
		if (later_ns < 0 || count == windows->recent.capacity)
			make_room(windows, later_ns < 0);
		windows->recent.items[windows->recent.count++] =
			(struct window_pause){ start_ns, start_ns + duration_ns,
					       windows->paused_ns };
	}
	windows->paused_ns += duration_ns;
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		if (windows->paused_ns > windows->of[i].may_be_worse_ns)
			measure(windows, i);
}

void windows_report(const struct windows *windows, double *figures)
{
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		if (windows->of[i].worst_ns > 0)
			figures[spans[i].figure] =
				to_ms(min(windows->of[i].worst_ns, spans[i].length_ns));
}

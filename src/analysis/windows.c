#include "analysis/windows.h"

#include <string.h>

/* Pauses that begin within this of each other become one stop, which bounds the memory. */
#define GRAIN_NS 1e6

struct window_pause {
	double start_ns, end_ns;
	double paused_ns; /* from the start of the run to its end */
};

static const struct {
	double length_ns;
	enum figure figure;
} spans[WINDOW_COUNT] = {
	{ 1e9, FIGURE_WORST_SECOND_MS },
	{ 60e9, FIGURE_WORST_MINUTE_MS },
	{ 300e9, FIGURE_WORST_FIVE_MINUTES_MS },
};

/* The worst window always ends where a pause ends. Returns the pauses that no later one needs. */
static size_t measure(struct windows *windows)
{
	const struct window_pause *first = windows->recent.items,
				  *end = first + windows->recent.count;

	for (size_t i = 0; i < WINDOW_COUNT; i++) {
		const struct window_pause *oldest = first + windows->of[i].oldest;
		double worst_ns = windows->of[i].worst_ns;

		for (const struct window_pause *pause = first + windows->measured; pause < end;
		     pause++) {
			double from_ns = pause->end_ns - spans[i].length_ns;

			while (oldest->end_ns < from_ns)
				oldest++;
			worst_ns = max(worst_ns,
				       pause->paused_ns - oldest->paused_ns +
					       (oldest->end_ns - max(from_ns, oldest->start_ns)));
		}
		windows->of[i].oldest = (size_t)(oldest - first);
		windows->of[i].worst_ns = worst_ns;
	}
	/* The last may yet grow. */
	windows->measured = windows->recent.count - 1;
	return windows->of[WINDOW_COUNT - 1].oldest;
}

/* Before a pause that finds the list full, or for which the clock went back. */
static NOINLINE void make_room(struct windows *windows, bool forgets_all)
{
	size_t expired = windows->recent.count > 0 ? measure(windows) : 0;

	if (forgets_all)
		expired = windows->recent.count;
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		windows->of[i].oldest = forgets_all ? 0 : windows->of[i].oldest - expired;
	windows->measured = forgets_all ? 0 : windows->measured - expired;
	windows->recent.count -= expired;
	if (windows->recent.count * 3 / 2 >= windows->recent.capacity) {
		windows->recent.capacity = windows->recent.count * 3 / 2 + 1024;
		windows->recent.items =
			xreallocarray(windows->recent.items, windows->recent.capacity,
				      sizeof(struct window_pause));
	}
	memmove(windows->recent.items, windows->recent.items + expired,
		windows->recent.count * sizeof(struct window_pause));
}

void windows_take(struct windows *windows, const struct event *pause)
{
	size_t count = windows->recent.count;
	int64_t origin_ns = count > 0 ? windows->origin_ns : (windows->origin_ns = pause->time_ns);
	double start_ns = (double)(pause->time_ns - origin_ns),
	       duration_ns = (double)pause->duration_ns;
	double later_ns =
		count > 0 ? start_ns - windows->recent.items[count - 1].start_ns : -INFINITY;

	windows->paused_ns += duration_ns;
	if (fabs(later_ns) < GRAIN_NS) {
		windows->recent.items[count - 1].end_ns += duration_ns;
		windows->recent.items[count - 1].paused_ns = windows->paused_ns;
		return;
	}
	if (later_ns < 0 || count == windows->recent.capacity)
		make_room(windows, later_ns < 0);
	windows->recent.items[windows->recent.count++] =
		(struct window_pause){ start_ns, start_ns + duration_ns, windows->paused_ns };
}

void windows_report(struct windows *windows, double *figures)
{
	if (windows->recent.count > 0)
		measure(windows);
	for (size_t i = 0; i < WINDOW_COUNT; i++)
		if (windows->of[i].worst_ns > 0)
			figures[spans[i].figure] =
				to_ms(min(windows->of[i].worst_ns, spans[i].length_ns));
}

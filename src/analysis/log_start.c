#include "analysis/log_start.h"

#include "model/gc_ids.h"

/* A JVM may take this long, or this many of its longest intervals, to its first collection. */
#define STARTUP_NS (60 * NS_PER_S)
#define STARTUP_INTERVALS 3

/* G1 puts humongous objects in the old generation at once, so there only survivors tell. */
static bool shows_earlier_collection(const struct event *event)
{
	const struct usage *spaces = event->pause.spaces;

	if (known(event_gc_id(event)))
		return event_gc_id(event) > 0;
	return known_or(spaces[SPACE_SURVIVOR].before_bytes, spaces[SPACE_OLD].before_bytes) > 0;
}

void log_start_take(struct log_start *start, const struct event *event)
{
	if (event->type != EVENT_PAUSE && !known(event_gc_id(event)))
		return;
	if (start->has_collection) {
		start->longest_interval_ns = max_known(start->longest_interval_ns,
						       minus(event->time_ns, start->last_pause_ns));
	} else {
		start->first_pause_uptime_ns = event->uptime_ns;
		if (start->has_banner || shows_earlier_collection(event))
			start->state = START_LOST;
		else if (event_gc_id(event) == 0)
			start->state = START_ACCOUNTED_FOR;
	}
	start->has_collection = true;
	start->last_pause_ns = event->time_ns;
}

/* A JDK 8 banner comes with FACT_FROM_START, unless the file is a rotated one. */
void log_start_take_fact(struct log_start *start, const struct fact *fact)
{
	if (fact->key == FACT_FLAGS)
		start->has_banner = true;
	else if (fact->key == FACT_FROM_START)
		start->state = START_ACCOUNTED_FOR;
}

bool log_start_is_lost(const struct log_start *start)
{
	if (start->state != START_UNPROVEN)
		return start->state == START_LOST;
	return start->longest_interval_ns > 0 && start->first_pause_uptime_ns > STARTUP_NS &&
	       start->first_pause_uptime_ns / STARTUP_INTERVALS > start->longest_interval_ns;
}

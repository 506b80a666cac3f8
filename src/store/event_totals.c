#include "store/event_totals.h"

_Static_assert(FACT_KEY_COUNT <= 64, "fact_keys has a bit for each");

void totals_init(struct event_totals *totals)
{
	*totals = (struct event_totals){
		.first_time_ns = UNKNOWN,
		.last_time_ns = UNKNOWN,
		.first_wall_ns = UNKNOWN,
		.last_wall_ns = UNKNOWN,
		.start_wall_ns = UNKNOWN,
	};
}

void totals_add(struct event_totals *totals, const struct event *event)
{
	totals->event_count++;
	totals->gc_event_count += is_gc_event(event->type);
	totals->counts[event->type]++;
	totals->break_count += event->type == EVENT_GAP || is_seam(event);
	if (event->type == EVENT_FACT)
		totals->fact_keys |= UINT64_C(1) << event->fact.key;
	if (event->place.file)
		totals->last_file = event->place.file;
	totals->first_time_ns = known_or(totals->first_time_ns, event->time_ns);
	totals->last_time_ns = max_known(totals->last_time_ns, event_end_ns(event));
	totals->first_wall_ns = known_or(totals->first_wall_ns, event->wall_ns);
	totals->last_wall_ns = max_known(totals->last_wall_ns,
					 plus(event->wall_ns, known_or(event->duration_ns, 0)));
	totals->start_wall_ns =
		known_or(minus(event->wall_ns, event->uptime_ns), totals->start_wall_ns);
}

#include "store/event_totals.h"

void totals_init(struct event_totals *totals)
{
	*totals = (struct event_totals){
		.first_time_ns = UNKNOWN,
		.last_time_ns = UNKNOWN,
		.first_wall_ns = UNKNOWN,
		.last_wall_ns = UNKNOWN,
		.start_wall_ns = UNKNOWN,
		.given_start_ns = UNKNOWN,
	};
}

void totals_add(struct event_totals *totals, const struct event *event)
{
	totals->event_count++;
	totals->gc_event_count += is_gc_event(event->type);
	totals->counts[event->type]++;
	totals->break_count += is_break(event);
	if (event->type == EVENT_FACT) {
		totals->fact_counts[event->fact.key]++;
		totals->last_facts[event->fact.key] = event->fact.number;
		if (event->fact.key == FACT_STARTED_AT)
			totals->given_start_ns = is_given(event) ? event->fact.number : UNKNOWN;
	}
	if (event->place.file)
		totals->last_place = event->place;
	totals->first_time_ns = known_or(totals->first_time_ns, event->time_ns);
	totals->last_time_ns = max_known(totals->last_time_ns, event_end_ns(event));
	totals->first_wall_ns = known_or(totals->first_wall_ns, event->wall_ns);
	totals->last_wall_ns = max_known(totals->last_wall_ns,
					 plus(event->wall_ns, known_or(event->duration_ns, 0)));
	totals->start_wall_ns =
		known_or(minus(event->wall_ns, event->uptime_ns), totals->start_wall_ns);
}

#include "store/outline.h"

_Static_assert(FACT_KEY_COUNT <= 64, "fact_keys has a bit for each");

void outline_init(struct outline *outline)
{
	*outline = (struct outline){
		.first_time_ns = UNKNOWN,
		.last_time_ns = UNKNOWN,
		.first_wall_ns = UNKNOWN,
		.last_wall_ns = UNKNOWN,
		.start_wall_ns = UNKNOWN,
	};
}

void outline_take(struct outline *outline, const struct event *event)
{
	outline->event_count++;
	outline->action_count += is_action(event->type);
	outline->counts[event->type]++;
	outline->break_count += event->type == EVENT_GAP || is_seam(event);
	if (event->type == EVENT_FACT)
		outline->fact_keys |= UINT64_C(1) << event->fact.key;
	if (event->place.file)
		outline->last_file = event->place.file;
	outline->first_time_ns = known_or(outline->first_time_ns, event->time_ns);
	outline->last_time_ns = max_known(outline->last_time_ns, event_end_ns(event));
	outline->first_wall_ns = known_or(outline->first_wall_ns, event->wall_ns);
	outline->last_wall_ns = max_known(outline->last_wall_ns,
					  plus(event->wall_ns, known_or(event->duration_ns, 0)));
	outline->start_wall_ns =
		known_or(minus(event->wall_ns, event->uptime_ns), outline->start_wall_ns);
}

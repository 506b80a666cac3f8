#include "store/lookup.h"

#include "store/db.h"
#include "store/event_equal.h"

/* Actions are not quite in the order of their starts. */
#define NEARBY_ROWS 64

bool lookup_from(const struct lookup *lookup, enum event_type type, int64_t id,
		 struct stored_event *out)
{
	rows_seek(lookup->store->row_reader, type, id, lookup->pool);
	return rows_next(lookup->store->row_reader, type, out);
}

bool lookup_back_from(const struct lookup *lookup, enum event_type type, int64_t id,
		      struct stored_event *out)
{
	rows_seek_back(lookup->store->row_reader, type, id, lookup->pool);
	return rows_next(lookup->store->row_reader, type, out);
}

int64_t lookup_time(const struct lookup *lookup, int64_t run_id, enum event_type type,
		    int64_t time_ns)
{
	int64_t low = event_id(run_id, 0), high;
	struct stored_event stored;

	if (!lookup_back_from(lookup, type, event_id(run_id, MAX_POSITION), &stored))
		return low;
	high = stored.id + 1;
	if (stored.event.time_ns < time_ns)
		return high;
	while (low < high) {
		int64_t middle = low + (high - low) / 2;

		if (lookup_from(lookup, type, middle, &stored) && stored.event.time_ns < time_ns)
			low = stored.id + 1;
		else
			high = middle;
	}
	return low;
}

bool lookup_action(const struct lookup *lookup, int64_t run_id, const struct event *action)
{
	bool has_clock = known(action->time_ns);
	int64_t id = has_clock ? lookup_time(lookup, run_id, action->type,
					     action->time_ns - STAMP_SLACK_NS)
			       : event_id(run_id, 0);
	struct stored_event stored;
	int rows_past = 0;

	for (bool found = lookup_from(lookup, action->type, id, &stored);
	     found && rows_past < NEARBY_ROWS;
	     found = rows_next(lookup->store->row_reader, action->type, &stored)) {
		if (same_gc_event(&stored.event, action))
			return true;
		rows_past += has_clock && stored.event.time_ns > action->time_ns;
	}
	return false;
}

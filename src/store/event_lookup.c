#include "store/event_lookup.h"

#include "store/db.h"
#include "store/event_equal.h"
#include "store/event_totals.h"

/* Events are not quite in the order of their starts. */
#define NEARBY_ROWS 64
/* An edge has this many pauses or, without any, events. */
#define EDGE_LENGTH 32

bool lookup_from(const struct lookup *lookup, enum event_type type, int64_t id,
		 struct stored_event *out)
{
	rows_seek(lookup->store->row_reader, type, id, lookup->pool);
	return rows_next(lookup->store->row_reader, type, out);
}

static bool lookup_back_from(const struct lookup *lookup, enum event_type type, int64_t id,
			     struct stored_event *out)
{
	rows_seek_back(lookup->store->row_reader, type, id, lookup->pool);
	return rows_next(lookup->store->row_reader, type, out);
}

/* The id at which the run's events of that type stop being earlier than the time. */
static int64_t lookup_time(const struct lookup *lookup, int64_t run_id, enum event_type type,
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

bool lookup_event(const struct lookup *lookup, int64_t run_id, const struct event *event)
{
	bool has_clock = known(event->time_ns);
	int64_t id = has_clock ? lookup_time(lookup, run_id, event->type,
					     event->time_ns - STAMP_SLACK_NS)
			       : event_id(run_id, 0);
	struct stored_event stored;
	int rows_past = 0;

	for (bool found = lookup_from(lookup, event->type, id, &stored);
	     found && rows_past < NEARBY_ROWS;
	     found = rows_next(lookup->store->row_reader, event->type, &stored)) {
		if (proves_same_run(&stored.event, event))
			return true;
		rows_past += has_clock && stored.event.time_ns > event->time_ns;
	}
	return false;
}

int64_t lookup_break(const struct lookup *lookup, int64_t run_id, const struct segment *segment)
{
	struct store *store = lookup->store;
	int64_t time_ns = known_or(segment->first.pause_end_ns, segment->first.time_ns),
		id = UNKNOWN;
	struct stored_event before, after;
	enum event_type type = lookup_from(lookup, EVENT_SAMPLE, event_id(run_id, 0), &after)
				       ? EVENT_SAMPLE
				       : EVENT_PAUSE;

	if (known(time_ns))
		id = lookup_time(lookup, run_id, type, time_ns);
	else if (known(segment->ids.highest))
		id = db_number(store, SQL_PAUSE_AFTER_GC_ID, db_int(run_id),
			       db_int(segment->ids.highest));
	if (known(id) && lookup_from(lookup, type, id, &after))
		id = db_number(store, SQL_BREAK_BETWEEN,
			       db_int(lookup_back_from(lookup, type,
						       max_known(after.id - 1, event_id(run_id, 0)),
						       &before)
					      ? before.id
					      : event_id(run_id, 0)),
			       db_int(after.id), db_int(segment->first.time_ns));
	else
		id = UNKNOWN;
	rows_stop(store->row_reader);
	return id;
}

void lookup_edge(const struct lookup *lookup, int64_t id, bool is_before, struct run_edge *edge)
{
	struct row_reader *rows = lookup->store->row_reader;
	int64_t start_id = event_id(run_of_event(id), 0), far_id;
	struct stored_event fact;
	const struct event *event;

	far_id = db_number(lookup->store, is_before ? SQL_PAUSES_BACK : SQL_PAUSES_ON, db_int(id),
			   db_int(EDGE_LENGTH));
	far_id = is_before ? max_known(min_known(far_id, id - EDGE_LENGTH), start_id)
			   : max_known(plus(far_id, 1), id + EDGE_LENGTH);
	*edge = (struct run_edge){ 0 };
	segment_init(&edge->segment);
	for (rows_seek(rows, EVENT_FACT, start_id, lookup->pool);
	     rows_next(rows, EVENT_FACT, &fact);) {
		if (fact.event.fact.key != FACT_FROM_START)
			segment_take(&edge->segment, &fact.event);
		if (fact.event.fact.key == FACT_STARTED_AT)
			edge->segment.start_is_given = is_given(&fact.event);
	}
	rows_start_run(rows, is_before ? far_id : id, lookup->pool);
	while ((event = rows_next_of_run(rows, is_before ? id : far_id))) {
		if (is_break(event) && !edge->file)
			continue;
		segment_take(&edge->segment, event);
		if (event->place.file && (is_before || !edge->file))
			edge->file = event->place.file;
	}
}

#include "store/event_lookup.h"

#include "store/db.h"
#include "store/event_equal.h"
#include "store/event_totals.h"

/* An edge has this many pauses or, without any, events. */
#define EDGE_LENGTH 32

bool lookup_from(const struct lookup *lookup, enum event_type type, int64_t id,
		 struct stored_event *out)
{
	rows_seek(lookup->store->row_reader, type, id, lookup->pool);
	return rows_next(lookup->store->row_reader, type, out);
}

bool lookup_event(const struct lookup *lookup, int64_t run_id, const struct event *event)
{
	struct stored_event stored;

	rows_seek_alike(lookup->store->row_reader, run_id, event, lookup->pool);
	while (rows_next(lookup->store->row_reader, event->type, &stored))
		if (proves_same_run(&stored.event, event))
			return true;
	return false;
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
	*edge = (struct run_edge){ .position = id == start_id ? -1 : id - start_id };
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

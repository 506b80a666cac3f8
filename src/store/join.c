#include "store/join.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/growth.h"
#include "store/row_read.h"
#include "store/splice.h"
#include "store/trim.h"

#include <stdlib.h>

/* In place of a position: only time links the two, so the smaller must add no GC event. */
#define WITHIN (-2)

static void admit(struct joined_run *joined, int64_t run_id, struct event_buffer *stored)
{
	struct run_ids *ids = &joined->ids;

	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		joined->stored_counts[type] += stored->totals.counts[type];
	joined->trimmed_at_ns =
		max_known(joined->trimmed_at_ns, stored->totals.last_facts[FACT_TRIMMED_AT]);
	*APPEND(ids) = run_id;
	if (run_id <= ids->items[0]) {
		ids->items[ids->count - 1] = ids->items[0];
		ids->items[0] = run_id;
		buffer_replace(&joined->oldest, stored);
	}
}

static bool may_join(const struct joined_run *joined, int64_t run_id)
{
	struct store *store = joined->store;

	if (!known(run_id) || run_ids_have(&joined->ids, run_id) ||
	    !known(db_number(store, SQL_REVISION, db_int(run_id))))
		return false;
	/* A log without --host may fit the runs of two hosts. They stay two. */
	for (size_t i = 0; i < joined->ids.count; i++)
		if (db_number(store, SQL_HOSTS_DIFFER, db_int(joined->ids.items[i]),
			      db_int(run_id)) == 1)
			return false;
	return true;
}

/* A log that is cut before its first event may be cut in its header, which then proves nothing. */
static bool headers_differ(const struct event_buffer *a, const struct event_buffer *b)
{
	return a->totals.gc_event_count && b->totals.gc_event_count &&
	       jvms_differ(&a->segment.jvm, &b->segment.jvm);
}

/* A count of operations does not cover what the run went on to do. */
static bool outlasts_work(const struct event_totals *whole, const struct event_totals *stored)
{
	int64_t later_ns = minus(whole->last_time_ns, stored->last_time_ns);

	return stored->last_facts[FACT_WORK] &&
	       (known(later_ns) ? later_ns > STAMP_SLACK_NS
				: whole->gc_event_count > stored->gc_event_count);
}

static void try_splice(struct joined_run *joined, int64_t run_id, int64_t position)
{
	const struct sought_run *run = joined->run;
	struct splice_result result = { .contradicts = true };
	struct event_buffer stored, spliced;

	if (!may_join(joined, run_id))
		return;
	buffer_init(&stored, &joined->spool, run->buffer->pool);
	buffer_init(&spliced, &joined->spool, run->buffer->pool);
	rows_load(joined->store->row_reader, event_id(run_id, 0), &stored);
	if (run_id == run->own_id || !headers_differ(&stored, run->buffer))
		result = splice_runs(&stored, joined->whole,
				     position == WITHIN ? OVERLAPPING : position, &spliced);
	if (position == WITHIN &&
	    spliced.totals.gc_event_count >
		    max_known(stored.totals.gc_event_count, joined->whole->totals.gc_event_count))
		result.contradicts = true;
	if (!result.contradicts) {
		if (!joined->whole->totals.last_facts[FACT_WORK] &&
		    outlasts_work(&spliced.totals, &stored.totals)) {
			trim_run(&spliced, UNKNOWN);
			joined->lost_work = true;
		}
		admit(joined, run_id, &stored);
		buffer_replace(&joined->spliced, &spliced);
		joined->whole = &joined->spliced;
		joined->ends_as_incoming &= result.ends_as_incoming;
		joined->start_wall_ns = known_or(result.start_wall_ns, joined->start_wall_ns);
	}
	buffer_release(&stored);
	buffer_release(&spliced);
}

static int by_length(const void *a, const void *b, void *store)
{
	int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
	int order = compare_numbers(db_number(store, SQL_EVENT_COUNT, db_int(x)),
				    db_number(store, SQL_EVENT_COUNT, db_int(y)));

	return order ? order : compare_numbers(y, x);
}

/* Empties the list. Of two that rule each other out, the longer is the likelier. */
static void try_each(struct joined_run *joined, struct run_ids *ids, int64_t position)
{
	if (ids->count > 1)
		qsort_r(ids->items, ids->count, sizeof *ids->items, by_length, joined->store);
	while (ids->count)
		try_splice(joined, ids->items[--ids->count], position);
}

/* Rows that were edited by hand, or derived by another release, are all written afresh. */
static void find_what_to_keep(struct joined_run *joined)
{
	struct store *store = joined->store;
	int64_t id = joined->ids.items[0], count = joined->oldest.totals.event_count;

	if (db_number(store, SQL_EVENT_COUNT, db_int(id)) != count)
		return;
	joined->kept = common_prefix(&joined->oldest, joined->whole);
	joined->is_unchanged = joined->kept == count && count == joined->whole->totals.event_count;
	joined->is_outdated =
		db_number(store, SQL_IS_WRITTEN_BY, db_int(id), db_text(PACKAGE_VERSION)) != 1;
	if (joined->is_outdated)
		joined->kept = 0;
}

/* Only an end that is new can have a new neighbour, so an unchanged log costs no search. */
static void join_neighbours(struct joined_run *joined, struct run_finder *finder)
{
	const struct sought_run *run = joined->run;
	const struct event_totals *own = &run->buffer->totals, *stored = &joined->oldest.totals;
	bool is_new = joined->ids.count == 0;
	bool has_grown = joined->whole->totals.gc_event_count > stored->gc_event_count;
	struct neighbour_run before = { UNKNOWN }, after = { UNKNOWN };

	finder_claim(finder, &joined->ids);
	if (is_new ||
	    (has_grown && stored->event_count && own->first_time_ns < stored->first_time_ns))
		before = find_neighbour(finder, run, true);
	if (is_new || (has_grown && joined->ends_as_incoming))
		after = find_neighbour(finder, run, false);
	try_splice(joined, before.id, before.position);
	try_splice(joined, after.id, after.position);
}

void join_run(struct joined_run *joined, struct store *store, struct run_finder *finder,
	      const struct sought_run *run)
{
	struct growth growth = { 0 };
	struct run_ids ids = { 0 };

	*joined = (struct joined_run){ store, run, run->buffer, .ends_as_incoming = true,
				       .start_wall_ns = UNKNOWN };
	if (!finder)
		return;
	if (known(run->own_id)) {
		try_splice(joined, run->own_id, OVERLAPPING);
	} else if (growth_find(&growth, store, run->buffer, run->host)) {
		*APPEND(&joined->ids) = growth.run_id;
		memcpy(joined->stored_counts, growth.stored_counts, sizeof growth.stored_counts);
	}
	find_by_landmarks(finder, run, growth.block, &ids);
	try_each(joined, &ids, OVERLAPPING);
	if (joined->ids.count == 0)
		find_by_digests(finder, run, &ids);
	try_each(joined, &ids, OVERLAPPING);
	if (joined->ids.count == 0)
		try_splice(joined, find_by_header(finder, run), OVERLAPPING);
	if (!growth.is_unchanged) {
		join_neighbours(joined, finder);
		find_fragments(finder, run, &ids);
		try_each(joined, &ids, WITHIN);
	}
	free(ids.items);
	finder_claim(finder, &joined->ids);
	/* A log that is read again brings the old events back. */
	if (joined->trimmed_at_ns)
		trim_run(&joined->spliced, joined->trimmed_at_ns);
	if (joined->whole == run->buffer) {
		joined->kept = growth.kept;
		joined->is_unchanged = growth.is_unchanged;
	} else {
		find_what_to_keep(joined);
	}
}

void joined_run_release(struct joined_run *joined)
{
	buffer_release(&joined->oldest);
	buffer_release(&joined->spliced);
	spool_release(&joined->spool);
	free(joined->ids.items);
}

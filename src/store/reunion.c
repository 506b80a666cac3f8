#include "store/reunion.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/merge.h"

#include <stdlib.h>

static int record_event(struct sink *sink, void *buffer, const struct event *event,
			struct error *err)
{
	(void)sink, (void)err;
	buffer_append(buffer, event);
	return 0;
}

static void load_run(struct store *store, int64_t run_id, struct event_buffer *buffer)
{
	struct sink writer = { .take_event = record_event };
	struct error kept_in_store;

	history_send_events(store, run_id, true, buffer->pool, &writer, buffer, &kept_in_store);
	buffer_seal(buffer);
}

static bool contains(const struct run_ids *ids, int64_t id)
{
	for (size_t i = 0; i < ids->count; i++)
		if (ids->items[i] == id)
			return true;
	return false;
}

static bool is_worth_trying(const struct reunion *reunion, struct store *store,
			    const struct candidate *candidate, const struct run_ids *claimed)
{
	if (contains(&reunion->ids, candidate->run_id))
		return false;
	if (candidate->evidence == EVIDENCE_HEADER)
		return reunion->ids.count == 0 && !contains(claimed, candidate->run_id);
	if (candidate->evidence == EVIDENCE_SEAM && contains(claimed, candidate->run_id))
		return false;
	/* A log without --host may fit the runs of two hosts. They stay two. */
	for (size_t i = 0; i < reunion->ids.count; i++)
		if (db_number(store, SQL_HOSTS_DIFFER, db_int(reunion->ids.items[i]),
			      db_int(candidate->run_id)) == 1)
			return false;
	return true;
}

static bool is_borne_out(const struct candidate *candidate, const struct merger *merger,
			 const struct event_buffer *incoming)
{
	if (merger->contradicts)
		return false;
	if (candidate->evidence == EVIDENCE_HEADER)
		return merger->stored_only_count == 0 || incoming->totals.gc_event_count == 0;
	return candidate->evidence != EVIDENCE_ACTION || merger->common_count > 0;
}

static void swap_tapes(struct event_buffer *a, struct event_buffer *b)
{
	struct event_buffer held = *a;

	*a = *b;
	*b = held;
}

static void admit(struct reunion *reunion, int64_t run_id, struct event_buffer *stored)
{
	struct run_ids *ids = &reunion->ids;

	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		reunion->stored_counts[type] += stored->totals.counts[type];
	*APPEND(ids) = run_id;
	if (run_id <= ids->items[0]) {
		ids->items[ids->count - 1] = ids->items[0];
		ids->items[0] = run_id;
		swap_tapes(&reunion->oldest, stored);
	}
}

static void try_candidate(struct reunion *reunion, struct store *store,
			  const struct candidate *candidate)
{
	struct event_buffer stored, merged;
	struct merger merger;

	buffer_init(&stored, &reunion->spool, reunion->whole->pool);
	buffer_init(&merged, &reunion->spool, reunion->whole->pool);
	load_run(store, candidate->run_id, &stored);
	merger = merge_tapes(&stored, reunion->whole, &merged);
	if (is_borne_out(candidate, &merger, reunion->whole)) {
		admit(reunion, candidate->run_id, &stored);
		swap_tapes(&reunion->merged, &merged);
		reunion->whole = &reunion->merged;
		reunion->ends_as_incoming &= merger.ends_as_incoming;
		reunion->start_wall_ns = known_or(merger.start_wall_ns, reunion->start_wall_ns);
	}
	buffer_release(&stored);
	buffer_release(&merged);
}

/* Rows that were edited by hand, or derived by another release, are all written afresh. */
static void find_what_to_keep(struct reunion *reunion, struct store *store)
{
	int64_t stored_count = reunion->oldest.totals.event_count;

	if (db_number(store, SQL_IS_AS_WRITTEN, db_int(reunion->ids.items[0]), db_int(stored_count),
		      db_text(PACKAGE_VERSION)) != 1)
		return;
	reunion->kept = common_prefix(&reunion->oldest, reunion->whole);
	reunion->is_unchanged =
		reunion->kept == stored_count && stored_count == reunion->whole->totals.event_count;
}

void reunion_init(struct reunion *reunion, struct store *store, const struct event_buffer *incoming,
		  const struct run_origin *origin, int64_t last_old_id,
		  const struct run_ids *claimed)
{
	struct candidates candidates = { 0 };

	*reunion = (struct reunion){ incoming, .ends_as_incoming = true, .start_wall_ns = UNKNOWN };
	/* A temporary store mirrors its input, run for run. */
	if (store->access != STORE_TEMPORARY)
		match_run(store, incoming, origin, last_old_id, &candidates);
	for (size_t i = 0; i < candidates.count; i++)
		if (is_worth_trying(reunion, store, &candidates.items[i], claimed))
			try_candidate(reunion, store, &candidates.items[i]);
	if (reunion->ids.count)
		find_what_to_keep(reunion, store);
	free(candidates.items);
}

void reunion_release(struct reunion *reunion)
{
	buffer_release(&reunion->oldest);
	buffer_release(&reunion->merged);
	spool_release(&reunion->spool);
	free(reunion->ids.items);
}

#include "store/reunion.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/merge.h"

#include <stdlib.h>

static int record_event(struct sink *sink, void *tape, const struct event *event, struct error *err)
{
	(void)sink, (void)err;
	tape_append(tape, event);
	return 0;
}

static void load_run(struct store *store, int64_t run_id, struct tape *tape)
{
	struct sink recorder = { .take_event = record_event };
	struct error kept_in_store;

	history_send_events(store, run_id, true, tape->pool, &recorder, tape, &kept_in_store);
	tape_seal(tape);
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
		if (db_number(store, "hosts_differ", "ii", reunion->ids.items[i],
			      candidate->run_id) == 1)
			return false;
	return true;
}

static bool is_borne_out(const struct candidate *candidate, const struct merger *merger,
			 const struct tape *incoming)
{
	if (merger->contradicts)
		return false;
	if (candidate->evidence == EVIDENCE_HEADER)
		return merger->stored_only_count == 0 || incoming->outline.action_count == 0;
	return candidate->evidence != EVIDENCE_ACTION || merger->common_count > 0;
}

static void swap_tapes(struct tape *a, struct tape *b)
{
	struct tape held = *a;

	*a = *b;
	*b = held;
}

static void admit(struct reunion *reunion, int64_t run_id, struct tape *stored)
{
	struct run_ids *ids = &reunion->ids;

	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		reunion->stored_counts[type] += stored->outline.counts[type];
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
	struct tape stored, merged;
	struct merger merger;

	tape_init(&stored, &reunion->spool, reunion->whole->pool);
	tape_init(&merged, &reunion->spool, reunion->whole->pool);
	load_run(store, candidate->run_id, &stored);
	merger = merge_tapes(&stored, reunion->whole, &merged);
	if (is_borne_out(candidate, &merger, reunion->whole)) {
		admit(reunion, candidate->run_id, &stored);
		swap_tapes(&reunion->merged, &merged);
		reunion->whole = &reunion->merged;
		reunion->ends_as_incoming &= merger.ends_as_incoming;
		reunion->start_wall_ns = known_or(merger.start_wall_ns, reunion->start_wall_ns);
	}
	tape_release(&stored);
	tape_release(&merged);
}

/* Rows that were edited by hand, or derived by another release, are all written afresh. */
static void find_what_to_keep(struct reunion *reunion, struct store *store)
{
	int64_t stored_count = reunion->oldest.outline.event_count;

	if (db_number(store, "is_as_written", "iit", reunion->ids.items[0], stored_count,
		      PACKAGE_VERSION) != 1)
		return;
	reunion->kept = common_prefix(&reunion->oldest, reunion->whole);
	reunion->is_unchanged = reunion->kept == stored_count &&
				stored_count == reunion->whole->outline.event_count;
}

void reunion_init(struct reunion *reunion, struct store *store, const struct tape *incoming,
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
	tape_release(&reunion->oldest);
	tape_release(&reunion->merged);
	spool_release(&reunion->spool);
	free(reunion->ids.items);
}

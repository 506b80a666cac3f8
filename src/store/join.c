#include "store/join.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/row_read.h"
#include "store/splice.h"

#include <stdlib.h>

static void load_run(struct store *store, int64_t run_id, struct event_buffer *buffer,
		     struct jvm_identity *jvm)
{
	const struct event *event;

	jvm_identity_init(jvm);
	rows_start(store->row_reader, event_id(run_id, 0), event_id(run_id, MAX_POSITION), NULL,
		   buffer->pool);
	while ((event = rows_next(store->row_reader))) {
		buffer_append(buffer, event);
		jvm_identity_take(jvm, event);
	}
	buffer_seal(buffer);
}

static void swap_buffers(struct event_buffer *a, struct event_buffer *b)
{
	struct event_buffer held = *a;

	*a = *b;
	*b = held;
}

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
		swap_buffers(&joined->oldest, stored);
	}
}

static bool may_join(const struct joined_run *joined, struct store *store, int64_t run_id)
{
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
static bool headers_differ(const struct event_buffer *stored, const struct jvm_identity *jvm,
			   const struct sought_run *run)
{
	return run->is_described && stored->totals.gc_event_count &&
	       run->buffer->totals.gc_event_count && jvms_differ(jvm, &run->segment.jvm);
}

/* A count of operations does not cover what the run went on to do. */
static bool outlasts_work(const struct event_totals *whole, const struct event_totals *stored)
{
	int64_t later_ns = minus(whole->last_time_ns, stored->last_time_ns);

	return stored->last_facts[FACT_WORK] &&
	       (known(later_ns) ? later_ns > STAMP_SLACK_NS
				: whole->gc_event_count > stored->gc_event_count);
}

static void drop_work(struct event_buffer *buffer)
{
	struct buffer_reader *reader = buffer_reader_new(buffer);
	struct event_buffer out;

	buffer_init(&out, buffer->spool, buffer->pool);
	for (const struct event *event; (event = buffer_read(reader));)
		if (event->type != EVENT_FACT || event->fact.key != FACT_WORK)
			buffer_append(&out, event);
	buffer_reader_free(reader);
	buffer_seal(&out);
	swap_buffers(buffer, &out);
	buffer_release(&out);
}

static void try_splice(struct joined_run *joined, struct store *store, const struct sought_run *run,
		       int64_t run_id, int64_t position)
{
	struct splice_result result = { .contradicts = true };
	struct event_buffer stored, spliced;
	struct jvm_identity jvm;

	if (!may_join(joined, store, run_id))
		return;
	buffer_init(&stored, &joined->spool, run->buffer->pool);
	buffer_init(&spliced, &joined->spool, run->buffer->pool);
	load_run(store, run_id, &stored, &jvm);
	if (!headers_differ(&stored, &jvm, run))
		result = splice_runs(&stored, joined->whole, position, &spliced);
	if (!result.contradicts) {
		if (!joined->whole->totals.last_facts[FACT_WORK] &&
		    outlasts_work(&spliced.totals, &stored.totals)) {
			drop_work(&spliced);
			joined->lost_work = true;
		}
		admit(joined, run_id, &stored);

		swap_buffers(&joined->spliced, &spliced);
		joined->whole = &joined->spliced;
		joined->ends_as_incoming &= result.ends_as_incoming;
		joined->start_wall_ns = known_or(result.start_wall_ns, joined->start_wall_ns);
	}
	buffer_release(&stored);
	buffer_release(&spliced);
}

/* Of two that rule each other out, the longer is the likelier. */
static void try_longest_first(struct joined_run *joined, struct store *store,
			      const struct sought_run *run, struct run_ids *ids)
{
	while (ids->count) {
		int64_t most = UNKNOWN;
		size_t longest = 0;

		for (size_t i = 0; i < ids->count; i++) {
			int64_t count = db_number(store, SQL_EVENT_COUNT, db_int(ids->items[i]));

			if (count > most) {
				most = count;
				longest = i;
			}
		}
		try_splice(joined, store, run, ids->items[longest], OVERLAPPING);
		ids->items[longest] = ids->items[--ids->count];
	}
}

static int64_t common_prefix(const struct event_buffer *a, const struct event_buffer *b)
{
	struct buffer_reader *one = buffer_reader_new(a), *other = buffer_reader_new(b);
	const struct event *event, *twin;
	int64_t count = 0;

	while ((event = buffer_read(one)) && (twin = buffer_read(other)) &&
	       same_content(event, twin))
		count++;
	buffer_reader_free(one);
	buffer_reader_free(other);
	return count;
}

/* Rows that were edited by hand, or derived by another release, are all written afresh. */
static void find_what_to_keep(struct joined_run *joined, struct store *store)
{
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

static void join_overlapping(struct joined_run *joined, struct store *store,
			     struct run_finder *finder, struct sought_run *run)
{
	struct run_ids ids = { 0 };

	find_by_landmarks(finder, run, &ids);
	try_longest_first(joined, store, run, &ids);
	if (joined->ids.count == 0)
		find_by_digests(finder, run, &ids);
	try_longest_first(joined, store, run, &ids);
	if (joined->ids.count == 0)
		try_splice(joined, store, run, find_by_header(finder, run), OVERLAPPING);
	free(ids.items);
}

/* Only an end that is new can have a new neighbour, so an unchanged log costs no search. */
static void join_neighbours(struct joined_run *joined, struct store *store,
			    struct run_finder *finder, struct sought_run *run)
{
	const struct event_totals *own = &run->buffer->totals, *stored = &joined->oldest.totals;
	bool is_new = joined->ids.count == 0;
	bool has_grown = joined->whole->totals.gc_event_count > stored->gc_event_count;
	struct neighbour_run before = { UNKNOWN }, after = { UNKNOWN };

	for (size_t i = 0; i < joined->ids.count; i++)
		finder_claim(finder, joined->ids.items[i]);
	if (is_new || (has_grown && own->first_time_ns < stored->first_time_ns))
		before = find_neighbour(finder, run, true);
	if (is_new || (has_grown && joined->ends_as_incoming))
		after = find_neighbour(finder, run, false);
	try_splice(joined, store, run, before.id, before.position);
	try_splice(joined, store, run, after.id, after.position);
}

/* The last of each fact so far, the date of the cut, and a first tick. */
static void begin_trimmed(struct event_buffer *out, struct event *facts, int64_t date_ns,
			  const struct event *first)
{
	struct event tick = *first;

	event_init(&facts[FACT_TRIMMED_AT], EVENT_FACT);
	facts[FACT_TRIMMED_AT].fact = (struct fact){ FACT_TRIMMED_AT, date_ns };
	for (enum fact_key key = 0; key < FACT_KEY_COUNT; key++)
		if (facts[key].place.line)
			buffer_append(out, &facts[key]);
	tick.type = EVENT_TICK;
	tick.duration_ns = UNKNOWN;
	buffer_append(out, &tick);
}

/* Done after every join, since a log that is read again brings the old events back. */
static void drop_old_events(struct joined_run *joined)
{
	struct buffer_reader *reader = buffer_reader_new(joined->whole);
	struct event facts[FACT_KEY_COUNT] = { 0 };
	const struct event *event;
	struct event_buffer out;

	buffer_init(&out, &joined->spool, joined->whole->pool);
	while ((event = buffer_read(reader))) {
		const struct fact *fact = event->type == EVENT_FACT ? &event->fact : NULL;

		if (fact && (fact->key == FACT_FROM_START || fact->key == FACT_WORK ||
			     fact->key == FACT_TRIMMED_AT))
			continue;
		if (!out.totals.event_count && is_gc_event(event->type) &&
		    plus(event->wall_ns, known_or(event->duration_ns, 0)) >= joined->trimmed_at_ns)
			begin_trimmed(&out, facts, joined->trimmed_at_ns, event);
		if (out.totals.event_count) {
			buffer_append(&out, event);
		} else if (fact) {
			facts[fact->key] = *event;
			facts[fact->key].fact.text = pooled_name(out.pool, fact->text);
		}
	}
	buffer_reader_free(reader);
	buffer_seal(&out);
	if (out.totals.event_count) {
		swap_buffers(&joined->spliced, &out);
		joined->whole = &joined->spliced;
	}
	buffer_release(&out);
}

void trim_run(struct joined_run *joined, struct store *store, int64_t run_id, int64_t date_ns,
	      struct names *pool)
{
	struct jvm_identity jvm;

	*joined = (struct joined_run){ &joined->oldest, .trimmed_at_ns = date_ns };
	buffer_init(&joined->oldest, &joined->spool, pool);
	load_run(store, run_id, &joined->oldest, &jvm);
	drop_old_events(joined);
}

void join_run(struct joined_run *joined, struct store *store, struct run_finder *finder,
	      struct sought_run *run, int64_t own_id)
{
	*joined = (struct joined_run){ run->buffer, .ends_as_incoming = true,
				       .start_wall_ns = UNKNOWN };
	if (!finder)
		return;
	try_splice(joined, store, run, own_id, OVERLAPPING);
	join_overlapping(joined, store, finder, run);
	join_neighbours(joined, store, finder, run);
	for (size_t i = 0; i < joined->ids.count; i++)
		finder_claim(finder, joined->ids.items[i]);
	if (joined->trimmed_at_ns)
		drop_old_events(joined);
	if (joined->ids.count)
		find_what_to_keep(joined, store);
}

void joined_run_release(struct joined_run *joined)
{
	buffer_release(&joined->oldest);
	buffer_release(&joined->spliced);
	spool_release(&joined->spool);
	free(joined->ids.items);
}

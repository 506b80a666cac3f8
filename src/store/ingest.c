#include "store/ingest.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/reunion.h"
#include "store/splice.h"
#include "store/writer.h"

#include <stdlib.h>

#define PROGRESS_EVENTS 4096

/* One run of the input. */
struct arrival {
	struct run_origin origin; /* owns its strings */
	struct event_buffer buffer;
	bool has_ended;
	int64_t committed_count;
	struct ingest_result result;

	/* Kept between commits while the run is open and its new events can just be appended. */
	struct writer *writer;
	struct buffer_reader *reader;
	int64_t start_wall_ns;
};

struct ingest {
	struct sink sink;
	struct store *store;
	struct ingest_options options;
	struct spool spool;
	struct names pool;
	struct arrival **items;
	size_t count, capacity;
	int64_t taken_count, stored_count;
};

static void report_progress(const struct ingest *ingest, int64_t events, int64_t total)
{
	if (events % PROGRESS_EVENTS == 0 && ingest->options.on_progress)
		ingest->options.on_progress(ingest->options.context, events, total);
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct ingest *ingest = (struct ingest *)sink;
	struct arrival *arrival = xcalloc(1, sizeof *arrival);
	const struct ingest_options *options = &ingest->options;

	(void)err;
	arrival->origin =
		(struct run_origin){ origin->id,
				     xstrdup(options->label ? options->label : origin->label),
				     xstrdup(options->host ? options->host : origin->host) };
	arrival->result.run_id = UNKNOWN;
	buffer_init(&arrival->buffer, &ingest->spool, &ingest->pool);
	*APPEND(ingest) = arrival;
	return arrival;
}

static int take_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	struct ingest *ingest = (struct ingest *)sink;
	struct arrival *arrival = run;

	buffer_append(&arrival->buffer, event);
	report_progress(ingest, ++ingest->taken_count, UNKNOWN);
	return spool_status(&ingest->spool, err);
}

static int end_run(struct sink *sink, void *run, struct error *err)
{
	struct arrival *arrival = run;

	buffer_seal(&arrival->buffer);
	arrival->has_ended = true;
	return spool_status(&((struct ingest *)sink)->spool, err);
}

struct ingest *ingest_new(struct store *store, const struct ingest_options *options)
{
	struct ingest *ingest = xcalloc(1, sizeof *ingest);

	*ingest = (struct ingest){ { begin_run, take_event, end_run }, store, *options };
	return ingest;
}

struct sink *ingest_sink(struct ingest *ingest)
{
	return &ingest->sink;
}

static void stop_appending(struct arrival *arrival)
{
	writer_free(arrival->writer);
	buffer_reader_free(arrival->reader);
	arrival->writer = NULL;
	arrival->reader = NULL;
}

static void check_spool(struct store *store, const struct spool *spool)
{
	if (spool->failed)
		db_fail_because(store, "%s", spool->failure.message);
}

static void append_new_events(struct arrival *arrival)
{
	const struct event *event;
	struct event dated;

	while ((event = buffer_read(arrival->reader))) {
		writer_take(arrival->writer, with_date(event, arrival->start_wall_ns, &dated));
		arrival->result.added[event->type]++;
		arrival->result.totals[event->type]++;
	}
	writer_flush(arrival->writer);
	arrival->result.is_changed = true;
}

static void write_run(struct ingest *ingest, struct arrival *arrival, const struct reunion *reunion)
{
	struct buffer_reader *reader = buffer_reader_new(reunion->whole);
	const struct event *event;

	arrival->writer = writer_new(ingest->store, arrival->result.run_id, reunion->kept);
	while (!ingest->store->failed && (event = buffer_read(reader))) {
		writer_take(arrival->writer, event);
		report_progress(ingest, ++ingest->stored_count, ingest->taken_count);
	}
	writer_flush(arrival->writer);
	buffer_reader_free(reader);
}

static void start_appending(struct arrival *arrival, const struct reunion *reunion)
{
	arrival->start_wall_ns = reunion->start_wall_ns;
	arrival->reader = buffer_reader_new(&arrival->buffer);
	while (buffer_read(arrival->reader))
		continue;
}

static void write_origin(struct ingest *ingest, struct arrival *arrival)
{
	struct store *store = ingest->store;
	struct ingest_result *result = &arrival->result;
	const char *label = arrival->origin.label;
	sqlite3_stmt *row;

	db_do(store, SQL_SET_ORIGIN, db_int(result->run_id), db_text(label),
	      db_text(arrival->origin.host));
	row = db_start(store, SQL_ORIGIN, db_int(result->run_id));
	if (label && !result->kept_label && db_row(store, row) &&
	    strcmp(db_column_text(row, 0), label) != 0)
		result->kept_label = xstrdup(db_column_text(row, 0));
	for (size_t i = 0; i < ingest->options.tag_count; i++) {
		const struct tag *tag = &ingest->options.tags[i];

		db_do(store, SQL_ADD_TAG, db_int(result->run_id), db_text(tag->key),
		      db_text(tag->value));
		if (db_number(store, SQL_TAG_DIFFERS, db_int(result->run_id), db_text(tag->key),
			      db_text(tag->value)) == 1)
			result->kept_tag = tag->key;
	}
}

/* Gives the arrival its row: a new one, or the oldest of those that it unites. */
static void settle_identity(struct store *store, struct arrival *arrival, const struct run_ids *ids)
{
	struct ingest_result *result = &arrival->result;

	if (ids->count == 0) {
		db_do(store, SQL_ADD_RUN, db_int(arrival->origin.id));
		result->run_id = sqlite3_last_insert_rowid(store->db);
		result->is_new = true;
		return;
	}
	result->is_new &= result->run_id == ids->items[0];
	result->run_id = ids->items[0];
	for (size_t i = 1; i < ids->count; i++) {
		db_do(store, SQL_INHERIT_ORIGIN, db_int(ids->items[0]), db_int(ids->items[i]));
		db_do(store, SQL_INHERIT_TAGS, db_int(ids->items[0]), db_int(ids->items[i]));
		history_drop_run(store, ids->items[i]);
		result->joined_count++;
	}
}

/* Before its first pause, too little is known of a run to be sure which stored one it is. */
static bool can_append_later(const struct arrival *arrival, const struct reunion *reunion)
{
	const struct event_totals *totals = &arrival->buffer.totals;

	return !arrival->has_ended && reunion->ends_as_incoming &&
	       (totals->counts[EVENT_PAUSE] > 0 || totals->gc_event_count > REEL_WINDOW);
}

static void merge_arrival(struct ingest *ingest, struct arrival *arrival, int64_t last_old_id,
			  const struct run_ids *claimed)
{
	struct ingest_result *result = &arrival->result;
	struct reunion reunion;

	stop_appending(arrival);
	reunion_init(&reunion, ingest->store, &arrival->buffer, &arrival->origin, last_old_id,
		     claimed);
	settle_identity(ingest->store, arrival, &reunion.ids);
	write_origin(ingest, arrival);
	if (!reunion.is_unchanged || can_append_later(arrival, &reunion))
		write_run(ingest, arrival, &reunion);
	if (can_append_later(arrival, &reunion))
		start_appending(arrival, &reunion);
	else
		stop_appending(arrival);
	result->is_changed |= !reunion.is_unchanged;
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++) {
		result->totals[type] = reunion.whole->totals.counts[type];
		result->added[type] += result->totals[type] - reunion.stored_counts[type];
	}
	check_spool(ingest->store, &reunion.spool);
	reunion_release(&reunion);
}

static bool has_news(const struct arrival *arrival)
{
	return arrival->buffer.totals.event_count > arrival->committed_count;
}

static void commit_arrival(struct ingest *ingest, struct arrival *arrival, int64_t last_old_id,
			   const struct run_ids *claimed)
{
	buffer_seal(&arrival->buffer);
	if (arrival->writer && writer_is_current(arrival->writer))
		append_new_events(arrival);
	else
		merge_arrival(ingest, arrival, last_old_id, claimed);
	arrival->committed_count = arrival->buffer.totals.event_count;
	check_spool(ingest->store, &ingest->spool);
}

int ingest_commit(struct ingest *ingest, struct error *err)
{
	struct run_ids claimed = { 0 };
	int64_t last_old_id;

	if (ingest->taken_count == 0)
		return 0;
	store_connect(ingest->store);
	db_begin_write(ingest->store);
	last_old_id = known_or(db_number(ingest->store, SQL_LAST_RUN), 0);
	for (size_t i = 0; i < ingest->count && !ingest->store->failed; i++) {
		struct arrival *arrival = ingest->items[i];

		if (has_news(arrival))
			commit_arrival(ingest, arrival, last_old_id, &claimed);
		if (arrival->has_ended)
			stop_appending(arrival);
		*APPEND(&claimed) = arrival->result.run_id;
	}
	free(claimed.items);
	ingest->taken_count = ingest->stored_count = 0;
	return db_end(ingest->store, err);
}

const struct ingest_result *ingest_result(const struct ingest *ingest, size_t nth)
{
	return nth < ingest->count ? &ingest->items[nth]->result : NULL;
}

void ingest_free(struct ingest *ingest)
{
	if (!ingest)
		return;
	for (size_t i = 0; i < ingest->count; i++) {
		struct arrival *arrival = ingest->items[i];

		stop_appending(arrival);
		buffer_release(&arrival->buffer);
		free((char *)arrival->origin.label);
		free((char *)arrival->origin.host);
		free(arrival->result.kept_label);
		free(arrival);
	}
	free(ingest->items);
	spool_release(&ingest->spool);
	names_release(&ingest->pool);
	free(ingest);
}

#include "store/ingest.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/growth.h"
#include "store/join.h"
#include "store/row_read.h"
#include "store/splice_output.h"
#include "store/writer.h"

#include <stdlib.h>

#define PROGRESS_EVENTS 4096
/* Before its first pause or this many other events, a run may yet prove to be a stored one. */
#define TELLING_EVENTS 16

/* One run of the input. */
struct incoming_run {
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
	struct incoming_run **items;
	size_t count, capacity;
	int64_t taken_count, stored_count;
	/* Of the commit under way. The finder is made at its first use. */
	struct sought_run *sought;
	struct run_finder *finder;
};

static void report_progress(const struct ingest *ingest, int64_t events, int64_t total)
{
	if (events % PROGRESS_EVENTS == 0 && ingest->options.on_progress)
		ingest->options.on_progress(ingest->options.context, events, total);
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct ingest *ingest = (struct ingest *)sink;
	struct incoming_run *run = xcalloc(1, sizeof *run);
	const struct ingest_options *options = &ingest->options;

	(void)err;
	run->origin = (struct run_origin){ origin->id,
					   xstrdup(options->label ? options->label : origin->label),
					   xstrdup(options->host ? options->host : origin->host) };
	run->result.run_id = UNKNOWN;
	buffer_init(&run->buffer, &ingest->spool, &ingest->pool);
	*APPEND(ingest) = run;
	return run;
}

static int take_event(struct sink *sink, void *handle, const struct event *event, struct error *err)
{
	struct ingest *ingest = (struct ingest *)sink;
	struct incoming_run *run = handle;

	buffer_append(&run->buffer, event);
	report_progress(ingest, ++ingest->taken_count, UNKNOWN);
	return spool_status(&ingest->spool, err);
}

static int end_run(struct sink *sink, void *handle, struct error *err)
{
	struct incoming_run *run = handle;

	buffer_seal(&run->buffer);
	run->has_ended = true;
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

static void stop_appending(struct incoming_run *run)
{
	writer_free(run->writer);
	buffer_reader_free(run->reader);
	run->writer = NULL;
	run->reader = NULL;
}

static void append_new_events(struct incoming_run *run)
{
	const struct event *event;
	struct event dated;

	while ((event = buffer_read(run->reader))) {
		writer_take(run->writer, with_date(event, run->start_wall_ns, &dated));
		run->result.added[event->type]++;
		run->result.totals[event->type]++;
	}
	writer_flush(run->writer);
	run->result.is_changed = true;
}

static void write_run(struct ingest *ingest, struct incoming_run *run,
		      const struct joined_run *joined)
{
	struct buffer_reader *reader = buffer_reader_new(joined->whole);
	const struct event *event;

	run->writer = writer_new(ingest->store, run->result.run_id, joined->kept);
	while (!ingest->store->failed && (event = buffer_read(reader))) {
		writer_take(run->writer, event);
		report_progress(ingest, ++ingest->stored_count, ingest->taken_count);
	}
	writer_flush(run->writer);
	growth_record(ingest->store, run->result.run_id, joined->whole, run->origin.host);
	buffer_reader_free(reader);
}

static void write_origin(struct ingest *ingest, struct incoming_run *run)
{
	struct store *store = ingest->store;
	struct ingest_result *result = &run->result;
	const char *label = run->origin.label;
	sqlite3_stmt *row;

	db_do(store, SQL_SET_ORIGIN, db_int(result->run_id), db_text(label),
	      db_text(run->origin.host));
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

/* Gives the run its row: a new one, or the oldest of those that it unites. */
static void settle_identity(struct store *store, struct incoming_run *run,
			    const struct run_ids *ids)
{
	struct ingest_result *result = &run->result;

	if (ids->count == 0) {
		db_do(store, SQL_ADD_RUN, db_int(run->origin.id));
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

/* What a run shares events with is its own, wherever it stands in the input. */
static void start_finder(struct ingest *ingest)
{
	struct run_ids ids = { 0 };

	ingest->finder = finder_new(ingest->store, &ingest->pool, ingest->sought, ingest->count);
	for (size_t i = 0; i < ingest->count && ingest->count > 1; i++) {
		if (known(ingest->items[i]->result.run_id))
			*APPEND(&ids) = ingest->items[i]->result.run_id;
		else
			find_by_landmarks(ingest->finder, &ingest->sought[i], 0, &ids);
	}
	finder_claim(ingest->finder, &ids);
	free(ids.items);
}

static void join_and_write(struct ingest *ingest, size_t nth)
{
	struct incoming_run *run = ingest->items[nth];
	struct ingest_result *result = &run->result;
	const struct event_totals *own = &run->buffer.totals;
	struct joined_run joined;
	bool appends_later;

	stop_appending(run);
	/* A temporary store mirrors its input, run for run. */
	if (!ingest->finder && ingest->store->access != STORE_TEMPORARY)
		start_finder(ingest);
	join_run(&joined, ingest->store, ingest->finder, &ingest->sought[nth]);
	settle_identity(ingest->store, run, &joined.ids);
	write_origin(ingest, run);
	/* Only a join drops a stored --work. */
	appends_later = !run->has_ended && joined.ends_as_incoming &&
			joined.whole->totals.last_facts[FACT_WORK] == own->last_facts[FACT_WORK] &&
			(own->counts[EVENT_PAUSE] > 0 || own->gc_event_count > TELLING_EVENTS);
	if (!joined.is_unchanged || joined.is_outdated || appends_later)
		write_run(ingest, run, &joined);
	if (appends_later) {
		run->start_wall_ns = joined.start_wall_ns;
		run->reader = buffer_reader_new(&run->buffer);
		while (buffer_read(run->reader))
			continue;
	} else {
		stop_appending(run);
	}
	result->is_changed |= !joined.is_unchanged;
	result->lost_work |= joined.lost_work;
	result->kept_start = known(joined.start_wall_ns) && known(own->given_start_ns) &&
			     joined.start_wall_ns != own->given_start_ns;
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++) {
		result->totals[type] = joined.whole->totals.counts[type];
		result->added[type] += result->totals[type] - joined.stored_counts[type];
	}
	db_check_spool(ingest->store, &joined.spool);
	joined_run_release(&joined);
}

int ingest_commit(struct ingest *ingest, int64_t fingerprint, struct error *err)
{
	if (ingest->taken_count == 0)
		return 0;
	ingest->sought = xcalloc(ingest->count, sizeof *ingest->sought);
	for (size_t i = 0; i < ingest->count; i++) {
		struct incoming_run *run = ingest->items[i];

		buffer_seal(&run->buffer);
		ingest->sought[i] =
			(struct sought_run){ &run->buffer, run->origin.host, run->result.run_id };
	}
	store_connect(ingest->store);
	db_begin_write(ingest->store);
	for (size_t i = 0; i < ingest->count && !ingest->store->failed; i++) {
		struct incoming_run *run = ingest->items[i];
		bool has_grown = run->buffer.totals.event_count > run->committed_count;

		if (has_grown && run->writer && writer_is_current(run->writer))
			append_new_events(run);
		else if (has_grown)
			join_and_write(ingest, i);
		run->committed_count = run->buffer.totals.event_count;
		db_check_spool(ingest->store, &ingest->spool);
		if (run->has_ended)
			stop_appending(run);
	}
	for (size_t i = 0; i < ingest->count && known(fingerprint); i++)
		db_do(ingest->store, SQL_PUT_FINGERPRINT, db_int(fingerprint), db_int((int64_t)i),
		      db_int((int64_t)ingest->count), db_int(ingest->items[i]->result.run_id));
	finder_free(ingest->finder);
	free(ingest->sought);
	ingest->finder = NULL;
	ingest->taken_count = ingest->stored_count = 0;
	return db_end(ingest->store, err);
}

int ingest_recall(struct ingest *ingest, int64_t fingerprint, struct error *err)
{
	struct store *store = ingest->store;
	struct {
		struct ingest_result *items;
		size_t count, capacity;
	} results = { 0 };
	bool is_stored = false;
	sqlite3_stmt *row;

	if (!known(fingerprint) || !store->db)
		return 0;
	db_begin_write(store);
	/* A run that changes or goes takes its rows of fingerprints along. */
	for (row = db_start(store, SQL_RUNS_OF_FINGERPRINT, db_int(fingerprint));
	     db_row(store, row);) {
		struct ingest_result result = { db_column_number(row, 0) };

		if (rows_count(store->row_reader, result.run_id, result.totals))
			*APPEND(&results) = result;
		is_stored = (int64_t)results.count == db_column_number(row, 1);
	}
	for (size_t i = 0; i < results.count && is_stored; i++) {
		struct incoming_run *run =
			begin_run(&ingest->sink, &(struct run_origin){ UNKNOWN }, err);

		run->result = results.items[i];
		write_origin(ingest, run);
	}
	free(results.items);
	return db_end(store, err) < 0 ? -1 : is_stored;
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
		struct incoming_run *run = ingest->items[i];

		stop_appending(run);
		buffer_release(&run->buffer);
		free((char *)run->origin.label);
		free((char *)run->origin.host);
		free(run->result.kept_label);
		free(run);
	}
	free(ingest->items);
	spool_release(&ingest->spool);
	names_release(&ingest->pool);
	free(ingest);
}

#include "store/runs.h"

#include "base/memory.h"
#include "base/strbuf.h"
#include "store/db.h"
#include "store/event_totals.h"
#include "store/row_read.h"

#include <inttypes.h>
#include <stdlib.h>

bool run_ids_have(const struct run_ids *ids, int64_t id)
{
	for (size_t i = 0; i < ids->count; i++)
		if (ids->items[i] == id)
			return true;
	return false;
}

static bool has_tags(struct store *store, int64_t run_id, const char *const *tags)
{
	for (size_t i = 0; i < MOST_CHOSEN_TAGS && tags[i]; i++)
		if (db_number(store, SQL_HAS_TAG, db_int(run_id), db_text(tags[i])) != 1)
			return false;
	return true;
}

static void refuse_selection(struct store *store, const struct selection *selection)
{
	sqlite3_stmt *row = db_start(store, SQL_LABELS);
	const char *labels = db_row(store, row) ? db_column_text(row, 0) : NULL;
	struct strbuf wanted = { 0 };

	if (selection->label)
		strbuf_addf(&wanted, "the label '%s'", selection->label);
	if (selection->host)
		strbuf_join(&wanted, " and ", "the host '%s'", selection->host);
	for (size_t i = 0; i < MOST_CHOSEN_TAGS && selection->tags[i]; i++)
		strbuf_join(&wanted, " and ", "the tag '%s'", selection->tags[i]);
	if (known(selection->run_id))
		db_fail_because(store, "there is no run %" PRId64 "%s%s; 'gcsift runs' lists them",
				selection->run_id, wanted.text ? " with " : "",
				wanted.text ? wanted.text : "");
	else if (selection->host || selection->tags[0])
		db_fail_because(
			store,
			"no run has %s; 'gcsift runs' lists them, and the table 'tags' their tags",
			wanted.text);
	else if (labels)
		db_fail_because(store, "no run has %s; the latest labels are %s", wanted.text,
				labels);
	else
		db_fail_because(store, "no run has %s, or any; 'ingest --label' gives one",
				wanted.text);
	free(wanted.text);
}

int history_select(struct store *store, struct selection selection, struct run_ids *ids,
		   struct error *err)
{
	sqlite3_stmt *row = db_start(store, SQL_SELECT_RUNS, db_int(selection.run_id),
				     db_text(selection.label), db_int(selection.ended_before_ns),
				     db_text(selection.host), db_int(selection.latest_first));

	while (db_row(store, row))
		if (has_tags(store, db_column_number(row, 0), selection.tags))
			*APPEND(ids) = db_column_number(row, 0);
	if (ids->count == 0 && !known(selection.ended_before_ns) && names_runs(&selection))
		refuse_selection(store, &selection);
	return db_status(store, err);
}

static int replay_run(struct store *store, int64_t run_id, struct sink *sink, struct error *err)
{
	sqlite3_stmt *row = db_start(store, SQL_ORIGIN, db_int(run_id));
	struct names pool = { 0 };
	struct run_origin origin = { run_id };
	void *run;
	int status;

	if (db_row(store, row)) {
		origin.label = db_column_text(row, 0);
		origin.host = db_column_text(row, 1);
	}
	run = sink->begin_run(sink, &origin, err);
	status = run ? 0 : -1;
	rows_start(store->row_reader, event_id(run_id, 0), event_id(run_id, MAX_POSITION), NULL,
		   &pool);
	for (const struct event *event; status == 0 && (event = rows_next(store->row_reader));)
		if (!is_seam(event))
			status = sink->take_event(sink, run, event, err);
	rows_stop(store->row_reader);
	if (status == 0)
		status = db_status(store, err) < 0 ? -1 : sink->end_run(sink, run, err);
	names_release(&pool);
	return status;
}

int history_replay(struct store *store, struct selection selection, struct sink *sink,
		   struct error *err)
{
	struct run_ids ids = { 0 };
	int status = history_select(store, selection, &ids, err);

	if (status == 0 && ids.count == 0)
		status =
			error_set(err, "%s: holds no runs; 'gcsift ingest' adds them", store->name);
	for (size_t i = 0; status == 0 && i < ids.count; i++)
		status = replay_run(store, ids.items[i], sink, err);
	free(ids.items);
	return status;
}

void history_drop_run(struct store *store, int64_t run_id)
{
	static const enum statement statements[] = {
		SQL_DROP_LANDMARKS, SQL_DROP_DIGESTS,	   SQL_DROP_FIGURES, SQL_DROP_FINDINGS,
		SQL_DROP_TAGS,	    SQL_DROP_FINGERPRINTS, SQL_DROP_RUN,
	};

	rows_delete_from(store->row_reader, event_id(run_id, 0));
	for (size_t i = 0; i < COUNT_OF(statements); i++)
		db_do(store, statements[i], db_int(run_id));
}

int history_copy_tags(struct store *from, struct store *to, struct error *err)
{
	sqlite3_stmt *run = db_start(to, SQL_ANY_RUN);

	while (db_row(to, run)) {
		int64_t id = db_column_number(run, 0);
		sqlite3_stmt *tag = db_start(from, SQL_TAGS, db_int(id));

		while (db_row(from, tag))
			db_do(to, SQL_ADD_TAG, db_int(id), db_text(db_column_text(tag, 0)),
			      db_text(db_column_text(tag, 1)));
	}
	return db_status(from, err) < 0 ? -1 : db_status(to, err);
}

#include "store/row_read.h"

#include "base/memory.h"
#include "model/redact.h"
#include "store/db.h"
#include "store/dictionary.h"

#include <ctype.h>
#include <stdlib.h>

enum verb {
	SELECT,
	SELECT_ALIKE,
	COUNT,
	DELETE,
	VERB_COUNT
};

struct read_table {
	sqlite3_stmt *statements[VERB_COUNT];
	sqlite3_stmt *reading;
	/* In the reading of a whole run. */
	struct stored_event head;
	bool has_head;
};

struct row_reader {
	struct store *store;
	struct read_table tables[EVENT_TYPE_COUNT];
	struct caption_cache captions; /* of the run being read */
	int64_t read_run_id;
	struct names *pool;
	struct read_table *last_read; /* whose head was the last result */
};

struct row_reader *row_reader_new(struct store *store)
{
	struct row_reader *rows = xcalloc(1, sizeof *rows);

	rows->store = store;
	return rows;
}

void row_reader_free(struct row_reader *rows)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		for (size_t verb = 0; verb < VERB_COUNT; verb++)
			sqlite3_finalize(rows->tables[type].statements[verb]);
	free(rows);
}

static sqlite3_str *statement_text(enum event_type type, enum verb verb)
{
	sqlite3_str *sql = sqlite3_str_new(NULL);
	bool reads = verb == SELECT || verb == SELECT_ALIKE;

	sqlite3_str_appendall(sql, reads	   ? "SELECT id, caption"
				   : verb == COUNT ? "SELECT count(*)"
						   : "DELETE");
	for (size_t i = 0; reads && i < event_columns[type].count; i++)
		if (event_columns[type].items[i].name)
			sqlite3_str_appendf(sql, ", %s", event_columns[type].items[i].name);
	sqlite3_str_appendf(sql, " FROM %s", event_columns[type].table);
	if (reads && event_columns[type].details_table)
		sqlite3_str_appendf(sql, " LEFT JOIN %s USING (id)",
				    event_columns[type].details_table);
	sqlite3_str_appendf(sql, " WHERE id BETWEEN ?1 AND ?1 | 0xffffffff%s%s",
			    verb == SELECT_ALIKE ? " AND duration_ns IS ?2" : "",
			    reads ? " ORDER BY id" : "");
	return sql;
}

/* With the id bound. NULL after a failure. */
static sqlite3_stmt *start(struct row_reader *rows, enum event_type type, enum verb verb,
			   int64_t id)
{
	sqlite3_stmt **statement = &rows->tables[type].statements[verb];

	if (!*statement)
		*statement = db_prepare_built(rows->store, statement_text(type, verb));
	if (*statement)
		sqlite3_bind_int64(*statement, 1, id);
	return *statement;
}

void rows_delete_from(struct row_reader *rows, int64_t id)
{
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++)
		db_row(rows->store, start(rows, type, DELETE, id));
	db_do(rows->store, SQL_DROP_DETAILS_FROM, db_int(id));
	db_do(rows->store, SQL_DROP_CAPTIONS_FROM, db_int(id));
	rows->read_run_id = UNKNOWN;
}

int64_t rows_count(struct row_reader *rows, int64_t run_id, enum event_type type)
{
	return known_or(db_finish(rows->store, start(rows, type, COUNT, event_id(run_id, 0))), 0);
}

static void seek(struct row_reader *rows, enum event_type type, enum verb verb, int64_t id,
		 struct names *pool)
{
	if (rows->read_run_id != run_of_event(id) || rows->pool != pool)
		memset(&rows->captions, 0, sizeof rows->captions);
	rows->read_run_id = run_of_event(id);
	rows->pool = pool;
	sqlite3_reset(rows->tables[type].reading);
	rows->tables[type].reading = start(rows, type, verb, id);
}

void rows_seek(struct row_reader *rows, enum event_type type, int64_t id, struct names *pool)
{
	seek(rows, type, SELECT, id, pool);
}

void rows_seek_alike(struct row_reader *rows, int64_t run_id, const struct event *event,
		     struct names *pool)
{
	seek(rows, event->type, SELECT_ALIKE, event_id(run_id, 0), pool);
	if (known(event->duration_ns))
		sqlite3_bind_int64(rows->tables[event->type].reading, 2, event->duration_ns);
	else
		sqlite3_bind_null(rows->tables[event->type].reading, 2);
}

void rows_stop(struct row_reader *rows)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		sqlite3_reset(rows->tables[type].reading);
	rows->read_run_id = UNKNOWN;
}

static const struct caption *caption_of(struct row_reader *rows, int64_t number)
{
	return caption_numbered(rows->store, &rows->captions, rows->read_run_id, number,
				rows->pool);
}

/* Takes the next number or null of the JSON arrays that row_write.c makes. */
static bool take_number(const char **json, int64_t *number)
{
	const char *at = *json;

	while (at && *at && *at != 'n' && !isdigit((unsigned char)*at))
		at++;
	if (!at || !*at)
		return false;
	*number = *at == 'n' ? UNKNOWN : *at - '0';
	while (isdigit((unsigned char)*++at))
		*number = plus(times(*number, 10), *at - '0');
	*json = at;
	return true;
}

static void read_ages(const char *json, struct stored_event *out)
{
	size_t count = 0;

	while (count < MAX_AGE && take_number(&json, &out->age_bytes[count]))
		count++;
	out->event.pause.age_count = count;
	out->event.pause.age_bytes = out->age_bytes;
}

static void read_phases(struct row_reader *rows, const char *json, struct stored_event *out)
{
	int64_t name, duration_ns, nested;
	size_t count = 0;

	while (count < MAX_PHASES && take_number(&json, &name) &&
	       take_number(&json, &duration_ns) && take_number(&json, &nested))
		out->phases[count++] = (struct phase){ caption_of(rows, name)->words[WORD_NAME],
						       duration_ns, nested > 0 };
	out->event.pause.phase_count = count;
	out->event.pause.phases = out->phases;
}

static void read_text(struct row_reader *rows, const char *text, const struct column *column,
		      struct stored_event *out)
{
	if (column->kind == COLUMN_AGES)
		read_ages(text, out);
	else if (column->kind == COLUMN_PHASES)
		read_phases(rows, text, out);
	else
		column_set_string(column, &out->event, text);
}

bool rows_next(struct row_reader *rows, enum event_type type, struct stored_event *out)
{
	const struct column *column = event_columns[type].items,
			    *end = column + event_columns[type].count;
	sqlite3_stmt *row = rows->tables[type].reading;
	const struct caption *caption;
	int at = 0;

	if (!db_row(rows->store, row))
		return false;
	out->id = db_column_number(row, at++);
	out->event.type = type;
	caption = caption_of(rows, db_column_number(row, at++));
	for (; column->kind == COLUMN_NUMBER; column++)
		column_set_cell(column, &out->event, db_column_number(row, at++));
	for (; column < end && column_fits_cell(column); column++)
		caption_give(rows->store, caption, column, &out->event);
	for (; column < end; column++)
		read_text(rows, db_column_text(row, at++), column, out);
	event_restore_implied(&out->event);
	/* Release 0.1.0 stored the flags as they came. */
	redact_event(&out->event, rows->pool);
	return !rows->store->failed;
}

void rows_start_run(struct row_reader *rows, int64_t id, struct names *pool)
{
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
		rows_seek(rows, type, id, pool);
		rows->tables[type].has_head = rows_next(rows, type, &rows->tables[type].head);
	}
	rows->last_read = NULL;
}

const struct event *rows_next_of_run(struct row_reader *rows, int64_t end_id)
{
	struct read_table *next = rows->last_read;

	if (next)
		next->has_head = rows_next(rows, next->head.event.type, &next->head);
	next = NULL;
	for (struct read_table *table = rows->tables; table < rows->tables + EVENT_TYPE_COUNT;
	     table++)
		if (table->has_head && table->head.id < (next ? next->head.id : end_id))
			next = table;
	rows->last_read = next;
	if (next && !rows->store->failed)
		return &next->head.event;
	rows_stop(rows);
	return NULL;
}

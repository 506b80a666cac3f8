#include "store/row_read.h"

#include "base/memory.h"
#include "model/redact.h"
#include "store/columns.h"
#include "store/db.h"

#include <ctype.h>
#include <stdlib.h>

enum verb {
	SELECT,
	COUNT,
	DELETE,
	VERB_COUNT
};

struct read_table {
	sqlite3_stmt *statements[VERB_COUNT];
	/* Its next row. */
	bool has_event;
	int64_t id;
	struct event event;
};

struct row_reader {
	struct store *store;
	struct read_table tables[EVENT_TYPE_COUNT];
	struct read_table *last_read; /* whose event was the last result */
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
	/* Of the run being read. */
	int64_t run_id;
	struct names *pool;
	struct numbered_caption captions[CAPTION_SLOTS];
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

static sqlite3_str *statement_text(const struct columns *columns, enum verb verb)
{
	static const char *const verbs[] = { "SELECT id, caption", "SELECT count(*)", "DELETE" };
	sqlite3_str *sql = sqlite3_str_new(NULL);

	sqlite3_str_appendall(sql, verbs[verb]);
	for (size_t i = 0; verb == SELECT && i < columns->count; i++)
		if (columns->items[i].name)
			sqlite3_str_appendf(sql, ", %s", columns->items[i].name);
	sqlite3_str_appendf(sql, " FROM %s", columns->table);
	if (verb == SELECT && columns->details_table)
		sqlite3_str_appendf(sql, " LEFT JOIN %s USING (id)", columns->details_table);
	sqlite3_str_appendf(sql, " WHERE id BETWEEN ? AND ?%s",
			    verb == SELECT ? " AND (?3 IS NULL OR duration_ns = ?3) ORDER BY id"
					   : "");
	return sql;
}

/* NULL after a failure. */
static sqlite3_stmt *start(struct row_reader *rows, enum event_type type, enum verb verb,
			   int64_t first_id, int64_t last_id)
{
	sqlite3_stmt **statement = &rows->tables[type].statements[verb];

	if (!*statement)
		*statement =
			db_prepare_built(rows->store, statement_text(&event_columns[type], verb));
	db_bind_number(*statement, 1, first_id);
	db_bind_number(*statement, 2, last_id);
	return *statement;
}

void rows_delete_from(struct row_reader *rows, int64_t id)
{
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++)
		db_row(rows->store, start(rows, type, DELETE, id, id | MAX_POSITION));
	db_do(rows->store, SQL_DROP_DETAILS_FROM, db_int(id));
	db_do(rows->store, SQL_DROP_CAPTIONS_FROM, db_int(id));
}

bool rows_count(struct row_reader *rows, int64_t run_id, int64_t counts[EVENT_TYPE_COUNT])
{
	int64_t id = event_id(run_id, 0), sum = 0;

	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++)
		sum += counts[type] = known_or(
			db_finish(rows->store, start(rows, type, COUNT, id, id | MAX_POSITION)), 0);
	return sum == db_number(rows->store, SQL_EVENT_COUNT, db_int(run_id));
}

/* It lasts until the next call. */
static const struct caption *caption_of(struct row_reader *rows, int64_t number)
{
	struct numbered_caption *slot = &rows->captions[(uint64_t)number % CAPTION_SLOTS];
	sqlite3_stmt *row;

	if (slot->number == number)
		return &slot->caption;
	*slot = (struct numbered_caption){ .number = number };
	row = db_start(rows->store, SQL_CAPTION, db_int(rows->run_id), db_int(number));
	if (!db_row(rows->store, row)) {
		db_fail_because(
			rows->store,
			"an event has lost its caption; forget the run and ingest it again");
		return &slot->caption;
	}
	for (int i = 0; i < WORD_COUNT; i++)
		slot->caption.words[i] = pooled_name(rows->pool, db_column_text(row, i));
	slot->caption.marks = db_column_number(row, WORD_COUNT);
	sqlite3_reset(row);
	return &slot->caption;
}

static void give_word(struct store *store, const struct caption *caption,
		      const struct column *column, void *record)
{
	const char *word = caption->words[column->word];
	size_t choice = 0;

	if (column->kind != COLUMN_CHOICE) {
		column_set_cell(column, record,
				column->kind == COLUMN_NAME ? (intptr_t)word : caption->marks);
		return;
	}
	while (word && choice < column->choice_count &&
	       !(column->choices[choice] && strcmp(column->choices[choice], word) == 0))
		choice++;
	if (choice == column->choice_count)
		db_fail_because(
			store,
			"holds an event of the kind '%s', which only a newer gcsift knows; upgrade gcsift",
			word);
	column_set_cell(column, record, (int64_t)choice);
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

static void read_ages(struct row_reader *rows, const char *json, struct pause *pause)
{
	pause->age_bytes = rows->age_bytes;
	pause->age_count = 0;
	while (pause->age_count < MAX_AGE && take_number(&json, &rows->age_bytes[pause->age_count]))
		pause->age_count++;
}

static void read_phases(struct row_reader *rows, const char *json, struct pause *pause)
{
	int64_t name, duration_ns, nested;

	pause->phases = rows->phases;
	pause->phase_count = 0;
	while (pause->phase_count < MAX_PHASES && take_number(&json, &name) &&
	       take_number(&json, &duration_ns) && take_number(&json, &nested))
		rows->phases[pause->phase_count++] =
			(struct phase){ caption_of(rows, name)->words[WORD_NAME], duration_ns,
					nested > 0 };
}

static void read_row(struct row_reader *rows, enum event_type type)
{
	const struct column *column = event_columns[type].items,
			    *end = column + event_columns[type].count;
	struct read_table *table = &rows->tables[type];
	sqlite3_stmt *row = table->statements[SELECT];
	struct event *event = &table->event;
	const struct caption *caption;
	int at = 0;

	table->has_event = db_row(rows->store, row);
	if (!table->has_event)
		return;
	table->id = db_column_number(row, at++);
	event->type = type;
	caption = caption_of(rows, db_column_number(row, at++));
	for (; column->kind == COLUMN_NUMBER; column++)
		column_set_cell(column, event, db_column_number(row, at++));
	for (; column < end && column_fits_cell(column); column++)
		give_word(rows->store, caption, column, event);
	for (; column < end; column++) {
		const char *text = db_column_text(row, at++);

		if (column->kind == COLUMN_AGES)
			read_ages(rows, text, &event->pause);
		else if (column->kind == COLUMN_PHASES)
			read_phases(rows, text, &event->pause);
		else
			column_set_string(column, event, text);
	}
	event_restore_implied(event);
	/* Release 0.1.0 stored the flags as they came. */
	redact_event(event, rows->pool);
}

void rows_stop(struct row_reader *rows)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++) {
		sqlite3_reset(rows->tables[type].statements[SELECT]);
		rows->tables[type].has_event = false;
	}
	rows->last_read = NULL;
}

void rows_start(struct row_reader *rows, int64_t first_id, int64_t last_id,
		const struct event *like, struct names *pool)
{
	rows_stop(rows);
	memset(rows->captions, 0, sizeof rows->captions);
	rows->run_id = run_of_event(first_id);
	rows->pool = pool;
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
		if (like && like->type != type)
			continue;
		db_bind_number(start(rows, type, SELECT, first_id, last_id), 3,
			       like ? like->duration_ns : UNKNOWN);
		read_row(rows, type);
	}
}

const struct event *rows_next(struct row_reader *rows)
{
	struct read_table *next = NULL;

	if (rows->last_read)
		read_row(rows, rows->last_read->event.type);
	for (struct read_table *table = rows->tables; table < rows->tables + EVENT_TYPE_COUNT;
	     table++)
		if (table->has_event && (!next || table->id < next->id))
			next = table;
	rows->last_read = next;
	return next && !rows->store->failed ? &next->event : NULL;
}

void rows_load(struct row_reader *rows, int64_t id, struct event_buffer *buffer)
{
	rows_start(rows, id, id | MAX_POSITION, NULL, buffer->pool);
	for (const struct event *event; (event = rows_next(rows));)
		buffer_append(buffer, event);
	buffer_seal(buffer);
}

#include "store/row_read.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/redact.h"
#include "store/db.h"

#include <ctype.h>
#include <stdlib.h>

/* For a shorter run, preparing statements with just its columns would take longer than it saves. */
#define MANY_EVENTS 2000
#define NO_ROW INT64_MAX

enum verb {
	SELECT,
	COUNT,
	DELETE,
	VERB_COUNT
};

struct read_table {
	sqlite3_stmt *statements[VERB_COUNT];
	uint64_t selected;  /* a bit for each column */
	struct event event; /* its next row */
};

struct read_caption {
	int64_t number; /* 0 in an empty slot */
	struct caption caption;
	/* What it gives to the type of event that had it last. */
	const struct columns *columns;
	int64_t cells[WORD_COUNT + 1];
};

struct row_reader {
	struct store *store;
	struct read_table tables[EVENT_TYPE_COUNT];
	int64_t ids[EVENT_TYPE_COUNT]; /* of each table's next row, or NO_ROW */
	const struct event *last_read;
	bool has_function;
	int64_t numbers[MAX_COLUMNS]; /* from row_numbers() */
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
	/* Of the run being read. */
	int64_t run_id;
	struct names *pool;
	struct read_caption captions[CAPTION_SLOTS];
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

/* A function gets at its arguments much sooner than they can be fetched as columns. */
static void row_numbers(sqlite3_context *context, int count, sqlite3_value **values)
{
	int64_t *numbers = sqlite3_user_data(context);

	for (int i = 0; i < count && i < MAX_COLUMNS; i++)
		numbers[i] = sqlite3_value_type(values[i]) == SQLITE_NULL
				     ? UNKNOWN
				     : sqlite3_value_int64(values[i]);
}

static void append_names(sqlite3_str *sql, const struct columns *columns, uint64_t selected,
			 bool are_numbers)
{
	for (size_t i = 0; i < columns->count; i++)
		if (selected >> i & 1 && (columns->items[i].kind == COLUMN_NUMBER) == are_numbers)
			sqlite3_str_appendf(sql, ", %s", columns->items[i].name);
}

static sqlite3_str *statement_text(const struct columns *columns, enum verb verb, uint64_t selected)
{
	sqlite3_str *sql = sqlite3_str_new(NULL);

	if (verb != SELECT) {
		sqlite3_str_appendf(sql, "%s FROM %s WHERE id BETWEEN ? AND ?",
				    verb == COUNT ? "SELECT count(*)" : "DELETE", columns->table);
		return sql;
	}
	sqlite3_str_appendall(sql, "SELECT row_numbers(id, caption");
	append_names(sql, columns, selected, true);
	sqlite3_str_appendall(sql, ")");
	append_names(sql, columns, selected, false);
	sqlite3_str_appendf(sql, " FROM %s", columns->table);
	if (columns->details_table)
		sqlite3_str_appendf(sql, " LEFT JOIN %s USING (id)", columns->details_table);
	sqlite3_str_appendall(
		sql, " WHERE id BETWEEN ? AND ? AND (?3 IS NULL OR duration_ns = ?3) ORDER BY id");
	return sql;
}

/* NULL after a failure. */
static sqlite3_stmt *start(struct row_reader *rows, enum event_type type, enum verb verb,
			   int64_t first_id, int64_t last_id)
{
	struct read_table *table = &rows->tables[type];
	sqlite3_stmt **statement = &table->statements[verb];

	if (!*statement)
		*statement = db_prepare_built(
			rows->store, statement_text(&event_columns[type], verb, table->selected));
	db_bind_number(*statement, 1, first_id);
	db_bind_number(*statement, 2, last_id);
	return *statement;
}

struct column_set rows_used_columns(struct row_reader *rows, int64_t run_id, int64_t least_events)
{
	struct store *store = rows->store;
	sqlite3_stmt *row = store->is_format_1 ? NULL
					       : db_start(store, SQL_USED_COLUMNS, db_int(run_id),
							  db_int(least_events));

	return column_set_of(row && db_row(store, row) ? db_column_text(row, 0) : NULL);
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
static struct read_caption *caption_of(struct row_reader *rows, int64_t number)
{
	struct read_caption *slot = &rows->captions[(uint64_t)number % CAPTION_SLOTS];
	sqlite3_stmt *row;

	if (slot->number == number)
		return slot;
	*slot = (struct read_caption){ number };
	row = db_start(rows->store, SQL_CAPTION, db_int(rows->run_id), db_int(number));
	if (!db_row(rows->store, row)) {
		db_fail_because(
			rows->store,
			"an event has lost its caption; forget the run and ingest it again");
		return slot;
	}
	for (int i = 0; i < WORD_COUNT; i++)
		slot->caption.words[i] = pooled_name(rows->pool, db_column_text(row, i));
	slot->caption.marks = db_column_number(row, WORD_COUNT);
	sqlite3_reset(row);
	return slot;
}

static int64_t cell_of(struct store *store, const struct caption *caption,
		       const struct column *column)
{
	const char *word = caption->words[column->word];

	if (column->kind != COLUMN_CHOICE)
		return column->kind == COLUMN_NAME ? (intptr_t)word : caption->marks;
	for (size_t choice = 0; choice < column->choice_count; choice++)
		if (!word || same_text(column->choices[choice], word))
			return (int64_t)choice;
	db_fail_because(
		store,
		"holds an event of the kind '%s', which only a newer gcsift knows; upgrade gcsift",
		word);
	return 0;
}

static void read_words(struct row_reader *rows, struct read_caption *slot, struct event *event)
{
	const struct columns *columns = &event_columns[event->type];
	int64_t *cell = slot->cells;

	for (const struct column *column = columns->items + columns->count - 1;
	     column->kind != COLUMN_NUMBER; column--) {
		if (!column_fits_cell(column))
			continue;
		if (slot->columns != columns)
			*cell = cell_of(rows->store, &slot->caption, column);
		column_set_cell(column, event, *cell++);
	}
	slot->columns = columns;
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
			(struct phase){ caption_of(rows, name)->caption.words[WORD_NAME],
					duration_ns, nested > 0 };
}

static void read_row(struct row_reader *rows, enum event_type type)
{
	struct read_table *table = &rows->tables[type];
	sqlite3_stmt *row = table->statements[SELECT];
	const int64_t *number = rows->numbers + 2;
	struct event *event = &table->event;
	int text_count = 0;

	rows->ids[type] = db_row(rows->store, row) ? rows->numbers[0] : NO_ROW;
	if (rows->ids[type] == NO_ROW)
		return;
	/* What followed from the row before must not pass for this one's. */
	event_omit_implied(event);
	read_words(rows, caption_of(rows, rows->numbers[1]), event);
	for (uint64_t bits = table->selected; bits; bits &= bits - 1) {
		const struct column *column = &event_columns[type].items[__builtin_ctzll(bits)];

		if (column->kind == COLUMN_NUMBER)
			column_set_cell(column, event, *number++);
		else if (column->kind == COLUMN_AGES)
			read_ages(rows, db_column_text(row, ++text_count), &event->pause);
		else if (column->kind == COLUMN_PHASES)
			read_phases(rows, db_column_text(row, ++text_count), &event->pause);
		else
			column_set_string(column, event, db_column_text(row, ++text_count));
	}
	event_restore_implied(event);
	/* Release 0.1.0 stored the flags as they came. */
	redact_event(event, rows->pool);
}

void rows_stop(struct row_reader *rows)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++) {
		sqlite3_reset(rows->tables[type].statements[SELECT]);
		rows->ids[type] = NO_ROW;
	}
	rows->last_read = NULL;
}

void rows_start(struct row_reader *rows, int64_t first_id, int64_t last_id,
		const struct event *like, struct names *pool)
{
	bool is_long = !like && last_id - first_id > MANY_EVENTS;
	struct column_set wanted =
		is_long ? rows_used_columns(rows, run_of_event(first_id), MANY_EVENTS)
			: column_set_of(NULL);

	rows_stop(rows);
	memset(rows->captions, 0, sizeof rows->captions);
	rows->run_id = run_of_event(first_id);
	rows->pool = pool;
	if (!rows->has_function)
		sqlite3_create_function(rows->store->db, "row_numbers", -1, SQLITE_UTF8,
					rows->numbers, row_numbers, NULL, NULL);
	rows->has_function = true;
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
		struct read_table *table = &rows->tables[type];

		if (like && like->type != type)
			continue;
		if (table->selected != wanted.bits[type]) {
			sqlite3_finalize(table->statements[SELECT]);
			table->statements[SELECT] = NULL;
			table->selected = wanted.bits[type];
		}
		event_init(&table->event, type);
		db_bind_number(start(rows, type, SELECT, first_id, last_id), 3,
			       like ? like->duration_ns : UNKNOWN);
		read_row(rows, type);
	}
}

const struct event *rows_next(struct row_reader *rows)
{
	size_t next = 0;

	if (rows->last_read)
		read_row(rows, rows->last_read->type);
	for (size_t type = 1; type < EVENT_TYPE_COUNT; type++)
		next = rows->ids[type] < rows->ids[next] ? type : next;
	rows->last_read =
		rows->ids[next] == NO_ROW || rows->store->failed ? NULL : &rows->tables[next].event;
	return rows->last_read;
}

void rows_load(struct row_reader *rows, int64_t id, struct event_buffer *buffer)
{
	rows_start(rows, id, id | MAX_POSITION, NULL, buffer->pool);
	for (const struct event *event; (event = rows_next(rows));)
		buffer_append(buffer, event);
	buffer_seal(buffer);
}

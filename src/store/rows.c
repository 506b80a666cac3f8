#include "store/rows.h"

#include "base/hash.h"
#include "base/memory.h"
#include "store/columns.h"
#include "store/db.h"

#include <ctype.h>
#include <stdlib.h>

#define NAME_SLOTS 256
#define NUMBER_WIDTH 21 /* with the punctuation after it */

enum verb {
	INSERT,
	SELECT,
	SELECT_BACK,
	DELETE,
	VERB_COUNT
};

struct table {
	sqlite3_stmt *statements[VERB_COUNT];
	sqlite3_stmt *reading;
	/* Most cells equal those of the row before, whose bindings still stand. */
	int64_t bound[MAX_COLUMNS];
	bool is_bound;
};

struct numbered_name {
	const char *text;
	int64_t number;
};

struct rows {
	struct store *store;
	struct table tables[EVENT_TYPE_COUNT];
	/* Caches of the table `names`, by address and by number. */
	struct numbered_name written[NAME_SLOTS], read[NAME_SLOTS];
	int64_t read_run_id;
	struct names *pool;
	char ages_json[MAX_AGE * NUMBER_WIDTH + 2], phases_json[MAX_PHASES * 3 * NUMBER_WIDTH + 2];
};

struct rows *rows_new(struct store *store)
{
	struct rows *rows = xcalloc(1, sizeof *rows);

	rows->store = store;
	return rows;
}

void rows_free(struct rows *rows)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		for (size_t verb = 0; verb < VERB_COUNT; verb++)
			sqlite3_finalize(rows->tables[type].statements[verb]);
	free(rows);
}

static void append_names(sqlite3_str *sql, const struct columns *columns)
{
	for (size_t i = 0; i < columns->count; i++)
		sqlite3_str_appendf(sql, ", %s", columns->items[i].name);
}

/* OR FAIL spares SQLite a journal for each statement; any failure undoes the transaction. */
static void append_insert(sqlite3_str *sql, enum event_type type)
{
	size_t count = event_columns[type].count;

	sqlite3_str_appendf(sql, "INSERT OR FAIL INTO %s (id", event_columns[type].table);
	append_names(sql, &event_columns[type]);
	if (type == EVENT_PAUSE) {
		append_names(sql, &effect_columns);
		count += effect_columns.count;
	}
	sqlite3_str_appendall(sql, ") VALUES (?");
	while (count-- > 0)
		sqlite3_str_appendall(sql, ", ?");
	sqlite3_str_appendall(sql, ")");
}

static char *statement_text(enum event_type type, enum verb verb)
{
	static const char *const endings[VERB_COUNT] = {
		[SELECT] = "BETWEEN ?1 AND ?1 | 0xffffffff ORDER BY id",
		[SELECT_BACK] = "BETWEEN ?1 >> 32 << 32 AND ?1 ORDER BY id DESC",
		[DELETE] = "BETWEEN ?1 AND ?1 | 0xffffffff",
	};
	sqlite3_str *sql = sqlite3_str_new(NULL);

	if (verb == INSERT) {
		append_insert(sql, type);
	} else {
		sqlite3_str_appendall(sql, verb == DELETE ? "DELETE" : "SELECT id");
		if (verb != DELETE)
			append_names(sql, &event_columns[type]);
		sqlite3_str_appendf(sql, " FROM %s WHERE id %s", event_columns[type].table,
				    endings[verb]);
	}
	return must_exist(sqlite3_str_finish(sql));
}

/* With the id bound. NULL after a failure. */
static sqlite3_stmt *start(struct rows *rows, enum event_type type, enum verb verb, int64_t id)
{
	sqlite3_stmt **statement = &rows->tables[type].statements[verb];

	if (!*statement) {
		char *sql = statement_text(type, verb);

		*statement = db_prepare(rows->store, sql);
		sqlite3_free(sql);
	}
	if (*statement)
		sqlite3_bind_int64(*statement, 1, id);
	return *statement;
}

void rows_begin_inserts(struct rows *rows)
{
	memset(rows->written, 0, sizeof rows->written);
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		rows->tables[type].is_bound = false;
}

static int64_t number_of_name(struct rows *rows, int64_t id, const char *text)
{
	struct numbered_name *slot = &rows->written[hash_number(0, (uintptr_t)text) % NAME_SLOTS];

	if (!text)
		return UNKNOWN;
	if (slot->text == text)
		return slot->number;
	slot->text = text;
	slot->number = db_number(rows->store, "name_number", "it", run_of_event(id), text);
	if (!known(slot->number)) {
		db_do(rows->store, "add_name", "iti", run_of_event(id), text, id);
		slot->number = db_number(rows->store, "name_number", "it", run_of_event(id), text);
	}
	return slot->number;
}

/* By hand, because printf would take longer than the insert. */
static char *put_number(char *out, int64_t number, char after)
{
	char digits[NUMBER_WIDTH], *first = digits + sizeof digits;

	if (number < 0) {
		out = stpcpy(out, "null");
	} else {
		do
			*--first = (char)('0' + number % 10);
		while (number /= 10);
		out = mempcpy(out, first, digits + sizeof digits - first);
	}
	*out++ = after;
	return out;
}

/* Returns the length, 0 for none. */
static int write_ages(struct rows *rows, const struct pause *pause)
{
	char *out = rows->ages_json;

	for (size_t i = 0; i < pause->age_count; i++) {
		if (i == 0)
			*out++ = '[';
		out = put_number(out, pause->age_bytes[i], i + 1 < pause->age_count ? ',' : ']');
	}
	return out - rows->ages_json;
}

static int write_phases(struct rows *rows, int64_t id, const struct pause *pause)
{
	char *out = rows->phases_json;

	for (size_t i = 0; i < pause->phase_count; i++) {
		*out++ = i == 0 ? '[' : ',';
		*out++ = '[';
		out = put_number(out, number_of_name(rows, id, pause->phases[i].name), ',');
		out = put_number(out, pause->phases[i].duration_ns, ',');
		out = put_number(out, pause->phases[i].nested, ']');
	}
	if (pause->phase_count)
		*out++ = ']';
	return out - rows->phases_json;
}

/* The text must outlast the step. */
static void bind_borrowed(sqlite3_stmt *insert, int parameter, const char *text, int length)
{
	sqlite3_bind_text(insert, parameter, length ? text : NULL, length, SQLITE_STATIC);
}

static void bind_column(struct rows *rows, sqlite3_stmt *insert, int parameter,
			const struct column *column, const void *record, int64_t id)
{
	const struct event *event = record;
	int64_t cell = column_fits_cell(column) ? column_cell(column, record) : 0;

	switch (column->kind) {
	case COLUMN_CHOICE:
		bind_borrowed(insert, parameter,
			      (size_t)cell < column->choice_count ? column->choices[cell] : NULL,
			      -1);
		break;
	case COLUMN_NAME:
		db_bind_number(insert, parameter,
			       number_of_name(rows, id, column_string(column, record)));
		break;
	case COLUMN_TEXT:
		db_bind_text(insert, parameter, column_string(column, record));
		break;
	case COLUMN_AGES:
		bind_borrowed(insert, parameter, rows->ages_json, write_ages(rows, &event->pause));
		break;
	case COLUMN_PHASES:
		bind_borrowed(insert, parameter, rows->phases_json,
			      write_phases(rows, id, &event->pause));
		break;
	default:
		db_bind_number(insert, parameter, cell);
	}
}

static void bind_columns(struct rows *rows, struct table *table, size_t first,
			 const struct columns *columns, const void *record, int64_t id)
{
	sqlite3_stmt *insert = table->statements[INSERT];

	for (size_t i = 0, at = first; i < columns->count; i++, at++) {
		const struct column *column = &columns->items[i];

		if (column_fits_cell(column)) {
			int64_t cell = column_cell(column, record);

			if (cell == table->bound[at] && table->is_bound)
				continue;
			table->bound[at] = cell;
		}
		bind_column(rows, insert, (int)at + 2, column, record, id);
	}
}

void rows_insert(struct rows *rows, int64_t id, const struct event *event,
		 const struct effect *effect)
{
	const struct columns *columns = &event_columns[event->type];
	struct table *table = &rows->tables[event->type];
	sqlite3_stmt *insert = start(rows, event->type, INSERT, id);

	if (!insert)
		return;
	bind_columns(rows, table, 0, columns, event, id);
	if (event->type == EVENT_PAUSE)
		bind_columns(rows, table, columns->count, &effect_columns, effect, id);
	table->is_bound = true;
	db_row(rows->store, insert);
}

void rows_delete_from(struct rows *rows, int64_t id)
{
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++)
		db_row(rows->store, start(rows, type, DELETE, id));
	db_do(rows->store, "drop_names_from", "i", id);
	rows->read_run_id = UNKNOWN;
}

static void seek(struct rows *rows, enum event_type type, enum verb verb, int64_t id,
		 struct names *pool)
{
	if (rows->read_run_id != run_of_event(id) || rows->pool != pool)
		memset(rows->read, 0, sizeof rows->read);
	rows->read_run_id = run_of_event(id);
	rows->pool = pool;
	sqlite3_reset(rows->tables[type].reading);
	rows->tables[type].reading = start(rows, type, verb, id);
}

void rows_seek(struct rows *rows, enum event_type type, int64_t id, struct names *pool)
{
	seek(rows, type, SELECT, id, pool);
}

void rows_seek_back(struct rows *rows, enum event_type type, int64_t id, struct names *pool)
{
	seek(rows, type, SELECT_BACK, id, pool);
}

void rows_stop(struct rows *rows)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		sqlite3_reset(rows->tables[type].reading);
	rows->read_run_id = UNKNOWN;
}

static const char *name_of_number(struct rows *rows, int64_t number)
{
	struct numbered_name *slot = &rows->read[(uint64_t)number % NAME_SLOTS];
	sqlite3_stmt *row;

	if (!known(number))
		return NULL;
	if (slot->number == number)
		return slot->text;
	*slot = (struct numbered_name){ NULL, number };
	row = db_start(rows->store, "name_text", "ii", rows->read_run_id, number);
	if (db_row(rows->store, row))
		slot->text = names_intern(rows->pool, span_of(db_column_text(row, 0)));
	sqlite3_reset(row);
	return slot->text;
}

/* Takes the next number or null of the JSON arrays that write_ages() and write_phases() make. */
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

static void read_phases(struct rows *rows, const char *json, struct stored_event *out)
{
	int64_t name, duration_ns, nested;
	size_t count = 0;

	while (count < MAX_PHASES && take_number(&json, &name) &&
	       take_number(&json, &duration_ns) && take_number(&json, &nested))
		out->phases[count++] =
			(struct phase){ name_of_number(rows, name), duration_ns, nested > 0 };
	out->event.pause.phase_count = count;
	out->event.pause.phases = out->phases;
}

static int64_t choice_named(struct rows *rows, const struct column *column, const char *name)
{
	for (size_t i = 0; name && i < column->choice_count; i++)
		if (column->choices[i] && strcmp(column->choices[i], name) == 0)
			return (int64_t)i;
	if (name)
		db_fail_because(
			rows->store,
			"holds an event whose %s is '%s', which only a newer gcsift knows; upgrade gcsift",
			column->name, name);
	return 0;
}

static void read_column(struct rows *rows, sqlite3_stmt *row, int at, const struct column *column,
			struct stored_event *out)
{
	struct event *event = &out->event;

	switch (column->kind) {
	case COLUMN_CHOICE:
		column_set_cell(column, event, choice_named(rows, column, db_column_text(row, at)));
		break;
	case COLUMN_NAME:
		column_set_string(column, event, name_of_number(rows, db_column_number(row, at)));
		break;
	case COLUMN_TEXT:
		column_set_string(column, event, db_column_text(row, at));
		break;
	case COLUMN_AGES:
		read_ages(db_column_text(row, at), out);
		break;
	case COLUMN_PHASES:
		read_phases(rows, db_column_text(row, at), out);
		break;
	default:
		column_set_cell(column, event, db_column_number(row, at));
	}
}

bool rows_next(struct rows *rows, enum event_type type, struct stored_event *out)
{
	const struct columns *columns = &event_columns[type];
	sqlite3_stmt *row = rows->tables[type].reading;

	if (!db_row(rows->store, row))
		return false;
	out->id = db_column_number(row, 0);
	out->event.type = type;
	for (size_t i = 0; i < columns->count; i++)
		read_column(rows, row, (int)i + 1, &columns->items[i], out);
	return !rows->store->failed;
}

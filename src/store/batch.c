#include "store/batch.h"

#include "base/memory.h"
#include "store/db.h"

#include <stdlib.h>

#define BATCH_ROWS 64
#define POINTER_TYPE "gcsift batch"
/* The virtual table has the cells, the id, the caption, and the target as its argument. */
#define ID_COLUMN MAX_COLUMNS

/* One table that the batch fills. */
struct target {
	const struct batch *batch;
	const char *table;
	bool is_sparse;	  /* it takes only the rows that have something for it */
	uint64_t columns; /* a bit for each that the statement reads */
	sqlite3_stmt *statement;
};

struct batch {
	struct store *store;
	struct target main, details;
	const struct column *columns[MAX_COLUMNS];
	size_t column_count;
	uint64_t plain_columns; /* a bit for each that holds numbers */
	uint64_t used_columns;	/* and for each that has been known */
	char *text;
	size_t text_length, text_capacity;
	size_t count;
	struct batch_row rows[BATCH_ROWS];
};

struct cursor {
	sqlite3_vtab_cursor base;
	const struct batch *batch;
	const struct target *target;
	const struct batch_row *row, *end;
};

static int connect_table(sqlite3 *db, void *context, int count, const char *const *arguments,
			 sqlite3_vtab **table, char **message)
{
	sqlite3_str *sql = sqlite3_str_new(NULL);
	char *text;
	int code;

	(void)context, (void)count, (void)arguments, (void)message;
	sqlite3_str_appendall(sql, "CREATE TABLE x (");
	for (int i = 0; i < MAX_COLUMNS; i++)
		sqlite3_str_appendf(sql, "c%d, ", i);
	sqlite3_str_appendall(sql, "id, caption, batch HIDDEN)");
	text = must_exist(sqlite3_str_finish(sql));
	code = sqlite3_declare_vtab(db, text);
	sqlite3_free(text);
	*table = code == SQLITE_OK ? xcalloc(1, sizeof **table) : NULL;
	return code;
}

static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *plan)
{
	(void)table;
	if (plan->nConstraint != 1 || !plan->aConstraint[0].usable)
		return SQLITE_CONSTRAINT;
	plan->aConstraintUsage[0].argvIndex = 1;
	plan->aConstraintUsage[0].omit = 1;
	return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table)
{
	free(table);
	return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor)
{
	(void)table;
	*cursor = xcalloc(1, sizeof(struct cursor));
	return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor)
{
	free(cursor);
	return SQLITE_OK;
}

static bool has_any(const struct batch_row *row, uint64_t columns)
{
	for (; columns; columns &= columns - 1)
		if (known(row->cells[__builtin_ctzll(columns)]))
			return true;
	return false;
}

static void skip_empty_rows(struct cursor *cursor)
{
	while (cursor->row != cursor->end && cursor->target->is_sparse &&
	       !has_any(cursor->row, cursor->target->columns))
		cursor->row++;
}

static int start_scan(sqlite3_vtab_cursor *base, int plan, const char *plan_text, int count,
		      sqlite3_value **arguments)
{
	struct cursor *cursor = (struct cursor *)base;

	(void)plan, (void)plan_text, (void)count;
	cursor->target = sqlite3_value_pointer(arguments[0], POINTER_TYPE);
	if (!cursor->target)
		return SQLITE_MISUSE;
	cursor->batch = cursor->target->batch;
	cursor->row = cursor->batch->rows;
	cursor->end = cursor->row + cursor->batch->count;
	skip_empty_rows(cursor);
	return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base)
{
	((struct cursor *)base)->row++;
	skip_empty_rows((struct cursor *)base);
	return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
	return ((struct cursor *)base)->row == ((struct cursor *)base)->end;
}

static void give_text(const struct column *column, const char *text, sqlite3_context *context)
{
	if (column->kind == COLUMN_TEXT && !db_suits_text(text))
		sqlite3_result_blob64(context, text, strlen(text), SQLITE_STATIC);
	else
		sqlite3_result_text(context, text, -1, SQLITE_STATIC);
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int at)
{
	const struct batch *batch = ((struct cursor *)base)->batch;
	const struct batch_row *row = ((struct cursor *)base)->row;

	if (at >= ID_COLUMN)
		sqlite3_result_int64(context, at == ID_COLUMN ? row->id : row->caption);
	else if (known(row->cells[at]) && batch->plain_columns >> at & 1)
		sqlite3_result_int64(context, row->cells[at]);
	else if (known(row->cells[at]))
		give_text(batch->columns[at], batch->text + row->cells[at], context);
	return SQLITE_OK;
}

void batch_register(struct store *store)
{
	static const sqlite3_module module = {
		.xConnect = connect_table,
		.xBestIndex = plan_scan,
		.xDisconnect = disconnect_table,
		.xOpen = open_cursor,
		.xClose = close_cursor,
		.xFilter = start_scan,
		.xNext = next_row,
		.xEof = is_at_end,
		.xColumn = give_column,
	};

	if (!store->failed &&
	    sqlite3_create_module(store->db, "gcsift_batch", &module, NULL) != SQLITE_OK)
		db_fail(store);
}

static void add_columns(struct batch *batch, const struct columns *columns)
{
	for (size_t i = 0; columns && i < columns->count; i++) {
		const struct column *column = &columns->items[i];

		if (column->kind == COLUMN_NUMBER)
			batch->plain_columns |= UINT64_C(1) << batch->column_count;
		if (column->name)
			batch->columns[batch->column_count++] = column;
	}
}

struct batch *batch_new(struct store *store, const struct columns *own, const struct columns *more)
{
	struct batch *batch = xcalloc(1, sizeof *batch);

	batch->store = store;
	batch->main = (struct target){ batch, own->table };
	batch->details = (struct target){ batch, own->details_table, .is_sparse = true };
	add_columns(batch, own);
	add_columns(batch, more);
	return batch;
}

void batch_free(struct batch *batch)
{
	if (!batch)
		return;
	sqlite3_finalize(batch->main.statement);
	sqlite3_finalize(batch->details.statement);
	free(batch->text);
	free(batch);
}

struct batch_row *batch_add(struct batch *batch)
{
	if (batch->count == BATCH_ROWS)
		batch_flush(batch);
	return &batch->rows[batch->count++];
}

int64_t batch_text(struct batch *batch, const char *text, size_t length)
{
	size_t offset = batch->text_length;

	batch->text_length += length + 1;
	if (batch->text_length > batch->text_capacity) {
		batch->text_capacity = 2 * batch->text_length;
		batch->text = xreallocarray(batch->text, batch->text_capacity, 1);
	}
	*(char *)mempcpy(batch->text + offset, text, length) = '\0';
	return (int64_t)offset;
}

static uint64_t columns_in_use(const struct batch *batch)
{
	uint64_t used = batch->used_columns;

	for (size_t i = 0; i < batch->column_count; i++) {
		uint64_t differences = 0;

		if (used >> i & 1)
			continue;
		for (size_t row = 0; row < batch->count; row++)
			differences |= (uint64_t)(batch->rows[row].cells[i] ^ UNKNOWN);
		used |= (uint64_t)(differences != 0) << i;
	}
	return used;
}

static size_t position_of(const struct batch *batch, const char *name)
{
	size_t at = 0;

	while (at < batch->column_count && strcmp(batch->columns[at]->name, name) != 0)
		at++;
	return at;
}

/*
 * In the table's own order, or SQLite would copy each value once more. OR FAIL spares it a journal
 * for each statement; any failure undoes the whole transaction.
 */
static void prepare_insert(struct batch *batch, struct target *target)
{
	sqlite3_stmt *column = db_start(batch->store, "columns_of", "t", target->table);
	sqlite3_str *sql = sqlite3_str_new(NULL);
	char *text;

	sqlite3_str_appendf(sql, "INSERT OR FAIL INTO %s SELECT id", target->table);
	db_row(batch->store, column); /* which skips the id */
	while (db_row(batch->store, column)) {
		const char *name = db_column_text(column, 0);
		size_t at = position_of(batch, name);

		if (at < batch->column_count && batch->used_columns >> at & 1) {
			sqlite3_str_appendf(sql, ", c%d", (int)at);
			target->columns |= UINT64_C(1) << at;
		} else {
			sqlite3_str_appendall(sql, strcmp(name, "caption") == 0 ? ", caption"
										: ", NULL");
		}
	}
	sqlite3_str_appendall(sql, " FROM gcsift_batch(?)");
	text = must_exist(sqlite3_str_finish(sql));
	sqlite3_finalize(target->statement);
	target->statement = db_prepare(batch->store, text);
	sqlite3_free(text);
}

static void insert(struct batch *batch, struct target *target, bool has_new_columns)
{
	if (!target->table)
		return;
	if (has_new_columns || !target->statement)
		prepare_insert(batch, target);
	if (target->statement)
		sqlite3_bind_pointer(target->statement, 1, target, POINTER_TYPE, NULL);
	db_row(batch->store, target->statement);
}

void batch_flush(struct batch *batch)
{
	uint64_t used_before;

	if (!batch || batch->count == 0)
		return;
	used_before = batch->used_columns;
	batch->used_columns = columns_in_use(batch);
	insert(batch, &batch->main, batch->used_columns != used_before);
	insert(batch, &batch->details, batch->used_columns != used_before);
	batch->count = batch->text_length = 0;
}

#include "store/row_write.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/dictionary.h"

#include <stdlib.h>

#define NUMBER_WIDTH 21 /* with the punctuation after it */
/* A statement takes this many rows, which spreads the cost of opening and closing the table. */
#define BATCH_ROWS 32

/* A number, or an offset in the batch's text. UNKNOWN is NULL. */
struct pending_row {
	int64_t id, caption;
	int64_t cells[MAX_COLUMNS]; /* of the columns that have names, in order */
};

/* Names only the columns that have been known so far, so that the others need no binding. */
struct insert {
	const char *table;
	bool is_details; /* it has no caption, and only the rows that have something for it */
	size_t cells[MAX_COLUMNS], cell_count;
	sqlite3_stmt *of_one, *of_batch;
};

/* The rows of one type of event. */
struct batch {
	struct insert main, details;
	const struct column *columns[MAX_COLUMNS];
	size_t column_count;
	uint64_t used_columns; /* a bit for each */
	char *text;
	size_t text_length, text_capacity;
	size_t count;
	struct pending_row rows[BATCH_ROWS];
};

struct row_writer {
	struct store *store;
	struct batch *batches[EVENT_TYPE_COUNT];
	struct caption_cache captions;
	/* Of the event being added. */
	int64_t id;
	struct batch *batch;
	struct caption caption;
};

struct row_writer *row_writer_new(struct store *store)
{
	struct row_writer *writer = xcalloc(1, sizeof *writer);

	writer->store = store;
	return writer;
}

static void forget_statements(struct insert *insert)
{
	sqlite3_finalize(insert->of_one);
	sqlite3_finalize(insert->of_batch);
	*insert = (struct insert){ insert->table, insert->is_details };
}

void row_writer_free(struct row_writer *writer)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++) {
		struct batch *batch = writer->batches[type];

		if (!batch)
			continue;
		forget_statements(&batch->main);
		forget_statements(&batch->details);
		free(batch->text);
		free(batch);
	}
	free(writer);
}

static void add_columns(struct batch *batch, const struct columns *columns)
{
	for (size_t i = 0; i < columns->count; i++)
		if (columns->items[i].name)
			batch->columns[batch->column_count++] = &columns->items[i];
}

static struct batch *batch_new(enum event_type type)
{
	struct batch *batch = xcalloc(1, sizeof *batch);

	batch->main = (struct insert){ event_columns[type].table };
	batch->details = (struct insert){ event_columns[type].details_table, true };
	add_columns(batch, &event_columns[type]);
	if (type == EVENT_PAUSE)
		add_columns(batch, &derived_columns);
	return batch;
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

static void choose_cells(struct store *store, const struct batch *batch, struct insert *insert)
{
	sqlite3_stmt *column = db_start(store, SQL_COLUMNS_OF, db_text(insert->table));

	forget_statements(insert);
	while (db_row(store, column))
		for (size_t i = 0; i < batch->column_count; i++)
			if (batch->used_columns >> i & 1 &&
			    strcmp(batch->columns[i]->name, db_column_text(column, 0)) == 0)
				insert->cells[insert->cell_count++] = i;
}

/* OR FAIL spares SQLite a journal for each statement; any failure undoes the whole transaction. */
static sqlite3_stmt *prepare_insert(struct store *store, const struct batch *batch,
				    const struct insert *insert, size_t row_count)
{
	sqlite3_str *sql = sqlite3_str_new(NULL);

	sqlite3_str_appendf(sql, "INSERT OR FAIL INTO %s (id%s", insert->table,
			    insert->is_details ? "" : ", caption");
	for (size_t i = 0; i < insert->cell_count; i++)
		sqlite3_str_appendf(sql, ", %s", batch->columns[insert->cells[i]]->name);
	for (size_t row = 0; row < row_count; row++) {
		sqlite3_str_appendall(sql, row ? "), (?" : ") VALUES (?");
		for (size_t i = insert->is_details; i <= insert->cell_count; i++)
			sqlite3_str_appendall(sql, ", ?");
	}
	sqlite3_str_appendall(sql, ")");
	return db_prepare_built(store, sql);
}

/* Returns the last parameter that it has bound. */
static int bind_row(sqlite3_stmt *statement, int at, const struct batch *batch,
		    const struct insert *insert, const struct pending_row *row)
{
	sqlite3_bind_int64(statement, ++at, row->id);
	if (!insert->is_details)
		sqlite3_bind_int64(statement, ++at, row->caption);
	for (size_t i = 0; i < insert->cell_count; i++) {
		enum column_kind kind = batch->columns[insert->cells[i]]->kind;
		int64_t cell = row->cells[insert->cells[i]];

		if (!known(cell))
			sqlite3_bind_null(statement, ++at);
		else if (kind == COLUMN_NUMBER)
			sqlite3_bind_int64(statement, ++at, cell);
		else if (kind == COLUMN_TEXT)
			db_bind_text(statement, ++at, batch->text + cell);
		else
			sqlite3_bind_text(statement, ++at, batch->text + cell, -1, SQLITE_STATIC);
	}
	return at;
}

static bool belongs_in(const struct insert *insert, const struct pending_row *row)
{
	for (size_t i = 0; i < insert->cell_count; i++)
		if (known(row->cells[insert->cells[i]]))
			return true;
	return !insert->is_details;
}

static void insert_rows(struct store *store, const struct batch *batch, struct insert *insert)
{
	const struct pending_row *rows[BATCH_ROWS];
	size_t count = 0, step;
	sqlite3_stmt **statement;

	for (size_t i = 0; i < batch->count; i++)
		if (belongs_in(insert, &batch->rows[i]))
			rows[count++] = &batch->rows[i];
	step = count == BATCH_ROWS ? BATCH_ROWS : 1;
	statement = step == 1 ? &insert->of_one : &insert->of_batch;
	if (count && !*statement)
		*statement = prepare_insert(store, batch, insert, step);
	for (size_t first = 0; first < count && !store->failed; first += step) {
		int at = 0;

		for (size_t i = first; i < first + step; i++)
			at = bind_row(*statement, at, batch, insert, rows[i]);
		db_row(store, *statement);
	}
}

static void flush_batch(struct store *store, struct batch *batch)
{
	uint64_t used = columns_in_use(batch);
	bool has_new_columns = used != batch->used_columns;

	batch->used_columns = used;
	if (has_new_columns)
		choose_cells(store, batch, &batch->main);
	insert_rows(store, batch, &batch->main);
	if (batch->details.table) {
		if (has_new_columns)
			choose_cells(store, batch, &batch->details);
		insert_rows(store, batch, &batch->details);
	}
	batch->count = batch->text_length = 0;
}

/* Keeps a copy of the text, and returns its cell. */
static int64_t batch_text(struct batch *batch, const char *text, size_t length)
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

static int64_t number_of(struct row_writer *writer, const struct caption *caption)
{
	return caption_number(writer->store, &writer->captions, writer->id, caption);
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

static int64_t ages_cell(struct row_writer *writer, const struct pause *pause)
{
	char json[MAX_AGE * NUMBER_WIDTH + 1], *out = json;

	if (pause->age_count == 0)
		return UNKNOWN;
	*out++ = '[';
	for (size_t i = 0; i < pause->age_count; i++)
		out = put_number(out, pause->age_bytes[i], i + 1 < pause->age_count ? ',' : ']');
	return batch_text(writer->batch, json, out - json);
}

static int64_t phases_cell(struct row_writer *writer, const struct pause *pause)
{
	char json[MAX_PHASES * 3 * NUMBER_WIDTH], *out = json;

	if (pause->phase_count == 0)
		return UNKNOWN;
	for (size_t i = 0; i < pause->phase_count; i++) {
		struct caption caption = { .words[WORD_NAME] = pause->phases[i].name };

		*out++ = i == 0 ? '[' : ',';
		*out++ = '[';
		out = put_number(out, number_of(writer, &caption), ',');
		out = put_number(out, pause->phases[i].duration_ns, ',');
		out = put_number(out, pause->phases[i].nested, ']');
	}
	*out++ = ']';
	return batch_text(writer->batch, json, out - json);
}

static int64_t text_cell(struct row_writer *writer, const struct column *column,
			 const struct event *event)
{
	const char *text;

	if (column->kind == COLUMN_AGES)
		return ages_cell(writer, &event->pause);
	if (column->kind == COLUMN_PHASES)
		return phases_cell(writer, &event->pause);
	text = column_string(column, event);
	return text ? batch_text(writer->batch, text, strlen(text)) : UNKNOWN;
}

/* Returns the cell after the last. Long texts are always the event's. */
static int64_t *fill_cells(struct row_writer *writer, int64_t *cell, const struct columns *columns,
			   const void *record, const struct event *event)
{
	const struct column *column = columns->items, *end = column + columns->count;

	for (; column->kind == COLUMN_NUMBER; column++)
		*cell++ = column_number(column, record);
	for (; column < end && column_fits_cell(column); column++)
		caption_take(&writer->caption, column, record);
	for (; column < end; column++)
		*cell++ = text_cell(writer, column, event);
	return cell;
}

static struct derived_cells derived_from(const struct derived *derived)
{
	return (struct derived_cells){
		.allocated_bytes = derived->allocated_bytes,
		.promoted_bytes = derived->promoted_bytes,
		.live_bytes = derived->live_bytes,
		.guarantee_margin_bytes = minus(derived->old_free_bytes, derived->expected_bytes),
		.promotion_reason = derived->promotion_reason,
		.guarantee = derived->guarantee,
	};
}

void row_write(struct row_writer *writer, int64_t id, const struct event *event,
	       const struct derived *derived)
{
	const struct columns *own = &event_columns[event->type];
	struct batch **batch = &writer->batches[event->type];
	bool is_pause = event->type == EVENT_PAUSE;
	struct event stored = *event;
	struct pending_row *row;
	int64_t *rest;

	if (!*batch)
		*batch = batch_new(event->type);
	if ((*batch)->count == BATCH_ROWS)
		flush_batch(writer->store, *batch);
	row = &(*batch)->rows[(*batch)->count++];
	writer->batch = *batch;
	writer->id = row->id = id;
	writer->caption = (struct caption){ 0 };
	event_omit_implied(&stored);
	rest = fill_cells(writer, row->cells, own, &stored, &stored);
	if (is_pause) {
		struct derived_cells cells = derived_from(derived);

		fill_cells(writer, rest, &derived_columns, &cells, &stored);
	}
	row->caption = number_of(writer, &writer->caption);
}

void row_writer_flush(struct row_writer *writer)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		if (writer->batches[type])
			flush_batch(writer->store, writer->batches[type]);
	memset(&writer->captions, 0, sizeof writer->captions);
}

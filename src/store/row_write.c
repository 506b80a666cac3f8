#include "store/row_write.h"

#include "base/hash.h"
#include "base/memory.h"
#include "store/columns.h"
#include "store/db.h"
#include "store/row_read.h"

#include <stdlib.h>

#define NUMBER_WIDTH 21 /* with the punctuation after it */
/* A statement takes this many rows, which spreads the cost of opening and closing the table. */
#define BATCH_ROWS 32
/* Such a statement is slow to prepare, so a table's first rows go one by one. */
#define SINGLE_ROWS 256

struct numbered_caption {
	struct caption caption;
	int64_t number; /* 0 in an empty slot */
};

/* The statement for one table. It names only the columns that have been known so far. */
struct insert {
	uint64_t own_cells, named_cells; /* a bit for each cell of a row */
	sqlite3_stmt *statement;
	int batch_rows, bound_rows, bound_count;
	int64_t row_count, last_id;
	int64_t *numbers; /* as bound to each parameter, which keeps its value for the next batch */
};

struct row_writer {
	struct store *store;
	struct insert inserts[EVENT_TYPE_COUNT][2];	 /* of the events, and of their details */
	struct numbered_caption captions[CAPTION_SLOTS]; /* of one run, by the words' addresses */
	bool is_last_run; /* no run has had a higher id than the one being written */

	/* The row being added. */
	int64_t id, caption_number; /* the id is 0 after a flush */
	union {
		int64_t number;
		const char *text;
	} cells[MAX_COLUMNS];
	uint64_t known_cells, text_cells;
	struct caption caption;
	/* For each row of details in turn, so that SQLite need not copy them. */
	struct pause_json {
		char ages[MAX_AGE * NUMBER_WIDTH + 2], phases[MAX_PHASES * 3 * NUMBER_WIDTH];
	} json[BATCH_ROWS];
};

struct row_writer *row_writer_new(struct store *store)
{
	struct row_writer *writer = xcalloc(1, sizeof *writer);

	writer->store = store;
	return writer;
}

void row_writer_free(struct row_writer *writer)
{
	for (size_t i = 0; i < 2 * (size_t)EVENT_TYPE_COUNT; i++) {
		sqlite3_finalize(writer->inserts[i / 2][i % 2].statement);
		free(writer->inserts[i / 2][i % 2].numbers);
	}
	free(writer);
}

static int64_t run_on_caption(struct store *store, enum statement statement, int64_t event_id,
			      const struct caption *caption)
{
	const char *const *words = caption->words;

	return db_number(store, statement, db_int(event_id), db_text(words[WORD_FILE]),
			 db_text(words[WORD_KIND]), db_text(words[WORD_NAME]),
			 db_text(words[WORD_CAUSE]), db_text(words[WORD_GENERATION]),
			 db_text(words[WORD_PROMOTION_REASON]), db_text(words[WORD_GUARANTEE]),
			 db_int(caption->marks));
}

static bool holds(const struct numbered_caption *slot, const struct caption *caption)
{
	return slot->number && memcmp(&slot->caption, caption, sizeof *caption) == 0;
}

/* Stores the caption if this event is the first of its run to have it. */
static int64_t number_of(struct row_writer *writer, const struct caption *caption)
{
	uint64_t sum = (uint64_t)caption->marks;
	struct numbered_caption *pair;
	int64_t number;

	for (size_t i = 0; i < WORD_COUNT; i++)
		sum = sum * 33 + (uintptr_t)caption->words[i];
	/* Two slots for each, so that two captions that alternate do not keep evicting one another.
	 */
	pair = &writer->captions[hash_number(0, sum) % (CAPTION_SLOTS / 2) * 2];
	for (size_t i = 0; i < 2; i++)
		if (holds(&pair[i], caption))
			return pair[i].number;
	number = run_on_caption(writer->store, SQL_CAPTION_NUMBER, writer->id, caption);
	if (!known(number))
		number = run_on_caption(writer->store, SQL_ADD_CAPTION, writer->id, caption);
	pair[1] = pair[0];
	pair[0] = (struct numbered_caption){ *caption, number };
	return number;
}

/* A pause's derived columns follow its own. */
static const struct column *column_of_cell(enum event_type type, size_t cell)
{
	const struct columns *own = &event_columns[type];

	return cell < own->count ? &own->items[cell] : &derived_columns.items[cell - own->count];
}

static uint64_t cells_in_table(struct store *store, enum event_type type, const char *table)
{
	size_t count =
		event_columns[type].count + (type == EVENT_PAUSE ? derived_columns.count : 0);
	uint64_t cells = 0;

	for (sqlite3_stmt *row = db_start(store, SQL_COLUMNS_OF, db_text(table));
	     db_row(store, row);)
		for (size_t i = 0; i < count; i++)
			if (column_of_cell(type, i)->name &&
			    strcmp(column_of_cell(type, i)->name, db_column_text(row, 0)) == 0)
				cells |= UINT64_C(1) << i;
	return cells;
}

/* OR IGNORE drops the padding of a batch, and spares SQLite a journal for each statement. */
static void prepare_insert(struct store *store, struct insert *insert, enum event_type type,
			   const char *table, bool has_caption)
{
	sqlite3_str *sql = sqlite3_str_new(NULL);
	int count;

	sqlite3_str_appendf(sql, "INSERT OR IGNORE INTO %s (id%s", table,
			    has_caption ? ", caption" : "");
	for (uint64_t cells = insert->named_cells; cells; cells &= cells - 1)
		sqlite3_str_appendf(sql, ", %s",
				    column_of_cell(type, __builtin_ctzll(cells))->name);
	for (int row = 0; row < insert->batch_rows; row++) {
		sqlite3_str_appendall(sql, row ? "), (?" : ") VALUES (?");
		for (int i = __builtin_popcountll(insert->named_cells) + has_caption; i > 0; i--)
			sqlite3_str_appendall(sql, ", ?");
	}
	sqlite3_str_appendall(sql, ")");
	sqlite3_finalize(insert->statement);
	insert->statement = db_prepare_built(store, sql);
	count = sqlite3_bind_parameter_count(insert->statement);
	insert->numbers = xreallocarray(insert->numbers, count + 1, sizeof *insert->numbers);
	for (int i = 1; i <= count; i++)
		insert->numbers[i] = UNKNOWN;
}

static inline void bind_number(struct insert *insert, int at, int64_t number)
{
	if (insert->numbers[at] != number)
		db_bind_number(insert->statement, at, number);
	insert->numbers[at] = number;
}

static void flush_insert(struct store *store, struct insert *insert)
{
	if (insert->bound_rows == 0)
		return;
	/* The rows that a batch lacks repeat the last id. */
	for (int row = insert->bound_rows; row < insert->batch_rows; row++)
		bind_number(insert, row * (insert->bound_count / insert->bound_rows) + 1,
			    insert->last_id);
	db_row(store, insert->statement);
	insert->bound_rows = insert->bound_count = 0;
}

static void bind_row(const struct row_writer *writer, struct insert *insert, enum event_type type,
		     bool has_caption)
{
	sqlite3_stmt *statement = insert->statement;
	int at = insert->bound_count;

	/* Without an id, SQLite takes the highest plus one, and need not search for its place. */
	bind_number(insert, ++at,
		    writer->is_last_run && writer->id == insert->last_id + 1 ? UNKNOWN
									     : writer->id);
	if (has_caption)
		bind_number(insert, ++at, writer->caption_number);
	for (uint64_t cells = insert->named_cells; cells; cells &= cells - 1) {
		int i = __builtin_ctzll(cells);

		if (!(writer->text_cells >> i & 1))
			bind_number(insert, ++at, writer->cells[i].number);
		else if (writer->cells[i].text && type != EVENT_PAUSE)
			db_bind_text(statement, ++at, writer->cells[i].text);
		else
			sqlite3_bind_text(statement, ++at, writer->cells[i].text, -1,
					  SQLITE_STATIC);
	}
	insert->bound_count = at;
}

/* The table of details has no caption, and only the rows that have something for it. */
static void insert_row(struct row_writer *writer, enum event_type type, bool is_details)
{
	const char *table =
		is_details ? event_columns[type].details_table : event_columns[type].table;
	struct insert *insert = &writer->inserts[type][is_details];
	uint64_t cells;

	if (!insert->own_cells)
		insert->own_cells = cells_in_table(writer->store, type, table);
	cells = writer->known_cells & insert->own_cells;
	if (is_details && !cells)
		return;
	if (cells & ~insert->named_cells || insert->row_count == 0 ||
	    insert->row_count == SINGLE_ROWS) {
		flush_insert(writer->store, insert);
		insert->named_cells |= cells;
		insert->batch_rows = insert->row_count < SINGLE_ROWS ? 1 : BATCH_ROWS;
		prepare_insert(writer->store, insert, type, table, !is_details);
	}
	if (writer->store->failed)
		return;
	bind_row(writer, insert, type, !is_details);
	insert->row_count++;
	insert->last_id = writer->id;
	if (++insert->bound_rows == insert->batch_rows)
		flush_insert(writer->store, insert);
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

static struct pause_json *next_json(struct row_writer *writer)
{
	return &writer->json[writer->inserts[EVENT_PAUSE][true].row_count % BATCH_ROWS];
}

static const char *ages_json(struct row_writer *writer, const struct pause *pause)
{
	char *json = next_json(writer)->ages, *out = stpcpy(json, "[");

	for (size_t i = 0; i < pause->age_count; i++)
		out = put_number(out, pause->age_bytes[i], i + 1 < pause->age_count ? ',' : ']');
	*out = '\0';
	return pause->age_count ? json : NULL;
}

static const char *phases_json(struct row_writer *writer, const struct pause *pause)
{
	char *json = next_json(writer)->phases, *out = json;

	for (size_t i = 0; i < pause->phase_count; i++) {
		struct caption caption = { .words[WORD_NAME] = pause->phases[i].name };

		out = stpcpy(out, i == 0 ? "[[" : ",[");
		out = put_number(out, number_of(writer, &caption), ',');
		out = put_number(out, pause->phases[i].duration_ns, ',');
		out = put_number(out, pause->phases[i].nested, ']');
	}
	stpcpy(out, "]");
	return pause->phase_count ? json : NULL;
}

static void take_word(struct caption *caption, const struct column *column, const void *record)
{
	int64_t cell = column_cell(column, record);

	if (column->kind == COLUMN_NAME)
		caption->words[column->word] = column_string(column, record);
	else if (column->kind != COLUMN_CHOICE)
		caption->marks = cell;
	else if ((size_t)cell < column->choice_count)
		caption->words[column->word] = column->choices[cell];
}

/* Long texts are always the event's. */
static void fill_cells(struct row_writer *writer, size_t first, const struct columns *columns,
		       const void *record, const struct event *event)
{
	const struct column *column = columns->items, *end = column + columns->count;
	uint64_t known_cells = 0;
	size_t i = first;

	for (; column->kind == COLUMN_NUMBER; column++, i++) {
		writer->cells[i].number = column_number(column, record);
		known_cells |= (uint64_t)known(writer->cells[i].number) << i;
	}
	for (; column < end && column_fits_cell(column); column++, i++)
		take_word(&writer->caption, column, record);
	for (; column < end; column++, i++) {
		writer->cells[i].text =
			column->kind == COLUMN_AGES	? ages_json(writer, &event->pause)
			: column->kind == COLUMN_PHASES ? phases_json(writer, &event->pause)
							: column_string(column, event);
		known_cells |= (uint64_t)(writer->cells[i].text != NULL) << i;
		writer->text_cells |= UINT64_C(1) << i;
	}
	writer->known_cells |= known_cells;
}

uint64_t row_write(struct row_writer *writer, int64_t id, const struct event *event,
		   const struct derived *derived)
{
	const struct columns *own = &event_columns[event->type];
	struct event stored = *event;

	if (!writer->id)
		writer->is_last_run =
			db_number(writer->store, SQL_LAST_RUN_EVER) == run_of_event(id);
	writer->id = id;
	writer->known_cells = writer->text_cells = 0;
	writer->caption = (struct caption){ 0 };
	event_omit_implied(&stored);
	fill_cells(writer, 0, own, &stored, &stored);
	if (event->type == EVENT_PAUSE)
		fill_cells(writer, own->count, &derived_columns, derived, &stored);
	writer->caption_number = number_of(writer, &writer->caption);
	insert_row(writer, event->type, false);
	if (own->details_table)
		insert_row(writer, event->type, true);
	return writer->known_cells;
}

void row_writer_flush(struct row_writer *writer)
{
	for (size_t i = 0; i < 2 * (size_t)EVENT_TYPE_COUNT; i++) {
		flush_insert(writer->store, &writer->inserts[i / 2][i % 2]);
		writer->inserts[i / 2][i % 2].last_id = 0;
	}
	writer->id = 0;
	memset(writer->captions, 0, sizeof writer->captions);
}

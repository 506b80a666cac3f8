#include "store/sql_help.h"

#include "base/memory.h"
#include "base/span.h"
#include "base/text.h"
#include "store/db.h"

#include <ctype.h>
#include <stdlib.h>

/* Owns its strings, and ends with NULL once it is filled. */
struct word_list {
	char **items;
	size_t count, capacity;
};

static void add_rows(struct store *store, sqlite3_stmt *row, struct word_list *list)
{
	while (db_row(store, row))
		*APPEND(list) = xstrdup(db_column_text(row, 0));
	*APPEND(list) = NULL;
	list->count--;
}

static void release_words(struct word_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->items[i]);
	free(list->items);
}

static void append_words(sqlite3_str *out, const struct word_list *list, size_t first)
{
	for (size_t i = first; i < list->count; i++)
		sqlite3_str_appendf(out, "%s%s", i == first ? "" : ", ", list->items[i]);
}

static bool is_word_character(char character)
{
	return isalnum((unsigned char)character) || character == '_';
}

static bool mentions(const char *sql, const char *word)
{
	for (const char *at = sql; (at = strcasestr(at, word)); at++)
		if ((at == sql || !is_word_character(at[-1])) &&
		    !is_word_character(at[strlen(word)]))
			return true;
	return false;
}

static void append_nearest(sqlite3_str *out, const char *wrong, const struct word_list *list)
{
	const char *dot = strrchr(wrong, '.');
	const char *word = dot ? dot + 1 : wrong;
	const char *nearest = text_nearest(word, (const char *const *)list->items);

	/* The usual slip is to leave off the unit. */
	for (size_t i = list->count; i-- > 0;)
		if (span_starts(span_of(list->items[i]), word))
			nearest = list->items[i];
	if (nearest)
		sqlite3_str_appendf(out, "; did you mean %s?", nearest);
}

static void append_columns(sqlite3_str *out, struct store *store, const char *sql,
			   const char *wrong, const struct word_list *tables)
{
	sqlite3_str *lists = sqlite3_str_new(NULL);
	struct word_list columns = { 0 };
	char *text;

	for (size_t i = 0; i < tables->count; i++) {
		size_t first = columns.count;

		if (!mentions(sql, tables->items[i]))
			continue;
		add_rows(store, db_start(store, SQL_COLUMNS_OF, db_text(tables->items[i])),
			 &columns);
		sqlite3_str_appendf(lists, " Columns of %s: ", tables->items[i]);
		append_words(lists, &columns, first);
		sqlite3_str_appendall(lists, ".");
	}
	text = sqlite3_str_finish(lists);
	if (text) {
		append_nearest(out, wrong, &columns);
		sqlite3_str_appendf(out, "%s%s",
				    strchr(sql, '"') ? " Text takes 'single quotes'." : "", text);
	}
	sqlite3_free(text);
	release_words(&columns);
}

int sql_explain_failure(struct store *store, const char *sql, struct error *err)
{
	char *cause = xstrdup(sqlite3_errmsg(store->db)), *message;
	sqlite3_str *out = sqlite3_str_new(NULL);
	struct span wrong = span_of(cause);
	struct word_list tables = { 0 };

	sqlite3_str_appendall(out, cause);
	add_rows(store, db_start(store, SQL_PUBLIC_TABLES), &tables);
	if (span_take(&wrong, "no such table: ")) {
		append_nearest(out, wrong.at, &tables);
		sqlite3_str_appendall(out, " The tables are ");
		append_words(out, &tables, 0);
	} else if (span_take(&wrong, "no such column: ")) {
		append_columns(out, store, sql, wrong.at, &tables);
	}
	message = must_exist(sqlite3_str_finish(out));
	error_set(err, "SQL: %s", message);
	sqlite3_free(message);
	release_words(&tables);
	free(cause);
	return -1;
}

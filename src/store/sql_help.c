#include "store/sql_help.h"

#include "base/names.h"
#include "base/strbuf.h"
#include "base/text.h"
#include "store/db.h"

#include <ctype.h>
#include <stdlib.h>

struct word_list {
	const char **items;
	size_t count, capacity;
};

/* Adds the first column of each row to the list, and to the text. */
static void add_rows(struct store *store, sqlite3_stmt *row, struct names *pool,
		     struct word_list *list, struct strbuf *text)
{
	for (const char *separator = ""; db_row(store, row); separator = ", ") {
		*APPEND(list) = pooled_name(pool, db_column_text(row, 0));
		strbuf_addf(text, "%s%s", separator, db_column_text(row, 0));
	}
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

static const char *nearest_word(const char *wrong, struct word_list *list)
{
	const char *dot = strrchr(wrong, '.'), *word = dot ? dot + 1 : wrong;

	/* The usual slip is to leave off the unit. */
	for (size_t i = 0; i < list->count; i++)
		if (span_starts(span_of(list->items[i]), word))
			return list->items[i];
	*APPEND(list) = NULL;
	return text_nearest(word, list->items);
}

int sql_explain_failure(struct store *store, const char *sql, struct error *err)
{
	struct strbuf message = { xstrdup(sqlite3_errmsg(store->db)) }, table_names = { 0 },
		      help = { 0 };
	struct word_list tables = { 0 }, columns = { 0 };
	struct span wrong = span_of(message.text);
	struct names pool = { 0 };
	const char *nearest = NULL;

	add_rows(store, db_start(store, SQL_PUBLIC_TABLES), &pool, &tables, &table_names);
	if (span_take(&wrong, "no such table: ")) {
		nearest = nearest_word(wrong.at, &tables);
		strbuf_addf(&help, " The tables are %s", table_names.text);
	} else if (span_take(&wrong, "no such column: ")) {
		strbuf_addf(&help, "%s", strchr(sql, '"') ? " Text takes 'single quotes'." : "");
		for (size_t i = 0; i < tables.count; i++) {
			if (!mentions(sql, tables.items[i]))
				continue;
			strbuf_addf(&help, " Columns of %s: ", tables.items[i]);
			add_rows(store, db_start(store, SQL_COLUMNS_OF, db_text(tables.items[i])),
				 &pool, &columns, &help);
			strbuf_addf(&help, ".");
		}
		nearest = nearest_word(wrong.at, &columns);
	}
	if (nearest)
		strbuf_addf(&message, "; did you mean %s?", nearest);
	error_set(err, "SQL: %s%s", message.text, help.text ? help.text : "");
	free(message.text);
	free(table_names.text);
	free(help.text);
	free(tables.items);
	free(columns.items);
	names_release(&pool);
	return -1;
}

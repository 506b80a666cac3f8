#include "store/query.h"

#include "base/strbuf.h"
#include "model/redact.h"
#include "store/columns.h"
#include "store/db.h"
#include "store/percentile.h"
#include "store/schema.h"
#include "store/sql_help.h"

#include <stdlib.h>
#include <strings.h>

struct query {
	struct store *store;
	sqlite3_stmt *statement;
};

/* Of flags, or with user data of a line of the log. */
static void give_redacted(sqlite3_context *context, int count, sqlite3_value **arguments)
{
	const char *text = (const char *)sqlite3_value_text(arguments[0]);

	(void)count;
	if (text && sqlite3_user_data(context))
		sqlite3_result_text(context, text, (int)span_length(redact_line(span_of(text))),
				    SQLITE_TRANSIENT);
	else if (text)
		sqlite3_result_text(context, redact_flags(text), -1, free);
}

/* Release 0.1.0 stored these texts as they came. */
static void append_column(sqlite3_str *sql, const char *name)
{
	if (strcmp(name, "flags") == 0 || strcmp(name, "text") == 0)
		sqlite3_str_appendf(sql, "redacted_%s(%s) AS ", name, name);
	sqlite3_str_appendf(sql, "\"%w\"", name);
}

/* A view in `temp` hides the table of the same name. */
static void append_view(struct store *store, sqlite3_str *sql, const char *name,
			const char *run_ids)
{
	sqlite3_stmt *column = db_start(store, SQL_COLUMNS_OF, db_text(name));

	sqlite3_str_appendf(sql, "CREATE TEMP VIEW \"%w\" AS SELECT ", name);
	for (int i = 0; db_row(store, column); i++) {
		sqlite3_str_appendall(sql, i ? ", " : "");
		append_column(sql, db_column_text(column, 0));
	}
	sqlite3_str_appendf(sql, " FROM main.\"%w\"", name);
	if (run_ids)
		sqlite3_str_appendf(sql, " WHERE %s IN (%s)",
				    strcmp(name, "run_descriptions") == 0 ? "id" : "run_id",
				    run_ids);
	sqlite3_str_appendall(sql, ";");
}

int query_narrow(struct store *store, struct selection selection, struct error *err)
{
	bool is_narrowed = names_runs(&selection);
	sqlite3_str *sql = sqlite3_str_new(NULL);
	struct run_ids ids = { 0 };
	struct strbuf chosen = { 0 };

	if (sqlite3_create_function(store->db, "redacted_flags", 1, SQLITE_UTF8, NULL,
				    give_redacted, NULL, NULL) != SQLITE_OK ||
	    sqlite3_create_function(store->db, "redacted_text", 1, SQLITE_UTF8, store,
				    give_redacted, NULL, NULL) != SQLITE_OK)
		db_fail(store);
	if (is_narrowed)
		history_select(store, selection, &ids, err);
	for (size_t i = 0; i < ids.count; i++)
		strbuf_join(&chosen, ",", "%lld", (long long)ids.items[i]);
	for (sqlite3_stmt *row = db_start(store, SQL_PUBLIC_TABLES); db_row(store, row);) {
		const char *name = db_column_text(row, 0);

		append_view(store, sql, strcmp(name, "runs") == 0 ? "run_descriptions" : name,
			    chosen.text);
	}
	db_script_built(store, sql);
	/* With the figures of this release, whichever wrote the file. */
	schema_write_runs_view(store, "temp");
	free(ids.items);
	free(chosen.text);
	return db_status(store, err);
}

static bool is_harmless_pragma(const char *name, const char *value)
{
	static const char *const reports[] = { "table_info", "table_xinfo", "table_list",
					       "index_list", "index_info",  "integrity_check",
					       "quick_check" };

	for (size_t i = 0; i < COUNT_OF(reports); i++)
		if (strcasecmp(name, reports[i]) == 0)
			return true;
	return !value;
}

/*
 * Notes which events are read. Denies what counts as read-only to SQLite, yet could make a file or
 * change a setting.
 */
static int authorize(void *context, int action, const char *first, const char *second,
		     const char *database, const char *trigger)
{
	struct store *store = context;

	(void)database, (void)trigger;
	for (size_t type = 0; action == SQLITE_READ && type < EVENT_TYPE_COUNT; type++)
		if (strcasecmp(first, event_columns[type].table) == 0 ||
		    (event_columns[type].details_table &&
		     strcasecmp(first, event_columns[type].details_table) == 0))
			store->unwanted_types &= ~(1U << type);
	if (action == SQLITE_PRAGMA)
		return is_harmless_pragma(first, second) ? SQLITE_OK : SQLITE_DENY;
	return action == SQLITE_ATTACH || action == SQLITE_DETACH || action == SQLITE_TRANSACTION ||
			       action == SQLITE_SAVEPOINT
		       ? SQLITE_DENY
		       : SQLITE_OK;
}

static bool holds_a_statement(sqlite3 *db, const char *sql)
{
	sqlite3_stmt *statement = NULL;
	bool holds = sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK || statement;

	sqlite3_finalize(statement);
	return holds;
}

static int prepare(struct query *query, const char *sql, struct error *err)
{
	sqlite3 *db = query->store->db;
	const char *rest;
	int code = sqlite3_prepare_v2(db, sql, -1, &query->statement, &rest);

	if (code == SQLITE_AUTH || (query->statement && !sqlite3_stmt_readonly(query->statement)) ||
	    (code == SQLITE_ERROR && span_starts(span_of(sqlite3_errmsg(db)), "cannot modify")))
		return error_set(err,
				 "SQL: query is read-only; 'gcsift forget' removes runs, and the "
				 "sqlite3 shell can change anything");
	if (code != SQLITE_OK)
		return sql_explain_failure(query->store, sql, err);
	if (!query->statement)
		return error_set(err, "SQL: the statement is empty; try 'SELECT * FROM runs'");
	if (holds_a_statement(db, rest))
		return error_set(err, "SQL: give one statement at a time");
	return 0;
}

struct query *query_open(struct store *store, const char *sql, struct error *err)
{
	struct query *query = xcalloc(1, sizeof *query);

	query->store = store;
	if (percentile_register(store->db) != SQLITE_OK)
		db_fail(store);
	db_script(store, "PRAGMA query_only = ON");
	/* Or else a misspelt "column" would silently be a string. */
	sqlite3_db_config(store->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
	store->unwanted_types = store->access == STORE_TEMPORARY ? ~0U : 0;
	sqlite3_set_authorizer(store->db, authorize, store);
	if (db_status(store, err) < 0 || prepare(query, sql, err) < 0) {
		query_close(query);
		return NULL;
	}
	return query;
}

void query_close(struct query *query)
{
	if (!query)
		return;
	sqlite3_finalize(query->statement);
	sqlite3_set_authorizer(query->store->db, NULL, NULL);
	db_script(query->store, "PRAGMA query_only = OFF");
	free(query);
}

size_t query_column_count(const struct query *query)
{
	return (size_t)sqlite3_column_count(query->statement);
}

const char *query_column_name(const struct query *query, size_t column)
{
	return sqlite3_column_name(query->statement, (int)column);
}

int query_next(struct query *query, struct error *err)
{
	int code = sqlite3_step(query->statement);

	if (code == SQLITE_ROW)
		return 1;
	if (code == SQLITE_ERROR)
		return error_set(err, "SQL: %s", sqlite3_errmsg(query->store->db));
	if (code != SQLITE_DONE)
		db_fail(query->store);
	return db_status(query->store, err);
}

struct value query_value(const struct query *query, size_t column)
{
	sqlite3_stmt *row = query->statement;
	int at = (int)column;
	const char *text;

	switch (sqlite3_column_type(row, at)) {
	case SQLITE_NULL:
		return (struct value){ VALUE_NULL };
	case SQLITE_INTEGER:
		return (struct value){ VALUE_INTEGER, .integer = sqlite3_column_int64(row, at) };
	case SQLITE_FLOAT:
		return (struct value){ VALUE_REAL, .real = sqlite3_column_double(row, at) };
	default:
		text = db_column_text(row, at);
		return (struct value){ VALUE_TEXT, .text = text ? text : "" };
	}
}

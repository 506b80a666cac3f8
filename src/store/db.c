#include "store/db.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char statements_sql[] = {
#include "store/statements.sql.inc"
};

static const struct {
	int code;
	const char *meaning;
} failures[] = {
	{ SQLITE_NOTADB, "not a gcsift database; give a log without --db, or choose another name" },
	{ SQLITE_FULL,
	  "the disk is full; nothing was lost, so free some space and repeat the command" },
	{ SQLITE_BUSY, "another program keeps the database locked; end it and repeat the command" },
	{ SQLITE_READONLY, "cannot write to the database or its folder; check their permissions" },
	{ SQLITE_CORRUPT,
	  "the database is damaged; restore a copy, or ingest the logs into a new one" },
};

void db_fail_because(struct store *store, const char *format, ...)
{
	char cause[sizeof store->failure.message];
	va_list arguments;

	if (store->failed)
		return;
	va_start(arguments, format);
	vsnprintf(cause, sizeof cause, format, arguments);
	va_end(arguments);
	store->failed = true;
	error_set(&store->failure, "%s: %s", store->name, cause);
}

void db_fail(struct store *store)
{
	int code = sqlite3_errcode(store->db), cause = sqlite3_system_errno(store->db);

	for (size_t i = 0; i < COUNT_OF(failures); i++)
		if (failures[i].code == code)
			db_fail_because(store, "%s", failures[i].meaning);
	if (code == SQLITE_CANTOPEN && cause)
		db_fail_because(store, "%s", strerror(cause));
	if (code == SQLITE_IOERR)
		db_fail_because(
			store,
			"%s; nothing was lost, so check the disk's space and repeat the command",
			cause ? strerror(cause) : sqlite3_errmsg(store->db));
	db_fail_because(store, "%s", sqlite3_errmsg(store->db));
}

int db_status(const struct store *store, struct error *err)
{
	if (!store->failed)
		return 0;
	*err = store->failure;
	return -1;
}

void db_script(struct store *store, const char *sql)
{
	if (!store->failed && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
		db_fail(store);
}

sqlite3_stmt *db_prepare(struct store *store, const char *sql)
{
	sqlite3_stmt *statement = NULL;

	if (!store->failed && sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK)
		db_fail(store);
	return statement;
}

static sqlite3_stmt *statement_named(struct store *store, const char *name)
{
	sqlite3_stmt *statement;
	char *heading;

	for (size_t i = 0; i < store->prepared.count; i++)
		if (strcmp(store->prepared.items[i].name, name) == 0)
			return store->prepared.items[i].statement;
	heading = xasprintf("-- name: %s\n", name);
	statement = db_prepare(store, strstr(statements_sql, heading));
	free(heading);
	if (statement)
		*APPEND(&store->prepared) = (struct prepared){ name, statement };
	return statement;
}

static void bind_number(sqlite3_stmt *statement, int parameter, int64_t number)
{
	if (known(number))
		sqlite3_bind_int64(statement, parameter, number);
	else
		sqlite3_bind_null(statement, parameter);
}

bool db_suits_text(const char *text)
{
	char *printable = text_printable(text);
	bool suits = strcmp(printable, text) == 0;

	free(printable);
	return suits;
}

static void bind_text(sqlite3_stmt *statement, int parameter, const char *text)
{
	if (!text)
		sqlite3_bind_null(statement, parameter);
	else if (db_suits_text(text))
		sqlite3_bind_text(statement, parameter, xstrdup(text), -1, free);
	else
		sqlite3_bind_blob64(statement, parameter, xstrdup(text), strlen(text), free);
}

static sqlite3_stmt *start(struct store *store, const char *name, const char *types, va_list values)
{
	sqlite3_stmt *statement = store->failed ? NULL : statement_named(store, name);

	sqlite3_reset(statement);
	for (int i = 0; statement && types[i]; i++) {
		if (types[i] == 'i') {
			bind_number(statement, i + 1, va_arg(values, int64_t));
		} else if (types[i] == 'd') {
			sqlite3_bind_double(statement, i + 1, va_arg(values, double));
		} else if (types[i] == 't') {
			bind_text(statement, i + 1, va_arg(values, const char *));
		} else {
			const void *bytes = va_arg(values, const void *);

			sqlite3_bind_blob(statement, i + 1, bytes, va_arg(values, int),
					  SQLITE_STATIC);
		}
	}
	return statement;
}

sqlite3_stmt *db_start(struct store *store, const char *name, const char *types, ...)
{
	sqlite3_stmt *statement;
	va_list values;

	va_start(values, types);
	statement = start(store, name, types, values);
	va_end(values);
	return statement;
}

bool db_row(struct store *store, sqlite3_stmt *statement)
{
	int code = store->failed ? SQLITE_DONE : sqlite3_step(statement);

	if (code == SQLITE_ROW)
		return true;
	if (code != SQLITE_DONE)
		db_fail(store);
	sqlite3_reset(statement);
	return false;
}

void db_do(struct store *store, const char *name, const char *types, ...)
{
	sqlite3_stmt *statement;
	va_list values;

	va_start(values, types);
	statement = start(store, name, types, values);
	va_end(values);
	while (db_row(store, statement))
		continue;
}

int64_t db_number(struct store *store, const char *name, const char *types, ...)
{
	sqlite3_stmt *statement;
	int64_t number;
	va_list values;

	va_start(values, types);
	statement = start(store, name, types, values);
	va_end(values);
	number = db_row(store, statement) ? db_column_number(statement, 0) : UNKNOWN;
	sqlite3_reset(statement);
	return number;
}

int64_t db_column_number(sqlite3_stmt *statement, int column)
{
	sqlite3_value *value = sqlite3_column_value(statement, column);

	return sqlite3_value_type(value) == SQLITE_NULL ? UNKNOWN : sqlite3_value_int64(value);
}

const char *db_column_text(sqlite3_stmt *statement, int column)
{
	return (const char *)sqlite3_column_text(statement, column);
}

int db_end(struct store *store, struct error *err)
{
	/* A statement left between two rows would keep the file locked. */
	for (size_t i = 0; i < store->prepared.count; i++)
		sqlite3_reset(store->prepared.items[i].statement);
	db_do(store, "commit", "");
	if (store->db && !sqlite3_get_autocommit(store->db))
		sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
	return db_status(store, err);
}

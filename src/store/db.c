#include "store/db.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define RETRY_MS 20
#define LONG_WAIT_TRIES (5 * 1000 / RETRY_MS)
#define MAX_TRIES (3600 * 1000 / RETRY_MS)
#define INSIST_TRIES (2 * 1000 / RETRY_MS)
#define INSIST_MS 200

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
	char *cause = FORMAT_ARGUMENTS(format);

	if (!store->failed)
		error_set(&store->failure, "%s: %s", store->name, cause);
	store->failed = true;
	free(cause);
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

void db_check_spool(struct store *store, const struct spool *spool)
{
	if (spool->failed)
		db_fail_because(store, "%s", spool->failure.message);
}

int db_status(struct store *store, struct error *err)
{
	if (store->unlocked_since_ns && store->unlocked_since_ns != db_changed_at_ns(store))
		db_fail_because(store, "it changed while it was read; repeat the command");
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

static sqlite3_stmt *db_prepare(struct store *store, const char *sql)
{
	sqlite3_stmt *statement = NULL;

	if (!store->failed && sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK)
		db_fail(store);
	return statement;
}

void db_script_built(struct store *store, sqlite3_str *sql)
{
	if (!store->failed)
		db_script(store, must_exist(sqlite3_str_value(sql)));
	sqlite3_free(sqlite3_str_finish(sql));
}

sqlite3_stmt *db_prepare_built(struct store *store, sqlite3_str *sql)
{
	sqlite3_stmt *statement = db_prepare(store, must_exist(sqlite3_str_value(sql)));

	sqlite3_free(sqlite3_str_finish(sql));
	return statement;
}

static sqlite3_stmt *prepared(struct store *store, enum statement name)
{
	const char *sql = statements_sql;

	if (!store->statements[name]) {
		for (size_t i = 0; i <= name; i++)
			sql = strstr(sql, "\n-- name: ") + 1;
		store->statements[name] = db_prepare(store, sql);
	}
	return store->statements[name];
}

void db_bind_text(sqlite3_stmt *statement, int parameter, const char *text)
{
	char *printable = text_printable(text);

	if (strcmp(printable, text) == 0)
		sqlite3_bind_text(statement, parameter, text, -1, SQLITE_TRANSIENT);
	else
		sqlite3_bind_blob64(statement, parameter, text, strlen(text), SQLITE_TRANSIENT);
	free(printable);
}

void db_bind_number(sqlite3_stmt *statement, int parameter, int64_t number)
{
	if (statement && known(number))
		sqlite3_bind_int64(statement, parameter, number);
	else if (statement)
		sqlite3_bind_null(statement, parameter);
}

sqlite3_stmt *db_bind(struct store *store, enum statement name, const struct db_value *values)
{
	sqlite3_stmt *statement = store->failed ? NULL : prepared(store, name);
	int count = 0;

	if (!statement)
		return NULL;
	sqlite3_reset(statement);
	for (; values->type; values++) {
		count++;
		if (values->type == SQLITE_FLOAT)
			sqlite3_bind_double(statement, count, values->real);
		else if (values->type == SQLITE_TEXT)
			db_bind_text(statement, count, values->bytes);
		else if (values->type == SQLITE_BLOB)
			sqlite3_bind_blob64(statement, count, values->bytes, values->number,
					    SQLITE_STATIC);
		else
			db_bind_number(statement, count, values->number);
	}
	assert(count == sqlite3_bind_parameter_count(statement));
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

int64_t db_finish(struct store *store, sqlite3_stmt *statement)
{
	int64_t number;

	if (!db_row(store, statement))
		return UNKNOWN;
	number = db_column_number(statement, 0);
	while (db_row(store, statement))
		continue;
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

int db_wait(void *context, int tries)
{
	struct store *store = context;

	if (tries == LONG_WAIT_TRIES && store->on_long_wait)
		store->on_long_wait(store->name);
	sqlite3_sleep(RETRY_MS);
	return tries < MAX_TRIES;
}

/*
 * While SQLite itself waits for readers to leave it lets no new ones in, so behind one slow reader
 * all would wait. It gets to do that only for a moment, now and then, lest the writer starve.
 */
void db_script_alone(struct store *store, const char *sql)
{
	for (int tries = 0; !store->failed; tries++) {
		int code;

		sqlite3_busy_timeout(store->db,
				     tries % INSIST_TRIES == INSIST_TRIES - 1 ? INSIST_MS : 0);
		code = sqlite3_exec(store->db, sql, NULL, NULL, NULL);
		if (code != SQLITE_OK && (code != SQLITE_BUSY || !db_wait(store, tries)))
			db_fail(store);
		sqlite3_busy_handler(store->db, db_wait, store);
		if (code == SQLITE_OK)
			return;
	}
}

void db_begin_write(struct store *store)
{
	db_script_alone(store, "BEGIN EXCLUSIVE");
}

int64_t db_changed_at_ns(const struct store *store)
{
	struct stat file;

	return stat(store->path, &file) < 0 ? 0 : timespec_ns(file.st_ctim);
}

int db_end(struct store *store, struct error *err)
{
	/* A statement left between two rows would keep the file locked. */
	for (size_t i = 0; i < STATEMENT_COUNT; i++)
		sqlite3_reset(store->statements[i]);
	db_script(store, "COMMIT");
	if (store->db && !sqlite3_get_autocommit(store->db))
		sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
	return db_status(store, err);
}

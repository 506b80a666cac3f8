#include "store/db.h"

#include "base/memory.h"
#include "store/row_read.h"
#include "store/row_write.h"
#include "store/schema.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_path(struct store *store)
{
	struct stat status;
	char *folder;

	if (stat(store->path, &status) == 0) {
		if (!S_ISREG(status.st_mode))
			db_fail_because(store,
					"not a file; --db takes the name of a database file");
		/* SQLite takes a file of one byte for an empty one. */
		else if (status.st_size == 1)
			db_fail_because(store, "not a gcsift database; choose another name");
	} else if (store->access == STORE_READ || store->access == STORE_CHANGE) {
		db_fail_because(store, "%s; 'gcsift ingest --db FILE LOG' makes a database",
				strerror(errno));
	} else {
		store->is_new = true;
		folder = xstrndup(store->path, strrchr(store->path, '/') + 1 - store->path);
		if (access(folder, W_OK | X_OK) < 0)
			db_fail_because(store, "%s", strerror(errno));
		free(folder);
	}
}

static void connect_to(struct store *store, const char *file, int flags)
{
	if (sqlite3_open_v2(file, &store->db, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
		db_fail(store);
		return;
	}
	sqlite3_busy_handler(store->db, db_wait, store);
	sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
}

/* UNKNOWN without one. */
static int64_t write_ahead_log_bytes(const struct store *store)
{
	char *log = xasprintf("%s-wal", sqlite3_db_filename(store->db, "main"));
	struct stat status;
	int64_t bytes = stat(log, &status) == 0 ? status.st_size : UNKNOWN;

	free(log);
	return bytes;
}

/*
 * After --follow was killed, the sqlite3 shell leaves the file in WAL mode without its log, which
 * a reader without write access cannot make. The file is then whole, and is read without locks.
 */
static void reconnect_if_locked_out(struct store *store)
{
	int64_t changed_at_ns = db_changed_at_ns(store);
	sqlite3_str *uri;

	sqlite3_exec(store->db, "PRAGMA schema_version", NULL, NULL, NULL);
	if (sqlite3_extended_errcode(store->db) != SQLITE_READONLY_DIRECTORY ||
	    known(write_ahead_log_bytes(store)))
		return;
	uri = sqlite3_str_new(NULL);
	sqlite3_str_appendall(uri, "file:");
	for (const char *at = store->path; *at; at++)
		sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*at);
	sqlite3_str_appendall(uri, "?immutable=1");
	sqlite3_close(store->db);
	connect_to(store, must_exist(sqlite3_str_value(uri)),
		   SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
	sqlite3_free(sqlite3_str_finish(uri));
	store->unlocked_since_ns = changed_at_ns;
}

/* Even a reader asks to write where it may: only so can it undo what a killed writer left. */
void store_connect(struct store *store)
{
	bool creates = store->access != STORE_READ && store->access != STORE_CHANGE;

	if (store->db || store->failed)
		return;
	connect_to(store, store->path, SQLITE_OPEN_READWRITE | (creates ? SQLITE_OPEN_CREATE : 0));
	if (store->access == STORE_READ && !store->failed)
		reconnect_if_locked_out(store);
	schema_prepare(store);
	if (store->access == STORE_FOLLOW)
		db_script_alone(store, "PRAGMA journal_mode = WAL");
	if (store->access == STORE_READ)
		db_script(store, "BEGIN");
}

struct store *store_open(const char *path, enum store_access access,
			 void (*on_long_wait)(const char *name), struct error *err)
{
	struct store *store = xcalloc(1, sizeof *store);

	/* With "./", names such as ":memory:" and "file:x" are files like any other. */
	store->path = path ? xasprintf("%s%s", *path == '/' ? "" : "./", path) : xstrdup("");
	store->name = xstrdup(path ? path : "the temporary database (see $TMPDIR)");
	store->working_folder = getcwd(NULL, 0);
	if (!store->working_folder)
		store->working_folder = xstrdup(".");
	store->access = access;
	store->on_long_wait = on_long_wait;
	store->row_reader = row_reader_new(store);
	store->row_writer = row_writer_new(store);
	if (path)
		check_path(store);
	if (!store->is_new || access == STORE_FOLLOW)
		store_connect(store);
	if (db_status(store, err) < 0) {
		store_abandon(store);
		return NULL;
	}
	return store;
}

/*
 * Makes it one plain file again, which needs no write access to read, unless others have it open.
 * Every command does so, since the one that followed a log may have been killed.
 */
static void end_write_ahead_log(struct store *store)
{
	sqlite3_busy_handler(store->db, NULL, NULL);
	if (!sqlite3_get_autocommit(store->db))
		sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
	sqlite3_exec(store->db, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
}

/* Under a lock, since another writer may have come meanwhile. */
static void remove_if_unused(struct store *store)
{
	store->failed = false;
	db_script(store, "BEGIN EXCLUSIVE");
	if (!known(write_ahead_log_bytes(store)) &&
	    (db_number(store, SQL_TABLE_COUNT) == 0 || !known(db_number(store, SQL_LAST_RUN))) &&
	    !store->failed)
		unlink(store->path);
}

static void release(struct store *store, bool has_failed)
{
	if (!store)
		return;
	row_reader_free(store->row_reader);
	row_writer_free(store->row_writer);
	for (size_t i = 0; i < STATEMENT_COUNT; i++)
		sqlite3_reset(store->statements[i]);
	if (store->accepted) {
		end_write_ahead_log(store);
		if (has_failed && store->is_new)
			remove_if_unused(store);
	} else if (store->db && sqlite3_db_filename(store->db, "main") &&
		   write_ahead_log_bytes(store) > 0) {
		/* Closing would fold the write-ahead log of a refused database into it. */
		sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
	}
	for (size_t i = 0; i < STATEMENT_COUNT; i++)
		sqlite3_finalize(store->statements[i]);
	sqlite3_close(store->db);
	free(store->path);
	free(store->working_folder);
	free(store->name);
	free(store);
}

void store_close(struct store *store)
{
	release(store, false);
}

void store_abandon(struct store *store)
{
	release(store, true);
}

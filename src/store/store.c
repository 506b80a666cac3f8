#include "store/db.h"

#include "base/memory.h"
#include "store/inserter.h"
#include "store/rows.h"
#include "store/schema.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define RETRY_MS 20
#define LONG_WAIT_TRIES (5 * 1000 / RETRY_MS)
#define MAX_TRIES (3600 * 1000 / RETRY_MS)

static int wait_for_lock(void *context, int tries)
{
	struct store *store = context;

	if (tries == LONG_WAIT_TRIES && store->on_long_wait)
		store->on_long_wait(store->name);
	sqlite3_sleep(RETRY_MS);
	return tries < MAX_TRIES;
}

static void check_path(struct store *store, const char *path)
{
	bool creates = store->access == STORE_CREATE || store->access == STORE_FOLLOW;
	struct stat status;

	if (stat(path, &status) == 0) {
		if (!S_ISREG(status.st_mode))
			db_fail_because(store,
					"not a file; --db takes the name of a database file");
		/* SQLite takes a file of one byte for an empty one. */
		else if (status.st_size == 1)
			db_fail_because(store, "not a gcsift database; choose another name");
	} else if (!creates) {
		db_fail_because(store, "%s; 'gcsift ingest --db FILE LOG' makes a database",
				strerror(errno));
	}
}

/* Even a reader asks to write where it may: only so can it undo what a killed writer left. */
static void connect_to(struct store *store, const char *path)
{
	int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
	/* With "./", names such as ":memory:" and "file:x" are files like any other. */
	char *file = path ? xasprintf("%s%s", *path == '/' ? "" : "./", path) : xstrdup("");

	if (store->access != STORE_READ && store->access != STORE_CHANGE)
		flags |= SQLITE_OPEN_CREATE;
	if (path)
		check_path(store, file);
	if (!store->failed && sqlite3_open_v2(file, &store->db, flags, NULL) != SQLITE_OK)
		db_fail(store);
	free(file);
	if (store->failed)
		return;
	sqlite3_busy_handler(store->db, wait_for_lock, store);
	sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
}

/* SQLite does not always wait for the lock that this change needs. */
static void start_write_ahead_log(struct store *store)
{
	for (int tries = 0; !store->failed; tries++) {
		int code = sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);

		if (code == SQLITE_OK)
			return;
		if (code != SQLITE_BUSY || !wait_for_lock(store, tries))
			db_fail(store);
	}
}

struct store *store_open(const char *path, enum store_access access,
			 void (*on_long_wait)(const char *name), struct error *err)
{
	struct store *store = xcalloc(1, sizeof *store);

	store->name = xstrdup(path ? path : "the temporary database (see $TMPDIR)");
	store->access = access;
	store->on_long_wait = on_long_wait;
	store->rows = rows_new(store);
	connect_to(store, path);
	store->inserter = inserter_new(store);
	schema_prepare(store);
	if (access == STORE_FOLLOW)
		start_write_ahead_log(store);
	if (access == STORE_READ)
		db_do(store, "begin_read", "");
	if (db_status(store, err) < 0) {
		store_close(store);
		return NULL;
	}
	return store;
}

/* Closing would fold the write-ahead log of a refused database into it. */
static void spare_foreign_log(struct store *store)
{
	char *log = xasprintf("%s-wal", sqlite3_db_filename(store->db, "main"));
	struct stat status;

	if (stat(log, &status) == 0 && status.st_size > 0)
		sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
	free(log);
}

/* Makes it one plain file again, which needs no write access to read, unless others have it open.
 */
static void end_write_ahead_log(struct store *store)
{
	sqlite3_busy_handler(store->db, NULL, NULL);
	sqlite3_exec(store->db, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
}

void store_close(struct store *store)
{
	if (!store)
		return;
	rows_free(store->rows);
	inserter_free(store->inserter);
	for (size_t i = 0; i < store->prepared.count; i++)
		sqlite3_finalize(store->prepared.items[i].statement);
	if (store->accepted && store->access == STORE_FOLLOW)
		end_write_ahead_log(store);
	else if (!store->accepted && store->db && sqlite3_db_filename(store->db, "main"))
		spare_foreign_log(store);
	sqlite3_close(store->db);
	free(store->prepared.items);
	free(store->name);
	free(store);
}

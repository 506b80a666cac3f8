/*
 * The connection, as the store's own files see it. The first failure sticks: later statements do
 * nothing and yield no rows, so a sequence of them needs one check, at its end.
 */
#ifndef GCSIFT_STORE_DB_H
#define GCSIFT_STORE_DB_H

#include "base/quantity.h"
#include "store/store.h"

#include <sqlite3.h>
#include <stddef.h>

struct prepared {
	const char *name;
	sqlite3_stmt *statement;
};

struct store {
	sqlite3 *db;
	char *name; /* for messages */
	enum store_access access;
	bool accepted; /* it is a database of ours */
	bool failed;
	struct error failure;
	void (*on_long_wait)(const char *name);
	struct {
		struct prepared *items;
		size_t count, capacity;
	} prepared;
	struct rows *rows;
	struct inserter *inserter;
};

/* Records SQLite's last error, in words for the user. */
void db_fail(struct store *store);
void db_fail_because(struct store *store, const char *format, ...) PRINTF_LIKE(2, 3);
/* 0, or -1 with the first failure in *err. */
int db_status(const struct store *store, struct error *err);

void db_script(struct store *store, const char *sql);
/* The caller finalizes it. NULL after a failure. */
sqlite3_stmt *db_prepare(struct store *store, const char *sql);

/*
 * Starts the statement of that name in statements.sql. `types` has a letter for each parameter:
 * i for int64_t, d for double, t for text, and b for bytes with an int length. UNKNOWN and NULL are
 * bound as NULL.
 */
sqlite3_stmt *db_start(struct store *store, const char *name, const char *types, ...);
/* Steps to the next row; false at the end and after a failure. */
bool db_row(struct store *store, sqlite3_stmt *statement);
/* The same, run to its end. */
void db_do(struct store *store, const char *name, const char *types, ...);
/* The same, for the first column of the first row; UNKNOWN without one. */
int64_t db_number(struct store *store, const char *name, const char *types, ...);

int64_t db_column_number(sqlite3_stmt *statement, int column);
const char *db_column_text(sqlite3_stmt *statement, int column);
/* Broken UTF-8 in a TEXT value stops readers such as Python, so other bytes are stored as a BLOB.
 */
bool db_suits_text(const char *text);

/* Commits, or rolls back after a failure. Returns db_status(). */
int db_end(struct store *store, struct error *err);

#endif

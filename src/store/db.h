/*
 * The connection, as the store's own files see it. The first failure sticks: later statements do
 * nothing and yield no rows, so a sequence of them needs one check, at its end.
 */
#ifndef GCSIFT_STORE_DB_H
#define GCSIFT_STORE_DB_H

#include "base/quantity.h"
#include "base/spool.h"
#include "store/store.h"

#include <sqlite3.h>
#include <stddef.h>

enum statement {
#include "store/statement_names.inc"
	STATEMENT_COUNT
};

struct store {
	sqlite3 *db;	   /* NULL while the file is yet to be made */
	char *path, *name; /* the name is for messages */
	char *working_folder;
	enum store_access access;
	bool accepted;	  /* it is a database of ours */
	bool is_new;	  /* there was no such file */
	bool is_format_1; /* as a reader takes it */
	bool failed;
	struct error failure;
	void (*on_long_wait)(const char *name);
	/* Where the file is read without locks: its last change before that. Else 0. */
	int64_t unlocked_since_ns;
	/* Of a temporary store: a bit for each type of event that its one query has no use for. */
	unsigned unwanted_types;
	sqlite3_stmt *statements[STATEMENT_COUNT];
	struct row_reader *row_reader;
	struct row_writer *row_writer;
};

/* Records SQLite's last error, in words for the user. */
void db_fail(struct store *store);
void db_fail_because(struct store *store, const char *format, ...) PRINTF_LIKE(2, 3);
/* Makes a failure of the spool the store's. */
void db_check_spool(struct store *store, const struct spool *spool);
/* 0, or -1 with the first failure in *err. */
int db_status(struct store *store, struct error *err);

void db_script(struct store *store, const char *sql);
/* These free the SQL. The caller finalizes the statement, which is NULL after a failure. */
void db_script_built(struct store *store, sqlite3_str *sql);
sqlite3_stmt *db_prepare_built(struct store *store, sqlite3_str *sql);

/* A parameter. UNKNOWN and NULL are bound as NULL. */
struct db_value {
	int type;	/* SQLITE_INTEGER and so on */
	int64_t number; /* or the length of a blob */
	double real;
	const void *bytes;
};

static inline struct db_value db_int(int64_t number)
{
	return (struct db_value){ SQLITE_INTEGER, number };
}

static inline struct db_value db_real(double real)
{
	return (struct db_value){ SQLITE_FLOAT, .real = real };
}

static inline struct db_value db_text(const char *text)
{
	return (struct db_value){ text ? SQLITE_TEXT : SQLITE_INTEGER, UNKNOWN, .bytes = text };
}

static inline struct db_value db_blob(const void *bytes, size_t length)
{
	return (struct db_value){ SQLITE_BLOB, (int64_t)length, .bytes = bytes };
}

/* The statement may be NULL. */
void db_bind_number(sqlite3_stmt *statement, int parameter, int64_t number);
/* Takes a copy. Broken UTF-8 stops readers such as Python, so such text is bound as a BLOB. */
void db_bind_text(sqlite3_stmt *statement, int parameter, const char *text);
/* The values end with one that has no type. */
sqlite3_stmt *db_bind(struct store *store, enum statement name, const struct db_value *values);
/* Steps to the next row; false at the end and after a failure. */
bool db_row(struct store *store, sqlite3_stmt *statement);
/* Runs the statement to its end. Returns the first column of its first row, or UNKNOWN. */
int64_t db_finish(struct store *store, sqlite3_stmt *statement);

/* Each takes the store, a statement of statements.sql, and a db_value for each parameter. */
#define db_start(store, ...) DB_BIND(store, __VA_ARGS__, { 0 })
#define DB_BIND(store, name, ...) db_bind(store, name, (const struct db_value[]){ __VA_ARGS__ })
#define db_number(store, ...) db_finish(store, db_start(store, __VA_ARGS__))
#define db_do(store, ...) ((void)db_number(store, __VA_ARGS__))

int64_t db_column_number(sqlite3_stmt *statement, int column);
const char *db_column_text(sqlite3_stmt *statement, int column);

/* The busy handler: waits a moment, and returns whether to try again. */
int db_wait(void *context, int tries);
/* Runs SQL that needs the file to itself, and keeps no reader out while it waits for that. */
void db_script_alone(struct store *store, const char *sql);
void db_begin_write(struct store *store);
/* When the file was last changed, or 0. */
int64_t db_changed_at_ns(const struct store *store);
/* Commits, or rolls back after a failure. Returns db_status(). */
int db_end(struct store *store, struct error *err);

#endif

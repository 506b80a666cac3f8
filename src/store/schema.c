#include "store/schema.h"

#include "analysis/figure.h"
#include "base/memory.h"
#include "store/db.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define APPLICATION_ID 0x67637366 /* "gcsf" */

static const char format_1_sql[] = {
#include "store/format_1.sql.inc"
};
static const char format_2_sql[] = {
#include "store/format_2.sql.inc"
};

/* Script N takes a database from format N to N + 1. A new database runs them all. */
static const char *const migrations[] = { format_1_sql, format_2_sql };

#define CURRENT_VERSION ((int64_t)COUNT_OF(migrations))

/* 0 for an empty file. */
static int64_t checked_version(struct store *store)
{
	sqlite3_stmt *row = db_start(store, SQL_IDENTITY);
	int64_t application, version, table_count;

	if (!db_row(store, row))
		return 0;
	application = db_column_number(row, 0);
	version = db_column_number(row, 1);
	table_count = db_column_number(row, 2);
	sqlite3_reset(row);
	if (application == APPLICATION_ID ? version < 1 : application || version || table_count)
		db_fail_because(store, "not a gcsift database: it belongs to another program; "
				       "choose another name");
	if (version > CURRENT_VERSION)
		db_fail_because(store,
				"written by a newer gcsift (schema version %" PRId64
				", and this one knows %" PRId64 "); upgrade gcsift",
				version, CURRENT_VERSION);
	return version;
}

static bool runs_view_has_every_figure(struct store *store)
{
	sqlite3_stmt *row = db_start(store, SQL_COLUMNS_OF, db_text("runs"));
	size_t count = 0;

	while (db_row(store, row))
		count += figure_named(db_column_text(row, 0)) != FIGURE_COUNT;
	return count == FIGURE_COUNT;
}

/* Made from the table of figures, so that a new figure needs no migration. */
void schema_write_runs_view(struct store *store, const char *database)
{
	sqlite3_str *sql = sqlite3_str_new(NULL);

	sqlite3_str_appendf(sql, "DROP VIEW IF EXISTS %s.runs; CREATE VIEW %s.runs AS\nSELECT r.*",
			    database, database);
	for (size_t i = 0; i < FIGURE_COUNT; i++)
		sqlite3_str_appendf(
			sql,
			",\n\t(SELECT value FROM figures WHERE run_id = r.id AND name = %Q) AS %s",
			figure_table[i].name, figure_table[i].name);
	sqlite3_str_appendall(sql, "\nFROM run_descriptions r");
	db_script_built(store, sql);
}

static void upgrade(struct store *store)
{
	char *stamp = xasprintf("PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
				APPLICATION_ID, CURRENT_VERSION);
	struct error kept_in_store;

	db_begin_write(store);
	/* Asked again, since another writer may have done it while this one waited. */
	for (int64_t version = checked_version(store); !store->failed && version < CURRENT_VERSION;
	     version++)
		db_script(store, migrations[version]);
	db_script(store, stamp);
	schema_write_runs_view(store, "main");
	db_end(store, &kept_in_store);
	free(stamp);
}

void schema_prepare(struct store *store)
{
	int64_t version = checked_version(store);

	if (version == 0 && (store->access == STORE_READ || store->access == STORE_CHANGE))
		db_fail_because(store, "the database is empty; 'gcsift ingest' fills it");
	store->accepted = !store->failed;
	store->is_format_1 = version == 1 && store->access == STORE_READ;
	if (version == 0)
		db_script(store, "PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL");
	if (store->access != STORE_READ &&
	    (version < CURRENT_VERSION || !runs_view_has_every_figure(store)))
		upgrade(store);
}

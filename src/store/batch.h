/*
 * Rows on their way into the database. SQLite reads them through a virtual table, many for each
 * statement and without the columns that are never known, which halves the cost of binding them.
 */
#ifndef GCSIFT_STORE_BATCH_H
#define GCSIFT_STORE_BATCH_H

#include "store/columns.h"
#include "store/store.h"

/* A number, or the result of batch_text(). UNKNOWN is NULL. */
struct batch_row {
	int64_t id, caption;
	int64_t cells[MAX_COLUMNS]; /* of the columns that have names, in order */
};

struct batch;

/* Call it once for a connection. Failures, here and below, stick to the store. */
void batch_register(struct store *store);

/* The table has the columns of `own`, and then those of `more` if given. */
struct batch *batch_new(struct store *store, const struct columns *own, const struct columns *more);
void batch_free(struct batch *batch);

/* A row for the caller to fill. It may write the earlier ones first. */
struct batch_row *batch_add(struct batch *batch);
/* Keeps a copy of the text for the last row, and returns its cell. */
int64_t batch_text(struct batch *batch, const char *text, size_t length);
void batch_flush(struct batch *batch);

#endif

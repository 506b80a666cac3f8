/* Turns events into rows of their tables. Failures stick to the store. */
#ifndef GCSIFT_STORE_ROW_WRITE_H
#define GCSIFT_STORE_ROW_WRITE_H

#include "analysis/derived.h"
#include "model/event.h"
#include "store/store.h"

struct row_writer *row_writer_new(struct store *store);
void row_writer_free(struct row_writer *writer);

/*
 * The events up to a flush must be of one run, and have names that last until then. Returns a bit
 * for each column that got a value.
 */
uint64_t row_write(struct row_writer *writer, int64_t id, const struct event *event,
		   const struct derived *derived);
void row_writer_flush(struct row_writer *writer);

#endif

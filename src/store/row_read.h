/* Reads and deletes the rows of events. Failures stick to the store. */
#ifndef GCSIFT_STORE_ROW_READ_H
#define GCSIFT_STORE_ROW_READ_H

#include "store/columns.h"
#include "store/event_buffer.h"
#include "store/store.h"

#define MAX_POSITION INT64_C(0xffffffff)

static inline int64_t event_id(int64_t run_id, int64_t position)
{
	return (int64_t)((uint64_t)run_id << 32) + position;
}

static inline int64_t run_of_event(int64_t id)
{
	return id >> 32;
}

/* The store's statements on events, each prepared at its first use. */
struct row_reader *row_reader_new(struct store *store);
void row_reader_free(struct row_reader *rows);

/* Deletes this event and all the later ones of its run. */
void rows_delete_from(struct row_reader *rows, int64_t id);

/* Counts the run's events of each type. False if some were deleted by hand. */
bool rows_count(struct row_reader *rows, int64_t run_id, int64_t counts[EVENT_TYPE_COUNT]);

/* All, unless the run has that many events and says which it uses. */
struct column_set rows_used_columns(struct row_reader *rows, int64_t run_id, int64_t least_events);

/* Appends this event and all the later ones of its run to the buffer, and seals that. */
void rows_load(struct row_reader *rows, int64_t id, struct event_buffer *buffer);

/*
 * Starts to read the events of one run between two ids, in their order. With `like`, only those of
 * its type and, if that is known, its duration. Names go into the pool.
 */
void rows_start(struct row_reader *rows, int64_t first_id, int64_t last_id,
		const struct event *like, struct names *pool);
/* It lasts until the next call. NULL at the end. */
const struct event *rows_next(struct row_reader *rows);
/* Ends a reading before its end, which a commit requires. */
void rows_stop(struct row_reader *rows);

#endif

/* Reads and deletes the rows of events. Failures stick to the store. */
#ifndef GCSIFT_STORE_ROW_READ_H
#define GCSIFT_STORE_ROW_READ_H

#include "base/names.h"
#include "model/event.h"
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

int64_t rows_count(struct row_reader *rows, int64_t run_id, enum event_type type);

/* An event that was read. Its text lasts until the next reading of that type. */
struct stored_event {
	int64_t id;
	struct event event;
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
};

/* Starts to read events of one type, from this id to the end of its run. Names go into the pool. */
void rows_seek(struct row_reader *rows, enum event_type type, int64_t id, struct names *pool);
/* The same, for the events of a run that have the type and the duration of this one. */
void rows_seek_alike(struct row_reader *rows, int64_t run_id, const struct event *event,
		     struct names *pool);
bool rows_next(struct row_reader *rows, enum event_type type, struct stored_event *out);

/* Starts to read the events of every type, in their order, from this id on. */
void rows_start_run(struct row_reader *rows, int64_t id, struct names *pool);
/* It lasts until the next call. NULL at `end_id` or the end of the run, which ends the reading. */
const struct event *rows_next_of_run(struct row_reader *rows, int64_t end_id);

/* Ends every reading, which a commit requires. */
void rows_stop(struct row_reader *rows);

#endif

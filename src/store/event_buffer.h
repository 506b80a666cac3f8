/*
 * The events of one run, recorded in a spool so that they can be read again in bounded memory.
 * The names of buffers that share a pool can be compared by pointer.
 */
#ifndef GCSIFT_STORE_EVENT_BUFFER_H
#define GCSIFT_STORE_EVENT_BUFFER_H

#include "base/names.h"
#include "base/spool.h"
#include "store/event_totals.h"

struct event_buffer {
	struct spool *spool;
	struct names *pool;
	struct event_totals totals;
	const char *given_flags; /* its --jvm-flags, or NULL */
	struct {
		struct block *items;
		size_t count, capacity;
	} blocks;
	struct buffer_writer *writer; /* NULL when sealed */
};

void buffer_init(struct event_buffer *buffer, struct spool *spool, struct names *pool);
/* The names of the event must stay valid until the next seal. */
void buffer_append(struct event_buffer *buffer, const struct event *event);
/* Makes what was appended readable, and frees the buffers. More may be appended. */
void buffer_seal(struct event_buffer *buffer);
void buffer_release(struct event_buffer *buffer);

struct buffer_reader *buffer_reader_new(const struct event_buffer *buffer);
/*
 * The next event, which lasts until the next call, or NULL at the end. It goes on when the buffer
 * has grown. A failure to read looks like the end, and sticks to the spool.
 */
const struct event *buffer_read(struct buffer_reader *reader);
/* Makes `copy` read on from where `reader` is. */
void buffer_reader_copy(struct buffer_reader *copy, const struct buffer_reader *reader);
void buffer_reader_free(struct buffer_reader *reader);

#endif

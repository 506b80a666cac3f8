/*
 * The events of one run, recorded in a spool so that they can be read again in bounded memory.
 * The names of buffers that share a pool can be compared by pointer.
 */
#ifndef GCSIFT_STORE_EVENT_BUFFER_H
#define GCSIFT_STORE_EVENT_BUFFER_H

#include "base/names.h"
#include "base/spool.h"
#include "model/segment.h"
#include "store/event_totals.h"

/* It can be read without the blocks before it. */
struct buffer_block {
	struct block bytes;
	int64_t position; /* of its first event */
	uint64_t hash;	  /* of all the events before that, and the same in every process */
};

struct event_buffer {
	struct spool *spool;
	struct names *pool;
	struct event_totals totals;
	struct segment segment;				    /* across its gaps */
	const char *first_file, *logged_host, *given_flags; /* or NULL */
	uint64_t hash;
	struct {
		struct buffer_block *items;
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
/* Releases `buffer`, moves `other` into it and leaves `other` empty. */
void buffer_replace(struct event_buffer *buffer, struct event_buffer *other);

struct buffer_reader *buffer_reader_new(const struct event_buffer *buffer);
/*
 * The next event, which lasts until the next call, or NULL at the end. It goes on when the buffer
 * has grown. A failure to read looks like the end, and sticks to the spool.
 */
const struct event *buffer_read(struct buffer_reader *reader);
/* Of a new reader: makes it begin at that block. */
void buffer_reader_seek(struct buffer_reader *reader, size_t block);
/* Makes `copy` read on from where `reader` is. */
void buffer_reader_copy(struct buffer_reader *copy, const struct buffer_reader *reader);
void buffer_reader_free(struct buffer_reader *reader);

#endif

/*
 * The events of one run, recorded in a spool so that they can be read again in bounded memory.
 * Tapes that share a pool of names can be compared by pointer.
 */
#ifndef GCSIFT_STORE_TAPE_H
#define GCSIFT_STORE_TAPE_H

#include "base/names.h"
#include "store/outline.h"
#include "store/spool.h"

struct tape {
	struct spool *spool;
	struct names *pool;
	struct outline outline;
	struct {
		struct block *items;
		size_t count, capacity;
	} blocks;
	struct recorder *recorder; /* NULL when sealed */
};

void tape_init(struct tape *tape, struct spool *spool, struct names *pool);
/* The names of the event must stay valid until the next seal. */
void tape_append(struct tape *tape, const struct event *event);
/* Makes what was appended readable, and frees the buffers. More may be appended. */
void tape_seal(struct tape *tape);
void tape_release(struct tape *tape);

struct player *player_new(const struct tape *tape);
/*
 * The next event, which lasts until the next call, or NULL at the end. It goes on when the tape has
 * grown. A failure to read looks like the end, and sticks to the spool.
 */
const struct event *player_next(struct player *player);
void player_free(struct player *player);

#endif

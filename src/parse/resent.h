/*
 * Recognises lines that a log shipper has sent before. A step back in time is looked up among the
 * hashes of the run's lines, and the lines after it are dropped for as long as they follow those.
 */
#ifndef GCSIFT_PARSE_RESENT_H
#define GCSIFT_PARSE_RESENT_H

#include "base/quantity.h"
#include "input/lines.h"

/* Half of them are forgotten when there are this many. */
#define MAX_REMEMBERED_LINES ((size_t)1 << 20)
#define LINES_PER_CHECKPOINT 64

/* What is compared of a line. */
struct line_key {
	uint32_t hash;
	int64_t position; /* its time stamp, or else its GC id, or UNKNOWN */
	bool is_dated;
	/* The hash covers all of it, and a JVM hardly ever prints the same twice. */
	bool is_distinctive;
	uint32_t more_hash; /* of such a line */
};

/* It is matched without regard to its time, so with 32 bits one pause in a million would be lost.
 */
struct distinctive_line {
	uint32_t index, more_hash;
};

/* They own their texts. */
struct held_lines {
	struct line *items;
	size_t count, capacity;
};

/* Starts zeroed. */
struct resent {
	uint32_t *hashes;
	int64_t *checkpoints;		      /* the highest position before each so many lines */
	struct distinctive_line *distinctive; /* by hash */
	size_t count;
	int64_t highest;
	size_t first_pause_end; /* the count when the run's first pause closed, or 0 */

	size_t next_repeat; /* while lines repeat, the index of the next; else 0 */
	bool has_stamp, is_certain;
	/* A restarted JVM may begin with the same lines, so they wait for a pause that is the same.
	 */
	struct held_lines held;
};

enum resent_result {
	RESENT_NO,
	RESENT_YES,	 /* or it is held */
	RESENT_MISTAKEN, /* the held lines and this one are new after all */
};

void resent_grow(struct resent *resent);
enum resent_result resent_look_up(struct resent *resent, const struct line_key *key,
				  const struct line *line);

static inline void resent_remember(struct resent *resent, uint32_t hash, int64_t position)
{
	if (resent->count % LINES_PER_CHECKPOINT == 0)
		resent_grow(resent);
	resent->hashes[resent->count++] = hash;
	resent->highest = max_known(resent->highest, position);
}

/* False for nearly every line that is new. */
static inline bool may_be_resent(const struct resent *resent, struct line_key key)
{
	return resent->next_repeat > 0 || key.is_distinctive ||
	       (known(key.position) ? key.position < resent->highest
				    : resent->count > 0 && key.hash == resent->hashes[0]);
}

/* Hands over the held lines. */
struct held_lines resent_take_held(struct resent *resent);
void held_lines_release(struct held_lines *held);
/* Forgets all but the last line, with which a new run begins. */
void resent_restart(struct resent *resent);
void resent_release(struct resent *resent);

#endif

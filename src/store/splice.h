/*
 * The output of a merge. It is told which action comes next and which readings have it, and sees
 * to the remarks in between: facts, ticks, gaps and messages.
 */
#ifndef GCSIFT_STORE_SPLICE_H
#define GCSIFT_STORE_SPLICE_H

#include "store/reel.h"

#define RECENT_PAUSES 8

enum side {
	SIDE_STORED,
	SIDE_INCOMING,
	SIDE_COUNT
};

#define BOTH_SIDES (1U << SIDE_STORED | 1U << SIDE_INCOMING)

static inline enum side other_side(enum side side)
{
	return side == SIDE_STORED ? SIDE_INCOMING : SIDE_STORED;
}

struct splice {
	struct reel *reels; /* one for each side */
	struct event_buffer *out;
	enum side senior;    /* the one that began first, and so knows more facts */
	unsigned last_sides; /* a bit for each side that had the last action */

	int64_t start_wall_ns; /* dates the events of a side that has none, or UNKNOWN */
	char *given_flags;     /* the incoming --jvm-flags, which replace the stored ones */

	struct event reached; /* the latest moment that either side has shown */
	int64_t last_gc_id;
	int64_t recent_pause_ns[RECENT_PAUSES];
};

void splice_init(struct splice *splice, struct reel *reels, enum side senior,
		 struct event_buffer *out);
void splice_release(struct splice *splice);

/* The next action of both sides, as `best` has it. */
void splice_common_action(struct splice *splice, enum side best);
/* The next action of one side. `covered` says that the other shows that nothing is missing here. */
void splice_own_action(struct splice *splice, enum side side, bool covered);
/* What follows the last action. Returns the side that supplied it: `further`, if it had that
 * action. */
enum side splice_ending(struct splice *splice, enum side further);

/* The event, or a copy in *dated with the date that follows from its uptime. */
const struct event *with_date(const struct event *event, int64_t start_wall_ns,
			      struct event *dated);

#endif

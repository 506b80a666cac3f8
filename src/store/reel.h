/* A tape as a merge reads it: action by action, with a view of the next few. */
#ifndef GCSIFT_STORE_REEL_H
#define GCSIFT_STORE_REEL_H

#include "store/event_buffer.h"

#define REEL_WINDOW 16

/* An action ahead. Its text, ages and phases cannot be read. */
struct glimpse {
	struct event event;
	int64_t position;
	int64_t end_ns;	  /* or the clock before it, if it has none */
	bool after_gap;	  /* a gap or a seam lies between it and the action before */
	bool after_break; /* or anything else that may hide actions, such as a change of file */
	bool merged;	  /* the other reel supplies it, or the pause that it is part of */
	bool holds_full;  /* the other reel shows that this young pause was a full one */
	bool was_sought, found_in_other;
};

struct reel {
	const struct event_buffer *buffer;
	struct buffer_reader *scout, *reader;
	int64_t scouted, read;
	int64_t actions_passed;
	struct glimpse window[REEL_WINDOW];
	size_t first, count;
	struct place last_place;
	int64_t last_clock_ns;
};

void reel_init(struct reel *reel, const struct event_buffer *buffer);
void reel_release(struct reel *reel);

/* The nth action from here, or NULL when the window or the tape ends before it. */
struct glimpse *reel_peek(struct reel *reel, size_t nth);
/* The nearest pause in the window, or NULL. */
struct glimpse *reel_next_pause(struct reel *reel);
/* Whether actions may be missing between here and that pause. */
bool reel_breaks_before_pause(struct reel *reel);
/* The same action in the window, or NULL. */
struct glimpse *reel_find(struct reel *reel, const struct event *action);
/* Whether the same action comes anywhere from here on. Reads the whole tape. */
bool reel_holds(struct reel *reel, const struct event *action);

/* The next remark before the next action, or before the end. NULL when there is no more. */
const struct event *reel_take_remark(struct reel *reel);
/* The next action, in full. Its remarks must have been taken. */
const struct event *reel_take_action(struct reel *reel);
/* Leaves the next action out. Its remarks become those of the one after. */
void reel_skip_action(struct reel *reel);

static inline int64_t reel_actions_left(const struct reel *reel)
{
	return reel->buffer->totals.gc_event_count - reel->actions_passed;
}

#endif

/*
 * A run as a splice reads it: in stretches, each of which ends at an anchor, at a gap or a seam, or
 * with the run. Anchors are the events that every log of a run has, which are mostly its pauses.
 */
#ifndef GCSIFT_STORE_STRETCH_H
#define GCSIFT_STORE_STRETCH_H

#include "store/event_buffer.h"
#include "store/event_equal.h"

/* A log that begins inside a concurrent cycle misreads it, for up to this many anchors. */
#define EDGE_ANCHORS 8

struct stretch {
	int64_t position;	    /* in the run, of its first event past the gap or seam */
	int64_t length;		    /* without the anchor, and with the gap or seam that opens it */
	const struct event *anchor; /* that ends it, or NULL */
	bool opens_segment;	    /* no anchor comes just before it */
	bool is_first, is_last;
	bool may_lack_anchors; /* there is an unread line in it, or a change of file */
	bool from_jvm_start, has_dropped_lines;

	/* By which the better of two readings is chosen. */
	int64_t first_ns, last_ns; /* the earliest and the latest end of an event */
	int64_t gc_event_count, fact_count, cut_count;
	struct event_content content;
};

struct stretch_reader {
	const struct event_buffer *buffer;
	enum event_type anchor_type;
	struct stretch stretch;
	int64_t passed_count;	/* events before the stretch */
	bool has_ended;		/* the last stretch has been passed */
	int64_t anchor_count;	/* so far, with that of the present stretch */
	int64_t unbroken_count; /* of those, since the last gap or seam */

	struct buffer_reader *ahead;  /* just past the stretch */
	struct buffer_reader *behind; /* at its start: the owner reads its events from this */
	bool is_at_break; /* `ahead` has read the gap or seam that opens the next stretch */
	struct place place;
};

/* Of the two runs together. */
enum event_type anchor_type_of(const struct event_totals *a, const struct event_totals *b);

static inline bool is_anchor(const struct event *event, enum event_type anchor_type)
{
	return event->type == anchor_type &&
	       !(anchor_type == EVENT_OCCUPANCY && event->occupancy.at_exit);
}

void stretch_reader_init(struct stretch_reader *reader, const struct event_buffer *buffer,
			 enum event_type anchor_type);
void stretch_reader_release(struct stretch_reader *reader);
/* Once `length` events have been read from `behind`: passes the anchor too, and goes on. */
void stretch_next(struct stretch_reader *reader);
bool is_at_last_anchor(const struct stretch_reader *reader);
/* Makes the anchor one of the stretch's events, and reads on to the next. */
void stretch_extend(struct stretch_reader *reader);

/* Of two readings of one stretch, or of their common anchor: whether that of `a` is the better. */
bool stretch_is_fuller(const struct stretch_reader *a, const struct stretch_reader *b);
bool anchor_is_fuller(const struct stretch_reader *a, const struct stretch_reader *b);

#endif

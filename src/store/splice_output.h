/* Writes the stretches that a splice chooses, with a seam where it changes sides between them. */
#ifndef GCSIFT_STORE_SPLICE_OUTPUT_H
#define GCSIFT_STORE_SPLICE_OUTPUT_H

#include "store/stretch.h"

struct splice_side {
	struct stretch_reader reader;
	struct stretch *stretch;
	struct splice_side *other;
	bool is_attached;      /* its stretch begins at the last anchor of the output */
	int64_t start_wall_ns; /* which dates its events, or UNKNOWN */
	int64_t events_read;   /* of the stretch */
	int64_t ticks_read, facts_read[FACT_KEY_COUNT];
	/* Without clocks: the last anchor that was sought in the other side, and the answer. */
	int64_t sought_anchor;
	bool other_has_anchor;
	int64_t doubts_gaps_until; /* a count of its anchors */
	bool holds_full;	   /* the other side shows a Full GC inside its anchor */
};

struct splice_output {
	struct event_buffer *events;
	const struct event_buffer *incoming;
	bool sides_overlap;
	bool ends_in_pause; /* one that the end of a side has cut */
	int64_t date_slack_ns;
	struct buffer_reader *scratch;
	const struct splice_side *last_side;
	/* The strings of these events cannot be read. */
	struct event last_gc_event, last_anchor, latest;
	struct event last_tick; /* waits to see whether the run goes on */
};

/* Whether the side's stretch does not go on from the last event that was written. */
bool crosses_to(const struct splice_output *output, const struct splice_side *side);
void take_stretch(struct splice_output *output, struct splice_side *side);
void take_anchor(struct splice_output *output, struct splice_side *side);
/* Of the side's stretch. Keeps only the facts that the run would otherwise lack. */
void skip_events(struct splice_output *output, struct splice_side *side, int64_t count);

/* The event, or a copy in *dated with the date that follows from its uptime. */
const struct event *with_date(const struct event *event, int64_t start_wall_ns,
			      struct event *dated);

#endif

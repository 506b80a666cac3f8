#include "store/splice.h"

#include "base/memory.h"
#include "store/stretch.h"

#include <stdlib.h>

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

struct splice {
	struct splice_side stored, incoming;
	int64_t position;
	int64_t date_slack_ns;
	struct buffer_reader *scratch;
	bool contradicts;

	/* Of the output. The strings of these events cannot be read. */
	struct event_buffer *out;
	const struct splice_side *last_side;
	struct event last_gc_event, last_anchor, latest;
	struct event last_tick; /* waits to see whether the run goes on */
};

const struct event *with_date(const struct event *event, int64_t start_wall_ns, struct event *dated)
{
	if (!known(start_wall_ns) || !known(event->uptime_ns))
		return event;
	*dated = *event;
	dated->wall_ns = plus(start_wall_ns, event->uptime_ns);
	return dated;
}

static void put(struct splice *splice, const struct event *event)
{
	if (is_gc_event(event->type))
		splice->last_gc_event = *event;
	if (event_end_ns(event) > event_end_ns(&splice->latest))
		splice->latest = *event;
	buffer_append(splice->out, event);
}

static void put_fact(struct splice *splice, const struct splice_side *side, struct event event)
{
	const struct event_buffer *incoming = splice->incoming.reader.buffer;

	/* The incoming --jvm-flags and --work replace the stored ones. */
	if (event.fact.key == FACT_GIVEN_FLAGS && incoming->given_flags)
		event.fact.text = incoming->given_flags;
	if (event.fact.key == FACT_WORK && incoming->totals.last_facts[FACT_WORK])
		event.fact.number = incoming->totals.last_facts[FACT_WORK];
	if (event.fact.key == FACT_STARTED_AT)
		event.fact.number = known_or(side->start_wall_ns, event.fact.number);
	put(splice, &event);
}

static bool output_lacks(const struct splice *splice, const struct event *fact)
{
	const struct event_totals *out = &splice->out->totals;

	return !out->fact_counts[fact->fact.key] ||
	       (fact->fact.key == FACT_STARTED_AT && known(out->given_start_ns) && !is_given(fact));
}

/* A log that is cut short may suggest an older or newer JDK than the whole of it shows. */
static void keep_if_new(struct splice *splice, const struct splice_side *side,
			const struct event *fact)
{
	enum fact_key key = fact->fact.key;
	const struct splice_side *other = side->other;
	bool is_to_come = other->facts_read[key] < other->reader.buffer->totals.fact_counts[key];

	if (key != FACT_FROM_START && key != FACT_JDK_AT_LEAST && key != FACT_JDK_AT_MOST &&
	    !is_to_come && output_lacks(splice, fact))
		put_fact(splice, side, *fact);
}

static const struct event *read_event(struct splice_side *side)
{
	const struct event *event = buffer_read(side->reader.behind);

	side->events_read = event ? side->events_read + 1 : side->stretch->length;
	if (event && event->type == EVENT_FACT)
		side->facts_read[event->fact.key]++;
	if (event && event->type == EVENT_TICK && !is_seam(event))
		side->ticks_read++;
	return event;
}

static void skip_events(struct splice *splice, struct splice_side *side, int64_t count)
{
	const struct event *event;

	while (count-- > 0 && (event = read_event(side)))
		if (event->type == EVENT_FACT)
			keep_if_new(splice, side, event);
}

/* How many of the stretch's events the output has already. They may share no anchor. */
static int64_t events_in_output(struct splice *splice, struct splice_side *side)
{
	const struct event *event;
	int64_t count = 0;

	buffer_reader_copy(splice->scratch, side->reader.behind);
	for (int64_t i = 1; i <= side->stretch->length && (event = buffer_read(splice->scratch));
	     i++)
		if (is_gc_event(event->type) &&
		    (same_gc_event(event, &splice->last_gc_event, splice->date_slack_ns) ||
		     (known(event->time_ns) && event_end_ns(event) < splice->last_anchor.time_ns)))
			count = i;
	return count;
}

/* Of the side's events from here to its next gap or seam. Returns the place of the first. */
static struct place read_segment(struct splice *splice, struct splice_side *side,
				 struct segment *segment)
{
	struct place place = { NULL, UNKNOWN };
	const struct event *event;

	segment_init(segment);
	buffer_reader_copy(splice->scratch, side->reader.behind);
	while ((event = buffer_read(splice->scratch)) && !(is_break(event) && place.file)) {
		if (is_break(event))
			continue;
		segment_take(segment, event);
		if (!place.file && event->type != EVENT_FACT)
			place = event->place;
	}
	return place;
}

/* A seam marks where a later log may show more. Whether it is also a gap is not the store's say. */
static void put_seam(struct splice *splice, struct splice_side *side)
{
	const struct event *latest = &splice->latest;
	struct event seam = event_of(EVENT_TICK), gap = event_of(EVENT_GAP);
	struct segment next;

	gap.place = read_segment(splice, side, &next);
	gap.time_ns = event_end_ns(latest);
	gap.uptime_ns = plus(latest->uptime_ns, known_or(latest->duration_ns, 0));
	gap.wall_ns = plus(latest->wall_ns, known_or(latest->duration_ns, 0));
	if (known(gap.time_ns) && known(next.first.time_ns))
		gap.duration_ns = max_known(next.first.time_ns - gap.time_ns, 0);
	put(splice, &seam);
	if (segment_gap_between(&splice->out->segment, &next))
		put(splice, &gap);
}

/* A log that begins among overlapping GC ids seems to skip those that the part before it has. */
static bool opens_with_false_gap(struct splice *splice, struct splice_side *side)
{
	struct segment next;

	if (!side->stretch->opens_segment || side->stretch->has_dropped_lines ||
	    side->reader.anchor_count >= side->doubts_gaps_until ||
	    !known(splice->out->segment.ids.highest))
		return false;
	read_segment(splice, side, &next);
	return known(next.ids.highest) && !segment_gap_between(&splice->out->segment, &next);
}

/* Changes over to a stretch that does not go on from the output's last event. */
static void cross_to(struct splice *splice, struct splice_side *side)
{
	int64_t shared = known(splice->position) ? 0 : events_in_output(splice, side);

	if (event_end_ns(&splice->last_tick) > event_end_ns(&splice->latest))
		splice->latest = splice->last_tick;
	segment_take(&splice->out->segment, &splice->last_tick);
	event_init(&splice->last_tick, EVENT_TICK);
	side->doubts_gaps_until = side->reader.anchor_count + EDGE_ANCHORS;
	if (shared)
		skip_events(splice, side, shared);
	else
		put_seam(splice, side);
}

/* What only says where the side's own log begins or breaks off. */
static bool is_lost_at_seam(const struct splice *splice, const struct event *event)
{
	if (event->type != EVENT_FACT)
		return is_break(event);
	if (event->fact.key == FACT_FROM_START)
		return splice->out->totals.counts[EVENT_PAUSE] > 0;
	return (event->fact.key == FACT_STARTED_AT || is_given(event)) &&
	       !output_lacks(splice, event);
}

static bool is_disproved(const struct splice_side *side, const struct notice *notice)
{
	const struct stretch_reader *other = &side->other->reader;

	return (notice->kind == NOTICE_PAUSES_HIDDEN &&
		other->buffer->totals.counts[EVENT_PAUSE]) ||
	       (notice->kind == NOTICE_PAUSE_CUT && !other->has_ended);
}

static void copy_event(struct splice *splice, struct splice_side *side, const struct event *event)
{
	const struct event_totals *out = &splice->out->totals;
	struct event dated;

	event = with_date(event, side->start_wall_ns, &dated);
	if (event->type == EVENT_FACT) {
		put_fact(splice, side, *event);
	} else if (event->type == EVENT_TICK && !is_seam(event)) {
		if (side->ticks_read > 1)
			splice->last_tick = *event;
		else if (!known(out->first_time_ns))
			put(splice, event);
	} else if (event->type != EVENT_NOTICE || !is_disproved(side, &event->notice)) {
		put(splice, event);
	}
}

static bool crosses_to(const struct splice *splice, const struct splice_side *side)
{
	return !side->is_attached && splice->last_side && splice->last_side != side;
}

static void take_stretch(struct splice *splice, struct splice_side *side)
{
	bool crosses = crosses_to(splice, side);
	bool has_false_gap = !crosses && opens_with_false_gap(splice, side);
	const struct event *event;

	if (crosses)
		cross_to(splice, side);
	/* An anchor among its events was found to be part of another. */
	while (side->events_read < side->stretch->length && (event = read_event(side)))
		if (!is_anchor(event, side->reader.anchor_type) &&
		    !(has_false_gap && event->type == EVENT_GAP) &&
		    !(crosses && is_lost_at_seam(splice, event)))
			copy_event(splice, side, event);
	splice->last_side = side;
}

static void take_anchor(struct splice *splice, struct splice_side *side)
{
	splice->last_anchor = *side->stretch->anchor;
	if (side->holds_full) {
		splice->last_anchor.pause.kind = PAUSE_FULL;
		splice->last_anchor.pause.marks |= MARK_HOLDS_YOUNG;
	}
	copy_event(splice, side, &splice->last_anchor);
}

static void go_on(struct splice_side *side)
{
	side->is_attached = side->stretch->anchor;
	side->holds_full = false;
	side->events_read = 0;
	stretch_next(&side->reader);
}

static bool holds_full(const struct event *outer, const struct event *inner)
{
	return inner->pause.kind == PAUSE_FULL && outer->pause.kind == PAUSE_YOUNG;
}

/* A log that begins inside a pause may show the collection within it, and then the pause too. */
static void absorb_first_pause(struct splice *splice, struct splice_side *side)
{
	const struct event *inner = side->stretch->anchor, *outer;

	if (!inner || inner->type != EVENT_PAUSE || !known(inner->time_ns))
		return;
	buffer_reader_copy(splice->scratch, side->reader.ahead);
	while ((outer = buffer_read(splice->scratch)) && outer->type != EVENT_PAUSE &&
	       !is_break(outer))
		continue;
	if (outer && outer->type == EVENT_PAUSE && pause_lies_inside(inner, outer)) {
		side->holds_full = holds_full(outer, inner);
		stretch_extend(&side->reader);
	}
}

/* Takes a stretch, and an anchor that the other side lacks. */
static void take_alone(struct splice *splice, struct splice_side *side)
{
	const struct event *anchor;

	if (crosses_to(splice, side))
		absorb_first_pause(splice, side);
	anchor = side->stretch->anchor;
	/* One JVM's pauses do not overlap. */
	if (anchor && anchor->type == EVENT_PAUSE && crosses_to(splice, side) &&
	    minus(event_end_ns(&splice->last_anchor), anchor->time_ns) > STAMP_SLACK_NS)
		splice->contradicts = true;
	take_stretch(splice, side);
	if (anchor)
		take_anchor(splice, side);
	go_on(side);
	side->other->is_attached = false;
}

/* Ties go to the stored side, so that an event keeps its first file and line. */
static struct splice_side *fuller_side(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming;

	if (stored->is_attached != incoming->is_attached)
		return stored->is_attached ? stored : incoming;
	return stretch_is_fuller(&incoming->reader, &stored->reader) ? incoming : stored;
}

static void take_common(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming;
	struct splice_side *fuller = fuller_side(splice);

	skip_events(splice, fuller->other, fuller->other->stretch->length);
	take_stretch(splice, fuller);
	take_anchor(splice,
		    anchor_is_fuller(&incoming->reader, &stored->reader) ? incoming : stored);
	go_on(stored);
	go_on(incoming);
}

/* A log that is cut inside a pause may show the collection within it as a pause of its own. */
static bool absorb_inner_pause(struct splice_side *side)
{
	const struct event *inner = side->stretch->anchor, *outer = side->other->stretch->anchor;

	if (inner->type != EVENT_PAUSE || !pause_lies_inside(inner, outer) ||
	    ((!known(inner->time_ns) || !known(outer->time_ns)) &&
	     !(is_at_last_anchor(&side->reader) && side->is_attached)))
		return false;
	side->other->holds_full = holds_full(outer, inner);
	stretch_extend(&side->reader);
	return true;
}

/* Remembered, since it reads all the rest of the other side. */
static bool other_has_anchor(struct splice *splice, struct splice_side *side)
{
	const struct event *event;

	if (side->sought_anchor != side->reader.anchor_count) {
		side->sought_anchor = side->reader.anchor_count;
		side->other_has_anchor = false;
		buffer_reader_copy(splice->scratch, side->other->reader.ahead);
		while (!side->other_has_anchor && (event = buffer_read(splice->scratch)))
			side->other_has_anchor =
				same_gc_event(event, side->stretch->anchor, splice->date_slack_ns);
	}
	return side->other_has_anchor;
}

/* The side with the lesser of two numbers. NULL if they are equal or either is unknown. */
static struct splice_side *lesser_side(struct splice *splice, int64_t stored, int64_t incoming)
{
	if (may_be_equal(stored, incoming))
		return NULL;
	return stored < incoming ? &splice->stored : &splice->incoming;
}

static struct splice_side *first_by_position(struct splice *splice)
{
	return splice->stored.stretch->position <= splice->position ? &splice->stored
								    : &splice->incoming;
}

/* Of two anchors that differ. */
static struct splice_side *side_with_earlier_anchor(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming, *side;
	const struct event *a = stored->stretch->anchor, *b = incoming->stretch->anchor;

	if (known(splice->position))
		return first_by_position(splice);
	if (!lies_within(event_end_ns(a), event_end_ns(b), STAMP_SLACK_NS) &&
	    (side = lesser_side(splice, event_end_ns(a), event_end_ns(b))))
		return side;
	if (stored->stretch->opens_segment != incoming->stretch->opens_segment)
		return stored->stretch->opens_segment ? incoming : stored;
	if (other_has_anchor(splice, incoming))
		return stored;
	side = lesser_side(splice, event_gc_id(a), event_gc_id(b));
	return other_has_anchor(splice, stored) ? incoming : side ? side : stored;
}

/* Parts that lie within one millisecond may have been joined in the wrong order. */
static bool pass_stale_anchor(struct splice *splice, struct splice_side *side)
{
	bool is_stale = !known(splice->position) && side->stretch->opens_segment &&
			side->other->is_attached &&
			lies_within(event_end_ns(side->stretch->anchor),
				    event_end_ns(&splice->last_anchor), STAMP_SLACK_NS) &&
			!other_has_anchor(splice, side);

	if (is_stale)
		stretch_extend(&side->reader);
	return is_stale;
}

static void step_to_anchor(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming, *first;

	if (same_gc_event(stored->stretch->anchor, incoming->stretch->anchor,
			  splice->date_slack_ns)) {
		take_common(splice);
	} else if (!absorb_inner_pause(stored) && !absorb_inner_pause(incoming) &&
		   !pass_stale_anchor(splice, stored)) {
		first = side_with_earlier_anchor(splice);
		if (!first->other->stretch->opens_segment &&
		    !first->other->stretch->may_lack_anchors)
			splice->contradicts = true;
		take_alone(splice, first);
	}
}

/* One stretch at least has no anchor. It is dropped if it lies within the other. */
static void step_past_end(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming, *first,
			   *second;

	if (known(splice->position)) {
		take_alone(splice, first_by_position(splice));
		return;
	}
	first = lesser_side(splice, stored->stretch->first_ns, incoming->stretch->first_ns);
	if (!first || stored->is_attached || incoming->is_attached)
		first = fuller_side(splice);
	second = first->other;
	if (!second->stretch->anchor &&
	    (second->is_attached ||
	     known_or(minus(second->stretch->last_ns, first->stretch->last_ns), 0) <= 0)) {
		skip_events(splice, second, second->stretch->length);
		go_on(second);
	} else {
		take_alone(splice, first);
	}
}

static void step(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming;

	if (stored->reader.has_ended || incoming->reader.has_ended)
		take_alone(splice, stored->reader.has_ended ? incoming : stored);
	else if (stored->stretch->anchor && incoming->stretch->anchor)
		step_to_anchor(splice);
	else
		step_past_end(splice);
}

static bool logs_dates(const struct event_totals *totals)
{
	return known(totals->first_wall_ns) && !known(totals->given_start_ns);
}

/* Logged dates outrank a given start, and the stored one outranks a new one. */
static void choose_dates(struct splice *splice)
{
	const struct event_totals *stored = &splice->stored.reader.buffer->totals,
				  *incoming = &splice->incoming.reader.buffer->totals;
	int64_t start_ns = known_or(stored->given_start_ns, incoming->given_start_ns);

	if (logs_dates(stored) || logs_dates(incoming))
		start_ns = (logs_dates(stored) ? stored : incoming)->start_wall_ns;
	splice->stored.start_wall_ns = logs_dates(stored) ? UNKNOWN : start_ns;
	splice->incoming.start_wall_ns = logs_dates(incoming) ? UNKNOWN : start_ns;
	splice->date_slack_ns = logs_dates(stored) && logs_dates(incoming) ? LOGGED_DATE_SLACK_NS
									   : GIVEN_DATE_SLACK_NS;
}

static void open_side(struct splice_side *side, struct splice_side *other,
		      const struct event_buffer *buffer, enum event_type anchor_type)
{
	side->stretch = &side->reader.stretch;
	side->other = other;
	stretch_reader_init(&side->reader, buffer, anchor_type);
}

struct splice_result splice_runs(const struct event_buffer *stored,
				 const struct event_buffer *incoming, int64_t position,
				 struct event_buffer *out)
{
	enum event_type anchor_type = anchor_type_of(&stored->totals, &incoming->totals);
	struct splice splice = { .position = position,
				 .scratch = buffer_reader_new(stored),
				 .out = out };

	open_side(&splice.stored, &splice.incoming, stored, anchor_type);
	open_side(&splice.incoming, &splice.stored, incoming, anchor_type);
	choose_dates(&splice);
	splice.last_gc_event = splice.last_anchor = splice.latest = splice.last_tick =
		event_of(EVENT_TICK);

	while (!splice.contradicts &&
	       !(splice.stored.reader.has_ended && splice.incoming.reader.has_ended))
		step(&splice);
	if (!is_seam(&splice.last_tick))
		put(&splice, &splice.last_tick);

	buffer_seal(out);
	buffer_reader_free(splice.scratch);
	stretch_reader_release(&splice.stored.reader);
	stretch_reader_release(&splice.incoming.reader);
	return (struct splice_result){ splice.contradicts, splice.last_side == &splice.incoming,
				       splice.incoming.start_wall_ns };
}

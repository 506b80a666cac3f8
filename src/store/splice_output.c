#include "store/splice_output.h"

const struct event *with_date(const struct event *event, int64_t start_wall_ns, struct event *dated)
{
	if (!known(start_wall_ns) || !known(event->uptime_ns))
		return event;
	*dated = *event;
	dated->wall_ns = plus(start_wall_ns, event->uptime_ns);
	return dated;
}

static void put(struct splice_output *output, const struct event *event)
{
	if (is_gc_event(event->type))
		output->last_gc_event = *event;
	if (event_end_ns(event) > event_end_ns(&output->latest))
		output->latest = *event;
	buffer_append(output->events, event);
}

static void put_fact(struct splice_output *output, const struct splice_side *side,
		     struct event event)
{
	const struct event_buffer *incoming = output->incoming;

	/* The incoming --jvm-flags and --work replace the stored ones. */
	if (event.fact.key == FACT_GIVEN_FLAGS && incoming->given_flags)
		event.fact.text = incoming->given_flags;
	if (event.fact.key == FACT_WORK && incoming->totals.last_facts[FACT_WORK])
		event.fact.number = incoming->totals.last_facts[FACT_WORK];
	if (event.fact.key == FACT_STARTED_AT)
		event.fact.number = known_or(side->start_wall_ns, event.fact.number);
	put(output, &event);
}

static bool output_lacks(const struct splice_output *output, const struct event *fact)
{
	const struct event_totals *out = &output->events->totals;

	return !out->fact_counts[fact->fact.key] ||
	       (fact->fact.key == FACT_STARTED_AT && known(out->given_start_ns) && !is_given(fact));
}

/* A log that is cut short may suggest an older or newer JDK than the whole of it shows. */
static void keep_if_new(struct splice_output *output, const struct splice_side *side,
			const struct event *fact)
{
	enum fact_key key = fact->fact.key;
	const struct splice_side *other = side->other;
	bool is_to_come = other->facts_read[key] < other->reader.buffer->totals.fact_counts[key];

	if (key != FACT_FROM_START && key != FACT_JDK_AT_LEAST && key != FACT_JDK_AT_MOST &&
	    !is_to_come && output_lacks(output, fact))
		put_fact(output, side, *fact);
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

void skip_events(struct splice_output *output, struct splice_side *side, int64_t count)
{
	const struct event *event;

	while (count-- > 0 && (event = read_event(side)))
		if (event->type == EVENT_FACT)
			keep_if_new(output, side, event);
}

/* How many of the stretch's events the output has already. They may share no anchor. */
static int64_t events_in_output(struct splice_output *output, struct splice_side *side)
{
	const struct event *event;
	int64_t count = 0;

	buffer_reader_copy(output->scratch, side->reader.behind);
	for (int64_t i = 1; i <= side->stretch->length && (event = buffer_read(output->scratch));
	     i++)
		if (is_gc_event(event->type) &&
		    (same_gc_event(event, &output->last_gc_event, output->date_slack_ns) ||
		     (known(event->time_ns) && event_end_ns(event) < output->last_anchor.time_ns)))
			count = i;
	return count;
}

/* Of the side's events from here to its next gap or seam. Returns the place of the first. */
static struct place read_segment(struct splice_output *output, struct splice_side *side,
				 struct segment *segment)
{
	struct place place = { NULL, UNKNOWN };
	const struct event *event;

	segment_init(segment);
	buffer_reader_copy(output->scratch, side->reader.behind);
	while ((event = buffer_read(output->scratch)) && !(is_break(event) && place.file)) {
		if (is_break(event))
			continue;
		segment_take(segment, event);
		if (!place.file && event->type != EVENT_FACT)
			place = event->place;
	}
	return place;
}

/* A seam marks where a later log may show more. Whether it is also a gap is not the store's say. */
static void put_seam(struct splice_output *output, struct splice_side *side)
{
	const struct event *latest = &output->latest;
	struct event seam = event_of(EVENT_TICK), gap = event_of(EVENT_GAP);
	struct segment next;

	gap.place = read_segment(output, side, &next);
	gap.time_ns = event_end_ns(latest);
	gap.uptime_ns = plus(latest->uptime_ns, known_or(latest->duration_ns, 0));
	gap.wall_ns = plus(latest->wall_ns, known_or(latest->duration_ns, 0));
	if (known(gap.time_ns) && known(next.first.time_ns))
		gap.duration_ns = max_known(next.first.time_ns - gap.time_ns, 0);
	put(output, &seam);
	if (segment_gap_between(&output->events->segment, &next))
		put(output, &gap);
}

/* A log that begins among overlapping GC ids seems to skip those that the part before it has. */
static bool opens_with_false_gap(struct splice_output *output, struct splice_side *side)
{
	struct segment next;

	if (!side->stretch->opens_segment || side->stretch->has_dropped_lines ||
	    side->reader.anchor_count >= side->doubts_gaps_until ||
	    !known(output->events->segment.ids.highest))
		return false;
	read_segment(output, side, &next);
	return !segment_gap_between(&output->events->segment, &next);
}

/* Changes over to a stretch that does not go on from the output's last event. */
static void cross_to(struct splice_output *output, struct splice_side *side)
{
	int64_t shared = output->sides_overlap ? events_in_output(output, side) : 0;

	if (event_end_ns(&output->last_tick) > event_end_ns(&output->latest))
		output->latest = output->last_tick;
	segment_take(&output->events->segment, &output->last_tick);
	event_init(&output->last_tick, EVENT_TICK);
	side->doubts_gaps_until = side->reader.anchor_count + EDGE_ANCHORS;
	skip_events(output, side, shared);
	/* What they share may lie inside the record of a pause that neither has whole. */
	if (!shared || output->ends_in_pause)
		put_seam(output, side);
}

/* What only says where the side's own log begins or breaks off. */
static bool is_lost_at_seam(const struct splice_output *output, const struct event *event)
{
	if (event->type != EVENT_FACT)
		return is_break(event);
	if (event->fact.key == FACT_FROM_START)
		return output->events->totals.counts[EVENT_PAUSE] > 0;
	return (event->fact.key == FACT_STARTED_AT || is_given(event)) &&
	       !output_lacks(output, event);
}

static bool is_disproved(const struct splice_side *side, const struct notice *notice)
{
	const struct stretch_reader *other = &side->other->reader;

	return (notice->kind == NOTICE_PAUSES_HIDDEN &&
		other->buffer->totals.counts[EVENT_PAUSE]) ||
	       (notice->kind == NOTICE_PAUSE_CUT && !other->has_ended);
}

static void copy_event(struct splice_output *output, struct splice_side *side,
		       const struct event *event)
{
	const struct event_totals *out = &output->events->totals;
	struct event dated;

	event = with_date(event, side->start_wall_ns, &dated);
	if (event->type == EVENT_FACT) {
		put_fact(output, side, *event);
	} else if (event->type == EVENT_TICK && !is_seam(event)) {
		if (side->ticks_read > 1)
			output->last_tick = *event;
		else if (!known(out->first_time_ns))
			put(output, event);
	} else if (event->type != EVENT_NOTICE || !is_disproved(side, &event->notice)) {
		put(output, event);
	} else if (event->notice.kind == NOTICE_PAUSE_CUT) {
		output->ends_in_pause = true;
	}
}

bool crosses_to(const struct splice_output *output, const struct splice_side *side)
{
	return !side->is_attached && output->last_side && output->last_side != side;
}

void take_stretch(struct splice_output *output, struct splice_side *side)
{
	bool crosses = crosses_to(output, side);
	bool has_false_gap = !crosses && opens_with_false_gap(output, side);
	const struct event *event;

	if (crosses)
		cross_to(output, side);
	/* An anchor among its events was found to be part of another. */
	while (side->events_read < side->stretch->length && (event = read_event(side)))
		if (!is_anchor(event, side->reader.anchor_type) &&
		    !(has_false_gap && event->type == EVENT_GAP) &&
		    !(crosses && is_lost_at_seam(output, event)))
			copy_event(output, side, event);
	output->last_side = side;
}

void take_anchor(struct splice_output *output, struct splice_side *side)
{
	output->ends_in_pause = false;
	output->last_anchor = *side->stretch->anchor;
	if (side->holds_full) {
		output->last_anchor.pause.kind = PAUSE_FULL;
		output->last_anchor.pause.marks |= MARK_HOLDS_YOUNG;
	}
	copy_event(output, side, &output->last_anchor);
}

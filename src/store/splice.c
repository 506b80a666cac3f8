#include "store/splice.h"

#include "store/splice_output.h"

struct splice {
	struct splice_side stored, incoming;
	struct splice_output output;
	int64_t position;
	bool contradicts;
};

static void go_on(struct splice_side *side)
{
	side->is_attached = side->stretch->anchor;
	side->holds_full = false;
	side->events_read = 0;
	stretch_next(&side->reader);
}

static void drop_stretch(struct splice *splice, struct splice_side *side)
{
	skip_events(&splice->output, side, side->stretch->length);
	go_on(side);
	side->is_attached = false;
}

/* Spares reading all that the other side has passed. */
static bool may_be_repeated(struct splice *splice, struct splice_side *side)
{
	const struct event *anchor = side->stretch->anchor, *next = side->other->stretch->anchor;
	const struct splice_output *output = &splice->output;

	return anchor && !known(splice->position) &&
	       minus(event_end_ns(anchor), event_end_ns(&output->last_anchor)) <= STAMP_SLACK_NS &&
	       !(next && same_gc_event(anchor, next, output->date_slack_ns));
}

/* Parts may have been joined in the wrong order, so that the other side gave these before. */
static void drop_repeated_parts(struct splice *splice, struct splice_side *side)
{
	const struct stretch_reader *other = &side->other->reader;

	while (may_be_repeated(splice, side)) {
		struct buffer_reader *reader = buffer_reader_new(other->buffer);
		const struct event *event;

		for (int64_t left = other->passed_count;
		     left > 0 && side->stretch->anchor && (event = buffer_read(reader)); left--)
			if (same_gc_event(event, side->stretch->anchor,
					  splice->output.date_slack_ns))
				drop_stretch(splice, side);
		buffer_reader_free(reader);
		if (side->stretch->anchor)
			break;
		drop_stretch(splice, side);
	}
	side->stretch->opens_segment = true;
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
	buffer_reader_copy(splice->output.scratch, side->reader.ahead);
	while ((outer = buffer_read(splice->output.scratch)) && outer->type != EVENT_PAUSE &&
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
	const struct stretch *stretch = side->stretch;
	bool crosses = crosses_to(&splice->output, side);
	const struct event *anchor;

	/* A part that is only facts would put a seam between a gap and what follows it. */
	if (crosses && !stretch->anchor && !stretch->is_last && !stretch->content.hash &&
	    !stretch->cut_count) {
		drop_stretch(splice, side);
		drop_repeated_parts(splice, side);
		return;
	}
	if (crosses)
		absorb_first_pause(splice, side);
	anchor = stretch->anchor;
	/* One JVM's pauses do not overlap. */
	if (anchor && anchor->type == EVENT_PAUSE && crosses &&
	    minus(event_end_ns(&splice->output.last_anchor), anchor->time_ns) > STAMP_SLACK_NS)
		splice->contradicts = true;
	take_stretch(&splice->output, side);
	if (anchor)
		take_anchor(&splice->output, side);
	go_on(side);
	side->other->is_attached = false;
	if (!anchor)
		drop_repeated_parts(splice, side);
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

	skip_events(&splice->output, fuller->other, fuller->other->stretch->length);
	take_stretch(&splice->output, fuller);
	take_anchor(&splice->output,
		    anchor_is_fuller(&incoming->reader, &stored->reader) ? incoming : stored);
	go_on(stored);
	go_on(incoming);
}

static struct splice_side *first_by_position(struct splice *splice)
{
	return splice->stored.stretch->position <= splice->position ? &splice->stored
								    : &splice->incoming;
}

/* A log that is cut inside a pause may show the collection within it as a pause of its own. */
static bool absorb_inner_pause(struct splice *splice, struct splice_side *side)
{
	const struct event *inner = side->stretch->anchor, *outer = side->other->stretch->anchor;

	/* The inner one is logged first; a short pause just after may only seem to be inside. */
	if (known(splice->position) && first_by_position(splice) != side)
		return false;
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
		buffer_reader_copy(splice->output.scratch, side->other->reader.ahead);
		while (!side->other_has_anchor && (event = buffer_read(splice->output.scratch)))
			side->other_has_anchor = same_gc_event(event, side->stretch->anchor,
							       splice->output.date_slack_ns);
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
	/* Where each has the other's to come, the order of the stored parts was a wrong guess. */
	if (stored->stretch->opens_segment && other_has_anchor(splice, stored))
		return incoming;
	if (other_has_anchor(splice, incoming))
		return stored;
	side = lesser_side(splice, event_gc_id(a), event_gc_id(b));
	return other_has_anchor(splice, stored) ? incoming : side ? side : stored;
}

static void step_to_anchor(struct splice *splice)
{
	struct splice_side *stored = &splice->stored, *incoming = &splice->incoming, *first;

	if (same_gc_event(stored->stretch->anchor, incoming->stretch->anchor,
			  splice->output.date_slack_ns)) {
		take_common(splice);
	} else if (!absorb_inner_pause(splice, stored) && !absorb_inner_pause(splice, incoming)) {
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
		drop_stretch(splice, second);
		drop_repeated_parts(splice, second);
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
	splice->output.date_slack_ns = logs_dates(stored) && logs_dates(incoming)
					       ? LOGGED_DATE_SLACK_NS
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
				 .output = { out, incoming, !known(position),
					     .scratch = buffer_reader_new(stored) } };
	struct splice_output *output = &splice.output;

	open_side(&splice.stored, &splice.incoming, stored, anchor_type);
	open_side(&splice.incoming, &splice.stored, incoming, anchor_type);
	choose_dates(&splice);
	output->last_gc_event = output->last_anchor = output->latest = output->last_tick =
		event_of(EVENT_TICK);

	while (!splice.contradicts &&
	       !(splice.stored.reader.has_ended && splice.incoming.reader.has_ended))
		step(&splice);
	if (!is_seam(&output->last_tick))
		buffer_append(out, &output->last_tick);

	buffer_seal(out);
	buffer_reader_free(output->scratch);
	stretch_reader_release(&splice.stored.reader);
	stretch_reader_release(&splice.incoming.reader);
	return (struct splice_result){ splice.contradicts, output->last_side == &splice.incoming,
				       splice.incoming.start_wall_ns };
}

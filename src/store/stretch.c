#include "store/stretch.h"

#include "base/memory.h"

#include <stdlib.h>

/* A pause has the line at which it begins, and other events may end inside its record. */
#define MAX_RECORD_LINES 100

enum event_type anchor_type_of(const struct event_totals *a, const struct event_totals *b)
{
	static const enum event_type types[] = { EVENT_PAUSE, EVENT_SAMPLE, EVENT_OCCUPANCY,
						 EVENT_SAFEPOINT };

	/* One occupancy may be the summary at exit. */
	for (size_t i = 0; i < COUNT_OF(types); i++)
		if (max_known(a->counts[types[i]], b->counts[types[i]]) >
		    (types[i] == EVENT_OCCUPANCY))
			return types[i];
	return EVENT_CYCLE;
}

static void note_place(struct stretch_reader *reader, const struct event *event)
{
	struct place *last = &reader->place;

	if (!event->place.file)
		return;
	if (event->place.file != last->file ||
	    (event->type == EVENT_PAUSE && event->place.line < last->line - MAX_RECORD_LINES))
		reader->stretch.may_lack_anchors = true;
	*last = event->place;
}

static bool is_notice(const struct event *event, enum notice_kind kind)
{
	return event->type == EVENT_NOTICE && event->notice.kind == kind;
}

static void note_event(struct stretch *stretch, const struct event *event)
{
	if (event->type == EVENT_FACT && event->fact.key == FACT_FROM_START)
		stretch->from_jvm_start = true;
	else if (event->type == EVENT_FACT)
		stretch->fact_count += !is_given(event);
	else if (event->type == EVENT_UNREAD || is_notice(event, NOTICE_PAUSE_CUT))
		stretch->cut_count++;
	else if (event->type != EVENT_TICK && !is_notice(event, NOTICE_PAUSES_HIDDEN))
		content_add(&stretch->content, event);
	stretch->gc_event_count += is_gc_event(event->type);
	stretch->may_lack_anchors |= event->type == EVENT_UNREAD;
	stretch->has_dropped_lines |= is_notice(event, NOTICE_LINES_DROPPED);
}

static void read_on(struct stretch_reader *reader)
{
	struct stretch *stretch = &reader->stretch;
	bool is_in_break = reader->is_at_break;
	const struct event *event;

	stretch->length += is_in_break;
	stretch->position += is_in_break;
	stretch->anchor = NULL;
	reader->is_at_break = false;
	for (; (event = buffer_read(reader->ahead)); stretch->length++) {
		if (is_break(event)) {
			stretch->position += is_in_break;
			if (is_in_break)
				continue;
			reader->is_at_break = true;
			return;
		}
		is_in_break = false;
		stretch->first_ns = min_known(stretch->first_ns, event_end_ns(event));
		stretch->last_ns = max_known(stretch->last_ns, event_end_ns(event));
		note_place(reader, event);
		if (is_anchor(event, reader->anchor_type)) {
			stretch->anchor = event;
			reader->anchor_count++;
			reader->unbroken_count++;
			return;
		}
		note_event(stretch, event);
	}
	stretch->is_last = true;
}

static void begin_stretch(struct stretch_reader *reader, bool opens_segment)
{
	reader->stretch = (struct stretch){ .position = reader->passed_count,
					    .opens_segment = opens_segment,
					    .first_ns = UNKNOWN,
					    .last_ns = UNKNOWN };
	if (opens_segment)
		reader->unbroken_count = 0;
	read_on(reader);
}

void stretch_reader_init(struct stretch_reader *reader, const struct event_buffer *buffer,
			 enum event_type anchor_type)
{
	*reader = (struct stretch_reader){ buffer, anchor_type, .ahead = buffer_reader_new(buffer),
					   .behind = buffer_reader_new(buffer) };
	begin_stretch(reader, true);
	reader->stretch.is_first = true;
}

void stretch_reader_release(struct stretch_reader *reader)
{
	buffer_reader_free(reader->ahead);
	buffer_reader_free(reader->behind);
}

void stretch_next(struct stretch_reader *reader)
{
	if (reader->stretch.anchor)
		buffer_read(reader->behind);
	reader->passed_count += reader->stretch.length + !!reader->stretch.anchor;
	reader->has_ended = reader->stretch.is_last;
	begin_stretch(reader, !reader->stretch.anchor);
}

void stretch_extend(struct stretch_reader *reader)
{
	reader->stretch.length++;
	read_on(reader);
}

bool is_at_last_anchor(const struct stretch_reader *reader)
{
	return reader->anchor_count == reader->buffer->totals.counts[reader->anchor_type];
}

static int sign_of(int64_t difference)
{
	return known(difference) ? (difference > 0) - (difference < 0) : 0;
}

/* The longer goes on from a later line of the same file. */
static int compare_lengths(const struct stretch_reader *a, const struct stretch_reader *b)
{
	const struct place *x = &a->buffer->totals.last_place, *y = &b->buffer->totals.last_place;

	return x->file == y->file ? sign_of(minus(x->line, y->line)) : 0;
}

static int compare_starts(const struct stretch_reader *a, const struct stretch_reader *b)
{
	return min_known(a->unbroken_count, b->unbroken_count) <= EDGE_ANCHORS
		       ? sign_of(a->unbroken_count - b->unbroken_count)
		       : 0;
}

/* Readings with as many details differ only where a cut has spoilt one. A cut number is smaller. */
static int compare_edges(const struct stretch_reader *a, const struct stretch_reader *b,
			 const struct event_content *of_a, const struct event_content *of_b)
{
	int by_sum = sign_of((int64_t)(of_a->sum - of_b->sum));

	if (of_a->hash == of_b->hash)
		return 0;
	if (by_sum && is_at_last_anchor(by_sum > 0 ? b : a))
		return by_sum;
	if (compare_starts(a, b))
		return compare_starts(a, b);
	return is_at_last_anchor(a) == is_at_last_anchor(b)
		       ? by_sum
		       : is_at_last_anchor(b) - is_at_last_anchor(a);
}

static bool begins_earlier(const struct stretch_reader *a, const struct stretch_reader *b)
{
	return a->stretch.is_first &&
	       minus(b->buffer->totals.first_time_ns, a->stretch.first_ns) >= b->stretch.is_first;
}

/* Where `b` begins or ends, `a` has a gap or a seam and more of the run beyond it. */
static bool reaches_past(const struct stretch_reader *a, const struct stretch_reader *b)
{
	const struct event_totals *of_a = &a->buffer->totals, *of_b = &b->buffer->totals;

	return (b->stretch.is_first && !a->stretch.is_first &&
		known_or(minus(of_b->first_time_ns, of_a->first_time_ns), 1) > 0) ||
	       (b->stretch.is_last && !a->stretch.is_last &&
		known_or(minus(of_a->last_time_ns, of_b->last_time_ns), 1) > 0);
}

bool stretch_is_fuller(const struct stretch_reader *a, const struct stretch_reader *b)
{
	const struct stretch *x = &a->stretch, *y = &b->stretch;
	/* Elsewhere facts and lines differ only by where each log began. A last pause waits for its
	 * details, so what the cut took may belong before it. */
	bool is_at_edge = x->opens_segment || !x->anchor ||
			  (a->unbroken_count == b->unbroken_count &&
			   (is_at_last_anchor(a) || is_at_last_anchor(b)));
	const int64_t leads[] = {
		!!x->anchor - !!y->anchor,
		begins_earlier(a, b) - begins_earlier(b, a),
		/* More events may be no more than a cycle that one side saw only the end of. */
		x->gc_event_count && y->gc_event_count && !x->opens_segment &&
				llabs(x->gc_event_count - y->gc_event_count) <= 2
			? compare_starts(a, b)
			: 0,
		x->gc_event_count - y->gc_event_count,
		x->content.detail_count - y->content.detail_count,
		reaches_past(a, b) - reaches_past(b, a),
		x->anchor ? 0 : sign_of(minus(x->last_ns, y->last_ns)),
		x->anchor ? 0 : known(x->last_ns) - known(y->last_ns),
		/* The rest of a rotated file's header looks like that of a JVM's first file. */
		x->from_jvm_start != y->from_jvm_start
			? sign_of(minus(a->place.line, b->place.line))
			: 0,
		is_at_edge ? x->fact_count - y->fact_count : 0,
		x->from_jvm_start - y->from_jvm_start,
		is_at_edge ? compare_lengths(a, b) : 0,
		y->cut_count - x->cut_count,
		compare_edges(a, b, &x->content, &y->content),
	};

	for (size_t i = 0; i < COUNT_OF(leads); i++)
		if (leads[i])
			return leads[i] > 0;
	return false;
}

bool anchor_is_fuller(const struct stretch_reader *a, const struct stretch_reader *b)
{
	struct event_content x = { 0 }, y = { 0 };

	content_add(&x, a->stretch.anchor);
	content_add(&y, b->stretch.anchor);
	if (x.detail_count != y.detail_count)
		return x.detail_count > y.detail_count;
	return compare_edges(a, b, &x, &y) > 0;
}

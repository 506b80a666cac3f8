#include "store/event_equal.h"

#include "base/hash.h"
#include "model/gc_ids.h"
#include "store/columns.h"

/* The figure that best tells an event from others of its type. */
static int64_t measure(const struct event *event)
{
	if (event->type == EVENT_OCCUPANCY)
		return event->occupancy.used_bytes;
	return event->type == EVENT_SAMPLE ? event->sample.young_ns : event->duration_ns;
}

int64_t event_key(const struct event *event)
{
	/* A pause whose first line was cut off has no time. */
	int64_t time_ns = event->type == EVENT_PAUSE ? UNKNOWN : event->time_ns;
	uint64_t hash = hash_number(0, (uint64_t)measure(event));

	return (int64_t)(hash_number(hash, known_or(event_gc_id(event), time_ns)) >> 1);
}

/* One line of a pause may round a size that another gives in full. */
static bool sizes_agree(int64_t a, int64_t b)
{
	return may_lie_within(a, b, MB - 1);
}

static bool same_pause(const struct event *a, const struct event *b)
{
	const struct usage *x = &a->pause.spaces[SPACE_HEAP], *y = &b->pause.spaces[SPACE_HEAP];

	/* Among many pauses, some last equally long. */
	if (!known(a->time_ns) && !known(b->time_ns) && !known(a->pause.gc_id) &&
	    !(may_be_equal(x->before_bytes, y->before_bytes) &&
	      may_be_equal(x->after_bytes, y->after_bytes)))
		return false;
	return a->duration_ns == b->duration_ns &&
	       (may_be_equal(a->time_ns, b->time_ns) ||
		(a->pause.kind == b->pause.kind &&
		 lies_within(a->time_ns, b->time_ns, STAMP_SLACK_NS))) &&
	       sizes_agree(x->before_bytes, y->before_bytes);
}

/* A log that begins inside a cycle knows its end, but not its start. */
static bool same_cycle(const struct event *a, const struct event *b)
{
	bool same_end = event_end_ns(a) == event_end_ns(b) ||
			lies_within(event_end_ns(a), event_end_ns(b), STAMP_SLACK_NS);

	if (a->cycle.step != b->cycle.step || a->cycle.generation != b->cycle.generation ||
	    !sizes_agree(a->cycle.heap.after_bytes, b->cycle.heap.after_bytes))
		return false;
	if (!known(a->duration_ns) || !known(b->duration_ns))
		return a->cycle.name == b->cycle.name &&
		       (known(a->cycle.gc_id) || same_end || a->time_ns == b->time_ns);
	if (a->cycle.step == STEP_WHOLE && known(a->time_ns))
		return same_end;
	return same_end && a->cycle.name == b->cycle.name && a->duration_ns == b->duration_ns;
}

static bool same_sample(const struct sample *a, const struct sample *b)
{
	return a->young_count == b->young_count && a->old_permille == b->old_permille &&
	       a->spaces[SPACE_EDEN].after_bytes == b->spaces[SPACE_EDEN].after_bytes;
}

static bool same_of_type(const struct event *a, const struct event *b)
{
	if (a->type == EVENT_PAUSE)
		return same_pause(a, b);
	if (a->type == EVENT_CYCLE)
		return same_cycle(a, b);
	return a->time_ns == b->time_ns && measure(a) == measure(b) &&
	       (a->type != EVENT_SAMPLE || same_sample(&a->sample, &b->sample));
}

bool same_gc_event(const struct event *a, const struct event *b, int64_t date_slack_ns)
{
	int64_t offset = minus(a->wall_ns, a->time_ns),
		other_offset = minus(b->wall_ns, b->time_ns);

	return a->type == b->type && event_gc_id(a) == event_gc_id(b) && same_of_type(a, b) &&
	       may_lie_within(offset, other_offset, date_slack_ns);
}

bool proves_same_run(const struct event *a, const struct event *b)
{
	return same_gc_event(a, b, GIVEN_DATE_SLACK_NS) &&
	       ((known(a->duration_ns) && known(b->duration_ns)) || a->time_ns == b->time_ns);
}

/* In a unified log the inner collection takes the next id, and without it the outer seems young. */
static bool may_hold(const struct pause *outer, const struct pause *inner)
{
	if (inner->gc_id == outer->gc_id)
		return outer->marks & ~inner->marks & MARK_HOLDS_YOUNG;
	return minus(inner->gc_id, outer->gc_id) == 1 &&
	       (outer->kind == PAUSE_REMARK || outer->marks & MARK_HOLDS_YOUNG ||
		(outer->kind == PAUSE_YOUNG && inner->kind == PAUSE_FULL));
}

bool pause_lies_inside(const struct event *inner, const struct event *outer)
{
	if (!may_hold(&outer->pause, &inner->pause) || inner->duration_ns > outer->duration_ns)
		return false;
	if (!known(inner->time_ns) || !known(outer->time_ns))
		return true;
	return minus(inner->time_ns, outer->time_ns) >= -STAMP_SLACK_NS &&
	       minus(event_end_ns(outer), event_end_ns(inner)) >= -STAMP_SLACK_NS;
}

static void add_detail(struct event_content *content, int64_t number, int count)
{
	content->detail_count += count;
	content->sum += (uint64_t)number;
	content->hash = hash_number(content->hash, (uint64_t)number);
}

static void add_column(struct event_content *content, const struct column *column,
		       const struct event *event)
{
	const struct pause *pause = &event->pause;
	const char *text;
	int64_t cell;

	if (column->kind == COLUMN_AGES) {
		for (size_t i = 0; i < pause->age_count; i++)
			add_detail(content, pause->age_bytes[i], 1);
	} else if (column->kind == COLUMN_PHASES) {
		for (size_t i = 0; i < pause->phase_count; i++) {
			add_detail(content, (intptr_t)pause->phases[i].name, 1);
			add_detail(content, pause->phases[i].duration_ns, 0);
			add_detail(content, pause->phases[i].nested, 0);
		}
	} else if (column->kind == COLUMN_TEXT) {
		text = column_string(column, event);
		add_detail(content, text ? (int64_t)hash_span(0, span_of(text)) : 0, 0);
	} else {
		cell = column_cell(column, event);
		add_detail(content, cell,
			   column->kind == COLUMN_MARKS ? __builtin_popcountll(cell)
							: column->kind == COLUMN_NAME && cell);
	}
}

void content_add(struct event_content *content, const struct event *event)
{
	const struct columns *columns = &event_columns[event->type];
	const struct column *column = columns->items + PLACE_COLUMNS;
	struct event_content sum = *content;

	add_detail(&sum, event->type, 0);
	for (; column->kind == COLUMN_NUMBER; column++)
		add_detail(&sum, column_number(column, event), known(column_number(column, event)));
	for (; column < columns->items + columns->count; column++)
		if (column->offset != offsetof(struct event, place.file))
			add_column(&sum, column, event);
	/* A cut duration is shorter, but the start that follows from it is later. */
	sum.sum -= (uint64_t)event->time_ns + (uint64_t)event->uptime_ns;
	*content = sum;
}

static bool same_content(const struct event *a, const struct event *b)
{
	struct event_content of_a = { 0 }, of_b = { 0 };

	content_add(&of_a, a);
	content_add(&of_b, b);
	return of_a.hash == of_b.hash && a->wall_ns == b->wall_ns &&
	       (is_gc_event(a->type) || a->place.file != b->place.file ||
		a->place.line == b->place.line);
}

int64_t common_prefix(const struct event_buffer *a, const struct event_buffer *b)
{
	struct buffer_reader *one = buffer_reader_new(a), *other = buffer_reader_new(b);
	const struct event *event, *twin;
	int64_t count = 0;

	while ((event = buffer_read(one)) && (twin = buffer_read(other)) &&
	       same_content(event, twin))
		count++;
	buffer_reader_free(one);
	buffer_reader_free(other);
	return count;
}

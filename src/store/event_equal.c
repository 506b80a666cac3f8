#include "store/event_equal.h"

#include "base/hash.h"
#include "store/columns.h"
#include "store/event_totals.h"

bool lies_within(int64_t a, int64_t b, int64_t slack)
{
	int64_t difference = minus(a, b);

	return known(difference) && difference >= -slack && difference <= slack;
}

bool may_be_equal(int64_t a, int64_t b)
{
	return a == b || !known(a) || !known(b);
}

int64_t event_gc_id(const struct event *event)
{
	if (event->type == EVENT_PAUSE)
		return event->pause.gc_id;
	return event->type == EVENT_CYCLE ? event->cycle.gc_id : UNKNOWN;
}

/* The figure that best tells an action from others of its type. */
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
	return may_be_equal(a, b) || lies_within(a, b, MB - 1);
}

static bool same_pause(const struct event *a, const struct event *b)
{
	return a->duration_ns == b->duration_ns &&
	       (may_be_equal(a->time_ns, b->time_ns) ||
		(a->pause.kind == b->pause.kind &&
		 lies_within(a->time_ns, b->time_ns, STAMP_SLACK_NS))) &&
	       sizes_agree(a->pause.spaces[SPACE_HEAP].before_bytes,
			   b->pause.spaces[SPACE_HEAP].before_bytes);
}

/* A log that begins inside a cycle knows its end, but not its start. */
static bool same_cycle(const struct event *a, const struct event *b)
{
	bool same_end = event_end_ns(a) == event_end_ns(b) ||
			lies_within(event_end_ns(a), event_end_ns(b), STAMP_SLACK_NS);

	if (a->cycle.step != b->cycle.step || a->cycle.generation != b->cycle.generation)
		return false;
	if (!known(a->duration_ns) || !known(b->duration_ns))
		return a->cycle.name == b->cycle.name &&
		       (known(a->cycle.gc_id) || same_end || a->time_ns == b->time_ns);
	if (a->cycle.step == STEP_WHOLE && known(a->time_ns) && !known(a->cycle.gc_id))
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

bool same_gc_event(const struct event *a, const struct event *b)
{
	int64_t offset = minus(a->wall_ns, a->time_ns),
		other_offset = minus(b->wall_ns, b->time_ns);

	return a->type == b->type && event_gc_id(a) == event_gc_id(b) && same_of_type(a, b) &&
	       (may_be_equal(offset, other_offset) ||
		lies_within(offset, other_offset, DATE_SLACK_NS));
}

/* In a unified log the inner collection takes the next id, and without it the outer may seem young.
 */
static bool may_hold(const struct pause *outer, const struct pause *inner)
{
	return (outer->kind == PAUSE_FULL || outer->kind == PAUSE_REMARK ||
		(outer->kind == PAUSE_YOUNG && inner->kind == PAUSE_FULL)) &&
	       (minus(inner->gc_id, outer->gc_id) == 1 ||
		(inner->gc_id == outer->gc_id && outer->marks & ~inner->marks & MARK_HOLDS_YOUNG));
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

static bool is_place(const struct column *column)
{
	return column->offset == offsetof(struct event, place.file) ||
	       column->offset == offsetof(struct event, place.line);
}

static int details_in(const struct column *column, const struct event *event)
{
	switch (column->kind) {
	case COLUMN_NUMBER:
		return known(column_cell(column, event));
	case COLUMN_MARKS:
		return __builtin_popcountll(column_cell(column, event));
	case COLUMN_NAME:
		return column_string(column, event) != NULL;
	case COLUMN_AGES:
		return (int)event->pause.age_count;
	case COLUMN_PHASES:
		return (int)event->pause.phase_count;
	default:
		return 0;
	}
}

int extra_details(const struct event *a, const struct event *b)
{
	const struct columns *columns = &event_columns[a->type];
	int extra = 0;

	for (size_t i = 0; i < columns->count; i++)
		extra += details_in(&columns->items[i], a) - details_in(&columns->items[i], b);
	/* A date that only one side was given is no detail of the log. */
	return extra - known(a->wall_ns) + known(b->wall_ns);
}

static bool same_phases(const struct pause *a, const struct pause *b)
{
	if (a->phase_count != b->phase_count)
		return false;
	for (size_t i = 0; i < a->phase_count; i++)
		if (a->phases[i].name != b->phases[i].name ||
		    a->phases[i].duration_ns != b->phases[i].duration_ns ||
		    a->phases[i].nested != b->phases[i].nested)
			return false;
	return true;
}

static bool same_ages(const struct pause *a, const struct pause *b)
{
	return a->age_count == b->age_count &&
	       (!a->age_count ||
		memcmp(a->age_bytes, b->age_bytes, a->age_count * sizeof *a->age_bytes) == 0);
}

static bool same_column(const struct column *column, const struct event *a, const struct event *b)
{
	const char *text, *other;

	if (is_place(column) && (is_gc_event(a->type) || a->place.file != b->place.file))
		return true;
	if (column_fits_cell(column))
		return column_cell(column, a) == column_cell(column, b);
	if (column->kind == COLUMN_AGES)
		return same_ages(&a->pause, &b->pause);
	if (column->kind == COLUMN_PHASES)
		return same_phases(&a->pause, &b->pause);
	text = column_string(column, a);
	other = column_string(column, b);
	return text && other ? strcmp(text, other) == 0 : text == other;
}

bool same_content(const struct event *a, const struct event *b)
{
	const struct columns *columns = &event_columns[a->type];

	if (a->type != b->type)
		return false;
	for (size_t i = 0; i < columns->count; i++)
		if (!same_column(&columns->items[i], a, b))
			return false;
	return true;
}

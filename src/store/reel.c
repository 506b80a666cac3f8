#include "store/reel.h"

#include "store/event_equal.h"

static struct glimpse *slot(struct reel *reel, size_t nth)
{
	return &reel->window[(reel->first + nth) % REEL_WINDOW];
}

static bool scout_action(struct reel *reel, struct glimpse *glimpse)
{
	bool after_gap = false, after_unread = false;
	const struct event *event;

	while ((event = buffer_read(reel->scout))) {
		reel->scouted++;
		reel->last_clock_ns = known_or(event_end_ns(event), reel->last_clock_ns);
		if (is_gc_event(event->type))
			break;
		after_gap |= event->type == EVENT_GAP || is_seam(event);
		after_unread |= event->type == EVENT_UNREAD;
	}
	if (!event)
		return false;
	*glimpse = (struct glimpse){ *event, reel->scouted - 1, reel->last_clock_ns, after_gap };
	glimpse->after_break =
		after_gap || after_unread ||
		(reel->last_place.file && event->place.file != reel->last_place.file) ||
		(event->type == EVENT_PAUSE && event->place.line < reel->last_place.line);
	reel->last_place.file = event->place.file;
	if (event->type == EVENT_PAUSE)
		reel->last_place.line = event->place.line;
	return true;
}

static void fill_window(struct reel *reel)
{
	while (reel->count < REEL_WINDOW && scout_action(reel, slot(reel, reel->count)))
		reel->count++;
}

void reel_init(struct reel *reel, const struct event_buffer *buffer)
{
	*reel = (struct reel){ buffer, buffer_reader_new(buffer), buffer_reader_new(buffer),
			       .last_clock_ns = UNKNOWN };
	fill_window(reel);
}

void reel_release(struct reel *reel)
{
	buffer_reader_free(reel->scout);
	buffer_reader_free(reel->reader);
}

struct glimpse *reel_peek(struct reel *reel, size_t nth)
{
	return nth < reel->count ? slot(reel, nth) : NULL;
}

struct glimpse *reel_next_pause(struct reel *reel)
{
	for (size_t i = 0; i < reel->count; i++)
		if (slot(reel, i)->event.type == EVENT_PAUSE && !slot(reel, i)->merged)
			return slot(reel, i);
	return NULL;
}

bool reel_breaks_before_pause(struct reel *reel)
{
	for (size_t i = 0; i < reel->count; i++)
		if (slot(reel, i)->after_break || slot(reel, i)->event.type == EVENT_PAUSE)
			return slot(reel, i)->after_break;
	return false;
}

struct glimpse *reel_find(struct reel *reel, const struct event *action)
{
	for (size_t i = 0; i < reel->count; i++)
		if (!slot(reel, i)->merged && same_gc_event(&slot(reel, i)->event, action))
			return slot(reel, i);
	return NULL;
}

bool reel_holds(struct reel *reel, const struct event *action)
{
	struct buffer_reader *reader = buffer_reader_new(reel->buffer);
	const struct event *event;
	bool found = false;

	for (int64_t position = 0; !found && (event = buffer_read(reader)); position++)
		found = position >= reel->read && same_gc_event(event, action);
	buffer_reader_free(reader);
	return found;
}

const struct event *reel_take_remark(struct reel *reel)
{
	int64_t stop = reel->count ? slot(reel, 0)->position : reel->scouted;

	while (reel->read < stop) {
		const struct event *event = buffer_read(reel->reader);

		reel->read++;
		if (!event || !is_gc_event(event->type))
			return event;
	}
	return NULL;
}

static void advance(struct reel *reel)
{
	reel->first = (reel->first + 1) % REEL_WINDOW;
	reel->count--;
	reel->actions_passed++;
	fill_window(reel);
}

const struct event *reel_take_action(struct reel *reel)
{
	advance(reel);
	reel->read++;
	return buffer_read(reel->reader);
}

void reel_skip_action(struct reel *reel)
{
	if (reel->count > 1) {
		slot(reel, 1)->after_gap |= slot(reel, 0)->after_gap;
		slot(reel, 1)->after_break |= slot(reel, 0)->after_break;
	}
	advance(reel);
}

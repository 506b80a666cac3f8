#include "store/abridge.h"

#define NOT_IMPLIED (-1)

typedef int64_t converter(int64_t number, int64_t implied);

static int64_t shorten(int64_t number, int64_t implied)
{
	if (number == implied)
		return UNKNOWN;
	return known(number) ? number : NOT_IMPLIED;
}

static int64_t restore(int64_t number, int64_t implied)
{
	return number == NOT_IMPLIED && known(implied) ? UNKNOWN : known_or(number, implied);
}

static inline void convert(struct event *event, converter *apply)
{
	const struct usage *heap = &event->pause.spaces[SPACE_HEAP];
	const struct usage *young = &event->pause.spaces[SPACE_YOUNG];
	struct usage *old = &event->pause.spaces[SPACE_OLD];

	event->time_ns = apply(event->time_ns, event->uptime_ns);
	if (event->type != EVENT_PAUSE)
		return;
	old->before_bytes =
		apply(old->before_bytes, minus(heap->before_bytes, young->before_bytes));
	old->after_bytes = apply(old->after_bytes, minus(heap->after_bytes, young->after_bytes));
	old->capacity_bytes =
		apply(old->capacity_bytes, minus(heap->capacity_bytes, young->capacity_bytes));
}

void abridge(struct event *event)
{
	convert(event, shorten);
}

void unabridge(struct event *event)
{
	convert(event, restore);
}

#include "model/batch.h"

#include "base/memory.h"

#include <string.h>

#define BATCH_EVENTS 64
#define END_OF(member) (offsetof(struct event, member) + sizeof(struct member))

struct waiting_event {
	void *run;
	struct event event;
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
};

struct batch {
	struct sink sink, *next;
	size_t count;
	struct waiting_event items[BATCH_EVENTS];
};

/* The frequent kinds, whose strings are all interned. Others go on at once. */
static const size_t copied_bytes[EVENT_TYPE_COUNT] = {
	[EVENT_PAUSE] = END_OF(pause),
	[EVENT_CYCLE] = END_OF(cycle),
	[EVENT_SAFEPOINT] = END_OF(safepoint),
};

static int flush(struct batch *batch, struct error *err)
{
	const struct waiting_event *end = batch->items + batch->count;

	batch->count = 0;
	for (const struct waiting_event *item = batch->items; item < end; item++)
		if (batch->next->take_event(batch->next, item->run, &item->event, err) < 0)
			return -1;
	return 0;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct batch *batch = (struct batch *)sink;

	return flush(batch, err) < 0 ? NULL : batch->next->begin_run(batch->next, origin, err);
}

static int take_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	struct batch *batch = (struct batch *)sink;
	struct waiting_event *item = &batch->items[batch->count];
	const struct pause *pause = &event->pause;

	if (copied_bytes[event->type] == 0)
		return flush(batch, err) < 0
			       ? -1
			       : batch->next->take_event(batch->next, run, event, err);
	item->run = run;
	memcpy(&item->event, event, copied_bytes[event->type]);
	if (event->type == EVENT_PAUSE && pause->age_count > 0)
		item->event.pause.age_bytes = memcpy(item->age_bytes, pause->age_bytes,
						     pause->age_count * sizeof *pause->age_bytes);
	if (event->type == EVENT_PAUSE && pause->phase_count > 0)
		item->event.pause.phases = memcpy(item->phases, pause->phases,
						  pause->phase_count * sizeof *pause->phases);
	return ++batch->count == BATCH_EVENTS ? flush(batch, err) : 0;
}

static int end_run(struct sink *sink, void *run, struct error *err)
{
	struct batch *batch = (struct batch *)sink;

	return flush(batch, err) < 0 ? -1 : batch->next->end_run(batch->next, run, err);
}

struct sink *batch_new(struct sink *next)
{
	struct batch *batch = xcalloc(1, sizeof *batch);

	batch->sink = (struct sink){ begin_run, take_event, end_run };
	batch->next = next;
	return &batch->sink;
}

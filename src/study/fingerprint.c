#include "study/fingerprint.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

/* A date may come from --started-at. */
#define DATE_SLACK_NS (60 * NS_PER_S)

static uint64_t hash_of(int64_t kind, int64_t first, int64_t second, int64_t third)
{
	uint64_t hash = hash_number(hash_number(0, (uint64_t)kind), (uint64_t)first);

	return hash_number(hash_number(hash, (uint64_t)second), (uint64_t)third);
}

/* Only what the plainest log of the run would show too. 0 for an event that tells nothing. */
static uint64_t event_hash(const struct event *event)
{
	const struct usage *heap = &event->pause.spaces[SPACE_HEAP];

	switch (event->type) {
	case EVENT_PAUSE:
		return hash_of(event->pause.kind, event->duration_ns, heap->before_bytes / MB,
			       heap->after_bytes / MB);
	case EVENT_CYCLE:
		return hash_of(event->cycle.step, event->duration_ns,
			       event->cycle.heap.before_bytes, event->cycle.heap.after_bytes);
	case EVENT_SAMPLE:
		return hash_of(event->sample.young_count, event->sample.young_ns,
			       event->sample.old_permille,
			       event->sample.spaces[SPACE_EDEN].after_bytes);
	case EVENT_OCCUPANCY:
		return hash_of(EVENT_OCCUPANCY, event->occupancy.used_bytes,
			       event->occupancy.capacity_bytes, 0);
	default:
		return 0;
	}
}

void fingerprint_take(struct fingerprint *fingerprint, const struct event *event)
{
	bool is_pause = event->type == EVENT_PAUSE;
	uint64_t hash = is_pause || !fingerprint->has_pauses ? event_hash(event) : 0;

	if (hash == 0)
		return;
	if (is_pause && !fingerprint->has_pauses)
		fingerprint->count = 0;
	fingerprint->has_pauses = is_pause;
	if (fingerprint->count == 0)
		fingerprint->clock_origin_ns = minus(event->wall_ns, event->time_ns);
	*APPEND(fingerprint) = (struct event_print){ event_end_ns(event), hash };
}

bool fingerprints_match(const struct fingerprint *a, const struct fingerprint *b)
{
	size_t i = 0, j = 0, shared = 0, only_a = 0, only_b = 0, conflicts;

	if (llabs(known_or(minus(a->clock_origin_ns, b->clock_origin_ns), 0)) > DATE_SLACK_NS)
		return false;
	while (i < a->count && j < b->count) {
		int64_t later_ns = known_or(minus(a->items[i].time_ns, b->items[j].time_ns), 0);

		if (a->items[i].hash == b->items[j].hash && llabs(later_ns) <= STAMP_SLACK_NS) {
			shared++, i++, j++;
			continue;
		}
		/* What comes before the other begins is no difference. */
		only_a += later_ns == 0 || (later_ns < 0 && j > 0);
		only_b += later_ns == 0 || (later_ns > 0 && i > 0);
		i += later_ns <= 0;
		j += later_ns >= 0;
	}
	/* A gap leaves events to one side only. A shorter copy may end inside a nested pause. */
	conflicts = only_a < only_b ? only_a : only_b;
	return shared > conflicts && conflicts <= (a->count != b->count);
}

void fingerprint_release(struct fingerprint *fingerprint)
{
	free(fingerprint->items);
}

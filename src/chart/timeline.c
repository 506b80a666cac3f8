#include "chart/timeline.h"

#include "base/memory.h"

#include <stdlib.h>

_Static_assert(SERIES_COUNT <= MAX_BUCKET_ROWS, "every series needs a row of buckets");

/* 70 years. Later times are drawn there, which keeps sums of times from overflowing. */
#define LATEST_NS (INT64_C(1) << 61)

static void *timeline_new(struct observer *observer)
{
	struct timeline *timeline = xcalloc(1, sizeof *timeline);

	(void)observer;
	timeline->origin_ns = timeline->uptime_origin_ns = timeline->wall_origin_ns = UNKNOWN;
	timeline->heap_used_bytes = timeline->promoted_at_ns = timeline->sampled_at_ns = UNKNOWN;
	return timeline;
}

static inline void note(struct timeline *timeline, enum series_id id, int64_t reading)
{
	if (known(reading))
		buckets_note(&timeline->buckets, id, timeline->now_ns, reading);
}

static void spread_until_now(struct timeline *timeline, enum series_id id, int64_t from_ns,
			     int64_t amount)
{
	if (known(amount) && known(from_ns) && from_ns <= timeline->now_ns &&
	    known(timeline->origin_ns))
		buckets_spread(&timeline->buckets, id, from_ns, timeline->now_ns, amount);
}

static void note_collection(struct timeline *timeline, const struct usage *heap)
{
	note(timeline, SERIES_HEAP_BEFORE, heap->before_bytes);
	note(timeline, SERIES_HEAP_AFTER, heap->after_bytes);
	note(timeline, SERIES_HEAP_CAPACITY, heap->capacity_bytes);
	timeline->heap_used_bytes = known_or(heap->after_bytes, timeline->heap_used_bytes);
}

static void note_old(struct timeline *timeline, const struct usage *old)
{
	note(timeline, SERIES_OLD_USED, old->after_bytes);
	note(timeline, SERIES_OLD_CAPACITY, old->capacity_bytes);
}

/* Marking pauses print the heap too, but with a half-full eden it is no size after collection. */
static bool collects(enum pause_kind kind)
{
	return kind == PAUSE_YOUNG || kind == PAUSE_MIXED || kind == PAUSE_FULL ||
	       kind == PAUSE_DEGENERATED;
}

static void take_sizes(struct timeline *timeline, const struct usage *spaces)
{
	note_collection(timeline, &spaces[SPACE_HEAP]);
	note(timeline, SERIES_YOUNG_BEFORE, spaces[SPACE_YOUNG].before_bytes);
	note(timeline, SERIES_YOUNG_AFTER, spaces[SPACE_YOUNG].after_bytes);
	note(timeline, SERIES_YOUNG_CAPACITY, spaces[SPACE_YOUNG].capacity_bytes);
	note_old(timeline, &spaces[SPACE_OLD]);
	if (spaces[SPACE_HUMONGOUS].before_bytes > 0 || timeline_has(timeline, SERIES_HUMONGOUS))
		note(timeline, SERIES_HUMONGOUS, spaces[SPACE_HUMONGOUS].before_bytes);
}

static void take_pause(struct timeline *timeline, const struct pause *pause, int64_t duration_ns,
		       const struct derived *derived)
{
	note(timeline, SERIES_PAUSE, duration_ns);
	note(timeline, SERIES_PAUSE_OF_KIND + pause->kind, duration_ns);
	if (pause->marks & MARK_PROMOTION_FAILED)
		note(timeline, SERIES_PROMOTION_FAILED, duration_ns);
	if (derived->concurrent_mode_failure)
		note(timeline, SERIES_CONCURRENT_MODE_FAILURE, duration_ns);
	if (derived->evacuation_failure)
		note(timeline, SERIES_EVACUATION_FAILED, duration_ns);
	if (known(timeline->origin_ns))
		buckets_spread(&timeline->buckets, SERIES_PAUSED_NS, timeline->now_ns,
			       timeline->now_ns + duration_ns, duration_ns);
	if (collects(pause->kind))
		take_sizes(timeline, pause->spaces);
	note(timeline, SERIES_META_USED, pause->spaces[SPACE_META].after_bytes);
	note(timeline, SERIES_THRESHOLD, pause->tenuring_threshold);
	note(timeline, SERIES_MAX_THRESHOLD, pause->max_tenuring_threshold);
}

static void take_cycle(struct timeline *timeline, const struct cycle *cycle, int64_t duration_ns)
{
	enum series_id id = cycle->marks & MARK_ABORTED		    ? SERIES_ABORTED_CYCLE
			    : cycle->generation == GENERATION_YOUNG ? SERIES_YOUNG_CYCLE
								    : SERIES_CYCLE;

	if (cycle->step == STEP_WHOLE)
		note(timeline, id, duration_ns);
	/* The sizes are those at its end. */
	if (known(timeline->origin_ns))
		timeline->now_ns += known_or(duration_ns, 0);
	if (cycle->step == STEP_WHOLE || cycle->step == STEP_CLEANUP) {
		note_collection(timeline, &cycle->heap);
		note_old(timeline, &cycle->old);
	}
	note(timeline, SERIES_META_USED, cycle->meta_bytes);
}

static void note_mean_pause(struct timeline *timeline, enum series_id id, int64_t ns, int64_t count)
{
	if (ns >= 0 && count > 0)
		note(timeline, id, ns / count);
}

static void take_counters(struct timeline *timeline, const struct sample *now,
			  const struct sample *then)
{
	int64_t young_ns = minus(now->young_ns, then->young_ns);
	int64_t full_ns = minus(now->full_ns, then->full_ns);
	int64_t concurrent_ns = known_or(minus(now->concurrent_ns, then->concurrent_ns), 0);

	note_mean_pause(timeline, SERIES_SAMPLED_YOUNG_PAUSE, young_ns,
			minus(now->young_count, then->young_count));
	note_mean_pause(timeline, SERIES_SAMPLED_FULL_PAUSE, full_ns,
			minus(now->full_count, then->full_count));
	spread_until_now(timeline, SERIES_PAUSED_NS, timeline->sampled_at_ns,
			 plus(plus(young_ns, full_ns), concurrent_ns));
}

static void take_sample(struct timeline *timeline, const struct sample *sample)
{
	const struct usage *spaces = sample->spaces;

	note(timeline, SERIES_HEAP_USED, spaces[SPACE_HEAP].after_bytes);
	note(timeline, SERIES_HEAP_CAPACITY, spaces[SPACE_HEAP].capacity_bytes);
	note(timeline, SERIES_YOUNG_USED, spaces[SPACE_YOUNG].after_bytes);
	note(timeline, SERIES_YOUNG_CAPACITY, spaces[SPACE_YOUNG].capacity_bytes);
	note_old(timeline, &spaces[SPACE_OLD]);
	note(timeline, SERIES_META_USED, spaces[SPACE_META].after_bytes);
	if (!known(spaces[SPACE_OLD].after_bytes))
		note(timeline, SERIES_OLD_PERMILLE, sample->old_permille);
	if (known(timeline->sampled_at_ns))
		take_counters(timeline, sample, &timeline->sample);
	timeline->sample = *sample;
	timeline->sample.cause = NULL;
	timeline->sampled_at_ns = timeline->now_ns;
}

static void take_gap(struct timeline *timeline, int64_t duration_ns)
{
	int64_t length_ns = known(timeline->origin_ns) ? known_or(duration_ns, 0) : 0;

	buckets_note(&timeline->buckets, SERIES_GAP, timeline->now_ns + length_ns / 2, length_ns);
	buckets_spread(&timeline->buckets, SERIES_UNOBSERVED_NS, timeline->now_ns,
		       timeline->now_ns + length_ns, length_ns);
	timeline->promoted_at_ns = timeline->sampled_at_ns = UNKNOWN;
}

static void take_guarantee(struct timeline *timeline, const struct derived *derived)
{
	note(timeline, SERIES_OLD_FREE, derived->old_free_bytes);
	note(timeline, SERIES_PADDED_AVERAGE, derived->padded_average_bytes);
	note(timeline, SERIES_EXPECTED_PROMOTION, derived->expected_bytes);
	if (derived->guarantee == GUARANTEE_SKIPPED)
		note(timeline, SERIES_GUARANTEE_SKIPPED, derived->old_free_bytes);
	else if (derived->guarantee == GUARANTEE_FULL_AFTER_YOUNG)
		note(timeline, SERIES_GUARANTEE_FULL_AFTER_YOUNG, derived->old_free_bytes);
	else if (derived->guarantee != GUARANTEE_HELD)
		note(timeline, SERIES_GUARANTEE_FAILED, derived->old_free_bytes);
}

static void take_derived(struct timeline *timeline, const struct derived *derived)
{
	int64_t since_ns = minus(timeline->now_ns, derived->interval_ns);

	note(timeline, SERIES_LIVE, derived->live_bytes);
	spread_until_now(timeline, SERIES_ALLOCATED_BYTES, since_ns, derived->allocated_bytes);
	if (known(derived->promoted_bytes)) {
		spread_until_now(timeline, SERIES_PROMOTED_BYTES,
				 known_or(timeline->promoted_at_ns, since_ns),
				 derived->promoted_bytes);
		timeline->promoted_at_ns = timeline->now_ns;
	}
	if (derived->guarantee != GUARANTEE_NONE)
		take_guarantee(timeline, derived);
}

/* Whatever came without a time stamp before the first one is drawn at the start. */
static void start_clock(struct timeline *timeline, int64_t time_ns)
{
	buckets_collapse(&timeline->buckets);
	timeline->origin_ns = time_ns;
	timeline->uptime_origin_ns = timeline->wall_origin_ns = UNKNOWN;
	timeline->promoted_at_ns = timeline->sampled_at_ns = UNKNOWN;
}

static bool is_counted(const struct event *event)
{
	return event->type == EVENT_PAUSE || event->type == EVENT_SAMPLE ||
	       event->type == EVENT_OCCUPANCY ||
	       (event->type == EVENT_CYCLE && event->cycle.step == STEP_WHOLE);
}

/* An event without a time stamp, in a log that has them, stands where the last one did. */
static void move_to(struct timeline *timeline, const struct event *event)
{
	if (known(event->time_ns)) {
		/* Some logs stamp the end of a pause, so the first began before the first stamp. */
		if (!known(timeline->origin_ns) ||
		    (event->time_ns < timeline->origin_ns && timeline->buckets.end_ns == 0))
			start_clock(timeline, event->time_ns);
		timeline->now_ns =
			min_known(max_known(event->time_ns - timeline->origin_ns, 0), LATEST_NS);
	} else if (!known(timeline->origin_ns)) {
		timeline->now_ns += is_counted(event) * NS_PER_S;
		buckets_reach(&timeline->buckets, timeline->now_ns);
		return;
	}
	buckets_reach(&timeline->buckets, timeline->now_ns + known_or(event->duration_ns, 0));
	if (!known(timeline->uptime_origin_ns))
		timeline->uptime_origin_ns = minus(event->uptime_ns, timeline->now_ns);
	if (!known(timeline->wall_origin_ns))
		timeline->wall_origin_ns = minus(event->wall_ns, timeline->now_ns);
	note(timeline, SERIES_WALL_ORIGIN, minus(event->wall_ns, timeline->now_ns));
}

static void timeline_take(struct study *study, const struct event *event,
			  const struct derived *derived)
{
	struct timeline *timeline = study->observed;

	if (event->type == EVENT_FACT || event->type == EVENT_UNREAD)
		return;
	move_to(timeline, event);
	switch (event->type) {
	case EVENT_PAUSE:
		take_pause(timeline, &event->pause, event->duration_ns, derived);
		break;
	case EVENT_CYCLE:
		take_cycle(timeline, &event->cycle, event->duration_ns);
		break;
	case EVENT_SAFEPOINT:
		note(timeline, SERIES_SAFEPOINT, event->duration_ns);
		note(timeline, SERIES_TIME_TO_SAFEPOINT, event->safepoint.reach_ns);
		break;
	case EVENT_STALL:
		note(timeline, event->stall.kind == STALL_PACING ? SERIES_PACING : SERIES_STALL,
		     event->duration_ns);
		break;
	case EVENT_OCCUPANCY:
		/* Beside collections, the one reading at exit would be a series of its own. */
		if (event->occupancy.at_exit && timeline_has(timeline, SERIES_HEAP_AFTER))
			break;
		note(timeline, SERIES_HEAP_USED, event->occupancy.used_bytes);
		note(timeline, SERIES_HEAP_CAPACITY, event->occupancy.capacity_bytes);
		timeline->heap_used_bytes = event->occupancy.used_bytes;
		break;
	case EVENT_SAMPLE:
		take_sample(timeline, &event->sample);
		break;
	case EVENT_NOTICE:
		if (event->notice.kind == NOTICE_OUT_OF_MEMORY)
			note(timeline, SERIES_OUT_OF_MEMORY, timeline->heap_used_bytes);
		break;
	case EVENT_GAP:
		take_gap(timeline, event->duration_ns);
		break;
	default:
		break;
	}
	take_derived(timeline, derived);
}

static void timeline_free(void *observed)
{
	struct timeline *timeline = observed;

	if (timeline)
		buckets_release(&timeline->buckets);
	free(timeline);
}

struct observer timeline_observer(void)
{
	return (struct observer){ timeline_new, timeline_take, NULL, timeline_free };
}

#include "chart/timeline.h"

#include "base/memory.h"
#include "base/stats.h"
#include "chart/thinning.h"

#include <stdlib.h>
#include <string.h>

/* 70 years. Later times are drawn there, which keeps sums of times from overflowing. */
#define LATEST_NS (INT64_C(1) << 61)
#define MOST_CAUSES 2000
#define EVENTS_PER_CHECK 1000

static void *timeline_new(struct observer *observer)
{
	struct timeline *timeline = xcalloc(1, sizeof *timeline);

	(void)observer;
	timeline->files.numbers = json_object();
	timeline->causes.numbers = json_object();
	timeline->origin_ns = timeline->uptime_origin_ns = timeline->wall_origin_ns = UNKNOWN;
	timeline->heap_used_bytes = UNKNOWN;
	return timeline;
}

static uint16_t number_of(struct text_numbers *texts, const char *text, size_t most)
{
	size_t number =
		text ? (size_t)json_integer_value(json_object_get(texts->numbers, text)) : 0;

	if (text && number == 0 && json_object_size(texts->numbers) < most) {
		number = json_object_size(texts->numbers) + 1;
		json_object_set_new_nocheck(texts->numbers, text, json_integer((json_int_t)number));
	}
	return (uint16_t)number;
}

static uint16_t number_of_interned(struct text_numbers *texts, const char *text, size_t most)
{
	if (text && text != texts->last) {
		texts->last = text;
		texts->last_number = number_of(texts, text, most);
	}
	return text ? texts->last_number : 0;
}

static void set_cause(struct timeline *timeline, const char *cause)
{
	timeline->now.cause = number_of_interned(&timeline->causes, cause, MOST_CAUSES);
}

static void set_time(struct timeline *timeline, int64_t time_ns)
{
	timeline->is_now_kept &= time_ns == timeline->now.time_ns;
	timeline->now.time_ns = time_ns;
}

static void add_reading(struct timeline *timeline, enum series_id id, double value)
{
	struct readings *readings = &timeline->readings;
	struct reading_list *list = &readings->series[id];

	if (!timeline->is_now_kept)
		*APPEND(&readings->moments) = timeline->now;
	timeline->is_now_kept = true;
	if (list->count == list->capacity)
		list->items =
			grow_array(list->items, list->count, &list->capacity, sizeof *list->items);
	list->items[list->count++] =
		(struct chart_reading){ (uint32_t)readings->moments.count - 1, (float)value };
}

static inline void note(struct timeline *timeline, enum series_id id, int64_t reading)
{
	if (known(reading))
		add_reading(timeline, id, (double)reading);
}

static void forget_from(struct timeline *timeline, enum series_id id, size_t nth)
{
	struct reading_list *list = &timeline->readings.series[id];

	list->count = nth;
	list->settled = list->settled < nth ? list->settled : nth;
}

static struct chart_reading *last_reading(const struct timeline *timeline, enum series_id id)
{
	const struct reading_list *list = &timeline->readings.series[id];

	return list->count > 0 ? &list->items[list->count - 1] : NULL;
}

static int64_t time_since_last(const struct timeline *timeline, enum series_id id)
{
	const struct chart_reading *last = last_reading(timeline, id);

	return timeline->now.time_ns - (last ? reading_ns(&timeline->readings, last) : 0);
}

/* The interval places a rate's first reading, and the first after a gap. */
static void note_amount(struct timeline *timeline, enum series_id id, int64_t bytes,
			int64_t interval_ns)
{
	const struct chart_reading *last = last_reading(timeline, id);
	int64_t now_ns = timeline->now.time_ns, span_ns;

	if (!known(bytes) || !known(timeline->origin_ns))
		return;
	span_ns = time_since_last(timeline, id);
	if (!last || isnan(last->value)) {
		if (interval_ns <= 0)
			return;
		if (interval_ns < span_ns) {
			set_time(timeline, now_ns - interval_ns);
			add_reading(timeline, id, NAN);
			set_time(timeline, now_ns);
		}
		span_ns = interval_ns;
	}
	timeline->unspread[id] += (double)bytes;
	if (span_ns >= NS_PER_MS) {
		add_reading(timeline, id, timeline->unspread[id] / to_s((double)span_ns));
		timeline->unspread[id] = 0;
	}
}

/* A pause counts in the time from its start to the next reading. */
static void note_throughput(struct timeline *timeline)
{
	double span_ns = (double)time_since_last(timeline, SERIES_THROUGHPUT);
	double paused_ns = min(timeline->unspread[SERIES_THROUGHPUT], span_ns);

	if (known(timeline->origin_ns) && span_ns >= NS_PER_MS) {
		add_reading(timeline, SERIES_THROUGHPUT, 100 * (1 - paused_ns / span_ns));
		timeline->unspread[SERIES_THROUGHPUT] -= paused_ns;
	}
}

/* A log ends with its last pause, which alone would read as a throughput of 0. */
static void end_throughput(struct timeline *timeline)
{
	struct reading_list *list = &timeline->readings.series[SERIES_THROUGHPUT];
	const struct chart_reading *last = last_reading(timeline, SERIES_THROUGHPUT);
	double *paused_ns = &timeline->unspread[SERIES_THROUGHPUT];
	int64_t tail_ns = time_since_last(timeline, SERIES_THROUGHPUT);

	if (last && !isnan(last->value) && 2 * *paused_ns > (double)tail_ns) {
		forget_from(timeline, SERIES_THROUGHPUT, list->count - 1);
		*paused_ns += (1 - last->value / 100.0) *
			      (double)(time_since_last(timeline, SERIES_THROUGHPUT) - tail_ns);
	}
	note_throughput(timeline);
	*paused_ns = 0;
}

/*
 * The log prints the capacity that a collection leaves, so what it found was within the one before.
 * Where more was in use, the space had grown since.
 */
static void note_capacity(struct timeline *timeline, enum series_id id, const struct usage *space)
{
	int64_t *last_bytes = &timeline->capacities[id];
	int64_t bytes =
		max_known(*last_bytes ? *last_bytes : space->capacity_bytes, space->before_bytes);

	if (!known(space->capacity_bytes))
		return;
	note(timeline, id, space->after_bytes > bytes ? space->capacity_bytes : bytes);
	*last_bytes = space->capacity_bytes;
}

/* With a half-full eden, sizes from between collections would only bend the lines. */
static void note_peak(struct timeline *timeline, const struct usage *heap, bool is_on_a_line)
{
	int64_t used_bytes = max_known(heap->before_bytes, heap->after_bytes);

	if (used_bytes < timeline->heap_peak_bytes + !is_on_a_line)
		return;
	timeline->heap_peak_bytes = used_bytes;
	forget_from(timeline, SERIES_HEAP_PEAK, 0);
	if (!is_on_a_line)
		note(timeline, SERIES_HEAP_PEAK, used_bytes);
}

static void note_collection(struct timeline *timeline, const struct usage *heap)
{
	note(timeline, SERIES_HEAP_BEFORE, heap->before_bytes);
	note(timeline, SERIES_HEAP_AFTER, heap->after_bytes);
	note_capacity(timeline, SERIES_HEAP_CAPACITY, heap);
	note_peak(timeline, heap, true);
	timeline->heap_used_bytes = known_or(heap->after_bytes, timeline->heap_used_bytes);
}

/*
 * What is in use is capacity too. A full G1 heap has no room for the young regions that it plans,
 * and jstat may sample during a collection, when both survivor spaces hold objects.
 */
static void note_in_use(struct timeline *timeline, enum series_id id, enum series_id capacity,
			const struct usage *space)
{
	note(timeline, id, space->after_bytes);
	if (known(space->capacity_bytes))
		note(timeline, capacity, max_known(space->capacity_bytes, space->after_bytes));
}

static void take_sizes(struct timeline *timeline, const struct usage *spaces)
{
	const struct usage *young = &spaces[SPACE_YOUNG];

	note_collection(timeline, &spaces[SPACE_HEAP]);
	note(timeline, SERIES_YOUNG_BEFORE, young->before_bytes);
	note(timeline, SERIES_YOUNG_AFTER, young->after_bytes);
	note_capacity(timeline, SERIES_YOUNG_CAPACITY, young);
	note_in_use(timeline, SERIES_OLD_USED, SERIES_OLD_CAPACITY, &spaces[SPACE_OLD]);
	if (spaces[SPACE_HUMONGOUS].before_bytes > 0 || timeline_has(timeline, SERIES_HUMONGOUS))
		note(timeline, SERIES_HUMONGOUS, spaces[SPACE_HUMONGOUS].before_bytes);
}

static void take_pause(struct timeline *timeline, const struct pause *pause, int64_t duration_ns,
		       const struct derived *derived)
{
	const struct usage *heap = &pause->spaces[SPACE_HEAP], *meta = &pause->spaces[SPACE_META];

	set_cause(timeline, pause->cause);
	note(timeline, SERIES_PAUSE + pause->kind, duration_ns);
	if (pause->marks & MARK_PROMOTION_FAILED)
		note(timeline, SERIES_PROMOTION_FAILED, duration_ns);
	if (derived->concurrent_mode_failure)
		note(timeline, SERIES_CONCURRENT_MODE_FAILURE, duration_ns);
	if (derived->evacuation_failure)
		note(timeline, SERIES_EVACUATION_FAILED, duration_ns);
	note_throughput(timeline);
	timeline->unspread[SERIES_THROUGHPUT] += (double)duration_ns;
	if (collects(pause->kind))
		take_sizes(timeline, pause->spaces);
	else
		note_peak(timeline, heap, false);
	if (meta->before_bytes > meta->after_bytes)
		note(timeline, SERIES_META_USED, meta->before_bytes);
	note(timeline, SERIES_META_USED, meta->after_bytes);
	note(timeline, SERIES_THRESHOLD, pause->tenuring_threshold);
	note(timeline, SERIES_MAX_THRESHOLD, pause->max_tenuring_threshold);
}

static void take_cycle(struct timeline *timeline, const struct cycle *cycle, int64_t duration_ns)
{
	enum series_id id = cycle->marks & MARK_ABORTED		    ? SERIES_ABORTED_CYCLE
			    : cycle->generation == GENERATION_YOUNG ? SERIES_YOUNG_CYCLE
								    : SERIES_CYCLE;

	set_cause(timeline, cycle->cause);
	if (cycle->step == STEP_WHOLE)
		note(timeline, id, duration_ns);
	/* The sizes are those at its end. */
	if (known(timeline->origin_ns))
		set_time(timeline, timeline->now.time_ns + known_or(duration_ns, 0));
	if (cycle->step == STEP_WHOLE || cycle->step == STEP_CLEANUP) {
		note_collection(timeline, &cycle->heap);
		note_in_use(timeline, SERIES_OLD_USED, SERIES_OLD_CAPACITY, &cycle->old);
	} else {
		note_peak(timeline, &cycle->heap, false);
	}
	note(timeline, SERIES_META_USED, cycle->meta_bytes);
}

static void take_sample(struct timeline *timeline, const struct sample *sample,
			const struct derived *derived)
{
	const struct usage *spaces = sample->spaces;

	set_cause(timeline, sample->cause);
	note_in_use(timeline, SERIES_HEAP_USED, SERIES_HEAP_CAPACITY, &spaces[SPACE_HEAP]);
	note_in_use(timeline, SERIES_YOUNG_USED, SERIES_YOUNG_CAPACITY, &spaces[SPACE_YOUNG]);
	note_in_use(timeline, SERIES_OLD_USED, SERIES_OLD_CAPACITY, &spaces[SPACE_OLD]);
	note(timeline, SERIES_META_USED, spaces[SPACE_META].after_bytes);
	if (!known(spaces[SPACE_OLD].after_bytes) && known(sample->old_permille))
		add_reading(timeline, SERIES_OLD_PERCENT, (double)sample->old_permille / 10);
	note(timeline, SERIES_SAMPLED_YOUNG_PAUSE, derived->young_mean_ns);
	note(timeline, SERIES_SAMPLED_FULL_PAUSE, derived->full_mean_ns);
	if (known(derived->sampled_ns)) {
		timeline->unspread[SERIES_THROUGHPUT] += (double)not_negative(derived->sampled_ns);
		note_throughput(timeline);
	}
	/* A Full GC hides what was allocated and promoted around it. */
	if (!known(derived->allocated_bytes) && timeline_has(timeline, SERIES_ALLOCATION))
		add_reading(timeline, SERIES_ALLOCATION, NAN);
	if (!known(derived->promoted_bytes) && timeline_has(timeline, SERIES_PROMOTION))
		add_reading(timeline, SERIES_PROMOTION, NAN);
}

static void take_occupancy(struct timeline *timeline, const struct occupancy *occupancy)
{
	struct usage heap = { occupancy->used_bytes, occupancy->used_bytes,
			      occupancy->capacity_bytes };

	if (occupancy->at_exit && timeline_has(timeline, SERIES_HEAP_AFTER))
		note_peak(timeline, &heap, false);
	else
		note_in_use(timeline, SERIES_HEAP_USED, SERIES_HEAP_CAPACITY, &heap);
	timeline->heap_used_bytes = occupancy->used_bytes;
}

static void take_gap(struct timeline *timeline, int64_t duration_ns)
{
	int64_t length_ns = known(timeline->origin_ns) ? known_or(duration_ns, 0) : 0;

	end_throughput(timeline);
	if (length_ns > 0)
		note(timeline, SERIES_GAP, length_ns);
	/* Lines end where it begins, and rates are unknown until it ends. */
	for (enum series_id id = 0; id <= SERIES_PROMOTION; id++) {
		if (id == SERIES_THROUGHPUT)
			set_time(timeline, timeline->now.time_ns + length_ns);
		if (timeline_has(timeline, id) || id == SERIES_THROUGHPUT)
			add_reading(timeline, id, NAN);
	}
	memset(timeline->capacities, 0, sizeof timeline->capacities);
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
	note(timeline, SERIES_LIVE, derived->live_bytes);
	if (derived->guarantee != GUARANTEE_NONE)
		take_guarantee(timeline, derived);
	note_amount(timeline, SERIES_ALLOCATION, derived->allocated_bytes, derived->interval_ns);
	note_amount(timeline, SERIES_PROMOTION, derived->promoted_bytes, derived->interval_ns);
}

/* Whatever came without a time stamp before the first one is drawn at the start. */
static void start_clock(struct timeline *timeline, int64_t time_ns)
{
	for (size_t i = 0; i < timeline->readings.moments.count; i++)
		timeline->readings.moments.items[i].time_ns = 0;
	timeline->readings.end_ns = 0;
	timeline->origin_ns = time_ns;
	timeline->uptime_origin_ns = timeline->wall_origin_ns = UNKNOWN;
	timeline->unspread[SERIES_THROUGHPUT] = 0;
}

static bool is_counted(const struct event *event)
{
	return event->type == EVENT_PAUSE || event->type == EVENT_SAMPLE ||
	       event->type == EVENT_OCCUPANCY ||
	       (event->type == EVENT_CYCLE && event->cycle.step == STEP_WHOLE);
}

static void read_clocks(struct timeline *timeline, const struct event *event)
{
	int64_t wall_origin_ns = minus(event->wall_ns, timeline->now.time_ns), set_ns;

	if (!known(timeline->uptime_origin_ns))
		timeline->uptime_origin_ns = minus(event->uptime_ns, timeline->now.time_ns);
	timeline->wall_origin_ns = known_or(timeline->wall_origin_ns, wall_origin_ns);
	set_ns = minus(wall_origin_ns, timeline->wall_origin_ns);
	if (known(set_ns))
		timeline->now.clock_set_ms =
			(int32_t)clamp(to_ms((double)set_ns), INT32_MIN, INT32_MAX);
}

/* An event without a time stamp, in a log that has them, stands where the last one did. */
static void move_to(struct timeline *timeline, const struct event *event)
{
	struct log_moment *now = &timeline->now;
	int64_t *end_ns = &timeline->readings.end_ns, line = event->place.line;

	timeline->is_now_kept = false;
	now->file = number_of_interned(&timeline->files, event->place.file, UINT16_MAX);
	now->line = line > 0 && line <= UINT32_MAX ? (uint32_t)line : 0;
	now->cause = 0;
	if (known(event->time_ns)) {
		/* Some logs stamp the end of a pause, so the first began before the first stamp. */
		if (!known(timeline->origin_ns) ||
		    (event->time_ns < timeline->origin_ns && *end_ns == 0))
			start_clock(timeline, event->time_ns);
		now->time_ns =
			min_known(max_known(event->time_ns - timeline->origin_ns, 0), LATEST_NS);
	} else if (!known(timeline->origin_ns)) {
		*end_ns = now->time_ns += is_counted(event) * NS_PER_S;
		return;
	}
	*end_ns = max_known(*end_ns, now->time_ns + known_or(event->duration_ns, 0));
	read_clocks(timeline, event);
}

static void take_event(struct timeline *timeline, const struct event *event,
		       const struct derived *derived)
{
	switch (event->type) {
	case EVENT_PAUSE:
		take_pause(timeline, &event->pause, event->duration_ns, derived);
		break;
	case EVENT_CYCLE:
		take_cycle(timeline, &event->cycle, event->duration_ns);
		break;
	case EVENT_SAFEPOINT:
		set_cause(timeline, event->safepoint.operation);
		note(timeline, SERIES_SAFEPOINT, event->duration_ns);
		note(timeline, SERIES_TIME_TO_SAFEPOINT, event->safepoint.reach_ns);
		break;
	case EVENT_STALL:
		/* Threads leave room for the causes. */
		timeline->now.cause =
			number_of(&timeline->causes, event->stall.thread, MOST_CAUSES / 2);
		note(timeline, event->stall.kind == STALL_PACING ? SERIES_PACING : SERIES_STALL,
		     event->duration_ns);
		break;
	case EVENT_OCCUPANCY:
		take_occupancy(timeline, &event->occupancy);
		break;
	case EVENT_SAMPLE:
		take_sample(timeline, &event->sample, derived);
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
}

static void timeline_take(struct study *study, const struct event *event,
			  const struct derived *derived)
{
	struct timeline *timeline = study->observed;

	if (event->type == EVENT_FACT || event->type == EVENT_UNREAD)
		return;
	if (++timeline->event_count % EVENTS_PER_CHECK == 0 &&
	    readings_size(&timeline->readings) > MOST_TIMELINE_SIZE * 3 / 2)
		readings_thin(&timeline->readings, MOST_TIMELINE_SIZE);
	move_to(timeline, event);
	take_event(timeline, event, derived);
	take_derived(timeline, derived);
}

static void timeline_end(struct observer *observer, struct study *study)
{
	struct timeline *timeline = study->observed;

	(void)observer;
	set_time(timeline, timeline->readings.end_ns);
	end_throughput(timeline);
	if (isnan(study->diagnosis->figures[FIGURE_THROUGHPUT_PCT]))
		forget_from(timeline, SERIES_THROUGHPUT, 0);
	readings_thin(&timeline->readings, MOST_TIMELINE_SIZE);
}

static void timeline_free(void *observed)
{
	struct timeline *timeline = observed;

	for (enum series_id id = 0; id < SERIES_COUNT; id++)
		free(timeline->readings.series[id].items);
	free(timeline->readings.moments.items);
	json_decref(timeline->files.numbers);
	json_decref(timeline->causes.numbers);
	free(timeline);
}

struct observer timeline_observer(void)
{
	return (struct observer){ timeline_new, timeline_take, timeline_end, timeline_free };
}

#include "render/openmetrics/metrics.h"

#include "base/memory.h"

#include <stdlib.h>

const int64_t bucket_bounds_ns[BUCKET_COUNT - 1] = {
	100 * NS_PER_US,  500 * NS_PER_US, NS_PER_MS,	    2500 * NS_PER_US,
	5 * NS_PER_MS,	  10 * NS_PER_MS,  25 * NS_PER_MS,  50 * NS_PER_MS,
	100 * NS_PER_MS,  250 * NS_PER_MS, 500 * NS_PER_MS, NS_PER_S,
	2500 * NS_PER_MS, 5 * NS_PER_S,	   10 * NS_PER_S,   30 * NS_PER_S,
};

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct metrics *metrics = (struct metrics *)sink;
	struct run_metrics *run = xcalloc(1, sizeof *run);

	(void)err;
	run_init(&run->study.run, origin);
	run->study.analysis = analysis_new(&run->study.run);
	run->offset_ns = UNKNOWN;
	run->covered = (struct interval){ UNKNOWN, UNKNOWN };
	*APPEND(metrics) = run;
	return run;
}

static int64_t date_ms(const struct run_metrics *run, int64_t time_ns)
{
	int64_t wall_ns = plus(time_ns, run->offset_ns);

	return wall_ns >= 0 ? wall_ns / NS_PER_MS : UNKNOWN;
}

/* An event without a clock counts as soon as the one before it. */
static void advance(struct run_metrics *run, const struct event *event)
{
	if (!known(run->offset_ns))
		run->offset_ns = minus(event->wall_ns, event->time_ns);
	if (!known(run->covered.from_ms))
		run->covered.from_ms = date_ms(run, event->time_ns);
	/* The first sample is kept free for the zeros from which counters rise. */
	run->covered.to_ms = max_known(max_known(run->covered.to_ms, plus(run->covered.from_ms, 1)),
				       date_ms(run, event_end_ns(event)));
}

static void add_known(struct track *track, int64_t at_ms, int64_t amount)
{
	if (known(amount))
		track_add(track, at_ms, (double)amount);
}

static void set_known(struct track *track, int64_t at_ms, int64_t value)
{
	if (known(value))
		track_set(track, at_ms, (double)value);
}

static void take_usage(struct run_metrics *run, int64_t at_ms, const struct usage *heap)
{
	set_known(&run->tracks[METRIC_HEAP_AFTER], at_ms, heap->after_bytes);
	set_known(&run->tracks[METRIC_HEAP_COMMITTED], at_ms, heap->capacity_bytes);
}

static void take_pause(struct run_metrics *run, int64_t at_ms, const struct event *event)
{
	static const struct {
		enum mark mark;
		enum metric metric;
	} failures[] = {
		{ MARK_CONCURRENT_MODE_FAILURE, METRIC_CONCURRENT_MODE_FAILURES },
		{ MARK_EVACUATION_FAILED, METRIC_EVACUATION_FAILURES },
	};
	struct pause_tracks *tracks = &run->pauses[event->pause.kind];
	size_t bucket = 0;

	while (bucket < BUCKET_COUNT - 1 && event->duration_ns > bucket_bounds_ns[bucket])
		bucket++;
	track_add(&tracks->buckets[bucket], at_ms, 1);
	track_add(&tracks->total, at_ms, (double)event->duration_ns);
	track_raise(&run->tracks[METRIC_LONGEST_PAUSE], at_ms, (double)event->duration_ns);
	for (size_t i = 0; i < COUNT_OF(failures); i++)
		if (event->pause.marks & failures[i].mark)
			track_add(&run->tracks[failures[i].metric], at_ms, 1);
	take_usage(run, at_ms, &event->pause.spaces[SPACE_HEAP]);
}

/* jstat's counters run from JVM start, so their first values belong to the first sample. */
static void take_sample(struct run_metrics *run, int64_t at_ms, const struct sample *sample)
{
	const struct {
		enum pause_kind kind;
		int64_t count, total_ns;
	} counters[] = {
		{ PAUSE_YOUNG, sample->young_count, sample->young_ns },
		{ PAUSE_FULL, sample->full_count, sample->full_ns },
		{ PAUSE_OTHER, sample->concurrent_count, sample->concurrent_ns },
	};

	for (size_t i = 0; i < COUNT_OF(counters); i++) {
		struct pause_tracks *tracks = &run->pauses[counters[i].kind];
		int64_t when_ms = tracks->total.count ? at_ms : known_or(run->covered.from_ms, 0);

		set_known(&tracks->buckets[BUCKET_COUNT - 1], when_ms, counters[i].count);
		set_known(&tracks->total, when_ms, counters[i].total_ns);
	}
	set_known(&run->tracks[METRIC_HEAP_COMMITTED], at_ms,
		  sample->spaces[SPACE_HEAP].capacity_bytes);
}

static void take_flow(struct flow *flow, struct track *rate, int64_t at_ms, int64_t bytes,
		      int64_t interval_ns)
{
	if (!known(interval_ns))
		return;
	if (flow->at_ms != at_ms)
		*flow = (struct flow){ at_ms };
	flow->bytes += (double)known_or(bytes, 0);
	flow->ns += (double)interval_ns;
	if (flow->ns > 0 && (known(bytes) || rate->count > 0))
		track_set(rate, at_ms, flow->bytes * NS_PER_S / flow->ns);
}

static void take_effect(struct run_metrics *run, int64_t at_ms, const struct derived *derived)
{
	struct track *tracks = run->tracks;

	add_known(&tracks[METRIC_ALLOCATED], at_ms, derived->allocated_bytes);
	add_known(&tracks[METRIC_PROMOTED], at_ms, derived->promoted_bytes);
	take_flow(&run->allocation, &tracks[METRIC_ALLOCATION_RATE], at_ms,
		  derived->allocated_bytes, derived->interval_ns);
	take_flow(&run->promotion, &tracks[METRIC_PROMOTION_RATE], at_ms, derived->promoted_bytes,
		  derived->interval_ns);
	set_known(&tracks[METRIC_LIVE_SET], at_ms, derived->live_bytes);
	set_known(&tracks[METRIC_GUARANTEE_MARGIN], at_ms,
		  minus(derived->old_free_bytes, derived->expected_bytes));
	if (derived->guarantee == GUARANTEE_SKIPPED)
		track_add(&tracks[METRIC_GUARANTEE_SKIPS], at_ms, 1);
	if (derived->guarantee == GUARANTEE_FAILED || derived->guarantee == GUARANTEE_FRAGMENTED)
		track_add(&tracks[METRIC_PROMOTION_FAILURES], at_ms, 1);
}

static void take_by_type(struct run_metrics *run, int64_t at_ms, const struct event *event)
{
	switch (event->type) {
	case EVENT_PAUSE:
		take_pause(run, at_ms, event);
		break;
	case EVENT_CYCLE:
		take_usage(run, at_ms, &event->cycle.heap);
		break;
	case EVENT_SAMPLE:
		take_sample(run, at_ms, &event->sample);
		break;
	case EVENT_SAFEPOINT:
		add_known(&run->tracks[METRIC_STOPPED], at_ms, event->duration_ns);
		break;
	case EVENT_STALL:
		if (event->stall.kind == STALL_PACING)
			break;
		track_add(&run->tracks[METRIC_STALLS], at_ms, 1);
		add_known(&run->tracks[METRIC_STALLED], at_ms, event->duration_ns);
		break;
	case EVENT_UNREAD:
		track_add(&run->tracks[METRIC_UNREAD_LINES], at_ms, 1);
		break;
	case EVENT_GAP:
		if (known(date_ms(run, event->time_ns)))
			*APPEND(&run->gaps) = (struct interval){ date_ms(run, event->time_ns),
								 run->covered.to_ms };
		break;
	default:
		break;
	}
}

static int take_event(struct sink *sink, void *handle, const struct event *event, struct error *err)
{
	int64_t step_ms = ((struct metrics *)sink)->step_ms, at_ms;
	struct run_metrics *run = handle;
	struct derived derived;

	(void)err;
	run_learn(&run->study.run, event);
	analysis_take(run->study.analysis, event, &derived);
	advance(run, event);
	at_ms = (known_or(run->covered.to_ms, 0) + step_ms - 1) / step_ms * step_ms;
	take_by_type(run, at_ms, event);
	take_effect(run, at_ms, &derived);
	return 0;
}

static int end_run(struct sink *sink, void *handle, struct error *err)
{
	struct study *study = &((struct run_metrics *)handle)->study;

	(void)sink, (void)err;
	study->diagnosis = analysis_diagnose(study->analysis);
	analysis_free(study->analysis);
	study->analysis = NULL;
	return 0;
}

void metrics_init(struct metrics *metrics, int64_t step_ms)
{
	*metrics = (struct metrics){ { begin_run, take_event, end_run }, step_ms };
}

static void release_run(struct run_metrics *run)
{
	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++) {
		for (size_t i = 0; i < BUCKET_COUNT; i++)
			track_release(&run->pauses[kind].buckets[i]);
		track_release(&run->pauses[kind].total);
	}
	for (size_t i = 0; i < METRIC_COUNT; i++)
		track_release(&run->tracks[i]);
	free(run->gaps.items);
	analysis_free(run->study.analysis);
	diagnosis_free(run->study.diagnosis);
	run_release(&run->study.run);
	free(run);
}

void metrics_release(struct metrics *metrics)
{
	for (size_t i = 0; i < metrics->count; i++)
		release_run(metrics->items[i]);
	free(metrics->items);
}

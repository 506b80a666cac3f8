#include "render/openmetrics/metrics.h"

#include "base/memory.h"

#include <stdlib.h>

const int64_t bucket_bounds_ns[PAUSE_BUCKET_COUNT - 1] = {
	100 * NS_PER_US,  500 * NS_PER_US, NS_PER_MS,	    2500 * NS_PER_US,
	5 * NS_PER_MS,	  10 * NS_PER_MS,  25 * NS_PER_MS,  50 * NS_PER_MS,
	100 * NS_PER_MS,  250 * NS_PER_MS, 500 * NS_PER_MS, NS_PER_S,
	2500 * NS_PER_MS, 5 * NS_PER_S,	   10 * NS_PER_S,   30 * NS_PER_S,
};

static void *begin_run(struct observer *observer)
{
	struct run_metrics *run = xcalloc(1, sizeof *run);

	run->step_ms = ((struct metrics_observer *)observer)->step_ms;
	run->offset_ns = UNKNOWN;
	run->covered = (struct covered_time){ UNKNOWN, UNKNOWN };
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

static void add_known(struct metric_series *series, int64_t at_ms, int64_t amount)
{
	if (known(amount))
		metric_add(series, at_ms, (double)amount);
}

static void set_known(struct metric_series *series, int64_t at_ms, int64_t value)
{
	if (known(value))
		metric_set(series, at_ms, (double)value);
}

static void take_usage(struct run_metrics *run, int64_t at_ms, const struct usage *heap)
{
	set_known(&run->series[METRIC_HEAP_AFTER], at_ms, heap->after_bytes);
	set_known(&run->series[METRIC_HEAP_COMMITTED], at_ms, heap->capacity_bytes);
}

static void take_pause(struct run_metrics *run, int64_t at_ms, const struct event *event)
{
	struct pause_histogram *histogram = &run->pauses[event->pause.kind];
	size_t bucket = 0;

	while (bucket < PAUSE_BUCKET_COUNT - 1 && event->duration_ns > bucket_bounds_ns[bucket])
		bucket++;
	metric_add(&histogram->buckets[bucket], at_ms, 1);
	metric_add(&histogram->total, at_ms, (double)event->duration_ns);
	metric_raise(&run->series[METRIC_LONGEST_PAUSE], at_ms, (double)event->duration_ns);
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
		struct pause_histogram *histogram = &run->pauses[counters[i].kind];
		int64_t when_ms =
			histogram->total.count ? at_ms : known_or(run->covered.from_ms, 0);

		set_known(&histogram->buckets[PAUSE_BUCKET_COUNT - 1], when_ms, counters[i].count);
		set_known(&histogram->total, when_ms, counters[i].total_ns);
	}
	set_known(&run->series[METRIC_HEAP_COMMITTED], at_ms,
		  sample->spaces[SPACE_HEAP].capacity_bytes);
}

static void take_rate(struct step_rate *step, struct metric_series *rate, int64_t at_ms,
		      int64_t bytes, int64_t interval_ns)
{
	if (!known(interval_ns))
		return;
	if (step->at_ms != at_ms)
		*step = (struct step_rate){ at_ms };
	step->bytes += (double)known_or(bytes, 0);
	step->ns += (double)interval_ns;
	if (step->ns > 0 && (known(bytes) || rate->count > 0))
		metric_set(rate, at_ms, step->bytes * NS_PER_S / step->ns);
}

static void take_derived(struct run_metrics *run, int64_t at_ms, const struct derived *derived)
{
	struct metric_series *series = run->series;

	add_known(&series[METRIC_ALLOCATED], at_ms, derived->allocated_bytes);
	add_known(&series[METRIC_PROMOTED], at_ms, derived->promoted_bytes);
	take_rate(&run->allocation, &series[METRIC_ALLOCATION_RATE], at_ms,
		  derived->allocated_bytes, derived->interval_ns);
	take_rate(&run->promotion, &series[METRIC_PROMOTION_RATE], at_ms, derived->promoted_bytes,
		  derived->interval_ns);
	set_known(&series[METRIC_LIVE_SET], at_ms, derived->live_bytes);
	set_known(&series[METRIC_GUARANTEE_MARGIN], at_ms, derived->guarantee_margin_bytes);
	if (derived->concurrent_mode_failure)
		metric_add(&series[METRIC_CONCURRENT_MODE_FAILURES], at_ms, 1);
	if (derived->evacuation_failure)
		metric_add(&series[METRIC_EVACUATION_FAILURES], at_ms, 1);
	if (derived->guarantee == GUARANTEE_SKIPPED)
		metric_add(&series[METRIC_GUARANTEE_SKIPS], at_ms, 1);
	if (derived->guarantee == GUARANTEE_FAILED || derived->guarantee == GUARANTEE_FRAGMENTED)
		metric_add(&series[METRIC_PROMOTION_FAILURES], at_ms, 1);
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
		add_known(&run->series[METRIC_STOPPED], at_ms, event->duration_ns);
		break;
	case EVENT_STALL:
		if (event->stall.kind == STALL_PACING)
			break;
		metric_add(&run->series[METRIC_STALLS], at_ms, 1);
		add_known(&run->series[METRIC_STALLED], at_ms, event->duration_ns);
		break;
	case EVENT_UNREAD:
		metric_add(&run->series[METRIC_UNREAD_LINES], at_ms, 1);
		break;
	case EVENT_GAP:
		if (known(date_ms(run, event->time_ns)))
			*APPEND(&run->gaps) = (struct covered_time){ date_ms(run, event->time_ns),
								     run->covered.to_ms };
		break;
	default:
		break;
	}
}

static void take_event(struct study *study, const struct event *event,
		       const struct derived *derived)
{
	struct run_metrics *run = study->observed;
	int64_t step_ms = run->step_ms, at_ms;

	advance(run, event);
	at_ms = (known_or(run->covered.to_ms, 0) + step_ms - 1) / step_ms * step_ms;
	take_by_type(run, at_ms, event);
	take_derived(run, at_ms, derived);
}

static void release_run(void *observed)
{
	struct run_metrics *run = observed;

	if (!run)
		return;
	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++) {
		for (size_t i = 0; i < PAUSE_BUCKET_COUNT; i++)
			metric_release(&run->pauses[kind].buckets[i]);
		metric_release(&run->pauses[kind].total);
	}
	for (size_t i = 0; i < METRIC_COUNT; i++)
		metric_release(&run->series[i]);
	free(run->gaps.items);
	free(run);
}

struct metrics_observer metrics_observer(int64_t step_ms)
{
	return (struct metrics_observer){ { begin_run, take_event, NULL, release_run }, step_ms };
}

#include "render/openmetrics/metrics.h"

#include "base/memory.h"
#include "base/stats.h"

#include <stdlib.h>

_Static_assert(METRIC_COUNT + PAUSE_KIND_COUNT * (PAUSE_BUCKET_COUNT + 1) <= MOST_SERIES, "room");

const int64_t bucket_bounds_ns[PAUSE_BUCKET_COUNT - 1] = {
	100 * NS_PER_US,  500 * NS_PER_US, NS_PER_MS,	    2500 * NS_PER_US,
	5 * NS_PER_MS,	  10 * NS_PER_MS,  25 * NS_PER_MS,  50 * NS_PER_MS,
	100 * NS_PER_MS,  250 * NS_PER_MS, 500 * NS_PER_MS, NS_PER_S,
	2500 * NS_PER_MS, 5 * NS_PER_S,	   10 * NS_PER_S,   30 * NS_PER_S,
};

static void *begin_run(struct observer *observer)
{
	struct metrics_observer *metrics = (struct metrics_observer *)observer;
	struct run_metrics *run = xcalloc(1, sizeof *run);

	run->step_ms = metrics->step_ms;
	run->samples.spool = &metrics->spool;
	run->offset_ns = run->from_ms = run->to_ms = run->sampled_ms = UNKNOWN;
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		run->values[metric] = keeps_last_value(metric) ? NAN : 0;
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
	if (!known(run->from_ms))
		run->due_ms = run->from_ms = date_ms(run, event->time_ns);
	/* The first sample is kept free for the zeros from which counters rise. */
	run->to_ms = max_known(max_known(run->to_ms, plus(run->from_ms, 1)),
			       date_ms(run, event_end_ns(event)));
}

/* Takes the samples that are due before the run's present end, but only one after a gap's start. */
static void sample_until_now(struct run_metrics *run, int64_t gap_ms)
{
	if (run->step_ms == 0 || !known(run->from_ms) || run->due_ms >= run->to_ms ||
	    has_too_many_steps(run))
		return;
	while (run->due_ms < run->to_ms) {
		if (!known(gap_ms) || run->sampled_ms < gap_ms) {
			sample_log_add(&run->samples, run->sampled_ms = run->due_ms, run->values);
			run->values[METRIC_LONGEST_PAUSE] = 0;
			run->allocation = run->promotion = (struct step_rate){ 0 };
		}
		run->due_ms = (run->due_ms / run->step_ms + 1) * run->step_ms;
	}
}

static void set_known(struct run_metrics *run, size_t series, int64_t value)
{
	if (known(value))
		run->values[series] = (double)value;
}

static void take_pause(struct run_metrics *run, enum pause_kind kind, int64_t duration_ns)
{
	double *values = run->values;
	size_t bucket = 0;

	while (bucket < PAUSE_BUCKET_COUNT - 1 && duration_ns > bucket_bounds_ns[bucket])
		bucket++;
	run->has_kind[kind] = true;
	values[pause_series(kind, bucket)]++;
	values[pause_series(kind, PAUSE_BUCKET_COUNT)] += (double)duration_ns;
	values[METRIC_LONGEST_PAUSE] = max(values[METRIC_LONGEST_PAUSE], (double)duration_ns);
}

static void set_counter(struct run_metrics *run, enum pause_kind kind, int64_t count, int64_t ns)
{
	run->has_kind[kind] |= known(ns);
	set_known(run, pause_series(kind, PAUSE_BUCKET_COUNT - 1), count);
	set_known(run, pause_series(kind, PAUSE_BUCKET_COUNT), ns);
}

static void take_counters(struct run_metrics *run, const struct sample *sample)
{
	set_counter(run, PAUSE_YOUNG, sample->young_count, sample->young_ns);
	set_counter(run, PAUSE_FULL, sample->full_count, sample->full_ns);
	set_counter(run, PAUSE_OTHER, sample->concurrent_count, sample->concurrent_ns);
}

static void take_rate(struct step_rate *step, double *rate, int64_t bytes, int64_t interval_ns)
{
	if (!known(interval_ns))
		return;
	step->bytes += (double)known_or(bytes, 0);
	step->ns += (double)interval_ns;
	if (step->ns > 0 && (known(bytes) || !isnan(*rate)))
		*rate = step->bytes * NS_PER_S / step->ns;
}

static void take_derived(struct run_metrics *run, const struct derived *derived)
{
	double *values = run->values;

	values[METRIC_ALLOCATED] += (double)known_or(derived->allocated_bytes, 0);
	values[METRIC_PROMOTED] += (double)known_or(derived->promoted_bytes, 0);
	take_rate(&run->allocation, &values[METRIC_ALLOCATION_RATE], derived->allocated_bytes,
		  derived->interval_ns);
	take_rate(&run->promotion, &values[METRIC_PROMOTION_RATE], derived->promoted_bytes,
		  derived->interval_ns);
	set_known(run, METRIC_LIVE_SET, derived->live_bytes);
	set_known(run, METRIC_GUARANTEE_MARGIN, derived->guarantee_margin_bytes);
	values[METRIC_CONCURRENT_MODE_FAILURES] += derived->concurrent_mode_failure;
	values[METRIC_EVACUATION_FAILURES] += derived->evacuation_failure;
	values[METRIC_GUARANTEE_SKIPS] += derived->guarantee == GUARANTEE_SKIPPED;
	values[METRIC_PROMOTION_FAILURES] += derived->guarantee == GUARANTEE_FAILED ||
					     derived->guarantee == GUARANTEE_FRAGMENTED;
}

static void take_event(struct study *study, const struct event *event,
		       const struct derived *derived)
{
	struct run_metrics *run = study->observed;

	advance(run, event);
	if (event->type == EVENT_FACT || event->type == EVENT_TICK)
		return;
	/* jstat's counters run from JVM start, so their first values belong to the first sample. */
	if (event->type == EVENT_SAMPLE && !known(run->sampled_ms))
		take_counters(run, &event->sample);
	sample_until_now(run, event->type == EVENT_GAP ? date_ms(run, event->time_ns) : UNKNOWN);
	take_derived(run, derived);
	set_known(run, METRIC_HEAP_AFTER, heap_after_gc_bytes(event));
	if (event->type == EVENT_PAUSE) {
		take_pause(run, event->pause.kind, event->duration_ns);
		set_known(run, METRIC_HEAP_COMMITTED,
			  event->pause.spaces[SPACE_HEAP].capacity_bytes);
	} else if (event->type == EVENT_CYCLE) {
		set_known(run, METRIC_HEAP_COMMITTED, event->cycle.heap.capacity_bytes);
	} else if (event->type == EVENT_SAMPLE) {
		take_counters(run, &event->sample);
		set_known(run, METRIC_HEAP_COMMITTED,
			  event->sample.spaces[SPACE_HEAP].capacity_bytes);
	} else if (event->type == EVENT_SAFEPOINT) {
		run->values[METRIC_STOPPED] += (double)event->duration_ns;
	} else if (event->type == EVENT_STALL && event->stall.kind != STALL_PACING) {
		run->values[METRIC_STALLS]++;
		run->values[METRIC_STALLED] += (double)event->duration_ns;
	} else if (event->type == EVENT_UNREAD) {
		run->values[METRIC_UNREAD_LINES]++;
	}
}

static void end_run(struct observer *observer, struct study *study)
{
	struct run_metrics *run = study->observed;

	(void)observer;
	sample_until_now(run, UNKNOWN);
	sample_log_add(&run->samples, run->step_ms ? run->to_ms : UNKNOWN, run->values);
	sample_log_flush(&run->samples);
}

static void release_run(void *observed)
{
	struct run_metrics *run = observed;

	sample_log_release(&run->samples);
	free(run);
}

struct metrics_observer metrics_observer(int64_t step_ms)
{
	return (struct metrics_observer){ { begin_run, take_event, end_run, release_run },
					  step_ms };
}

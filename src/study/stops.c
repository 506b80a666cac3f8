#include "study/stops.h"

#include "hotspot/phases.h"

#include <stdlib.h>

static const char *const stall_titles[] = {
	[STALL_ALLOCATION] = "allocation stall",
	[STALL_RELOCATION] = "relocation stall",
	[STALL_PACING] = "pacing",
};

static struct stop stop_of(const struct stops *stops, enum stop_type type,
			   const struct event *event, int64_t start_ns)
{
	return (struct stop){
		.type = type,
		.start = cite(event),
		.start_ns = start_ns,
		.end_ns = start_ns + known_or(event->duration_ns, 0),
		.reach_ns = UNKNOWN,
		.gc_ns = event->duration_ns,
		.count = 1,
		.earlier_heap_after_bytes = stops->heap_after_bytes,
		.heap = { UNKNOWN, UNKNOWN, UNKNOWN },
		.cpu_ns = UNKNOWN,
	};
}

static void begin_earlier(struct stop *stop, int64_t by_ns)
{
	stop->start_ns -= by_ns;
	stop->start.time_ns = minus(stop->start.time_ns, by_ns);
	stop->start.uptime_ns = minus(stop->start.uptime_ns, by_ns);
	stop->start.wall_ns = minus(stop->start.wall_ns, by_ns);
}

static void keep(struct stops *stops, const struct stop *stop)
{
	struct stop *kept;

	if (stop->end_ns < -stops->around_ns || stop->start_ns >= stops->around_ns + NS_PER_MS)
		return;
	kept = APPEND(stops);
	*kept = *stop;
	kept->cause = pooled_name(&stops->names, stop->cause);
	kept->start.file = pooled_name(&stops->names, stop->start.file);
}

static void let_go(struct stops *stops)
{
	for (size_t i = 0; i < stops->held_count; i++)
		keep(stops, &stops->held[i]);
	stops->held_count = 0;
}

static void take_pause(struct stops *stops, const struct event *event, int64_t start_ns,
		       const struct derived *derived)
{
	const struct pause *pause = &event->pause;
	struct stop *stop;

	if (stops->held_count == MOST_PAUSES_OF_A_SAFEPOINT)
		let_go(stops);
	stop = &stops->held[stops->held_count++];
	*stop = stop_of(stops, STOP_PAUSE, event, start_ns);
	stop->kind = pause_kind_names[pause->kind];
	stop->cause = pause->cause;
	stop->marks = pause->marks;
	if (!derived->concurrent_mode_failure)
		stop->marks &= ~(unsigned)MARK_CONCURRENT_MODE_FAILURE;
	stop->guarantee = derived->guarantee;
	stop->heap = pause->spaces[SPACE_HEAP];
	stop->cpu_ns = plus(pause->user_ns, pause->sys_ns);
}

/* The line of a safepoint follows those of its pauses. */
static void take_safepoint(struct stops *stops, const struct event *event, int64_t start_ns)
{
	const struct safepoint *safepoint = &event->safepoint;
	int64_t reach_ns = min_known(known_or(safepoint->reach_ns, 0), event->duration_ns);
	int64_t rest_ns = event->duration_ns - reach_ns;
	size_t first = stops->held_count;
	struct stop alone;

	while (first > 0 && stops->held[first - 1].end_ns >= start_ns - STAMP_SLACK_NS &&
	       stops->held[first - 1].gc_ns <= rest_ns + NS_PER_US)
		rest_ns -= stops->held[--first].gc_ns;
	if (first < stops->held_count) {
		struct stop *last = &stops->held[stops->held_count - 1];

		stops->held[first].reach_ns = safepoint->reach_ns;
		begin_earlier(&stops->held[first], reach_ns);
		last->other_ns = max_known(rest_ns, 0);
		last->end_ns += last->other_ns;
		let_go(stops);
		return;
	}
	let_go(stops);
	alone = stop_of(stops, STOP_SAFEPOINT, event, start_ns);
	alone.cause = safepoint->operation;
	alone.reach_ns = safepoint->reach_ns;
	alone.gc_ns = safepoint->operation && is_gc_operation(safepoint->operation) ? rest_ns : 0;
	alone.other_ns = rest_ns - alone.gc_ns;
	keep(stops, &alone);
}

/* The counters of time move when a collection ends, so it may have begun before the last row. */
static void take_sample(struct stops *stops, const struct event *event, int64_t at_ns,
			const struct derived *derived)
{
	struct stop stop = stop_of(stops, STOP_SAMPLED, event, at_ns);

	stop.gc_ns = derived->sampled_ns;
	stop.count = max_known(derived->sampled_count, 1);
	stop.cause = event->sample.cause;
	begin_earlier(&stop, max_known(derived->interval_ns, stop.gc_ns));
	keep(stops, &stop);
}

void stops_take(struct stops *stops, const struct event *event, int64_t start_ns,
		const struct derived *derived)
{
	if (event->type == EVENT_PAUSE) {
		take_pause(stops, event, start_ns, derived);
	} else if (event->type == EVENT_SAFEPOINT) {
		take_safepoint(stops, event, start_ns);
	} else if (event->type == EVENT_SAMPLE && derived->sampled_ns > 0) {
		take_sample(stops, event, start_ns, derived);
	} else if (event->type == EVENT_STALL) {
		struct stop stall = stop_of(stops, STOP_STALL, event, start_ns);

		stall.kind = stall_titles[event->stall.kind];
		stall.cause = event->stall.thread;
		keep(stops, &stall);
	}
	stops->heap_after_bytes = known_or(heap_after_gc_bytes(event), stops->heap_after_bytes);
}

int stop_order(const void *left, const void *right)
{
	const struct stop *a = left, *b = right;

	return a->start_ns != b->start_ns ? compare_numbers(a->start_ns, b->start_ns)
					  : compare_numbers(a->start.line, b->start.line);
}

struct held_time {
	int64_t start_ns, end_ns;
};

static int by_held_start(const void *left, const void *right)
{
	const struct held_time *a = left, *b = right;

	return compare_numbers(a->start_ns, b->start_ns);
}

/* Joins the times that overlap, and slides a second along them. */
static void add_gc_times(struct held_time *times, size_t count, int64_t around_ns,
			 struct stop_totals *totals)
{
	int64_t sum_ns = 0, reached_ns = UNKNOWN;

	qsort(times, count, sizeof *times, by_held_start);
	for (struct held_time *time = times, *oldest = times; time < times + count; time++) {
		int64_t from_ns;

		time->start_ns = max_known(time->start_ns, reached_ns);
		time->end_ns = reached_ns = max_known(time->end_ns, reached_ns);
		totals->gc_ns += part_in_span(time->start_ns, time->end_ns, around_ns);
		sum_ns += time->end_ns - time->start_ns;
		for (from_ns = time->end_ns - NS_PER_S; oldest->end_ns < from_ns; oldest++)
			sum_ns -= oldest->end_ns - oldest->start_ns;
		totals->worst_second_ns = max_known(
			totals->worst_second_ns, sum_ns - max_known(from_ns - oldest->start_ns, 0));
	}
}

/* For a time that is spread over the stop in an unknown way. */
static int64_t share_in_span(const struct stop *stop, int64_t around_ns)
{
	return to_int((double)stop->gc_ns *
		      (double)part_in_span(stop->start_ns, stop->end_ns, around_ns) /
		      (double)max_known(stop->end_ns - stop->start_ns, 1));
}

static void add_sampled(const struct stop *stop, int64_t around_ns, struct stop_totals *totals)
{
	double seconds = max(to_s((double)(stop->end_ns - stop->start_ns)), 1);

	totals->gc_ns += share_in_span(stop, around_ns);
	totals->pause_ns += share_in_span(stop, around_ns);
	totals->worst_second_ns = max_known(
		totals->worst_second_ns, max_known(min_known(stop->gc_ns / stop->count, NS_PER_S),
						   to_int((double)stop->gc_ns / seconds)));
}

void stops_finish(struct stops *stops, struct stop_totals *totals)
{
	int64_t around_ns = stops->around_ns;
	struct held_time *times;
	size_t count = 0;

	let_go(stops);
	*totals = (struct stop_totals){ 0 };
	if (stops->count == 0)
		return;
	qsort(stops->items, stops->count, sizeof *stops->items, stop_order);
	times = xcalloc(stops->count, sizeof *times);
	for (const struct stop *stop = stops->items; stop < stops->items + stops->count; stop++) {
		int64_t gc_start_ns = stop->start_ns + known_or(stop->reach_ns, 0);
		struct held_time gc = { gc_start_ns, gc_start_ns + stop->gc_ns };

		if (stop->kind == stall_titles[STALL_PACING]) {
			totals->pacing_ns += share_in_span(stop, around_ns);
			continue;
		}
		totals->reach_ns += part_in_span(stop->start_ns, gc.start_ns, around_ns);
		totals->other_ns += part_in_span(gc.end_ns, gc.end_ns + stop->other_ns, around_ns);
		if (stop_other_ns(stop) >
		    (totals->worst_other ? stop_other_ns(totals->worst_other) : 0))
			totals->worst_other = stop;
		if (stop->gc_ns == 0)
			continue;
		totals->gc_count += stop->count;
		if (!totals->worst_gc || stop->gc_ns > totals->worst_gc->gc_ns)
			totals->worst_gc = stop;
		if (stop->type == STOP_PAUSE)
			totals->pause_ns += part_in_span(gc.start_ns, gc.end_ns, around_ns);
		if (stop->type == STOP_SAMPLED)
			add_sampled(stop, around_ns, totals);
		else
			times[count++] = gc;
	}
	add_gc_times(times, count, around_ns, totals);
	free(times);
}

void stops_release(struct stops *stops)
{
	names_release(&stops->names);
	free(stops->items);
}

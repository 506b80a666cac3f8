#include "analysis/analysis.h"

#include "analysis/evidence.h"

#include <stdlib.h>

static const struct previous_gc no_previous_gc = {
	.kind = PAUSE_OTHER,
	.duration_ns = UNKNOWN,
	.heap = { UNKNOWN, UNKNOWN, UNKNOWN },
	.young = { UNKNOWN, UNKNOWN, UNKNOWN },
	.old = { UNKNOWN, UNKNOWN, UNKNOWN },
	.humongous_bytes = UNKNOWN,
};

struct analysis *analysis_new(const struct run *run)
{
	struct analysis *analysis = xcalloc(1, sizeof *analysis);

	analysis->run = run;
	analysis->last = no_previous_gc;
	heap_sizes_init(&analysis->sizes, run);
	allocation_init(&analysis->allocation);
	occupancy_init(&analysis->occupancy);
	analysis->steady.history = &analysis->occupancy;
	return analysis;
}

static bool empties_young(const struct pause *pause)
{
	return pause->kind == PAUSE_YOUNG || pause->kind == PAUSE_MIXED ||
	       pause->kind == PAUSE_FULL || pause->marks & MARK_HOLDS_YOUNG;
}

static void remember(struct previous_gc *last, const struct pause_context *context)
{
	*last = (struct previous_gc){
		.kind = context->pause->kind,
		.marks = context->pause->marks,
		.duration_ns = context->event->duration_ns,
		.heap = *context->heap,
		.young = *context->young,
		.old = *context->old,
		.humongous_bytes = context->pause->spaces[SPACE_HUMONGOUS].after_bytes,
	};
}

static NOINLINE void take_pause(struct analysis *analysis, const struct event *event,
				struct derived *derived)
{
	const struct pause *pause = &event->pause;
	struct pause_context context = {
		.run = analysis->run,
		.event = event,
		.pause = pause,
		.heap = &pause->spaces[SPACE_HEAP],
		.young = &pause->spaces[SPACE_YOUNG],
		.old = &pause->spaces[SPACE_OLD],
		.cause = pauses_take(&analysis->pauses, event),
		.last = &analysis->last,
	};
	bool is_collection = empties_young(pause);

	if (context.cause == CAUSE_UNSTATED && pause->kind == PAUSE_FULL)
		context.cause = triggers_infer_cause(context.run, pause);
	coverage_go_on(&analysis->coverage);
	analysis->safepoints.unclaimed_ns += (double)event->duration_ns;
	cycles_take_pause(&analysis->cycles, &context, derived);
	if (known(context.heap->after_bytes) || pause->kind == PAUSE_REMARK)
		allocation_take_pause(&analysis->allocation, &context, derived);
	pause_work_take(&analysis->pause_work, &context, derived);
	if (is_collection) {
		if (may_have_trait(context.run, TRAIT_ALLOCATION_GUARANTEE))
			guarantee_take(&analysis->guarantee, &context, &analysis->sizes, derived);
		heap_sizes_take_pause(&analysis->sizes, &context);
		tenuring_take(&analysis->tenuring, &context, &analysis->sizes, derived);
	} else {
		heap_sizes_take_peaks(&analysis->sizes, pause->spaces);
	}
	occupancy_take_pause(&analysis->occupancy, &context, derived);
	triggers_take_pause(&analysis->triggers, &context, derived);
	if (collects(pause->kind))
		exhaustion_take_pause(&analysis->exhaustion, &context);
	if (is_collection)
		remember(&analysis->last, &context);
}

static NOINLINE void take_cycle(struct analysis *analysis, const struct event *event,
				struct derived *derived)
{
	const struct cycle *cycle = &event->cycle;
	const struct run *run = analysis->run;

	cycles_take_cycle(&analysis->cycles, event);
	heap_sizes_take_cycle(&analysis->sizes, cycle);
	if (known(cycle->heap.after_bytes))
		allocation_take_cycle(&analysis->allocation, run, event, derived);
	if (cycle->step != STEP_WHOLE) {
		occupancy_take_step(&analysis->occupancy, run, cycle);
	} else if (has_trait(run, TRAIT_CONCURRENT_EVACUATION)) {
		/* Here the cycle is the collection, and has the cause. */
		enum cause cause = cycles_cause_of(&analysis->cycles, cycle);

		occupancy_take_cycle(&analysis->occupancy, event, cause, derived);
		triggers_take_cycle(&analysis->triggers, event, cause);
		if (!(cycle->marks & MARK_ABORTED))
			exhaustion_take_cycle(&analysis->exhaustion, event, cause);
	}
}

static void take_notice(struct analysis *analysis, const struct event *event)
{
	if (event->notice.kind == NOTICE_PAUSES_HIDDEN)
		analysis->pauses.hidden = true;
	else if (event->notice.kind == NOTICE_GCLOCKER_RETRY)
		event_stats_add(&analysis->triggers.gclocker_retries, event, 0);
	else if (event->notice.kind == NOTICE_OUT_OF_MEMORY)
		exhaustion_take_error(&analysis->exhaustion, analysis->run, &analysis->sizes,
				      event);
}

/* No interval, streak or difference spans it. */
static void take_gap(struct analysis *analysis)
{
	struct triggers *triggers = &analysis->triggers;

	analysis->last = no_previous_gc;
	analysis->pauses.young_starts.running = analysis->pauses.full_starts.running = false;
	analysis->cycles.intervals.running = analysis->cycles.marking = analysis->cycles.ended =
		false;
	triggers->requests.all.running = triggers->half_empty_times.all.running = false;
	triggers->freed_nothing.length = triggers->old_full.length = 0;
	exhaustion_break(&analysis->exhaustion);
	allocation_break(&analysis->allocation);
	tenuring_break(&analysis->tenuring);
	occupancy_break(&analysis->occupancy);
	analysis->samples.running = false;
}

static NOINLINE void take_other(struct analysis *analysis, const struct event *event,
				struct derived *derived)
{
	coverage_take_other(&analysis->coverage, event);
	switch (event->type) {
	case EVENT_STALL:
		event_stats_add(event->stall.kind == STALL_PACING ? &analysis->cycles.pacing
								  : &analysis->cycles.stalls,
				event, event->duration_ns);
		break;
	case EVENT_OCCUPANCY:
		heap_sizes_take_occupancy(&analysis->sizes, &event->occupancy);
		allocation_take_occupancy(&analysis->allocation, analysis->run, event, derived);
		break;
	case EVENT_SAMPLE:
		heap_sizes_take_spaces(&analysis->sizes, event->sample.spaces);
		samples_take(&analysis->samples, event, derived);
		break;
	case EVENT_NOTICE:
		take_notice(analysis, event);
		break;
	case EVENT_GAP:
		take_gap(analysis);
		break;
	case EVENT_FACT:
		analysis->cycles.flags.are_current = false;
		if (event->fact.key == FACT_FLAGS || event->fact.key == FACT_GIVEN_FLAGS ||
		    event->fact.key == FACT_COLLECTOR)
			heap_sizes_read_flags(&analysis->sizes, analysis->run);
		break;
	default:
		break;
	}
}

void analysis_take(struct analysis *analysis, const struct event *event, struct derived *derived)
{
	*derived = nothing_derived;
	coverage_take(&analysis->coverage, event);
	if (event->type == EVENT_PAUSE)
		take_pause(analysis, event, derived);
	else if (event->type == EVENT_SAFEPOINT)
		safepoints_take(&analysis->safepoints, event);
	else if (event->type == EVENT_CYCLE)
		take_cycle(analysis, event, derived);
	else
		take_other(analysis, event, derived);
}

/* Where the log omits the pauses, what only they show is unknown unless it cannot occur. */
static void withhold_hidden_counts(const struct run *run, double *figures)
{
	static const enum figure failures[] = {
		FIGURE_PROMOTION_FAILURES,	    FIGURE_GUARANTEE_SKIPS,
		FIGURE_GUARANTEE_FULLS_AFTER_YOUNG, FIGURE_CONCURRENT_MODE_FAILURES,
		FIGURE_FRAGMENTATION_FAILURES,	    FIGURE_EVACUATION_FAILURES
	};

	for (size_t i = 0; i < COUNT_OF(failures); i++)
		if (figure_applies(run, failures[i]))
			figures[failures[i]] = NAN;
	if (run->collector == COLLECTOR_UNKNOWN && figures[FIGURE_STALL_COUNT] == 0)
		figures[FIGURE_STALL_COUNT] = figures[FIGURE_STALL_TOTAL_MS] =
			figures[FIGURE_PACING_TOTAL_MS] = NAN;
	if (figures[FIGURE_CYCLE_COUNT] == 0 &&
	    (may_have_trait(run, TRAIT_CONCURRENT_CYCLES) || has_trait(run, TRAIT_NEVER_COLLECTS)))
		figures[FIGURE_CYCLE_COUNT] = figures[FIGURE_CYCLE_TOTAL_MS] = NAN;
}

static void report_log(struct analysis *analysis, struct diagnosis *diagnosis)
{
	const struct event_stats *waste = &analysis->triggers.tlab_waste;
	struct heap_limits limits = {
		.heap_bytes = analysis->heap_limit_bytes,
		.room_bytes = analysis->room_bytes,
		.may_grow = !known(analysis->run->facts[FACT_HEAP_MAX_BYTES]) &&
			    analysis->heap_limit_bytes >
				    1.5 * to_double(analysis->sizes.least_heap_bytes),
	};

	pauses_report(&analysis->pauses, diagnosis);
	pause_work_report(&analysis->pause_work, diagnosis);
	safepoints_report(&analysis->safepoints, diagnosis);
	cycles_report(&analysis->cycles, analysis->run, diagnosis);
	allocation_report(&analysis->allocation, diagnosis);
	tenuring_report(&analysis->tenuring, diagnosis);
	guarantee_report(&analysis->guarantee, analysis->run, diagnosis);
	analysis->steady = course_judge(&analysis->occupancy, limits);
	live_set_report(&analysis->steady, diagnosis);
	diagnosis->figures[FIGURE_TLAB_WASTE_PCT] = ratio(waste->total, (double)waste->count) / 10;
	if (isnan(diagnosis->figures[FIGURE_PAUSE_COUNT]))
		withhold_hidden_counts(analysis->run, diagnosis->figures);
}

/* The totals of a log with a part missing are not those of all the work. */
static void report_per_operation(const struct analysis *analysis, struct diagnosis *diagnosis)
{
	const struct run *run = analysis->run;
	double *figures = diagnosis->figures;

	if (run->facts[FACT_WORK] > 0)
		figures[FIGURE_WORK_OPS] = (double)run->facts[FACT_WORK];
	if (diagnosis->lost_start || diagnosis->gaps.count > 0)
		return;
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
		if (figure_table[figure].traits & TRAIT_PER_OP)
			figures[figure] =
				figures[figure_total_of(figure)] / figures[FIGURE_WORK_OPS];
	figures[FIGURE_PROMOTED_BYTES_PER_OP] =
		ratio(figures[FIGURE_PROMOTED_BYTES_PER_OP], 1 - diagnosis->promotion_hidden_share);
	/* Otherwise the figure would jump by a whole eden with the timing of the last collection.
	 */
	figures[FIGURE_ALLOCATED_BYTES_PER_OP] +=
		(double)analysis->allocation.before_exit_bytes / figures[FIGURE_WORK_OPS];
}

struct diagnosis *analysis_report(struct analysis *analysis)
{
	const struct run *run = analysis->run;
	struct diagnosis *diagnosis = diagnosis_new();

	analysis->diagnosis = diagnosis;
	analysis->figures = diagnosis->figures;
	analysis->heap_limit_bytes = to_double(heap_sizes_heap_limit_bytes(&analysis->sizes, run));
	analysis->room_bytes = heap_sizes_room_bytes(&analysis->sizes, run);
	coverage_report(&analysis->coverage, diagnosis);
	heap_sizes_report(&analysis->sizes, run, diagnosis->figures);
	diagnosis->totals_span_s = diagnosis->figures[FIGURE_OBSERVED_S];
	if (analysis->samples.count > 0 && analysis->pauses.worst_count == 0) {
		samples_report(&analysis->samples, run, diagnosis->figures);
		diagnosis->totals_span_s = to_s(to_double(analysis->samples.last_ns));
	} else if (run->format != FORMAT_JSTAT) {
		report_log(analysis, diagnosis);
	}
	report_per_operation(analysis, diagnosis);
	return diagnosis;
}

void analysis_free(struct analysis *analysis)
{
	if (!analysis)
		return;
	coverage_release(&analysis->coverage);
	durations_release(&analysis->pauses.durations);
	free(analysis->occupancy.before_fall);
	free(analysis->pauses.windows.recent.items);
	free(analysis->pauses.by_cause.items);
	free(analysis->pause_work.by_phase.items);
	free(analysis->safepoints.by_operation.items);
	free(analysis->cycles.causes.items);
	free(analysis->cycles.by_step.items);
	free(analysis);
}

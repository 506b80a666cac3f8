#include "analysis/analysis.h"

#include "analysis/evidence.h"
#include "analysis/live_set.h"

#include <stdlib.h>

struct analysis {
	struct previous_gc last;
	struct evidence evidence;
};

static const struct derived nothing_derived = {
	.allocated_bytes = UNKNOWN,
	.interval_ns = UNKNOWN,
	.promoted_bytes = UNKNOWN,
	.direct_old_bytes = UNKNOWN,
	.live_bytes = UNKNOWN,
	.waited_ns = UNKNOWN,
	.fixed_ns = UNKNOWN,
	.young_mean_ns = UNKNOWN,
	.full_mean_ns = UNKNOWN,
	.padded_average_bytes = UNKNOWN,
	.expected_bytes = UNKNOWN,
	.old_free_bytes = UNKNOWN,
	.guarantee_margin_bytes = UNKNOWN,
};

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

	analysis->evidence.run = run;
	analysis->last = no_previous_gc;
	heap_sizes_init(&analysis->evidence.sizes, run);
	allocation_init(&analysis->evidence.allocation);
	occupancy_init(&analysis->evidence.occupancy);
	return analysis;
}

static bool empties_young(const struct pause *pause)
{
	return pause->kind == PAUSE_YOUNG || pause->kind == PAUSE_MIXED ||
	       pause->kind == PAUSE_FULL || pause->marks & MARK_HOLDS_YOUNG;
}

static void take_collection(struct evidence *evidence, const struct pause_context *context,
			    struct derived *derived)
{
	if (may_have_trait(context->run, TRAIT_ALLOCATION_GUARANTEE))
		guarantee_take(&evidence->guarantee, context, &evidence->sizes, derived);
	heap_sizes_take_pause(&evidence->sizes, context);
	tenuring_take(&evidence->tenuring, context, &evidence->sizes, derived);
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

static void take_pause(struct analysis *analysis, const struct event *event,
		       struct derived *derived)
{
	struct evidence *evidence = &analysis->evidence;
	const struct pause *pause = &event->pause;
	struct pause_context context = {
		.run = evidence->run,
		.event = event,
		.pause = pause,
		.heap = &pause->spaces[SPACE_HEAP],
		.young = &pause->spaces[SPACE_YOUNG],
		.old = &pause->spaces[SPACE_OLD],
		.cause = pauses_take(&evidence->pauses, event),
		.last = &analysis->last,
	};

	if (context.cause == CAUSE_UNSTATED)
		context.cause = triggers_infer_cause(evidence->run, pause);
	safepoints_take_pause(&evidence->safepoints, event);
	cycles_take_pause(&evidence->cycles, &context, derived);
	allocation_take_pause(&evidence->allocation, &context, derived);
	pause_work_take(&evidence->pause_work, &context, derived);
	if (empties_young(pause))
		take_collection(evidence, &context, derived);
	else
		heap_sizes_take_peaks(&evidence->sizes, pause->spaces);
	occupancy_take_pause(&evidence->occupancy, &context, derived);
	triggers_take_pause(&evidence->triggers, &context, derived);
	exhaustion_take_pause(&evidence->exhaustion, &context);
	if (empties_young(pause))
		remember(&analysis->last, &context);
}

static void take_cycle(struct analysis *analysis, const struct event *event,
		       struct derived *derived)
{
	struct evidence *evidence = &analysis->evidence;

	cycles_take_cycle(&evidence->cycles, event);
	heap_sizes_take_other(&evidence->sizes, event);
	allocation_take_cycle(&evidence->allocation, evidence->run, event, derived);
	occupancy_take_cycle(&evidence->occupancy, evidence->run, event, derived);
	triggers_take_cycle(&evidence->triggers, evidence->run, event);
	exhaustion_take_cycle(&evidence->exhaustion, evidence->run, event);
}

static void take_notice(struct evidence *evidence, const struct event *event)
{
	if (event->notice.kind == NOTICE_PAUSES_HIDDEN)
		evidence->pauses.hidden = true;
	else if (event->notice.kind == NOTICE_GCLOCKER_RETRY)
		triggers_take_gclocker_retry(&evidence->triggers, event);
	else if (event->notice.kind == NOTICE_OUT_OF_MEMORY)
		exhaustion_take_error(&evidence->exhaustion, evidence->run, &evidence->sizes,
				      event);
}

static void take_gap(struct analysis *analysis)
{
	struct evidence *evidence = &analysis->evidence;

	analysis->last = no_previous_gc;
	pauses_break(&evidence->pauses);
	cycles_break(&evidence->cycles);
	triggers_break(&evidence->triggers);
	exhaustion_break(&evidence->exhaustion);
	allocation_break(&evidence->allocation);
	tenuring_break(&evidence->tenuring);
	occupancy_break(&evidence->occupancy);
	evidence->samples.running = false;
}

void analysis_take(struct analysis *analysis, const struct event *event, struct derived *derived)
{
	struct evidence *evidence = &analysis->evidence;

	*derived = nothing_derived;
	coverage_take(&evidence->coverage, event);
	switch (event->type) {
	case EVENT_PAUSE:
		take_pause(analysis, event, derived);
		break;
	case EVENT_CYCLE:
		take_cycle(analysis, event, derived);
		break;
	case EVENT_SAFEPOINT:
		safepoints_take(&evidence->safepoints, event);
		break;
	case EVENT_STALL:
		cycles_take_stall(&evidence->cycles, event);
		break;
	case EVENT_OCCUPANCY:
		heap_sizes_take_other(&evidence->sizes, event);
		allocation_take_occupancy(&evidence->allocation, evidence->run, event, derived);
		break;
	case EVENT_SAMPLE:
		heap_sizes_take_other(&evidence->sizes, event);
		samples_take(&evidence->samples, event, derived);
		break;
	case EVENT_NOTICE:
		take_notice(evidence, event);
		break;
	case EVENT_GAP:
		take_gap(analysis);
		break;
	case EVENT_FACT:
		if (event->fact.key == FACT_FLAGS || event->fact.key == FACT_GIVEN_FLAGS ||
		    event->fact.key == FACT_COLLECTOR)
			heap_sizes_read_flags(&evidence->sizes, evidence->run);
		break;
	default:
		break;
	}
}

/* Where the log omits the pauses, what only they show is unknown unless it cannot occur. */
static void withhold_hidden_counts(const struct run *run, double *figures)
{
	if (may_have_trait(run, TRAIT_ALLOCATION_GUARANTEE))
		figures[FIGURE_PROMOTION_FAILURES] = figures[FIGURE_GUARANTEE_SKIPS] =
			figures[FIGURE_GUARANTEE_FULLS_AFTER_YOUNG] = NAN;
	if (may_have_trait(run, TRAIT_CONCURRENT_MODE_FAILURE))
		figures[FIGURE_CONCURRENT_MODE_FAILURES] = figures[FIGURE_FRAGMENTATION_FAILURES] =
			NAN;
	if (may_have_trait(run, TRAIT_EVACUATION_FAILURE))
		figures[FIGURE_EVACUATION_FAILURES] = NAN;
	if (run->collector == COLLECTOR_UNKNOWN && figures[FIGURE_STALL_COUNT] == 0)
		figures[FIGURE_STALL_COUNT] = figures[FIGURE_STALL_TOTAL_MS] =
			figures[FIGURE_PACING_TOTAL_MS] = NAN;
	if (figures[FIGURE_CYCLE_COUNT] == 0 &&
	    (may_have_trait(run, TRAIT_CONCURRENT_CYCLES) || has_trait(run, TRAIT_NEVER_COLLECTS)))
		figures[FIGURE_CYCLE_COUNT] = figures[FIGURE_CYCLE_TOTAL_MS] = NAN;
}

static void report_log(struct evidence *evidence, struct diagnosis *diagnosis)
{
	const struct event_stats *waste = &evidence->triggers.tlab_waste;
	struct heap_limits limits = {
		.heap_bytes = evidence->heap_limit_bytes,
		.room_bytes = evidence->room_bytes,
		.may_grow = !known(evidence->run->facts[FACT_HEAP_MAX_BYTES]) &&
			    evidence->heap_limit_bytes >
				    1.5 * to_double(evidence->sizes.least_heap_bytes),
	};

	pauses_report(&evidence->pauses, diagnosis);
	pause_work_report(&evidence->pause_work, diagnosis);
	safepoints_report(&evidence->safepoints, diagnosis);
	cycles_report(&evidence->cycles, evidence->run, diagnosis);
	allocation_report(&evidence->allocation, diagnosis->figures);
	tenuring_report(&evidence->tenuring, diagnosis);
	guarantee_report(&evidence->guarantee, evidence->run, diagnosis);
	evidence->steady = course_judge(&evidence->occupancy, limits);
	live_set_report(&evidence->steady, diagnosis);
	diagnosis->figures[FIGURE_TLAB_WASTE_PCT] = ratio(waste->total, (double)waste->count) / 10;
	if (isnan(diagnosis->figures[FIGURE_PAUSE_COUNT]))
		withhold_hidden_counts(evidence->run, diagnosis->figures);
}

/* The totals of a log with a part missing are not those of all the work. */
static void report_per_operation(const struct evidence *evidence, struct diagnosis *diagnosis)
{
	const struct run *run = evidence->run;
	double *figures = diagnosis->figures;

	if (run->facts[FACT_WORK] > 0)
		figures[FIGURE_WORK_OPS] = (double)run->facts[FACT_WORK];
	if (diagnosis->lost_start || diagnosis->gaps.count > 0)
		return;
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
		if (figure_table[figure].traits & TRAIT_PER_OP)
			figures[figure] =
				figures[figure_total_of(figure)] / figures[FIGURE_WORK_OPS];
	/* Otherwise the figure would jump by a whole eden with the timing of the last collection.
	 */
	figures[FIGURE_ALLOCATED_BYTES_PER_OP] +=
		(double)evidence->allocation.before_exit_bytes / figures[FIGURE_WORK_OPS];
}

struct diagnosis *analysis_report(struct analysis *analysis)
{
	struct evidence *evidence = &analysis->evidence;
	const struct run *run = evidence->run;
	struct diagnosis *diagnosis = diagnosis_new();

	evidence->heap_limit_bytes = to_double(heap_sizes_heap_limit_bytes(&evidence->sizes, run));
	evidence->room_bytes = heap_sizes_room_bytes(&evidence->sizes, run);
	coverage_report(&evidence->coverage, diagnosis);
	heap_sizes_report(&evidence->sizes, run, diagnosis->figures);
	diagnosis->totals_span_s = diagnosis->figures[FIGURE_OBSERVED_S];
	if (evidence->samples.count > 0 && evidence->pauses.all.count == 0) {
		samples_report(&evidence->samples, run, diagnosis->figures);
		diagnosis->totals_span_s = to_s(to_double(evidence->samples.last_ns));
	} else if (run->format != FORMAT_JSTAT) {
		report_log(evidence, diagnosis);
	}
	report_per_operation(evidence, diagnosis);
	return diagnosis;
}

const struct evidence *analysis_evidence(const struct analysis *analysis)
{
	return &analysis->evidence;
}

void analysis_free(struct analysis *analysis)
{
	if (!analysis)
		return;
	coverage_release(&analysis->evidence.coverage);
	pauses_release(&analysis->evidence.pauses);
	pause_work_release(&analysis->evidence.pause_work);
	safepoints_release(&analysis->evidence.safepoints);
	cycles_release(&analysis->evidence.cycles);
	free(analysis);
}

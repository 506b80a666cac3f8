#include "analysis/triggers.h"

#define BURST_NS (10.0 * NS_PER_S)
/* Shares of the capacity in use. PermGen grows on demand, and is often nearly full. */
#define FULL_PERMGEN 0.999
#define FULL_HEAP 0.9
#define CROWDED 0.8
#define UNCROWDED 0.6
#define NOTHING_FREED 0.02
#define MINIMAL_EDEN 0.06 /* G1NewSizePercent is 5 */
/* Ratios of a capacity to the one before. Parallel's survivor spaces alone move it by a tenth. */
#define GREW 1.05
#define SHRANK 0.9
#define CAPACITY_NOISE 0.12
#define CAN_GROW_BELOW 0.6 /* of -Xmx */

enum cause triggers_infer_cause(const struct run *run, const struct pause *pause)
{
	const struct usage *perm = &pause->spaces[SPACE_META], *old = &pause->spaces[SPACE_OLD];
	double before = to_double(perm->before_bytes);
	bool was_full = before >= FULL_PERMGEN * to_double(perm->capacity_bytes);

	if (run->facts[FACT_PERMGEN] == 1 && was_full &&
	    !(pause->marks & (MARK_HOLDS_YOUNG | MARK_PROMOTION_FAILED)) &&
	    !(to_double(old->before_bytes) > CROWDED * to_double(old->capacity_bytes)))
		return CAUSE_METASPACE;
	return CAUSE_UNSTATED;
}

static void extend_streak(struct streak *streak, bool goes_on, const struct pause_context *context)
{
	streak->length = goes_on ? streak->length + 1 : 0;
	if (streak->length <= streak->longest)
		return;
	streak->longest = streak->length;
	streak->end = cite(context->event);
	streak->heap = *context->heap;
}

static double capacity_growth(const struct pause_context *context)
{
	double growth = ratio(to_double(context->old->capacity_bytes),
			      to_double(context->last->old.capacity_bytes));

	if (has_trait(context->run, TRAIT_CONTIGUOUS_GENERATIONS) && !isnan(growth))
		return growth;
	growth = ratio(to_double(context->heap->capacity_bytes),
		       to_double(context->last->heap.capacity_bytes));
	return fabs(growth - 1) < CAPACITY_NOISE ? 1 : growth;
}

static NOINLINE void take_full_for_space(struct triggers *triggers,
					 const struct pause_context *context,
					 const struct derived *derived)
{
	const struct event *event = context->event;
	double capacity = to_double(context->heap->capacity_bytes),
	       after = to_double(context->heap->after_bytes);
	double freed = to_double(context->heap->before_bytes) - after;
	bool can_grow =
		capacity < CAN_GROW_BELOW * to_double(context->run->facts[FACT_HEAP_MAX_BYTES]);
	bool grew = capacity_growth(context) >= GREW;
	/* A tiny old generation can be full in a heap that is nearly empty. */
	bool old_is_full = has_trait(context->run, TRAIT_CONTIGUOUS_GENERATIONS) &&
			   after >= capacity / 2 &&
			   to_double(context->old->after_bytes) >=
				   FULL_OLD_SHARE * to_double(context->old->capacity_bytes);

	if (grew)
		event_stats_add(&triggers->growing_fulls, event, event->duration_ns);
	else if (has_trait(context->run, TRAIT_SINGLE_THREADED))
		event_stats_add(&triggers->unsettled_full, event, event->duration_ns);
	if (context->cause == CAUSE_UNSTATED && derived->guarantee == GUARANTEE_NONE &&
	    !context->pause->marks && !has_trait(context->run, TRAIT_CONCURRENT_EVACUATION) &&
	    to_double(context->heap->before_bytes) < capacity / 2) {
		event_stats_add(&triggers->half_empty_fulls, event, event->duration_ns);
		recurrence_add(&triggers->half_empty_times, event->time_ns);
	}
	extend_streak(&triggers->freed_nothing,
		      !grew && !can_grow && freed < NOTHING_FREED * capacity &&
			      (old_is_full || after >= CROWDED * capacity),
		      context);
	extend_streak(&triggers->old_full,
		      !grew && !can_grow && (old_is_full || after >= FULL_HEAP * capacity),
		      context);
}

static void take_request(struct triggers *triggers, const struct event *event,
			 const struct usage *heap)
{
	triggers->burst_requests +=
		recurrence_add(&triggers->requests, event->time_ns) < BURST_NS &&
		to_double(heap->before_bytes) < to_double(heap->capacity_bytes) / 2;
}

static void take_young(struct triggers *triggers, const struct pause_context *context,
		       int64_t allocated_bytes)
{
	const struct event *event = context->event;
	const struct usage *heap = context->heap;

	if (context->cause == CAUSE_GCLOCKER &&
	    (double)allocated_bytes <
		    to_double(known_or(context->young->capacity_bytes, heap->capacity_bytes)) / 20)
		event_stats_add(&triggers->needless_gclocker, event, event->duration_ns);
	/* In a crowded heap eden is small for lack of regions, and not for the pause goal. */
	if (has_trait(context->run, TRAIT_YOUNG_REGIONS) &&
	    (context->cause == CAUSE_ALLOCATION || context->cause == CAUSE_UNSTATED) &&
	    (double)allocated_bytes <= MINIMAL_EDEN * to_double(heap->capacity_bytes) &&
	    to_double(heap->after_bytes) < UNCROWDED * to_double(heap->capacity_bytes))
		event_stats_add(&triggers->minimal_edens, event, event->duration_ns);
}

void triggers_take_pause(struct triggers *triggers, const struct pause_context *context,
			 const struct derived *derived)
{
	const struct event *event = context->event;
	const struct pause *pause = context->pause;
	bool full = pause->kind == PAUSE_FULL;

	/* In older JDKs, Serial prints a Full GC's sizes before it resizes the generations. */
	if (triggers->unsettled_full.count > 0) {
		if (!full && capacity_growth(context) >= GREW)
			triggers->growing_fulls =
				joined(triggers->growing_fulls, triggers->unsettled_full);
		triggers->unsettled_full = (struct event_stats){ 0 };
	}
	event_stats_add(&triggers->pauses[context->cause], event, event->duration_ns);
	if (full)
		event_stats_add(&triggers->fulls[context->cause], event, event->duration_ns);
	if (full && is_for_space(context->cause))
		take_full_for_space(triggers, context, derived);
	else if (pause->kind == PAUSE_YOUNG && known(derived->allocated_bytes))
		take_young(triggers, context, derived->allocated_bytes);
	if (context->cause == CAUSE_EXPLICIT && (full || pause->marks & MARK_STARTS_CYCLE))
		take_request(triggers, event, context->heap);
	if (context->cause == CAUSE_HUMONGOUS && (full || has_failed(pause)))
		event_stats_add(&triggers->humongous_failures, event, event->duration_ns);
	if (pause->marks & MARK_OVERHEAD_LIMIT)
		event_stats_add(&triggers->overhead_limit, event, event->duration_ns);
	if (context->heap->capacity_bytes < context->last->heap.capacity_bytes &&
	    capacity_growth(context) <= SHRANK)
		event_stats_add(&triggers->shrinks, event, event->duration_ns);
	event_stats_add(&triggers->tlab_waste, event, pause->tlab_waste_permille);
	if (has_trait(context->run, TRAIT_HUMONGOUS_REGIONS))
		event_stats_add(&triggers->humongous_bytes, event, derived->direct_old_bytes);
}

void triggers_take_cycle(struct triggers *triggers, const struct event *event, enum cause cause)
{
	event_stats_add(&triggers->cycles[cause], event, known_or(event->duration_ns, 0));
	if (cause == CAUSE_EXPLICIT)
		take_request(triggers, event, &event->cycle.heap);
}

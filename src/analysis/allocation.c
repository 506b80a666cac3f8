#include "analysis/allocation.h"

/* The old generation's size is often the difference of two sizes, each cut to whole KB. */
#define ROUNDING_BYTES (2 * KB)
#define UNSWEPT_SHARE 0.9 /* of the usual growth between collections */

double rate_mean(const struct rate *rate)
{
	return ratio(rate->bytes, to_s(rate->ns));
}

static double rate_peak(const struct rate *rate)
{
	return rate->peak_bytes_per_s > rate_mean(rate) ? rate->peak_bytes_per_s : rate_mean(rate);
}

void allocation_init(struct allocation *allocation)
{
	allocation->used_bytes = allocation->read_at_ns = allocation->usual_bytes = UNKNOWN;
}

void allocation_break(struct allocation *allocation)
{
	allocation_init(allocation);
	allocation->begun = true;
	allocation->overcounted_bytes = 0;
}

/* The heap is empty when the JVM starts. */
static int64_t growth_to(const struct allocation *allocation, const struct run *run,
			 int64_t used_bytes)
{
	return minus(used_bytes,
		     !allocation->begun && is_from_start(run) ? 0 : allocation->used_bytes);
}

static inline void record(struct allocation *allocation, const struct event *event,
			  int64_t allocated_bytes, int64_t after_bytes, struct derived *derived)
{
	int64_t end_ns = event_end_ns(event);

	derived->allocated_bytes = not_negative(allocated_bytes);
	if (known(allocated_bytes))
		derived->interval_ns = increase(allocation->read_at_ns, end_ns);
	sum_add(&allocation->allocated, derived->allocated_bytes);
	rate_add(&allocation->allocation, derived->allocated_bytes, derived->interval_ns);
	allocation->used_bytes = after_bytes;
	allocation->read_at_ns = end_ns;
	allocation->begun = true;
}

static int64_t direct_old_bytes(const struct pause_context *context)
{
	int64_t bytes;

	if (has_trait(context->run, TRAIT_HUMONGOUS_REGIONS))
		return increase(context->last->humongous_bytes,
				context->pause->spaces[SPACE_HUMONGOUS].before_bytes);
	/* After a failure, Serial on JDK 17 and 21 prints an old size from before it. */
	if (context->last->marks & MARK_PROMOTION_FAILED && context->last->kind == PAUSE_YOUNG)
		return UNKNOWN;
	bytes = increase(context->last->old.after_bytes, context->old->before_bytes);
	return bytes >= 0 && bytes <= ROUNDING_BYTES ? 0 : bytes;
}

/* CMS frees old objects between pauses, so the heap's growth understates the allocation. */
static int64_t allocated_under_cms(struct allocation *allocation,
				   const struct pause_context *context, int64_t growth_bytes,
				   int64_t direct_bytes)
{
	int64_t young_bytes = minus(context->young->before_bytes, context->last->young.after_bytes);

	if (known(young_bytes))
		return plus(young_bytes, known_or(direct_bytes, 0));
	if (!allocation->sweeping || !known(growth_bytes) || !known(allocation->usual_bytes))
		return allocation->usual_bytes = growth_bytes;
	/* Eden is full at each young collection. The sweep is over once the heap agrees. */
	allocation->sweeping =
		to_double(growth_bytes) < UNSWEPT_SHARE * to_double(allocation->usual_bytes);
	return is_for_space(context->cause) ? max_known(growth_bytes, allocation->usual_bytes)
					    : growth_bytes;
}

/*
 * Serial on JDK 17 and 21 prints no generations for a young collection that a full one follows.
 * What survived beyond the survivors of the collection before is taken as promoted.
 */
static int64_t promoted_unseen_bytes(const struct pause_context *context)
{
	if (!has_trait(context->run, TRAIT_HIDES_SIZES_BEFORE_FULL) ||
	    context->heap->after_bytes >= context->heap->before_bytes)
		return UNKNOWN;
	return not_negative(
		minus(context->heap->after_bytes,
		      plus(context->last->old.after_bytes, context->last->young.after_bytes)));
}

static int64_t promoted_bytes(const struct pause_context *context)
{
	const struct pause *pause = context->pause;

	if (has_failed(pause))
		return UNKNOWN;
	if (pause->kind == PAUSE_YOUNG && !known(context->old->after_bytes))
		return promoted_unseen_bytes(context);
	if (pause->kind == PAUSE_YOUNG ||
	    (pause->kind == PAUSE_REMARK && !known(pause->young_part.old_after_bytes) &&
	     pause->marks & MARK_HOLDS_YOUNG))
		return increase(context->old->before_bytes, context->old->after_bytes);
	if (pause->marks & MARK_HOLDS_YOUNG && to_double(pause->young_part.young_after_bytes) <
						       to_double(context->young->before_bytes))
		return increase(context->old->before_bytes, pause->young_part.old_after_bytes);
	return UNKNOWN;
}

static void record_promotion(struct allocation *allocation, const struct pause_context *context,
			     struct derived *derived)
{
	bool frees_old = has_trait(context->run, TRAIT_YOUNG_REGIONS) &&
			 (context->pause->kind == PAUSE_MIXED || has_failed(context->pause));

	derived->promoted_bytes = promoted_bytes(context);
	sum_add(&allocation->promoted, derived->promoted_bytes);
	if (frees_old)
		sum_add(&allocation->unseen, derived->allocated_bytes);
	else
		rate_add(&allocation->promotion, known_or(derived->promoted_bytes, 0),
			 derived->interval_ns);
}

/* CMS's own pauses print an occupancy and free nothing. */
static bool only_marks(const struct pause_context *context)
{
	const struct pause *pause = context->pause;

	return (pause->kind == PAUSE_INITIAL_MARK || pause->kind == PAUSE_REMARK) &&
	       !(pause->marks & MARK_HOLDS_YOUNG) &&
	       !has_trait(context->run, TRAIT_MARKING_STARTS_IN_YOUNG);
}

void allocation_take_pause(struct allocation *allocation, const struct pause_context *context,
			   struct derived *derived)
{
	int64_t bytes = growth_to(allocation, context->run, context->heap->before_bytes);

	if (context->pause->kind == PAUSE_REMARK)
		allocation->sweeping = true;
	if (only_marks(context) || !known(context->heap->after_bytes))
		return;
	derived->direct_old_bytes = direct_old_bytes(context);
	sum_add(&allocation->direct_old, derived->direct_old_bytes);
	if (has_trait(context->run, TRAIT_CONCURRENT_SWEEP))
		bytes = allocated_under_cms(allocation, context, bytes, derived->direct_old_bytes);
	record(allocation, context->event, bytes, context->heap->after_bytes, derived);
	if (!has_trait(context->run, TRAIT_CONCURRENT_EVACUATION))
		record_promotion(allocation, context, derived);
}

/* What was allocated is still in the heap or was reclaimed, however the cycles overlap. */
static void take_zgc_cycle(struct allocation *allocation, const struct run *run,
			   const struct event *event, struct derived *derived)
{
	const struct cycle *cycle = &event->cycle;
	int64_t bytes =
		plus(growth_to(allocation, run, cycle->heap.after_bytes), cycle->reclaimed_bytes);

	if (!known(cycle->reclaimed_bytes)) {
		allocation_break(allocation);
		return;
	}
	/* With generations, the heap's sizes count the unused rest of a page for each age. */
	bytes = cycle->marks & MARK_COUNTS_EDEN ? cycle->allocated_bytes
						: minus(bytes, allocation->overcounted_bytes);
	allocation->overcounted_bytes = known(bytes) && bytes < 0 ? -bytes : 0;
	record(allocation, event, bytes, cycle->heap.after_bytes, derived);
	derived->promoted_bytes = cycle->promoted_bytes;
	sum_add(&allocation->promoted, cycle->promoted_bytes);
	rate_add(&allocation->promotion, cycle->promoted_bytes, derived->interval_ns);
}

void allocation_take_cycle(struct allocation *allocation, const struct run *run,
			   const struct event *event, struct derived *derived)
{
	const struct cycle *cycle = &event->cycle;

	if (has_trait(run, TRAIT_LOGS_RECLAIMED_BYTES) && cycle->step == STEP_WHOLE) {
		take_zgc_cycle(allocation, run, event, derived);
	} else if (has_trait(run, TRAIT_LOGS_HEAP_AT_STEPS) && cycle->step != STEP_WHOLE) {
		int64_t highest_bytes =
			max_known(cycle->heap.before_bytes, cycle->heap.after_bytes);

		record(allocation, event, growth_to(allocation, run, highest_bytes),
		       cycle->heap.after_bytes, derived);
	}
}

/* Totals end at the last collection, so the summary at exit counts only where there was none. */
void allocation_take_occupancy(struct allocation *allocation, const struct run *run,
			       const struct event *event, struct derived *derived)
{
	int64_t used_bytes = event->occupancy.used_bytes;

	if (known(used_bytes) && (has_trait(run, TRAIT_NEVER_COLLECTS) ||
				  (!allocation->begun && event->occupancy.at_exit)))
		record(allocation, event, growth_to(allocation, run, used_bytes), used_bytes,
		       derived);
	else if (event->occupancy.at_exit)
		allocation->before_exit_bytes =
			max_known(growth_to(allocation, run, used_bytes), 0);
}

void allocation_report(const struct allocation *allocation, struct diagnosis *diagnosis)
{
	double *figures = diagnosis->figures;

	diagnosis->promotion_hidden_share =
		allocation->unseen.total / max(1, allocation->allocated.total);
	/* Zero means that the log has only collections with no running between them. */
	figures[FIGURE_ALLOCATED_BYTES] =
		allocation->allocated.total > 0 ? sum_total(&allocation->allocated) : NAN;
	figures[FIGURE_DIRECT_OLD_BYTES] = sum_total(&allocation->direct_old);
	figures[FIGURE_PROMOTED_BYTES] = sum_total(&allocation->promoted);
	/* The application never ran between collections that came back to back. */
	if (allocation->allocation.bytes == 0 && allocation->allocation.ns > 0)
		return;
	figures[FIGURE_ALLOCATION_BYTES_PER_S] = rate_mean(&allocation->allocation);
	figures[FIGURE_ALLOCATION_PEAK_BYTES_PER_S] = rate_peak(&allocation->allocation);
	if (allocation->promoted.count == 0)
		return;
	figures[FIGURE_PROMOTION_BYTES_PER_S] = rate_mean(&allocation->promotion);
	figures[FIGURE_PROMOTION_PEAK_BYTES_PER_S] = rate_peak(&allocation->promotion);
}

#include "analysis/guarantee_outcome.h"

/* A young collection that copies anything at all takes longer. */
#define IDLE_YOUNG_NS NS_PER_MS
#define REPLAY_SLACK 1.1 /* for an average that has not settled */
#define GROWN_RATIO 1.12
#define AMPLE_RATIO 1.5
#define FILLED_OLD_SHARE 0.9 /* a failure that stops below this is put down to fragmentation */

static bool replay_forbids(const struct derived *derived)
{
	return REPLAY_SLACK * to_double(derived->expected_bytes) >=
	       to_double(derived->old_free_bytes);
}

bool replay_allows(const struct derived *derived)
{
	return to_double(derived->old_free_bytes) >
	       AMPLE_RATIO * to_double(derived->expected_bytes) + MB;
}

/* The test never expects more than the young generation holds. */
static bool cannot_forbid(const struct pause_context *context, const struct derived *derived)
{
	return to_double(derived->old_free_bytes) >
	       REPLAY_SLACK * to_double(context->young->before_bytes);
}

/* Without the sizes of the generations: the old one, two thirds of the heap, could be full. */
static bool heap_is_crowded(const struct pause_context *context)
{
	return !(to_double(context->heap->before_bytes) <
		 to_double(context->heap->capacity_bytes) / 2);
}

/*
 * Serial's test counts uncommitted space, so a heap that grows in a Full GC had room. The legacy
 * log prints the size from before that.
 */
static bool heap_had_room(const struct pause_context *context)
{
	return has_trait(context->run, TRAIT_SINGLE_THREADED) &&
	       context->run->format == FORMAT_UNIFIED && !known(context->old->before_bytes) &&
	       to_double(context->heap->capacity_bytes) >=
		       GROWN_RATIO * to_double(context->last->heap.capacity_bytes);
}

static NOINLINE enum guarantee_outcome kind_of_failure(const struct pause_context *context,
						       const struct derived *derived)
{
	const struct pause *pause = context->pause;
	double capacity = to_double(
		known_or(context->last->old.capacity_bytes, context->old->capacity_bytes));

	if (!has_trait(context->run, TRAIT_CONCURRENT_SWEEP))
		return GUARANTEE_FAILED;
	if (to_double(derived->old_free_bytes) > to_double(context->young->before_bytes) ||
	    to_double(pause->young_part.old_after_bytes) < FILLED_OLD_SHARE * capacity)
		return GUARANTEE_FRAGMENTED;
	/* The free lists prove it: the object fitted in no chunk, yet twice in what was left. */
	if (to_double(pause->failed_promotion_bytes) > to_double(pause->largest_chunk_bytes) &&
	    2 * to_double(pause->failed_promotion_bytes) <
		    capacity - to_double(pause->young_part.old_after_bytes))
		return GUARANTEE_FRAGMENTED;
	return GUARANTEE_FAILED;
}

/* Serial and CMS up to JDK 11 print the young attempt inside the full collection. */
static enum guarantee_outcome judge_nested(const struct pause_context *context,
					   const struct derived *derived)
{
	const struct pause *pause = context->pause;

	if (known(pause->young_part.young_after_bytes) && known(context->young->before_bytes))
		return pause->young_part.young_after_bytes < context->young->before_bytes
			       ? GUARANTEE_HELD
			       : GUARANTEE_SKIPPED;
	if (pause->marks & MARK_YOUNG_FREED || heap_had_room(context))
		return GUARANTEE_HELD;
	/* Serial prints these sizes before it resizes, so only promotion can have grown it. */
	if (has_trait(context->run, TRAIT_SINGLE_THREADED) && context->last->kind == PAUSE_YOUNG &&
	    to_double(context->old->capacity_bytes) > to_double(context->last->old.capacity_bytes))
		return GUARANTEE_HELD;
	if (pause->young_part.duration_ns <= IDLE_YOUNG_NS)
		return GUARANTEE_SKIPPED;
	if (!known(context->old->before_bytes))
		return GUARANTEE_NONE;
	/* Serial also collects the old generation after a young collection that had to grow it. */
	return replay_allows(derived) && !has_trait(context->run, TRAIT_CONCURRENT_SWEEP)
		       ? GUARANTEE_HELD
		       : GUARANTEE_SKIPPED;
}

/* Serial on JDK 17 and 21 prints it as a pause of its own, which changes nothing. */
static bool follows_idle_young(const struct guarantee_signs *signs,
			       const struct pause_context *context, const struct derived *derived)
{
	const struct previous_gc *last = context->last;

	return last->kind == PAUSE_YOUNG && !has_trait(context->run, TRAIT_TESTS_AFTER_YOUNG) &&
	       known(last->heap.before_bytes) &&
	       last->heap.before_bytes == last->heap.after_bytes &&
	       (last->duration_ns <= IDLE_YOUNG_NS ||
		(signs->detailed && !signs->young_grew_heap && !replay_allows(derived)));
}

static enum guarantee_outcome judge_after_young(const struct pause_context *context,
						const struct derived *derived)
{
	if (context->cause == CAUSE_ERGONOMICS)
		return GUARANTEE_FULL_AFTER_YOUNG;
	if (context->cause != CAUSE_UNSTATED || !has_trait(context->run, TRAIT_TESTS_AFTER_YOUNG))
		return GUARANTEE_NONE;
	if (known(derived->old_free_bytes)
		    ? REPLAY_SLACK * to_double(derived->padded_average_bytes) >=
			      to_double(derived->old_free_bytes)
		    : heap_is_crowded(context))
		return GUARANTEE_FULL_AFTER_YOUNG;
	return GUARANTEE_NONE;
}

/* A full collection with no young one before it. A huge allocation looks much the same. */
static enum guarantee_outcome judge_lone_full(const struct guarantee_signs *signs,
					      const struct pause_context *context,
					      const struct derived *derived)
{
	const struct run *run = context->run;
	bool skips_unseen =
		has_trait(run, TRAIT_NEVER_LOGS_SKIPPED_YOUNG) ||
		(run->format == FORMAT_UNIFIED &&
		 may_have_trait(run, TRAIT_NO_LONGER_LOGS_SKIPPED_YOUNG) && !signs->attempts_young);

	/* The log may lack the young collection before it. */
	if (context->cause == CAUSE_ERGONOMICS)
		return cannot_forbid(context, derived) && counts_committed_only(run)
			       ? GUARANTEE_FULL_AFTER_YOUNG
			       : GUARANTEE_SKIPPED;
	if (!skips_unseen || follows_at_once(context))
		return GUARANTEE_NONE;
	return replay_forbids(derived) ? GUARANTEE_SKIPPED : GUARANTEE_NONE;
}

static NOINLINE enum guarantee_outcome judge_full(struct guarantee_signs *signs,
						  const struct pause_context *context,
						  const struct derived *derived)
{
	const struct previous_gc *last = context->last;
	bool after_young = last->kind == PAUSE_YOUNG && follows_at_once(context);

	if (context->pause->marks & MARK_HOLDS_YOUNG) {
		signs->attempts_young = true;
		return judge_nested(context, derived);
	}
	if (!is_for_space(context->cause) || heap_had_room(context) ||
	    (last->kind == PAUSE_YOUNG && last->marks & MARK_PROMOTION_FAILED))
		return GUARANTEE_NONE;
	if (after_young && follows_idle_young(signs, context, derived)) {
		signs->attempts_young = true;
		return GUARANTEE_SKIPPED;
	}
	return after_young ? judge_after_young(context, derived)
			   : judge_lone_full(signs, context, derived);
}

enum guarantee_outcome guarantee_outcome_of(struct guarantee_signs *signs,
					    const struct pause_context *context,
					    const struct derived *derived)
{
	const struct pause *pause = context->pause;

	if (pause->marks & MARK_PROMOTION_FAILED)
		return kind_of_failure(context, derived);
	if (pause->kind == PAUSE_FULL)
		return judge_full(signs, context, derived);
	if (pause->kind != PAUSE_YOUNG)
		return known(derived->promoted_bytes) ? GUARANTEE_HELD : GUARANTEE_NONE;
	/* A young pause that changes nothing is judged with the full one that follows it. */
	if (context->heap->before_bytes == context->heap->after_bytes &&
	    !(to_double(context->young->after_bytes) < to_double(context->young->before_bytes)))
		return GUARANTEE_NONE;
	return GUARANTEE_HELD;
}

/* Only Parallel's legacy log marks a failure without details, and it always precedes the full. */
bool could_hide_incident(const struct pause_context *context, const struct derived *derived)
{
	const struct previous_gc *last = context->last;

	if (known(context->old->before_bytes) || !is_for_space(context->cause) ||
	    !heap_is_crowded(context) || derived->guarantee == GUARANTEE_HELD ||
	    heap_had_room(context) || context->pause->marks & MARK_PROMOTION_FAILED)
		return false;
	if (last->kind != PAUSE_YOUNG || !follows_at_once(context))
		return derived->guarantee == GUARANTEE_NONE;
	return context->run->format == FORMAT_UNIFIED && derived->guarantee != GUARANTEE_SKIPPED &&
	       last->heap.after_bytes >= last->heap.before_bytes;
}

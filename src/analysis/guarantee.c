#include "analysis/guarantee.h"

/* A replay that begins in mid-run needs this many samples before its margins count. */
#define WARM_UP_SAMPLES 10
/* A young collection that copies anything at all takes longer. */
#define IDLE_YOUNG_NS NS_PER_MS
#define REPLAY_SLACK 1.1 /* for an average that has not settled */
#define GROWN_RATIO 1.12
#define AMPLE_RATIO 1.5
#define UNDERSTATED_RATIO 1.05 /* of expected promotion to free space, in a test that held */
#define FILLED_OLD_SHARE 0.9   /* a failure that stops below this is put down to fragmentation */

static int64_t padded_bytes(const struct guarantee *guarantee, const struct run *run)
{
	const struct padded_average *average = &guarantee->average;

	if (average->samples == 0 && !is_from_start(run))
		return UNKNOWN;
	return to_int(padded_average_bytes(average));
}

/* Serial on JDK 17 and 21 prints no generations for a failed young collection. */
static int64_t old_before_bytes(const struct pause_context *context)
{
	return known_or(context->old->before_bytes,
			has_failed(context->pause) ? context->last->old.after_bytes : UNKNOWN);
}

static int64_t old_free_bytes(const struct guarantee *guarantee,
			      const struct pause_context *context, const struct heap_sizes *sizes)
{
	const struct run *run = context->run;
	int64_t limit_bytes = sizes->old_bytes;

	if (guarantee->counts_uncommitted || !counts_committed_only(run))
		limit_bytes = heap_sizes_old_limit_bytes(sizes, run);
	return increase(old_before_bytes(context),
			known_or(limit_bytes, context->old->capacity_bytes));
}

static bool replay_forbids(const struct derived *derived)
{
	return REPLAY_SLACK * to_double(derived->expected_bytes) >=
	       to_double(derived->old_free_bytes);
}

/* By more than an error of the replay could account for. */
static bool replay_allows(const struct derived *derived)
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
static bool follows_idle_young(const struct guarantee *guarantee,
			       const struct pause_context *context, const struct derived *derived)
{
	const struct previous_gc *last = context->last;

	return last->kind == PAUSE_YOUNG && !has_trait(context->run, TRAIT_TESTS_AFTER_YOUNG) &&
	       known(last->heap.before_bytes) &&
	       last->heap.before_bytes == last->heap.after_bytes &&
	       (last->duration_ns <= IDLE_YOUNG_NS ||
		(guarantee->detailed && !guarantee->young_grew_heap && !replay_allows(derived)));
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
static enum guarantee_outcome judge_lone_full(const struct guarantee *guarantee,
					      const struct pause_context *context,
					      const struct derived *derived)
{
	const struct run *run = context->run;
	bool skips_unseen = has_trait(run, TRAIT_NEVER_LOGS_SKIPPED_YOUNG) ||
			    (run->format == FORMAT_UNIFIED &&
			     may_have_trait(run, TRAIT_NO_LONGER_LOGS_SKIPPED_YOUNG) &&
			     !guarantee->attempts_young);

	/* The log may lack the young collection before it. */
	if (context->cause == CAUSE_ERGONOMICS)
		return cannot_forbid(context, derived) && counts_committed_only(run)
			       ? GUARANTEE_FULL_AFTER_YOUNG
			       : GUARANTEE_SKIPPED;
	if (!skips_unseen || follows_at_once(context))
		return GUARANTEE_NONE;
	return replay_forbids(derived) ? GUARANTEE_SKIPPED : GUARANTEE_NONE;
}

static NOINLINE enum guarantee_outcome judge_full(struct guarantee *guarantee,
						  const struct pause_context *context,
						  const struct derived *derived)
{
	const struct previous_gc *last = context->last;
	bool after_young = last->kind == PAUSE_YOUNG && follows_at_once(context);

	if (context->pause->marks & MARK_HOLDS_YOUNG) {
		guarantee->attempts_young = true;
		return judge_nested(context, derived);
	}
	if (!is_for_space(context->cause) || heap_had_room(context) ||
	    (last->kind == PAUSE_YOUNG && last->marks & MARK_PROMOTION_FAILED))
		return GUARANTEE_NONE;
	if (after_young && follows_idle_young(guarantee, context, derived)) {
		guarantee->attempts_young = true;
		return GUARANTEE_SKIPPED;
	}
	return after_young ? judge_after_young(context, derived)
			   : judge_lone_full(guarantee, context, derived);
}

static enum guarantee_outcome judge(struct guarantee *guarantee,
				    const struct pause_context *context,
				    const struct derived *derived)
{
	const struct pause *pause = context->pause;

	if (pause->marks & MARK_PROMOTION_FAILED)
		return kind_of_failure(context, derived);
	if (pause->kind == PAUSE_FULL)
		return judge_full(guarantee, context, derived);
	if (pause->kind != PAUSE_YOUNG)
		return known(derived->promoted_bytes) ? GUARANTEE_HELD : GUARANTEE_NONE;
	/* A young pause that changes nothing is judged with the full one that follows it. */
	if (context->heap->before_bytes == context->heap->after_bytes &&
	    !(to_double(context->young->after_bytes) < to_double(context->young->before_bytes)))
		return GUARANTEE_NONE;
	return GUARANTEE_HELD;
}

/* Where the test did not hold. Parallel samples nothing; the others even an idle attempt. */
static NOINLINE int64_t sample_of(const struct guarantee *guarantee,
				  const struct pause_context *context,
				  const struct derived *derived)
{
	const struct pause *pause = context->pause;
	bool nested = pause->marks & MARK_HOLDS_YOUNG;
	int64_t growth_bytes =
		increase(old_before_bytes(context),
			 nested ? pause->young_part.old_after_bytes : context->old->after_bytes);

	if (has_trait(context->run, TRAIT_SAMPLES_COMPLETED_ONLY) ||
	    !known(old_before_bytes(context)))
		return UNKNOWN;
	if (derived->guarantee == GUARANTEE_SKIPPED && guarantee->attempts_young)
		return 0;
	if (derived->guarantee == GUARANTEE_SKIPPED)
		return may_have_trait(context->run, TRAIT_SAMPLES_FULL_GC) ? growth_bytes : UNKNOWN;
	if (derived->guarantee == GUARANTEE_NONE)
		return has_trait(context->run, TRAIT_SAMPLES_FULL_GC) ? growth_bytes : UNKNOWN;
	/* Where the log hides how far a failure got, it filled the old generation. */
	return known_or(growth_bytes, derived->old_free_bytes);
}

static NOINLINE void note_incident(struct guarantee *guarantee, const struct event *event,
				   const struct incident *test)
{
	event_stats_add(&guarantee->outcomes[test->outcome], event, test->duration_ns);
	if (test->outcome == GUARANTEE_FRAGMENTED && guarantee->outcomes[test->outcome].count == 1)
		guarantee->fragmented = *test;
	if (guarantee->incident_count < INCIDENTS_LISTED)
		guarantee->incidents[guarantee->incident_count++] = *test;
}

static void note_test(struct guarantee *guarantee, const struct pause_context *context,
		      const struct derived *derived)
{
	struct incident *test = &guarantee->latest;

	*test = (struct incident){
		.citation = cite(context->event),
		.outcome = derived->guarantee,
		.concurrent_mode_failure = context->pause->marks & MARK_CONCURRENT_MODE_FAILURE,
		.duration_ns = context->event->duration_ns,
		.expected_bytes = derived->expected_bytes,
		.old_free_bytes = derived->old_free_bytes,
		.young_bytes = context->young->before_bytes,
	};
	if (test->outcome != GUARANTEE_HELD)
		note_incident(guarantee, context->event, test);
	if (!known(derived->guarantee_margin_bytes) ||
	    (test->outcome == GUARANTEE_HELD && !is_from_start(context->run) &&
	     guarantee->average.samples < WARM_UP_SAMPLES))
		return;
	if (guarantee->tests++ == 0 ||
	    derived->guarantee_margin_bytes <
		    guarantee->tightest.old_free_bytes - guarantee->tightest.expected_bytes)
		guarantee->tightest = *test;
}

/* Only Parallel's legacy log marks a failure without details, and it always precedes the full. */
static NOINLINE bool could_hide_incident(const struct pause_context *context,
					 const struct derived *derived)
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

static inline void set_the_test(const struct guarantee *guarantee,
				const struct pause_context *context, const struct heap_sizes *sizes,
				struct derived *derived)
{
	derived->old_free_bytes = old_free_bytes(guarantee, context, sizes);
	if (!known(derived->old_free_bytes))
		return;
	derived->padded_average_bytes = padded_bytes(guarantee, context->run);
	if (known(derived->padded_average_bytes))
		derived->expected_bytes =
			min_known(derived->padded_average_bytes, context->young->before_bytes);
}

static bool held_against_replay(const struct derived *derived)
{
	return derived->guarantee == GUARANTEE_HELD &&
	       derived->expected_bytes > derived->old_free_bytes &&
	       to_double(derived->expected_bytes) >
		       UNDERSTATED_RATIO * to_double(derived->old_free_bytes);
}

/* Keeps only the figures that the JVM's test had. */
static void settle_the_test(struct guarantee *guarantee, struct derived *derived)
{
	if (derived->guarantee == GUARANTEE_NONE)
		derived->padded_average_bytes = derived->expected_bytes = derived->old_free_bytes =
			UNKNOWN;
	/* Parallel's second test takes the average as it is: the young generation is empty. */
	if (derived->guarantee == GUARANTEE_FULL_AFTER_YOUNG)
		derived->expected_bytes = derived->padded_average_bytes;
	/* The JVM skipped, so it had promoted more than the log shows. */
	if (derived->guarantee == GUARANTEE_SKIPPED && replay_allows(derived))
		derived->padded_average_bytes = derived->expected_bytes = UNKNOWN;
	/* The JVM went ahead, so it had uncommitted space that the log does not show. */
	if (held_against_replay(derived)) {
		guarantee->understated = true;
		derived->old_free_bytes = UNKNOWN;
	}
}

void guarantee_take(struct guarantee *guarantee, const struct pause_context *context,
		    const struct heap_sizes *sizes, struct derived *derived)
{
	const struct event *event = context->event;
	const struct pause *pause = context->pause;
	int64_t sample_bytes;

	if (!guarantee->detailed)
		guarantee->detailed =
			known(context->old->before_bytes) && pause->kind == PAUSE_YOUNG;
	set_the_test(guarantee, context, sizes, derived);
	derived->guarantee = judge(guarantee, context, derived);
	/* The later way of counting came to older JDKs in updates, which the log need not name. */
	if (held_against_replay(derived) && is_from_start(context->run) &&
	    !has_trait(context->run, TRAIT_ALWAYS_TESTS_AFTER_YOUNG)) {
		guarantee->counts_uncommitted = true;
		set_the_test(guarantee, context, sizes, derived);
	}
	settle_the_test(guarantee, derived);
	derived->guarantee_margin_bytes = minus(derived->old_free_bytes, derived->expected_bytes);
	guarantee->young_grew_heap =
		pause->kind == PAUSE_YOUNG &&
		increase(context->last->heap.capacity_bytes, context->heap->capacity_bytes) > 0;
	if (derived->guarantee != GUARANTEE_NONE)
		note_test(guarantee, context, derived);
	if (pause->marks & MARK_CONCURRENT_MODE_FAILURE && !is_request(context->cause)) {
		derived->concurrent_mode_failure = true;
		event_stats_add(&guarantee->concurrent_mode_failures, event, event->duration_ns);
	}
	if (pause->kind == PAUSE_FULL && could_hide_incident(context, derived))
		event_stats_add(&guarantee->unexplained, event, event->duration_ns);
	sample_bytes = derived->guarantee == GUARANTEE_HELD
			       ? derived->promoted_bytes
			       : sample_of(guarantee, context, derived);
	if (known(sample_bytes))
		padded_average_add(&guarantee->average, context->run->collector,
				   (double)sample_bytes);
}

static void report_counts(const struct guarantee *guarantee, const struct run *run, double *figures)
{
	const struct event_stats *outcomes = guarantee->outcomes;
	double failures =
		(double)(outcomes[GUARANTEE_FAILED].count + outcomes[GUARANTEE_FRAGMENTED].count);
	bool complete = guarantee->unexplained.count == 0;
	bool may_be_cms = may_have_trait(run, TRAIT_CONCURRENT_MODE_FAILURE);

	if (complete || (run->format == FORMAT_LEGACY &&
			 (failures > 0 || has_trait(run, TRAIT_ALWAYS_LOGS_FAILURE))))
		figures[FIGURE_PROMOTION_FAILURES] = failures;
	if (complete)
		figures[FIGURE_GUARANTEE_SKIPS] = (double)outcomes[GUARANTEE_SKIPPED].count;
	if (run->collector != COLLECTOR_UNKNOWN || figures[FIGURE_FULL_COUNT] == 0 ||
	    outcomes[GUARANTEE_FULL_AFTER_YOUNG].count > 0)
		figures[FIGURE_GUARANTEE_FULLS_AFTER_YOUNG] =
			(double)outcomes[GUARANTEE_FULL_AFTER_YOUNG].count;
	if (!may_be_cms || (complete && (guarantee->detailed || failures == 0)))
		figures[FIGURE_FRAGMENTATION_FAILURES] =
			(double)outcomes[GUARANTEE_FRAGMENTED].count;
	if (!may_be_cms || complete || run->format == FORMAT_UNIFIED ||
	    guarantee->concurrent_mode_failures.count > 0)
		figures[FIGURE_CONCURRENT_MODE_FAILURES] =
			(double)guarantee->concurrent_mode_failures.count;
}

void guarantee_report(const struct guarantee *guarantee, const struct run *run,
		      struct diagnosis *diagnosis)
{
	report_counts(guarantee, run, diagnosis->figures);
	if (guarantee->average.samples > 0)
		diagnosis->figures[FIGURE_PADDED_AVERAGE_BYTES] =
			to_double(padded_bytes(guarantee, run));
	if (guarantee->tests > 0)
		diagnosis->figures[FIGURE_GUARANTEE_MARGIN_MIN_BYTES] =
			margin_of(&guarantee->tightest);
	for (size_t i = 0; i < guarantee->incident_count; i++) {
		struct incident incident = guarantee->incidents[i];

		incident.citation = diagnosis_citation(diagnosis, incident.citation);
		*APPEND(&diagnosis->incidents) = incident;
	}
}

#include "analysis/guarantee.h"

/* A replay that begins in mid-run needs this many samples before its margins count. */
#define WARM_UP_SAMPLES 10
#define UNDERSTATED_RATIO 1.05 /* of expected promotion to free space, in a test that held */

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
	if (derived->guarantee == GUARANTEE_SKIPPED && guarantee->signs.attempts_young)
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

	if (!guarantee->signs.detailed)
		guarantee->signs.detailed =
			known(context->old->before_bytes) && pause->kind == PAUSE_YOUNG;
	set_the_test(guarantee, context, sizes, derived);
	derived->guarantee = guarantee_outcome_of(&guarantee->signs, context, derived);
	/* The later way of counting came to older JDKs in updates, which the log need not name. */
	if (held_against_replay(derived) && is_from_start(context->run) &&
	    !has_trait(context->run, TRAIT_ALWAYS_TESTS_AFTER_YOUNG)) {
		guarantee->counts_uncommitted = true;
		set_the_test(guarantee, context, sizes, derived);
	}
	settle_the_test(guarantee, derived);
	derived->guarantee_margin_bytes = minus(derived->old_free_bytes, derived->expected_bytes);
	guarantee->signs.young_grew_heap =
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
	if (!may_be_cms || (complete && (guarantee->signs.detailed || failures == 0)))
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

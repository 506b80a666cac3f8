#include "analysis/guarantee.h"

/* A replay that begins in mid-run needs this many samples before its margins count. */
#define WARM_UP_SAMPLES 10
/* A young collection that copies anything at all takes longer. */
#define IDLE_YOUNG_NS NS_PER_MS

static int64_t padded_bytes(const struct guarantee *guarantee, const struct run *run)
{
	const struct padded_average *average = &guarantee->average;

	if (average->samples == 0 && !is_from_start(run))
		return UNKNOWN;
	return whole(padded_average_bytes(average));
}

/* Serial on JDK 17 and 21 prints no generations for a failed young collection. */
static int64_t old_before_bytes(const struct scene *scene)
{
	return known_or(scene->old->before_bytes,
			has_failed(scene->pause) ? scene->last->old.after_bytes : UNKNOWN);
}

/* Parallel counted only committed space until its policy was rewritten. */
static int64_t old_free_bytes(const struct scene *scene, const struct geometry *geometry)
{
	const struct run *run = scene->run;
	int64_t limit_bytes = geometry->old_bytes;

	if (run->collector != COLLECTOR_PARALLEL || run->jdk_at_least >= 22)
		limit_bytes = geometry_old_limit_bytes(geometry, run);
	return not_negative(
		minus(known_or(limit_bytes, scene->old->capacity_bytes), old_before_bytes(scene)));
}

/* With a tenth of slack for a replay that has not settled. */
static bool replay_forbids(const struct effect *effect)
{
	return 1.1 * real(effect->expected_bytes) >= real(effect->old_free_bytes);
}

/* Without the sizes of the generations: the old one, two thirds of the heap, could be full. */
static bool heap_is_crowded(const struct scene *scene)
{
	return !(real(scene->heap->before_bytes) < 0.5 * real(scene->heap->capacity_bytes));
}

static enum guarantee_outcome kind_of_failure(const struct scene *scene,
					      const struct effect *effect)
{
	const struct pause *pause = scene->pause;
	double capacity =
		real(known_or(scene->last->old.capacity_bytes, scene->old->capacity_bytes));

	if (scene->run->collector != COLLECTOR_CMS)
		return GUARANTEE_FAILED;
	if (real(effect->old_free_bytes) > real(scene->young->before_bytes) ||
	    real(pause->young_part.old_after_bytes) < 0.9 * capacity)
		return GUARANTEE_FRAGMENTED;
	/* The free lists prove it: the object fitted in no chunk, yet twice in what was left. */
	if (real(pause->failed_promotion_bytes) > real(pause->largest_chunk_bytes) &&
	    2 * real(pause->failed_promotion_bytes) <
		    capacity - real(pause->young_part.old_after_bytes))
		return GUARANTEE_FRAGMENTED;
	return GUARANTEE_FAILED;
}

/* Serial and CMS up to JDK 11 print the young attempt inside the full collection. */
static enum guarantee_outcome judge_nested(const struct scene *scene)
{
	const struct pause *pause = scene->pause;

	if (known(pause->young_part.young_after_bytes) && known(scene->young->before_bytes))
		return pause->young_part.young_after_bytes < scene->young->before_bytes
			       ? GUARANTEE_HELD
			       : GUARANTEE_SKIPPED;
	if (known(scene->old->before_bytes) || pause->young_part.duration_ns <= IDLE_YOUNG_NS)
		return GUARANTEE_SKIPPED;
	return GUARANTEE_NONE;
}

/* Serial on JDK 17 and 21 prints it as a pause of its own, which changes nothing. */
static bool follows_idle_young(const struct guarantee *guarantee, const struct scene *scene)
{
	const struct aftermath *last = scene->last;

	return last->kind == PAUSE_YOUNG && scene->run->collector != COLLECTOR_PARALLEL &&
	       known(last->heap.before_bytes) &&
	       last->heap.before_bytes == last->heap.after_bytes &&
	       (guarantee->detailed || last->duration_ns <= IDLE_YOUNG_NS);
}

static enum guarantee_outcome judge_after_young(const struct scene *scene,
						const struct effect *effect)
{
	const struct run *run = scene->run;

	if (scene->cause == CAUSE_ERGONOMICS)
		return GUARANTEE_FULL_AFTER_YOUNG;
	if (scene->cause != CAUSE_UNSTATED || run->collector != COLLECTOR_PARALLEL)
		return GUARANTEE_NONE;
	if (known(effect->old_free_bytes)
		    ? 1.1 * real(effect->padded_average_bytes) >= real(effect->old_free_bytes)
		    : heap_is_crowded(scene))
		return GUARANTEE_FULL_AFTER_YOUNG;
	return GUARANTEE_NONE;
}

/* A full collection with no young one before it. A huge allocation looks much the same. */
static enum guarantee_outcome judge_lone_full(const struct guarantee *guarantee,
					      const struct scene *scene,
					      const struct effect *effect)
{
	const struct run *run = scene->run;
	bool skips_unseen = run->collector == COLLECTOR_PARALLEL ||
			    (run->format == FORMAT_UNIFIED && run->jdk_at_most >= 22 &&
			     run->collector != COLLECTOR_CMS && !guarantee->attempts_young);

	if (scene->cause == CAUSE_ERGONOMICS)
		return GUARANTEE_SKIPPED;
	if (!skips_unseen || follows_at_once(scene))
		return GUARANTEE_NONE;
	return replay_forbids(effect) ? GUARANTEE_SKIPPED : GUARANTEE_NONE;
}

static enum guarantee_outcome judge_full(struct guarantee *guarantee, const struct scene *scene,
					 const struct effect *effect)
{
	const struct aftermath *last = scene->last;
	bool after_young = last->kind == PAUSE_YOUNG && follows_at_once(scene);

	if (scene->pause->marks & MARK_HOLDS_YOUNG) {
		guarantee->attempts_young = true;
		return judge_nested(scene);
	}
	if (!is_for_space(scene->cause) ||
	    (last->kind == PAUSE_YOUNG && last->marks & MARK_PROMOTION_FAILED))
		return GUARANTEE_NONE;
	if (after_young && follows_idle_young(guarantee, scene)) {
		guarantee->attempts_young = true;
		return GUARANTEE_SKIPPED;
	}
	return after_young ? judge_after_young(scene, effect)
			   : judge_lone_full(guarantee, scene, effect);
}

static enum guarantee_outcome judge(struct guarantee *guarantee, const struct scene *scene,
				    const struct effect *effect)
{
	const struct pause *pause = scene->pause;

	if (pause->marks & MARK_PROMOTION_FAILED)
		return kind_of_failure(scene, effect);
	if (pause->kind == PAUSE_FULL)
		return judge_full(guarantee, scene, effect);
	if (pause->kind != PAUSE_YOUNG)
		return known(effect->promoted_bytes) ? GUARANTEE_HELD : GUARANTEE_NONE;
	/* A young pause that changes nothing is judged with the full one that follows it. */
	if (scene->heap->before_bytes == scene->heap->after_bytes &&
	    !(real(scene->young->after_bytes) < real(scene->young->before_bytes)))
		return GUARANTEE_NONE;
	return GUARANTEE_HELD;
}

/* The rewritten Serial samples the growth of the old generation in full collections as well. */
static bool samples_fulls(const struct scene *scene)
{
	return scene->run->collector == COLLECTOR_SERIAL && scene->run->jdk_at_least >= 22;
}

/* Parallel samples only what completes. The others sample every attempt, even an idle one. */
static int64_t sample_of(const struct guarantee *guarantee, const struct scene *scene,
			 const struct effect *effect)
{
	const struct pause *pause = scene->pause;
	bool nested = pause->marks & MARK_HOLDS_YOUNG;
	int64_t growth_bytes = not_negative(
		minus(nested ? pause->young_part.old_after_bytes : scene->old->after_bytes,
		      old_before_bytes(scene)));

	if (effect->guarantee == GUARANTEE_HELD)
		return effect->promoted_bytes;
	if (scene->run->collector == COLLECTOR_PARALLEL || !known(old_before_bytes(scene)))
		return UNKNOWN;
	if (effect->guarantee == GUARANTEE_SKIPPED)
		return guarantee->attempts_young ? 0 : growth_bytes;
	if (effect->guarantee == GUARANTEE_NONE)
		return samples_fulls(scene) ? growth_bytes : UNKNOWN;
	/* Where the log hides how far a failure got, it filled the old generation. */
	return known_or(growth_bytes, effect->old_free_bytes);
}

static void note_trial(struct guarantee *guarantee, const struct scene *scene,
		       const struct effect *effect)
{
	struct trial *trial = &guarantee->latest;

	*trial = (struct trial){
		.moment = moment_of(scene->event),
		.outcome = effect->guarantee,
		.concurrent_mode_failure = scene->pause->marks & MARK_CONCURRENT_MODE_FAILURE,
		.duration_ns = scene->event->duration_ns,
		.expected_bytes = effect->expected_bytes,
		.free_bytes = effect->old_free_bytes,
		.young_bytes = scene->young->before_bytes,
	};
	sight(&guarantee->outcomes[trial->outcome], scene->event, trial->duration_ns);
	if (trial->outcome == GUARANTEE_FRAGMENTED &&
	    guarantee->outcomes[trial->outcome].count == 1)
		guarantee->fragmented = *trial;
	if (trial->outcome != GUARANTEE_HELD && guarantee->incident_count < INCIDENTS_LISTED)
		guarantee->incidents[guarantee->incident_count++] = *trial;
	if (isnan(margin_of(trial)) ||
	    (trial->outcome == GUARANTEE_HELD && !is_from_start(scene->run) &&
	     guarantee->average.samples < WARM_UP_SAMPLES))
		return;
	if (guarantee->trials++ == 0 || margin_of(trial) < margin_of(&guarantee->tightest))
		guarantee->tightest = *trial;
}

/* Only Parallel's legacy log marks a failure without details, and it always precedes the full. */
static bool could_hide_incident(const struct scene *scene, const struct effect *effect)
{
	const struct aftermath *last = scene->last;

	if (known(scene->old->before_bytes) || !is_for_space(scene->cause) ||
	    !heap_is_crowded(scene) || scene->pause->marks & MARK_PROMOTION_FAILED)
		return false;
	if (last->kind != PAUSE_YOUNG || !follows_at_once(scene))
		return effect->guarantee == GUARANTEE_NONE;
	return scene->run->format == FORMAT_UNIFIED && effect->guarantee != GUARANTEE_SKIPPED &&
	       last->heap.after_bytes >= last->heap.before_bytes;
}

static void set_the_test(const struct guarantee *guarantee, const struct scene *scene,
			 const struct geometry *geometry, struct effect *effect)
{
	effect->old_free_bytes = old_free_bytes(scene, geometry);
	if (!known(effect->old_free_bytes))
		return;
	effect->padded_average_bytes = padded_bytes(guarantee, scene->run);
	if (known(effect->padded_average_bytes))
		effect->expected_bytes =
			smaller(effect->padded_average_bytes, scene->young->before_bytes);
}

/* Leaves in the effect only the figures that the JVM's test had. */
static void settle_the_test(struct guarantee *guarantee, struct effect *effect)
{
	if (effect->guarantee == GUARANTEE_NONE)
		effect->padded_average_bytes = effect->expected_bytes = effect->old_free_bytes =
			UNKNOWN;
	/* Parallel's second test takes the average as it is: the young generation is empty. */
	if (effect->guarantee == GUARANTEE_FULL_AFTER_YOUNG)
		effect->expected_bytes = effect->padded_average_bytes;
	/* The JVM went ahead, so it had uncommitted space that the log does not show. */
	if (effect->guarantee == GUARANTEE_HELD &&
	    real(effect->expected_bytes) > 1.05 * real(effect->old_free_bytes)) {
		guarantee->understated = true;
		effect->old_free_bytes = UNKNOWN;
	}
}

void guarantee_take(struct guarantee *guarantee, const struct scene *scene,
		    const struct geometry *geometry, struct effect *effect)
{
	const struct event *event = scene->event;
	const struct pause *pause = scene->pause;
	int64_t sample_bytes;

	guarantee->detailed |= known(scene->old->before_bytes) && pause->kind == PAUSE_YOUNG;
	set_the_test(guarantee, scene, geometry, effect);
	effect->guarantee = judge(guarantee, scene, effect);
	settle_the_test(guarantee, effect);
	if (effect->guarantee != GUARANTEE_NONE)
		note_trial(guarantee, scene, effect);
	if (pause->marks & MARK_CONCURRENT_MODE_FAILURE && scene->cause != CAUSE_EXPLICIT &&
	    scene->cause != CAUSE_TOOL)
		sight(&guarantee->concurrent_mode_failures, event, event->duration_ns);
	if (pause->kind == PAUSE_FULL && could_hide_incident(scene, effect))
		sight(&guarantee->unexplained, event, event->duration_ns);
	sample_bytes = sample_of(guarantee, scene, effect);
	if (known(sample_bytes))
		padded_average_add(&guarantee->average, scene->run->collector,
				   (double)sample_bytes);
}

static void report_counts(const struct guarantee *guarantee, const struct run *run, double *figures)
{
	const struct sightings *outcomes = guarantee->outcomes;
	double failures =
		(double)(outcomes[GUARANTEE_FAILED].count + outcomes[GUARANTEE_FRAGMENTED].count);
	bool complete = guarantee->unexplained.count == 0;
	bool may_be_cms = run->collector == COLLECTOR_CMS || run->collector == COLLECTOR_UNKNOWN;

	if (complete || (run->format == FORMAT_LEGACY &&
			 (failures > 0 || run->collector == COLLECTOR_PARALLEL)))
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
			real(padded_bytes(guarantee, run));
	if (guarantee->trials > 0)
		diagnosis->figures[FIGURE_GUARANTEE_MARGIN_MIN_BYTES] =
			margin_of(&guarantee->tightest);
	for (size_t i = 0; i < guarantee->incident_count; i++) {
		const struct trial *trial = &guarantee->incidents[i];

		*APPEND(&diagnosis->incidents) = (struct incident){
			cite(&trial->moment), trial->outcome,	     trial->concurrent_mode_failure,
			trial->duration_ns,   trial->expected_bytes, trial->free_bytes,
			trial->young_bytes
		};
	}
}

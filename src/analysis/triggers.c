#include "analysis/triggers.h"

#include <string.h>

#define HASTY_NS (10.0 * NS_PER_S)

enum cause triggers_infer_cause(const struct run *run, const struct pause *pause)
{
	const struct usage *perm = &pause->spaces[SPACE_META], *old = &pause->spaces[SPACE_OLD];
	double before = real(perm->before_bytes);
	/* PermGen grows on demand and is often nearly full: it must be so to the last pages. */
	bool was_full = before >= 0.999 * real(perm->capacity_bytes);

	if (pause->kind == PAUSE_FULL && run->facts[FACT_PERMGEN] == 1 && was_full &&
	    !(pause->marks & (MARK_HOLDS_YOUNG | MARK_PROMOTION_FAILED)) &&
	    !(real(old->before_bytes) > 0.8 * real(old->capacity_bytes)))
		return CAUSE_METASPACE;
	return CAUSE_UNSTATED;
}

static void extend_streak(struct streak *streak, bool goes_on, const struct scene *scene)
{
	streak->length = goes_on ? streak->length + 1 : 0;
	if (streak->length <= streak->longest)
		return;
	streak->longest = streak->length;
	streak->end = moment_of(scene->event);
	streak->heap = *scene->heap;
}

static double capacity_growth(const struct scene *scene)
{
	double growth =
		ratio(real(scene->old->capacity_bytes), real(scene->last->old.capacity_bytes));

	if (has_guarantee(scene->run) && !isnan(growth))
		return growth;
	/* Parallel's survivor spaces alone move the printed capacity by a tenth. */
	growth = ratio(real(scene->heap->capacity_bytes), real(scene->last->heap.capacity_bytes));
	return fabs(growth - 1) < 0.12 ? 1 : growth;
}

static void take_full_for_space(struct triggers *triggers, const struct scene *scene,
				const struct effect *effect)
{
	const struct event *event = scene->event;
	double capacity = real(scene->heap->capacity_bytes), after = real(scene->heap->after_bytes);
	double freed = real(scene->heap->before_bytes) - after;
	bool can_grow = capacity < 0.6 * real(scene->run->facts[FACT_HEAP_MAX_BYTES]);
	bool grew = capacity_growth(scene) >= 1.05;
	/* A tiny old generation can be full in a heap that is nearly empty. */
	bool old_is_full = has_guarantee(scene->run) && after >= capacity / 2 &&
			   real(scene->old->after_bytes) >= 0.98 * real(scene->old->capacity_bytes);

	if (grew)
		sight(&triggers->growing_fulls, event, event->duration_ns);
	if (scene->cause == CAUSE_UNSTATED && effect->guarantee == GUARANTEE_NONE &&
	    !scene->pause->marks && !evacuates_concurrently(scene->run) &&
	    real(scene->heap->before_bytes) < capacity / 2)
		sight(&triggers->roomy_fulls, event, event->duration_ns);
	extend_streak(&triggers->futile,
		      !grew && !can_grow && freed < 0.02 * capacity &&
			      (old_is_full || after >= 0.8 * capacity),
		      scene);
	extend_streak(&triggers->brimful,
		      !grew && !can_grow && (old_is_full || after >= 0.9 * capacity), scene);
}

static void take_request(struct triggers *triggers, const struct event *event,
			 const struct usage *heap)
{
	double interval_ns =
		triggers->requests.running
			? real(not_negative(minus(event->time_ns, triggers->requests.last_ns)))
			: NAN;

	rhythm_beat(&triggers->requests, event->time_ns);
	if (isnan(interval_ns))
		return;
	triggers->request_intervals_squared += interval_ns * interval_ns;
	triggers->hasty_requests +=
		interval_ns < HASTY_NS && real(heap->before_bytes) < real(heap->capacity_bytes) / 2;
}

static void take_metaspace(struct triggers *triggers, const struct event *event, int64_t bytes)
{
	if (!known(bytes))
		return;
	series_add(&triggers->metaspace, (struct point){ event->time_ns, bytes });
	triggers->metaspace_latest = moment_of(event);
}

static void take_young(struct triggers *triggers, const struct scene *scene,
		       const struct effect *effect)
{
	const struct event *event = scene->event;
	double capacity = real(scene->heap->capacity_bytes),
	       allocated = real(effect->allocated_bytes);

	if (scene->cause == CAUSE_GCLOCKER &&
	    allocated <
		    real(known_or(scene->young->capacity_bytes, scene->heap->capacity_bytes)) / 20)
		sight(&triggers->needless_gclocker, event, event->duration_ns);
	/* G1NewSizePercent is 5. In a crowded heap eden is small for lack of regions instead. */
	if (scene->run->collector == COLLECTOR_G1 && scene->cause <= CAUSE_ALLOCATION &&
	    allocated <= 0.06 * capacity && real(scene->heap->after_bytes) < 0.6 * capacity)
		sight(&triggers->minimal_edens, event, event->duration_ns);
}

void triggers_take_pause(struct triggers *triggers, const struct scene *scene,
			 const struct effect *effect)
{
	const struct event *event = scene->event;
	const struct pause *pause = scene->pause;
	bool full = pause->kind == PAUSE_FULL;

	sight(&triggers->pauses[scene->cause], event, event->duration_ns);
	if (full)
		sight(&triggers->fulls[scene->cause], event, event->duration_ns);
	if (full && is_for_space(scene->cause))
		take_full_for_space(triggers, scene, effect);
	else if (pause->kind == PAUSE_YOUNG)
		take_young(triggers, scene, effect);
	if (scene->cause == CAUSE_EXPLICIT && (full || pause->marks & MARK_STARTS_CYCLE))
		take_request(triggers, event, scene->heap);
	if (scene->cause == CAUSE_HUMONGOUS && (full || has_failed(pause)))
		sight(&triggers->humongous_failures, event, event->duration_ns);
	if (pause->marks & MARK_OVERHEAD_LIMIT)
		sight(&triggers->overhead_limit, event, event->duration_ns);
	if (scene->heap->capacity_bytes < scene->last->heap.capacity_bytes &&
	    capacity_growth(scene) <= 0.9)
		sight(&triggers->shrinks, event, event->duration_ns);
	sight(&triggers->tlab_waste, event, pause->tlab_waste_permille);
	if (scene->run->collector == COLLECTOR_G1)
		sight(&triggers->humongous_bytes, event, effect->direct_old_bytes);
	take_metaspace(triggers, event, pause->spaces[SPACE_META].after_bytes);
}

void triggers_take_cycle(struct triggers *triggers, const struct run *run,
			 const struct event *event)
{
	const struct cycle *cycle = &event->cycle;
	enum cause cause;

	if (cycle->step != STEP_WHOLE || !evacuates_concurrently(run))
		return;
	cause = cause_of(cycle->cause);
	sight(&triggers->cycles[cause], event, known_or(event->duration_ns, 0));
	if (cause == CAUSE_EXPLICIT)
		take_request(triggers, event, &cycle->heap);
	take_metaspace(triggers, event, cycle->meta_bytes);
}

static void take_out_of_memory(struct triggers *triggers, const struct event *event)
{
	const char *text = event->notice.text ? event->notice.text : "";

	if (strstr(text, "Metaspace") || strstr(text, "PermGen") || strstr(text, "class space"))
		sight(&triggers->out_of_metaspace, event, 0);
	else if (strcasestr(text, "direct buffer"))
		sight(&triggers->out_of_direct_memory, event, 0);
	else if (!strstr(text, "native thread") && !strstr(text, "array size"))
		sight(&triggers->out_of_heap, event, 0);
}

void triggers_take_notice(struct triggers *triggers, const struct event *event)
{
	if (event->notice.kind == NOTICE_OUT_OF_MEMORY)
		take_out_of_memory(triggers, event);
	else if (event->notice.kind == NOTICE_GCLOCKER_RETRY)
		sight(&triggers->gclocker_retries, event, 0);
}

void triggers_break(struct triggers *triggers)
{
	triggers->requests.running = false;
	triggers->futile.length = triggers->brimful.length = 0;
}

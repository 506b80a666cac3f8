#include "analysis/flow.h"

/* The old generation's size is often the difference of two sizes, each cut to whole KB. */
#define ROUNDING_BYTES (2 * KB)

void rate_add(struct rate *rate, int64_t bytes, int64_t interval_ns)
{
	if (!known(bytes) || !known(interval_ns))
		return;
	rate->bytes += (double)bytes;
	rate->ns += (double)interval_ns;
	rate->stretch_bytes += (double)bytes;
	rate->stretch_ns += (double)interval_ns;
	if (rate->stretch_ns < NS_PER_S)
		return;
	rate->peak_bytes_per_s =
		fmax(rate->peak_bytes_per_s, rate->stretch_bytes / to_s(rate->stretch_ns));
	rate->stretch_bytes = rate->stretch_ns = 0;
}

double rate_mean(const struct rate *rate)
{
	return ratio(rate->bytes, to_s(rate->ns));
}

static double rate_peak(const struct rate *rate)
{
	return rate->peak_bytes_per_s > rate_mean(rate) ? rate->peak_bytes_per_s : rate_mean(rate);
}

void flow_init(struct flow *flow)
{
	flow->used_bytes = flow->read_at_ns = flow->usual_bytes = UNKNOWN;
}

void flow_break(struct flow *flow)
{
	flow_init(flow);
	flow->begun = true;
	flow->owed_bytes = 0;
}

/* The heap is empty when the JVM starts. */
static int64_t growth_to(const struct flow *flow, const struct run *run, int64_t used_bytes)
{
	return minus(used_bytes, !flow->begun && is_from_start(run) ? 0 : flow->used_bytes);
}

static void record(struct flow *flow, const struct event *event, int64_t allocated_bytes,
		   int64_t after_bytes, struct effect *effect)
{
	int64_t end_ns = event_end_ns(event);

	effect->allocated_bytes = not_negative(allocated_bytes);
	if (known(allocated_bytes))
		effect->interval_ns = not_negative(minus(end_ns, flow->read_at_ns));
	sum_add(&flow->allocated, effect->allocated_bytes);
	rate_add(&flow->allocation, effect->allocated_bytes, effect->interval_ns);
	flow->used_bytes = after_bytes;
	flow->read_at_ns = end_ns;
	flow->begun = true;
}

static int64_t direct_old_bytes(const struct scene *scene)
{
	int64_t bytes;

	if (scene->run->collector == COLLECTOR_G1)
		return not_negative(minus(scene->pause->spaces[SPACE_HUMONGOUS].before_bytes,
					  scene->last->humongous_bytes));
	/* After a failure, Serial on JDK 17 and 21 prints an old size from before it. */
	if (scene->last->marks & MARK_PROMOTION_FAILED && scene->last->kind == PAUSE_YOUNG)
		return UNKNOWN;
	bytes = minus(scene->old->before_bytes, scene->last->old.after_bytes);
	return known(bytes) && bytes <= ROUNDING_BYTES ? 0 : bytes;
}

/* CMS frees old objects between pauses, so the heap's growth understates the allocation. */
static int64_t allocated_under_cms(struct flow *flow, const struct scene *scene,
				   int64_t growth_bytes, int64_t direct_bytes)
{
	int64_t young_bytes = minus(scene->young->before_bytes, scene->last->young.after_bytes);

	if (known(young_bytes))
		return plus(young_bytes, known_or(direct_bytes, 0));
	if (!flow->sweeping || !known(growth_bytes) || !known(flow->usual_bytes))
		return flow->usual_bytes = growth_bytes;
	/* Eden is full at each young collection. The sweep is over once the heap agrees. */
	flow->sweeping = real(growth_bytes) < 0.9 * real(flow->usual_bytes);
	return is_for_space(scene->cause) ? larger(growth_bytes, flow->usual_bytes) : growth_bytes;
}

/*
 * Serial on JDK 17 and 21 prints no generations for a young collection that a full one follows.
 * What survived beyond the survivors of the collection before is taken as promoted.
 */
static int64_t promoted_unseen_bytes(const struct scene *scene)
{
	if (scene->run->collector != COLLECTOR_SERIAL ||
	    scene->heap->after_bytes >= scene->heap->before_bytes)
		return UNKNOWN;
	return not_negative(minus(scene->heap->after_bytes, plus(scene->last->old.after_bytes,
								 scene->last->young.after_bytes)));
}

static int64_t promoted_bytes(const struct scene *scene)
{
	const struct pause *pause = scene->pause;

	if (has_failed(pause))
		return UNKNOWN;
	if (pause->kind == PAUSE_YOUNG && !known(scene->old->after_bytes))
		return promoted_unseen_bytes(scene);
	if (pause->kind == PAUSE_YOUNG ||
	    (pause->kind == PAUSE_REMARK && !known(pause->young_part.old_after_bytes) &&
	     pause->marks & MARK_HOLDS_YOUNG))
		return not_negative(minus(scene->old->after_bytes, scene->old->before_bytes));
	if (pause->marks & MARK_HOLDS_YOUNG &&
	    real(pause->young_part.young_after_bytes) < real(scene->young->before_bytes))
		return not_negative(
			minus(pause->young_part.old_after_bytes, scene->old->before_bytes));
	return UNKNOWN;
}

static void record_promotion(struct flow *flow, const struct scene *scene, struct effect *effect)
{
	bool blurred = scene->run->collector == COLLECTOR_G1 &&
		       (scene->pause->kind == PAUSE_MIXED || has_failed(scene->pause));

	effect->promoted_bytes = promoted_bytes(scene);
	sum_add(&flow->promoted, effect->promoted_bytes);
	if (!blurred)
		rate_add(&flow->promotion, known_or(effect->promoted_bytes, 0),
			 effect->interval_ns);
}

/* CMS's own pauses print an occupancy and free nothing. */
static bool only_marks(const struct scene *scene)
{
	const struct pause *pause = scene->pause;

	return scene->run->collector != COLLECTOR_G1 && !(pause->marks & MARK_HOLDS_YOUNG) &&
	       (pause->kind == PAUSE_INITIAL_MARK || pause->kind == PAUSE_REMARK);
}

void flow_take_pause(struct flow *flow, const struct scene *scene, struct effect *effect)
{
	int64_t bytes = growth_to(flow, scene->run, scene->heap->before_bytes);

	if (scene->pause->kind == PAUSE_REMARK)
		flow->sweeping = true;
	if (only_marks(scene) || !known(scene->heap->after_bytes))
		return;
	effect->direct_old_bytes = direct_old_bytes(scene);
	sum_add(&flow->direct_old, effect->direct_old_bytes);
	if (scene->run->collector == COLLECTOR_CMS)
		bytes = allocated_under_cms(flow, scene, bytes, effect->direct_old_bytes);
	record(flow, scene->event, bytes, scene->heap->after_bytes, effect);
	if (!evacuates_concurrently(scene->run))
		record_promotion(flow, scene, effect);
}

/* What was allocated is still in the heap or was reclaimed, however the cycles overlap. */
static void take_zgc_cycle(struct flow *flow, const struct run *run, const struct event *event,
			   struct effect *effect)
{
	const struct cycle *cycle = &event->cycle;
	int64_t bytes = plus(growth_to(flow, run, cycle->heap.after_bytes), cycle->reclaimed_bytes);

	if (!known(cycle->reclaimed_bytes)) {
		flow_break(flow);
		return;
	}
	bytes = minus(bytes, flow->owed_bytes);
	flow->owed_bytes = known(bytes) && bytes < 0 ? -bytes : 0;
	record(flow, event, bytes, cycle->heap.after_bytes, effect);
	effect->promoted_bytes = cycle->promoted_bytes;
	sum_add(&flow->promoted, cycle->promoted_bytes);
	rate_add(&flow->promotion, cycle->promoted_bytes, effect->interval_ns);
}

void flow_take_cycle(struct flow *flow, const struct run *run, const struct event *event,
		     struct effect *effect)
{
	const struct cycle *cycle = &event->cycle;

	if (!known(cycle->heap.after_bytes))
		return;
	if (run->collector == COLLECTOR_ZGC && cycle->step == STEP_WHOLE) {
		take_zgc_cycle(flow, run, event, effect);
	} else if (run->collector == COLLECTOR_SHENANDOAH && cycle->step != STEP_WHOLE) {
		int64_t highest_bytes = larger(cycle->heap.before_bytes, cycle->heap.after_bytes);

		record(flow, event, growth_to(flow, run, highest_bytes), cycle->heap.after_bytes,
		       effect);
	}
}

/* Totals end at the last collection, so the summary at exit counts only where there was none. */
void flow_take_occupancy(struct flow *flow, const struct run *run, const struct event *event,
			 struct effect *effect)
{
	int64_t used_bytes = event->occupancy.used_bytes;

	if (known(used_bytes) &&
	    (run->collector == COLLECTOR_EPSILON || (!flow->begun && event->occupancy.at_exit)))
		record(flow, event, growth_to(flow, run, used_bytes), used_bytes, effect);
}

void flow_report(const struct flow *flow, double *figures)
{
	figures[FIGURE_ALLOCATED_BYTES] = sum_total(&flow->allocated);
	figures[FIGURE_DIRECT_OLD_BYTES] = sum_total(&flow->direct_old);
	figures[FIGURE_PROMOTED_BYTES] = sum_total(&flow->promoted);
	/* Collections back to back, as a young one and its full one, never saw the application run.
	 */
	if (flow->allocation.bytes == 0 && flow->allocation.ns > 0)
		return;
	figures[FIGURE_ALLOCATION_BYTES_PER_S] = rate_mean(&flow->allocation);
	figures[FIGURE_ALLOCATION_PEAK_BYTES_PER_S] = rate_peak(&flow->allocation);
	if (flow->promoted.count == 0)
		return;
	figures[FIGURE_PROMOTION_BYTES_PER_S] = rate_mean(&flow->promotion);
	figures[FIGURE_PROMOTION_PEAK_BYTES_PER_S] = rate_peak(&flow->promotion);
}

#include "predict/workload.h"

#include "analysis/pause_context.h"

#include <stdlib.h>
#include <string.h>

static void reset_heap_sizes(struct workload *workload)
{
	workload->heap_bytes = workload->young_bytes = workload->last_allocated_bytes = UNKNOWN;
	workload->keeping = workload->after_full = false;
	workload->carried_bytes = 0;
}

struct workload *workload_new(void)
{
	struct workload *workload = xcalloc(1, sizeof *workload);

	workload->stride = 1;
	workload->live_bytes = workload->max_tenuring_threshold = UNKNOWN;
	workload->peak_promoted_bytes = workload->peak_after_full_bytes = UNKNOWN;
	workload->peak_meta_capacity_bytes = UNKNOWN;
	workload->least_young_capacity_bytes = workload->most_young_capacity_bytes = UNKNOWN;
	workload->least_capacity_bytes = workload->most_capacity_bytes = UNKNOWN;
	workload->peak_left_bytes = workload->peak_tested_bytes = UNKNOWN;
	workload->peak_live_bytes = workload->peak_copied_bytes = UNKNOWN;
	workload->peak_with_survivors_bytes = workload->tail_bytes = UNKNOWN;
	workload->peak_cycle_allocated_bytes = workload->longest_young_cycle_ns = UNKNOWN;
	reset_heap_sizes(workload);
	return workload;
}

void workload_free(struct workload *workload)
{
	if (workload)
		free(workload->items);
	free(workload);
}

static bool has_measurement(const struct young_gc *block)
{
	for (size_t i = 0; i < BLOCK_GCS; i++)
		if (block[i].measured)
			return true;
	return false;
}

static void drop_every_other_block(struct workload *workload)
{
	struct young_gc *items = workload->items;

	workload->newly_measured |= has_measurement(&items[MAX_KEPT_GCS - BLOCK_GCS]);
	workload->count = MAX_KEPT_GCS / 2;
	workload->stride *= 2;
	for (size_t at = BLOCK_GCS; at < workload->count; at += BLOCK_GCS) {
		bool measured = has_measurement(&items[2 * at - BLOCK_GCS]);

		memcpy(&items[at], &items[2 * at], BLOCK_GCS * sizeof *items);
		items[at].follows = false;
		items[at].measured |= measured;
	}
}

static bool keeps_next(struct workload *workload)
{
	/* The stride is a power of two. */
	if ((workload->young_gc_count++ / BLOCK_GCS & (workload->stride - 1)) != 0)
		return false;
	if (workload->count == MAX_KEPT_GCS) {
		drop_every_other_block(workload);
		workload->keeping = false;
	}
	return true;
}

static float size(int64_t bytes)
{
	return (float)to_double(bytes);
}

/* Where all of eden survives the heap does not shrink, but a skipped collection takes no time. */
static bool completed_young(const struct event *event, const struct derived *derived)
{
	const struct pause *pause = &event->pause;
	const struct usage *heap = &pause->spaces[SPACE_HEAP];

	if (known(derived->promoted_bytes))
		return true;
	if (pause->kind == PAUSE_MIXED)
		return !has_failed(pause);
	return pause->kind == PAUSE_YOUNG && !has_failed(pause) &&
	       !known(pause->spaces[SPACE_OLD].after_bytes) &&
	       (heap->after_bytes != heap->before_bytes || event->duration_ns > NS_PER_MS);
}

/* Without details, a failed promotion shows only as a heap that grows before a full collection. */
static void note_full_after(struct young_gc *gc)
{
	if (gc->copied && isnan(gc->promoted) && gc->heap_after >= gc->heap_start + gc->allocated) {
		gc->copied = false;
		gc->failed = true;
	}
}

static void keep(struct workload *workload, const struct event *event,
		 const struct derived *derived)
{
	const struct pause *pause = &event->pause;
	const struct usage *spaces = pause->spaces;
	bool nested = pause->kind > PAUSE_MIXED;
	struct young_gc *gc = APPEND(workload);
	int64_t young_after_bytes = spaces[SPACE_YOUNG].after_bytes;

	if (nested)
		young_after_bytes =
			known_or(pause->young_part.young_after_bytes, young_after_bytes);
	*gc = (struct young_gc){
		.allocated = size(derived->allocated_bytes + workload->carried_bytes),
		.direct = size(known_or(derived->direct_old_bytes, 0)),
		.humongous_freed = size(minus(spaces[SPACE_HUMONGOUS].before_bytes,
					      spaces[SPACE_HUMONGOUS].after_bytes)),
		.heap_start = size(workload->heap_bytes),
		.heap_after = size(spaces[SPACE_HEAP].after_bytes),
		.heap_capacity = size(spaces[SPACE_HEAP].capacity_bytes),
		.young_start = size(workload->young_bytes),
		.young_before = size(spaces[SPACE_YOUNG].before_bytes),
		.young_after = size(young_after_bytes),
		.young_capacity = size(spaces[SPACE_YOUNG].capacity_bytes),
		.old_start = size(spaces[SPACE_OLD].before_bytes),
		.old_capacity = size(spaces[SPACE_OLD].capacity_bytes),
		.promoted = size(derived->promoted_bytes),
		.threshold = size(pause->tenuring_threshold),
		.pause_ns = size(nested ? pause->young_part.duration_ns : event->duration_ns),
		.has_ages = pause->age_count > 0,
		.follows = workload->keeping,
		.after_full = workload->after_full,
		.copied = completed_young(event, derived),
		.failed = has_failed(pause),
		.mixed = pause->kind == PAUSE_MIXED,
		.for_humongous = workload->cause == CAUSE_HUMONGOUS,
		.early = !is_for_space(workload->cause) || pause->kind == PAUSE_REMARK,
	};
	for (size_t age = 0; age < pause->age_count && age < OLDEST_AGE; age++)
		gc->ages[age] = size(pause->age_bytes[age]);
}

static void raise_peak(int64_t *peak, int64_t bytes)
{
	*peak = max_known(*peak, bytes);
}

static void note_heap(struct workload *workload, const struct usage *heap)
{
	if (to_double(heap->capacity_bytes) > 1.05 * to_double(workload->most_capacity_bytes))
		workload->gcs_to_most_capacity = workload->young_gc_count;
	raise_peak(&workload->most_capacity_bytes, heap->capacity_bytes);
	workload->least_capacity_bytes =
		min_known(workload->least_capacity_bytes, heap->capacity_bytes);
	raise_peak(&workload->peak_left_bytes, heap->after_bytes);
}

/* What one young collection finds alive is live on top of the last measurement. */
static void note_survivors(struct workload *workload, int64_t bytes)
{
	raise_peak(&workload->peak_copied_bytes, bytes);
	raise_peak(&workload->peak_with_survivors_bytes, plus(workload->live_bytes, bytes));
}

static void add_to_totals(struct workload *workload, const struct event *event,
			  const struct derived *derived)
{
	const struct pause *pause = &event->pause;
	int64_t capacity_bytes = pause->spaces[SPACE_YOUNG].capacity_bytes;

	if (!is_for_space(workload->cause) && pause->kind != PAUSE_REMARK) {
		sum_add(pause->kind == PAUSE_FULL ? &workload->forced_fulls_ns
						  : &workload->forced_youngs_ns,
			event->duration_ns);
	} else if (pause->kind == PAUSE_FULL) {
		sum_add(&workload->fulls_ns, event->duration_ns);
		sum_add(&workload->fulls_live_bytes, derived->live_bytes);
	}
	if (pause->kind == PAUSE_FULL && is_request(workload->cause))
		sum_add(&workload->requested_fulls_ns, event->duration_ns);
	if (!has_failed(pause) || pause->kind == PAUSE_FULL)
		note_heap(workload, &pause->spaces[SPACE_HEAP]);
	if (pause->kind == PAUSE_YOUNG)
		note_survivors(workload, plus(pause->spaces[SPACE_YOUNG].after_bytes,
					      derived->promoted_bytes));
	workload->allocated_bytes +=
		(double)(known_or(derived->allocated_bytes, 0) + workload->carried_bytes);
	raise_peak(&workload->peak_promoted_bytes, derived->promoted_bytes);
	if (pause->kind == PAUSE_FULL)
		raise_peak(&workload->peak_after_full_bytes, derived->live_bytes);
	/* JDK 8 and 11 print the reserved gigabyte in place of what is committed. */
	if (pause->spaces[SPACE_META].capacity_bytes < GB)
		raise_peak(&workload->peak_meta_capacity_bytes,
			   pause->spaces[SPACE_META].capacity_bytes);
	workload->least_young_capacity_bytes =
		min_known(workload->least_young_capacity_bytes, capacity_bytes);
	raise_peak(&workload->most_young_capacity_bytes, capacity_bytes);
	workload->max_tenuring_threshold =
		known_or(pause->max_tenuring_threshold, workload->max_tenuring_threshold);
	workload->prints_threshold |= known(pause->tenuring_threshold);
	workload->full_after_young |= derived->guarantee == GUARANTEE_FULL_AFTER_YOUNG;
}

static void take_collection(struct workload *workload, const struct event *event,
			    const struct derived *derived)
{
	const struct pause *pause = &event->pause;
	bool full = pause->kind == PAUSE_FULL;
	bool follows_young = full && to_double(derived->allocated_bytes) <=
					     to_double(workload->last_allocated_bytes) / 16;

	add_to_totals(workload, event, derived);
	if (!follows_young && plus(derived->allocated_bytes, workload->carried_bytes) > 0) {
		bool kept = keeps_next(workload);

		if (kept)
			keep(workload, event, derived);
		workload->keeping = kept;
		workload->last_allocated_bytes = derived->allocated_bytes;
	}
	workload->heap_bytes = pause->spaces[SPACE_HEAP].after_bytes;
	workload->young_bytes = pause->spaces[SPACE_YOUNG].after_bytes;
	workload->after_full = full;
	workload->carried_bytes = 0;
	if (workload->keeping) {
		struct young_gc *gc = &workload->items[workload->count - 1];

		gc->live = size(workload->live_bytes);
		gc->measured |= workload->newly_measured;
		workload->newly_measured = false;
		if (follows_young)
			note_full_after(gc);
		gc->full |= full;
		gc->forced_full |= full && !is_for_space(workload->cause);
	}
}

static void take_pause(struct workload *workload, const struct event *event,
		       const struct derived *derived)
{
	const struct pause *pause = &event->pause;
	bool scavenges = pause->kind == PAUSE_REMARK && pause->marks & MARK_HOLDS_YOUNG;

	if (pause->kind == PAUSE_INITIAL_MARK)
		sum_add(&workload->old_at_cycle_start_bytes, pause->spaces[SPACE_OLD].before_bytes);
	if (pause->kind >= PAUSE_INITIAL_MARK && pause->kind <= PAUSE_CLEANUP)
		sum_add(&workload->cycle_pauses_ns, event->duration_ns);
	workload->scavenges_in_remark |= scavenges;
	if (pause->kind > PAUSE_FULL && !scavenges) {
		workload->carried_bytes += known_or(derived->allocated_bytes, 0);
		return;
	}
	/* Causes are interned. */
	if (pause->cause != workload->cause_text) {
		workload->cause_text = pause->cause;
		workload->cause = cause_of(pause->cause);
	}
	take_collection(workload, event, derived);
}

static void take_cycle(struct workload *workload, const struct event *event)
{
	const struct cycle *cycle = &event->cycle;

	if (cycle->step == STEP_CLEANUP || cycle->step == STEP_WHOLE)
		note_heap(workload, &cycle->heap);
	/* What came during the cycle is the heap's growth and what the cycle took out of it. */
	raise_peak(&workload->peak_cycle_allocated_bytes,
		   plus(minus(cycle->heap.after_bytes, cycle->heap.before_bytes),
			cycle->reclaimed_bytes));
	if (cycle->step == STEP_WHOLE && cycle->generation == GENERATION_YOUNG) {
		raise_peak(&workload->longest_young_cycle_ns, event->duration_ns);
		note_survivors(workload, cycle->live_bytes);
	}
}

void workload_take(struct workload *workload, const struct event *event,
		   const struct derived *derived)
{
	if (known(derived->live_bytes)) {
		workload->live_bytes = derived->live_bytes;
		workload->newly_measured = true;
		raise_peak(&workload->peak_live_bytes, derived->live_bytes);
	}
	if (event->type == EVENT_PAUSE)
		take_pause(workload, event, derived);
	else if (event->type == EVENT_CYCLE)
		take_cycle(workload, event);
	else if (event->type == EVENT_GAP)
		reset_heap_sizes(workload);
	else if (event->type == EVENT_OCCUPANCY && event->occupancy.at_exit)
		workload->tail_bytes =
			not_negative(minus(event->occupancy.used_bytes, workload->heap_bytes));
	if (known(derived->live_bytes))
		workload->peak_tested_bytes = workload->peak_left_bytes;
}

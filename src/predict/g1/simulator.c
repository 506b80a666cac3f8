#include "predict/g1/simulator.h"

#include "hotspot/ergonomics.h"

/* A step of a long log is played up to this many times, so that garbage has time to pile up. */
#define MOST_REPEATS 6
/* No eden is taken as smaller than this share of the logged one, which bounds the time. */
#define LEAST_EDEN_SHARE (1.0 / 64)

/* G1's defaults. */
#define SURVIVOR_SHARE 0.125 /* of the young generation */
#define HEAP_WASTE_SHARE 0.05
#define MIXED_REGIONS_SHARE 0.1
#define MOST_USED_SHARE 0.6 /* before the heap must grow */
#define PAUSE_SHARE_GOAL (1.0 / 13)
#define LEAST_PAUSE_SHARE_GOAL 0.01
#define CYCLES_TO_ADAPT 3

struct g1_heap {
	const struct g1_profile *profile;
	const struct g1_settings *settings;
	enum g1_scenario scenario;
	const struct g1_case *assumed;
	double region;

	const struct g1_step *step; /* the present one */
	double step_left;	    /* of its eden */
	struct g1_history history;

	double capacity, eden, survivors, old, humongous;
	double kept_humongous, marked_humongous; /* what only a cycle frees; at its start */
	double marking_threshold_share, adapted_cycles;
	double marking_left, garbage; /* while the first is positive, a cycle runs */
	double mixed_left;	      /* pauses, of which the first only prepares */
	double mixed_frees;
	struct g1_totals totals;
};

static double repeats(const struct g1_step *step)
{
	return step->forced ? 1 : min(step->weight, MOST_REPEATS);
}

static bool is_last(const struct g1_heap *heap)
{
	return heap->step == &heap->profile->steps[heap->profile->count - 1];
}

static void enter(struct g1_heap *heap, const struct g1_step *step)
{
	heap->step = step;
	heap->step_left = is_last(heap) ? heap->profile->tail_eden : step->eden * repeats(step);
}

static double free_bytes(const struct g1_heap *heap)
{
	return heap->capacity - heap->old - heap->survivors - heap->eden - heap->humongous;
}

static bool is_idle(const struct g1_heap *heap)
{
	return heap->marking_left <= 0 && heap->mixed_left == 0;
}

static bool is_mixed(const struct g1_heap *heap)
{
	return heap->mixed_left > 0 && heap->mixed_frees > 0;
}

/* G1 expands while pauses take too much of the time, and sooner while it is small. */
static double expanded(const struct g1_heap *heap)
{
	const double *figures = heap->profile->observed->figures;
	double share =
		(1 - figures[FIGURE_THROUGHPUT_PCT] / 100) * heap->step->capacity / heap->capacity;
	double limit = clamp(2 * heap->capacity / heap->settings->heap * PAUSE_SHARE_GOAL,
			     LEAST_PAUSE_SHARE_GOAL, PAUSE_SHARE_GOAL);

	return heap->capacity * (share < limit ? 1 : GROWTH_PER_PAUSE);
}

static void commit(struct g1_heap *heap)
{
	const struct g1_step *step = heap->step;
	double needed = max(step->live / MOST_USED_SHARE,
			    (heap->old + heap->survivors) / (1 - 2 * HEAP_WASTE_SHARE));
	double wanted = heap->settings->heap;

	if (heap->scenario == G1_AS_COMMITTED)
		wanted = step > heap->profile->steps ? step[-1].capacity : step->capacity;
	else if (heap->scenario == G1_GROWING)
		wanted = heap->capacity > 0 ? expanded(heap) : 0;
	heap->capacity =
		min(heap->settings->heap, max(needed, fmax(wanted, heap->settings->initial_heap)));
}

static double eden_target(const struct g1_heap *heap)
{
	const struct g1_profile *profile = heap->profile;
	const struct g1_settings *settings = heap->settings;
	double free = free_bytes(heap), reserve = settings->reserve_share * heap->capacity;
	double least = g1_least_young(settings, heap->capacity) - heap->survivors;
	double goal_ms =
		settings->goal_ms * (profile->humongous_hides_copying ? heap->assumed->goal : 1);
	double eden = min(g1_most_young(settings, heap->capacity) - heap->survivors,
			  g1_eden_for_goal(profile, heap->step, heap->history, goal_ms));

	eden = min(eden, g1_eden_for_room(heap->step, heap->history.pauses,
					  profile->keeps_reserve ? free - reserve : free));
	if (profile->keeps_reserve && is_mixed(heap))
		eden = least;
	eden = min(max(eden, least),
		   max(0, free - reserve) + (profile->keeps_reserve ? 0 : reserve / 2));
	return max(eden, max(heap->region, LEAST_EDEN_SHARE * heap->step->eden));
}

/* A humongous object starts marking once it passes the threshold, and needs free regions. */
static double eden_until_humongous_pause(const struct g1_heap *heap)
{
	double share = heap->step->humongous_per_eden;
	double room = heap->marking_threshold_share * heap->capacity - heap->old - heap->humongous;
	double eden = free_bytes(heap) / (1 + share);

	if (is_idle(heap))
		eden = min(eden, max(room, heap->assumed->object_regions * heap->region) / share);
	return max(eden, LEAST_EDEN_SHARE * heap->step->eden);
}

/* Returns the step in which the next pause falls, or NULL at the end of the work. */
static const struct g1_step *fill_eden(struct g1_heap *heap, double target)
{
	for (;;) {
		const struct g1_step *step = heap->step;
		double more = min(heap->step_left, target - heap->eden);

		if (step->humongous_per_eden > 0)
			more = min(more, eden_until_humongous_pause(heap));
		heap->eden += more;
		heap->humongous += more * step->humongous_per_eden;
		heap->kept_humongous +=
			more * step->humongous_per_eden * heap->profile->humongous_kept_share;
		heap->step_left -= more;
		if (heap->step_left > 0)
			return step;
		if (is_last(heap))
			return NULL;
		enter(heap, step + 1);
		if (step->forced || heap->eden >= target - KB)
			return step;
	}
}

static double live_at(const struct g1_heap *heap, const struct g1_step *step)
{
	if (heap->scenario == G1_STRESSED)
		return step->live_high;
	return heap->profile->demand->live_is_measured
		       ? step->live
		       : min(step->live, LIKELY_LIVE_OF_HEAP * heap->settings->heap);
}

static void evacuate(struct g1_heap *heap, const struct g1_step *step, double weight)
{
	const struct g1_case *assumed = heap->assumed;
	bool stressed = heap->scenario == G1_STRESSED;
	double base = heap->profile->fixed_pause_share;
	double young = heap->eden + heap->survivors;
	double usual = g1_copied(step, heap->eden);
	double copied =
		min(young, stressed ? clamp(step->copied, usual, STRESSED_COPYING * usual) : usual);
	double share = clamp(assumed->promotion * step->promoted / step->copied,
			     assumed->least_promoted_share, 1);
	double promoted = max(copied * share, copied - SURVIVOR_SHARE * young);
	double moved = copied + (stressed && is_mixed(heap) ? heap->mixed_frees : 0);
	/* G1 commits the rest of the heap before an evacuation fails. */
	double lacking = moved - free_bytes(heap) - (heap->settings->heap - heap->capacity);
	double ms = step->pause_ms * (base + (1 - base) * usual / step->copied);

	heap->old += promoted + clamp(assumed->failure_waste * lacking, 0, young - copied);
	heap->survivors = copied - promoted;
	heap->old = max(heap->old, live_at(heap, step) - heap->survivors - heap->kept_humongous);
	heap->history.pauses += weight;
	if (!heap->profile->humongous_hides_copying ||
	    heap->humongous < assumed->seen_copying * copied)
		heap->history.copy_samples += weight;
	heap->totals.young_count += weight;
	heap->totals.young_ms += weight * ms;
}

static void finish_marking(struct g1_heap *heap)
{
	double rest = (1 - REMARK_SHARE) * heap->garbage;

	heap->old -= REMARK_SHARE * heap->garbage;
	heap->kept_humongous -= heap->marked_humongous;
	if (rest <= HEAP_WASTE_SHARE * heap->capacity)
		return;
	heap->garbage = rest - HEAP_WASTE_SHARE / 2 * heap->capacity;
	heap->mixed_left = 1 + or_else(heap->profile->mixed_per_cycle,
				       ceil(REGIONS_PER_FREED * heap->garbage /
					    (MIXED_REGIONS_SHARE * heap->capacity)));
	heap->mixed_frees = 0;
	heap->adapted_cycles++;
}

static void follow_cycle(struct g1_heap *heap, const struct g1_step *step, double weight)
{
	const struct g1_profile *profile = heap->profile;
	double marking = heap->scenario == G1_STRESSED ? profile->slow_marking_bytes
						       : profile->marking_bytes;
	double threshold = heap->marking_threshold_share * heap->capacity;
	bool undoes = profile->undoes_marking ||
		      (profile->may_undo_marking && heap->assumed->may_undo_marking);
	double marked = heap->old + (undoes ? heap->kept_humongous : heap->humongous);

	if (heap->marking_left > 0) {
		heap->marking_left -= heap->eden * (1 + step->humongous_per_eden);
		if (heap->marking_left <= 0)
			finish_marking(heap);
	} else if (heap->mixed_left == 0 && marked > threshold) {
		heap->marking_left = max(marking, 1);
		heap->garbage = max(0, heap->old + heap->survivors - live_at(heap, step));
		heap->marked_humongous = heap->kept_humongous;
		heap->totals.cycle_count += weight;
	}
	if (heap->mixed_left > 0) {
		heap->old = max(0, heap->old - heap->mixed_frees);
		if (heap->mixed_frees == 0)
			heap->mixed_frees = heap->garbage / (heap->mixed_left - 1);
		heap->mixed_left--;
	}
	if (profile->adapts_marking && heap->adapted_cycles >= CYCLES_TO_ADAPT && is_idle(heap))
		heap->marking_threshold_share =
			1 - heap->settings->reserve_share - HEAP_WASTE_SHARE -
			(heap->eden + heap->survivors + marking * step->promoted / step->eden) /
				heap->capacity;
}

static void collect(struct g1_heap *heap, const struct g1_step *step)
{
	double weight = step->weight / repeats(step);

	evacuate(heap, step, weight);
	follow_cycle(heap, step, weight);
	heap->eden = 0;
	heap->humongous = heap->kept_humongous;
	if (heap->old + heap->survivors + heap->humongous >
	    heap->settings->heap - 2 * heap->region) {
		heap->totals.full_count += weight;
		heap->old = live_at(heap, step);
		heap->survivors = heap->humongous = heap->kept_humongous = 0;
		heap->marking_left = heap->mixed_left = 0;
	}
}

struct g1_totals g1_simulate(const struct g1_profile *profile, const struct g1_settings *settings,
			     enum g1_scenario scenario, const struct g1_case *assumed)
{
	struct g1_heap heap = {
		profile,
		settings,
		scenario,
		assumed,
		.region = g1_default_region_bytes(settings->heap),
		.history = { profile->earlier_pauses, profile->earlier_pauses },
		.marking_threshold_share = settings->marking_share,
		/* Garbage from before the log cannot have filled a smaller heap. */
		.old = min(profile->first_old,
			   max(profile->steps[0].live,
			       profile->first_old * settings->heap / profile->logged.heap)),
	};
	const struct g1_step *step;

	enter(&heap, profile->steps);
	for (commit(&heap); (step = fill_eden(&heap, eden_target(&heap))); commit(&heap))
		collect(&heap, step);
	return heap.totals;
}

#include "predict/reconstruct.h"

#include "analysis/pause_context.h"
#include "base/stats.h"

/* Threads leave the ends of their copy buffers unused. */
#define FULL_SURVIVOR_SHARE 0.93

/* Unified logs give the generations in KB, but the heap only in MB. */
static double eden_of(const struct young_gc *filling)
{
	double bytes = filling->young_before - filling->young_start;

	return max(KB, bytes > 0 ? bytes : filling->allocated - filling->direct);
}

/* The next filling shows how much of the young capacity is eden. */
static double survivor_capacity(const struct young_gc *filling, const struct young_gc *next,
				const struct run *run, const struct layout *layout)
{
	double usual = layout_survivor(layout, run->collector), rest;

	if (!layout->adaptive && layout->initial_heap == layout->heap)
		return usual;
	rest = filling->young_capacity - eden_of(next->follows && !next->early ? next : filling);
	if (isnan(rest) && layout->initial_heap == layout->heap)
		rest = layout->heap - filling->heap_capacity;
	return rest > 0 && rest <= or_else(filling->young_capacity / 1.9, layout->young / 2.9)
		       ? rest
		       : usual;
}

/*
 * The heap's growth across a filling is all there is. It goes to the survivor space until that is
 * full. A fall of more than that space holds is a concurrent sweep, which hides the promotion.
 */
static void infer_survivors(struct step *step, const struct step *before, bool first)
{
	const struct young_gc *filling = step->filling;
	double held = first || filling->after_full ? 0 : step->survivor_capacity;
	double rise = filling->heap_after - (first ? 0 : filling->heap_start);

	if (before && filling->follows && !filling->after_full)
		held = before->kept;
	if (!(rise >= -1.1 * held - MB)) {
		step->copied = before && before->copied;
		step->kept = before ? before->kept : 0;
		step->promoted = before ? before->promoted : 0;
		return;
	}
	step->kept = clamp(held + rise, 0, step->survivor_capacity);
	step->promoted = max(0, held + rise - step->kept);
}

static void read_survivors(struct reconstruction *history, size_t i)
{
	struct step *step = &history->steps[i];
	const struct young_gc *filling = step->filling;

	step->copied = filling->copied;
	if (!step->copied)
		return;
	if (isnan(filling->promoted) || isnan(filling->young_after)) {
		history->inferred++;
		infer_survivors(step, i > 0 ? step - 1 : NULL, i == 0 && history->from_start);
	} else {
		step->kept = filling->young_after;
		step->promoted = filling->promoted;
	}
	step->overflowed = step->kept >= FULL_SURVIVOR_SHARE * step->survivor_capacity;
	history->has_ages |= filling->has_ages;
}

/* The first block stands for itself, and the others for all the rest of the run. */
static void place_steps(struct reconstruction *history, const struct workload *workload)
{
	double first = 0, rest = 0, direct = 0, end = 0, weight = 1;
	double eden_sum = 0, eden_count = 0;

	for (size_t i = 0; i < history->count; i++) {
		const struct young_gc *filling = history->steps[i].filling;

		*(i < BLOCK_FILLINGS ? &first : &rest) += filling->allocated;
		direct += filling->direct;
		eden_sum += filling->early ? 0 : history->steps[i].eden;
		eden_count += !filling->early;
	}
	if (history->sampled)
		weight = (workload->allocated_bytes - first) / rest;
	for (size_t i = 0; i < history->count; i++) {
		end += history->steps[i].eden * (i < BLOCK_FILLINGS ? 1 : weight);
		history->steps[i].end = end;
	}
	history->direct_share = direct / max(1, first + rest - direct);
	history->eden = or_else(ratio(eden_sum, eden_count), end / (double)workload->fillings);
}

/*
 * After its last measurement the live set may go on growing as it did before. One soon after the
 * JVM's start says nothing of the rest, and the result is NAN.
 */
static double late_growth(const struct reconstruction *history, const struct step *last)
{
	const struct step *early = &history->steps[2];
	double before = fminf(early->filling->heap_after, early->filling->live);

	if (history->from_start && (last->end < 0.15 * history_allocated(history) || last <= early))
		return NAN;
	if (last <= early)
		return 0;
	return max(0, last->filling->live - before) / (last->end - early->end);
}

/*
 * The live set lies between the measurements before and after, and never above the heap in use.
 * A concurrent cycle overstates it by what it could not yet free, so its lowest ones count.
 */
static void bound_from_above(struct reconstruction *history, const struct run *run,
			     const double *figures)
{
	bool floating = run->collector == COLLECTOR_CMS && figures[FIGURE_LIVE_SET_SAMPLES] >= 2;
	double ceiling = floating ? 1.1 * figures[FIGURE_LIVE_SET_BYTES] : NAN, next = NAN, growth;
	const struct step *last = &history->steps[history->count - 1];

	while (last > history->steps && !last->filling->measured)
		last--;
	growth = late_growth(history, last);
	history->live_measured = last->filling->measured && !isnan(growth);
	for (size_t i = history->count; i-- > 0;) {
		struct step *step = &history->steps[i];
		const struct young_gc *filling = step->filling;
		double bound;

		if (filling->measured)
			next = filling->live;
		if (step > last)
			bound = 1.05 * filling->live + growth * (step->end - last->end);
		else
			bound = fmax(next, filling->live);
		if (history->live_measured && !filling->full)
			bound = fmin(bound, ceiling);
		step->live_high = fmin(filling->heap_after, bound);
	}
}

/* A promotion fails on a burst, which the full collection that follows still finds alive. */
static void bound_from_below(struct reconstruction *history)
{
	double low = 0;

	for (size_t i = 0; i < history->count; i++) {
		struct step *step = &history->steps[i];
		const struct young_gc *filling = step->filling;

		if (filling->measured)
			low = filling->live;
		step->live_low = min(low, step->live_high);
		if (filling->failed)
			low = fmin(low, filling->heap_start);
	}
}

void history_init(struct reconstruction *history, const struct run *run,
		  const struct diagnosis *diagnosis, const struct workload *workload,
		  const struct layout *layout)
{
	const struct young_gc *first = &workload->items[0];
	size_t printed = 0;

	*history = (struct reconstruction){
		.count = workload->count,
		.from_start = is_from_start(run),
		.sampled = workload->fillings > (int64_t)workload->count,
	};
	for (size_t i = 0; i < workload->count; i++) {
		const struct young_gc *filling = &workload->items[i];
		const struct young_gc *next = filling + (i + 1 < workload->count);
		struct step *step = &history->steps[i];

		step->filling = filling;
		step->eden = eden_of(filling);
		step->survivor_capacity = survivor_capacity(filling, next, run, layout);
		step->old_capacity = or_else(filling->old_capacity, layout_old(layout));
		read_survivors(history, i);
		printed += step->copied && !isnan(filling->promoted);
	}
	history->coarse = 2 * printed < history->inferred;
	if (!history->from_start)
		history->old_at_start = or_else(first->old_start, or_else(first->heap_start, 0));
	place_steps(history, workload);
	bound_from_above(history, run, diagnosis->figures);
	bound_from_below(history);
}

#include "predict/contiguous/reconstruct.h"

#include "analysis/pause_context.h"

/* Unified logs give the generations in KB, but the heap only in MB. */
static double eden_of(const struct young_gc *gc)
{
	double bytes = gc->young_before - gc->young_start;

	return max(KB, bytes > 0 ? bytes : gc->allocated - gc->direct);
}

/* The next collection shows how much of the young capacity is eden. */
static double survivor_capacity(const struct young_gc *gc, const struct young_gc *next,
				const struct run *run, const struct layout *layout)
{
	double usual = layout_survivor(layout), rest;

	if (has_trait(run, TRAIT_YOUNG_REGIONS))
		return or_else(gc->young_before, gc->allocated) /
		       flag_in_effect(run, "SurvivorRatio");
	if (!layout->adaptive && layout->initial_heap == layout->heap)
		return usual;
	rest = gc->young_capacity - eden_of(next->follows && !next->early ? next : gc);
	if (isnan(rest) && layout->initial_heap == layout->heap)
		rest = layout->heap - gc->heap_capacity;
	return rest > 0 && rest <= or_else(gc->young_capacity / 1.9, layout->young / 2.9) ? rest
											  : usual;
}

/*
 * The heap's growth from one collection to the next is all there is. It goes to the survivor space
 * until that is full. A fall of more than that space holds is a concurrent sweep, which hides the
 * promotion.
 */
static void infer_survivors(struct logged_gc *step, const struct logged_gc *before, bool first)
{
	const struct young_gc *gc = step->gc;
	double held = first || gc->after_full ? 0 : step->survivor_capacity;
	double rise = gc->heap_after - (first ? 0 : gc->heap_start);

	if (before && gc->follows && !gc->after_full)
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

static void read_survivors(struct reconstruction *work, size_t i)
{
	struct logged_gc *step = &work->steps[i];
	const struct young_gc *gc = step->gc;

	step->copied = gc->copied;
	if (!step->copied)
		return;
	if (isnan(gc->promoted) || isnan(gc->young_after)) {
		work->inferred++;
		infer_survivors(step, i > 0 ? step - 1 : NULL, i == 0 && work->from_start);
	} else {
		step->kept = gc->young_after;
		step->promoted = gc->promoted;
	}
	step->overflowed = step->kept >= SURVIVOR_FULL_SHARE * step->survivor_capacity;
	work->has_ages |= gc->has_ages;
}

/* The first block stands for itself, and the others for all the rest of the run. */
static void place_steps(struct reconstruction *work, const struct workload *workload)
{
	double first = 0, rest = 0, direct = 0, end = 0, weight = 1;
	double eden_sum = 0, eden_count = 0;

	for (size_t i = 0; i < work->count; i++) {
		const struct young_gc *gc = work->steps[i].gc;

		*(i < BLOCK_GCS ? &first : &rest) += gc->allocated;
		direct += work->by_regions ? 0 : gc->direct;
		eden_sum += gc->early ? 0 : work->steps[i].eden;
		eden_count += !gc->early;
	}
	if (work->sampled)
		weight = (workload->allocated_bytes - first) / rest;
	for (size_t i = 0; i < work->count; i++) {
		end += work->steps[i].eden * (i < BLOCK_GCS ? 1 : weight);
		work->steps[i].end = end;
	}
	work->direct_share = direct / max(1, first + rest - direct);
	work->eden = or_else(ratio(eden_sum, eden_count), end / (double)workload->young_gc_count);
}

/*
 * After its last measurement the live set may go on growing as it did before. One soon after the
 * JVM's start says nothing of the rest, and the result is NAN.
 */
static double late_growth(const struct reconstruction *work, const struct logged_gc *last)
{
	const struct logged_gc *early = &work->steps[work->count > 2 ? 2 : 0];
	double before = fminf(early->gc->heap_after, early->gc->live);

	if (work->from_start && (last->end < 0.15 * work_allocated(work) || last <= early))
		return NAN;
	if (last <= early)
		return 0;
	return max(0, last->gc->live - before) / (last->end - early->end);
}

/*
 * The live set lies between the measurements before and after, and never above the heap in use.
 * A concurrent cycle overstates it by what it could not yet free, so its lowest ones count.
 */
static void bound_from_above(struct reconstruction *work, const struct run *run,
			     const double *figures)
{
	bool floating =
		has_trait(run, TRAIT_CONCURRENT_CYCLES) && figures[FIGURE_LIVE_SET_SAMPLES] >= 2;
	double ceiling = floating ? 1.1 * figures[FIGURE_LIVE_SET_BYTES] : NAN, next = NAN, growth;
	const struct logged_gc *last = &work->steps[work->count - 1];

	while (last > work->steps && !last->gc->measured)
		last--;
	growth = late_growth(work, last);
	work->live_measured = last->gc->measured && !isnan(growth);
	for (size_t i = work->count; i-- > 0;) {
		struct logged_gc *step = &work->steps[i];
		const struct young_gc *gc = step->gc;
		double bound;

		if (gc->measured)
			next = gc->live;
		if (step > last)
			bound = 1.05 * gc->live + growth * (step->end - last->end);
		else
			bound = fmax(next, gc->live);
		if (work->live_measured && !gc->full)
			bound = fmin(bound, ceiling);
		step->live_high = fmin(gc->heap_after, bound);
	}
}

/* A promotion failure comes from a burst, which the Full GC after it still finds alive. */
static void bound_from_below(struct reconstruction *work)
{
	double low = 0;

	for (size_t i = 0; i < work->count; i++) {
		struct logged_gc *step = &work->steps[i];
		const struct young_gc *gc = step->gc;

		if (gc->measured)
			low = gc->live;
		step->live_low = min(low, step->live_high);
		if (gc->failed)
			low = fmin(low, gc->heap_start);
	}
}

struct adaptive_policy policy_at_start(const struct run *run, const struct layout *layout)
{
	double first = is_from_start(run) ? flag_in_effect(run, "InitialTenuringThreshold") : 1;

	return (struct adaptive_policy){ (int)clamp(first, 0, layout->max_threshold),
					 layout->max_threshold };
}

/* Few logs of Parallel print the threshold, but its policy can be replayed from them. */
static void find_thresholds(struct reconstruction *work, const struct run *run,
			    const struct workload *workload, const struct layout *layout)
{
	struct adaptive_policy policy = policy_at_start(run, layout);
	double last_full = 0;

	for (size_t i = 0; i < work->count; i++) {
		struct logged_gc *step = &work->steps[i];
		const struct young_gc *gc = step->gc;

		if (step->copied && gc->pause_ns >= 0)
			adaptive_note_young(&policy, gc->pause_ns / step->eden,
					    step->overflowed ? survived(step) : step->kept,
					    step->overflowed, layout_largest_survivor(layout));
		if (gc->full && !gc->forced_full) {
			adaptive_note_full(&policy, or_else(sum_mean(&workload->fulls_ns), 0) /
							    (step->end - last_full));
			last_full = step->end;
		}
		if (!isnan(gc->threshold))
			step->threshold = policy.threshold = (int)min(gc->threshold, OLDEST_AGE);
		else if (has_trait(run, TRAIT_AGE_TABLE))
			step->threshold = -1;
		else
			step->threshold =
				layout->adaptive ? policy.threshold : layout->max_threshold;
	}
}

void reconstruct(struct reconstruction *work, const struct observed_run *observed)
{
	const struct run *run = observed->run;
	const struct workload *workload = observed->workload;
	const struct layout *layout = &observed->layout;
	const struct young_gc *first = &workload->items[0];
	size_t printed = 0;

	*work = (struct reconstruction){
		.count = workload->count,
		.from_start = is_from_start(run),
		.by_regions = has_trait(run, TRAIT_YOUNG_REGIONS),
		.sampled = workload->young_gc_count > (int64_t)workload->count,
	};
	for (size_t i = 0; i < workload->count; i++) {
		const struct young_gc *gc = &workload->items[i];
		const struct young_gc *next = gc + (i + 1 < workload->count);
		struct logged_gc *step = &work->steps[i];

		step->gc = gc;
		/* What is humongous to G1 goes to the others' eden. */
		step->eden = work->by_regions
				     ? max(KB, gc->allocated - (1 - HUMONGOUS_FILL) * gc->direct)
				     : eden_of(gc);
		step->survivor_capacity = survivor_capacity(gc, next, run, layout);
		step->old_capacity = or_else(gc->old_capacity, layout_old(layout));
		read_survivors(work, i);
		printed += step->copied && !isnan(gc->promoted);
	}
	work->coarse = 2 * printed < work->inferred;
	if (!work->from_start)
		work->old_at_start = or_else(first->old_start, or_else(first->heap_start, 0));
	place_steps(work, workload);
	find_thresholds(work, run, workload, layout);
	bound_from_above(work, run, observed->figures);
	bound_from_below(work);
}

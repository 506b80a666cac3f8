#include "predict/contiguous/simulator.h"

#include "predict/contiguous/mutator.h"
#include "predict/contiguous/survivors.h"

/* After a full collection HotSpot grows the old generation until MinHeapFreeRatio is free. */
#define MIN_FREE_SHARE 0.4
/*
 * Parallel grows eden while pauses take more than GCTimeRatio allows, and else shrinks it. The
 * steps begin at a doubling and fall to a fifth, and the layout lets every other one through.
 */
#define PAUSE_SHARE_GOAL 0.01
#define EDEN_INCREMENT 0.2
#define EDEN_SUPPLEMENT 0.8
#define SUPPLEMENT_HALF_LIFE_GCS 8
#define EDEN_DECREMENT 0.05
#define OLD_INCREMENT 0.6

struct simulation {
	const struct contiguous_model *model;
	const struct layout *layout;
	const struct scenario *scenario;
	struct mutator mutator;

	double young, least_young; /* committed */
	double eden, survivor_capacity, old_limit, old_committed;
	struct survivors survivors;
	double aged; /* what the last young collection found alive in them */
	int threshold;
	struct adaptive_policy policy;
	double allocated_at_full;
	double old, left_in_eden; /* what a full collection could not fit stays in eden */
	struct padded_average average;
	double cycle_end, old_at_cycle_start; /* the end is 0 between cycles */

	struct gc_totals outcome;
};

const struct scenario scenarios[CASE_COUNT] = {
	{ LIKELY_CASE, LIKELY_SCENARIO, .most_collections = MAX_KEPT_GCS },
	{ BEST_CASE, BEST_SCENARIO, .most_collections = MAX_KEPT_GCS },
	{ WORST_CASE, WORST_SCENARIO, .most_collections = MAX_KEPT_GCS },
};

/* Where the JDK is uncertain, the oldest is simulated. */
static bool has(const struct simulation *sim, struct trait trait)
{
	return trait_holds(trait, sim->layout->collector, sim->model->run->jdk_at_least);
}

/* Whether a skipped young collection is printed as a pause of its own. */
static bool counts_skipped(const struct simulation *sim)
{
	return has(sim, TRAIT_LOGS_SKIPPED_YOUNG) && !has(sim, TRAIT_NESTS_YOUNG_IN_FULL);
}

static void set_eden(struct simulation *sim, double bytes)
{
	sim->eden = bytes;
	mutator_set_eden(&sim->mutator, bytes);
}

static void set_young(struct simulation *sim, double bytes)
{
	struct layout committed = *sim->layout;

	committed.young = sim->young = clamp(bytes, sim->least_young, sim->layout->young);
	sim->survivor_capacity = layout_survivor(&committed);
	if (sim->layout->adaptive)
		sim->survivor_capacity =
			min(round_up(or_else(adaptive_survivor_bytes(&sim->policy) + 1,
					     sim->survivor_capacity),
				     layout_unit(&committed)),
			    max(layout_unit(&committed), layout_largest_survivor(&committed)));
	set_eden(sim, max(layout_unit(&committed), sim->young - 2 * sim->survivor_capacity) *
			      sim->model->eden_use);
}

static void note_pause(struct simulation *sim, double ns, double count)
{
	sim->outcome.pause_total_ns += ns * count;
	sim->outcome.longest_pause_ns = max(sim->outcome.longest_pause_ns, ns);
	if (sim->mutator.allocated > sim->model->lifetimes.start_up_bytes + 2 * sim->eden)
		sim->outcome.longest_later_ns = max(sim->outcome.longest_later_ns, ns);
}

static void compact(struct simulation *sim)
{
	double live = mutator_live_set(&sim->mutator), wanted = live / (1 - MIN_FREE_SHARE);

	/* Parallel adds to the free space at each Full GC, on top of the expected promotion. */
	if (sim->layout->adaptive)
		wanted = max(wanted, live + padded_average_bytes(&sim->average) +
					     OLD_INCREMENT * sim->old_committed);
	sim->old = min(live, sim->old_limit);
	sim->left_in_eden = min(live - sim->old, 0.9 * sim->eden);
	sim->old_committed = clamp(wanted, sim->old_committed, sim->old_limit);
	sim->cycle_end = 0;
	survivors_clear(&sim->survivors);
	/* The others resize the young generation only now, in proportion to the old one. */
	if (sim->layout->growing && !sim->layout->adaptive && !sim->scenario->as_logged)
		set_young(sim, max(sim->young,
				   sim->layout->young * sim->old_committed / sim->old_limit));
}

static void count_fulls(struct simulation *sim, double count)
{
	double ns = sim->model->cost.full_live_byte_ns * mutator_live_set(&sim->mutator);

	sim->outcome.full_count += count;
	note_pause(sim, ns, count);
	/* Before its first measurement the live set is a guess, which must not pass for a gain. */
	note_pause(sim, sim->model->cost.logged_full_ns, 0);
	adaptive_note_full(&sim->policy,
			   count * ns /
				   max(sim->eden, sim->mutator.allocated - sim->allocated_at_full));
	sim->allocated_at_full = sim->mutator.allocated;
}

static void collect_fully(struct simulation *sim)
{
	count_fulls(sim, 1);
	compact(sim);
}

static double old_free(const struct simulation *sim)
{
	bool committed = has(sim, TRAIT_COUNTS_COMMITTED_ONLY);

	return (committed ? sim->old_committed : sim->old_limit) - sim->old;
}

static void skip_young(struct simulation *sim)
{
	double old_before = sim->old;

	collect_fully(sim);
	if (has(sim, TRAIT_SAMPLES_COMPLETED_ONLY))
		return;
	padded_average_add(&sim->average, sim->layout->collector,
			   has(sim, TRAIT_SAMPLES_FULL_GC) ? max(0, sim->old - old_before) : 0);
	sim->outcome.young_count += counts_skipped(sim);
}

static void fail_young(struct simulation *sim)
{
	double promoted = max(0, sim->old_limit - sim->old);

	note_pause(sim, young_pause_ns(&sim->model->cost, sim->survivor_capacity, promoted, 0), 1);
	sim->outcome.young_count += !has(sim, TRAIT_NESTS_YOUNG_IN_FULL);
	if (!has(sim, TRAIT_SAMPLES_COMPLETED_ONLY))
		padded_average_add(&sim->average, sim->layout->collector, promoted);
	collect_fully(sim);
}

static double adapted_young(const struct simulation *sim, double pause_ns)
{
	const struct layout *logged = &sim->model->layout;
	double halvings = floor((double)sim->policy.survived.samples / SUPPLEMENT_HALF_LIFE_GCS);
	double running_ns = sim->eden * sim->model->running_byte_ns;
	/* The mean load hides the busy times in which the logged JVM grew. */
	bool grew_further = logged->adaptive && logged->initial_heap != logged->heap &&
			    sim->eden < mutator_step(&sim->mutator)->eden;

	if (pause_ns < PAUSE_SHARE_GOAL * (pause_ns + running_ns) && !grew_further)
		return sim->young - EDEN_DECREMENT * sim->eden;
	return sim->young * sqrt(1 + EDEN_INCREMENT + EDEN_SUPPLEMENT * exp2(-halvings));
}

/* What the collector decides after a young collection. */
static void adapt(struct simulation *sim, double ns, double promoted)
{
	const struct layout *layout = sim->layout;
	double kept = sim->survivors.total;
	bool overflowed = kept >= SURVIVOR_FULL_SHARE * sim->survivor_capacity;

	if (has(sim, TRAIT_AGE_TABLE)) {
		sim->threshold = survivors_threshold(
			&sim->survivors, sim->survivor_capacity * layout->target_survivor_pct / 100,
			layout->max_threshold);
	} else if (sim->scenario->as_logged) {
		sim->threshold = mutator_step(&sim->mutator)->threshold;
	} else if (layout->adaptive) {
		adaptive_note_young(&sim->policy, ns / sim->eden,
				    overflowed ? kept + promoted : kept, overflowed,
				    layout_largest_survivor(layout));
		sim->threshold = sim->policy.threshold;
		set_young(sim, layout->growing ? adapted_young(sim, ns) : sim->young);
	}
}

static bool collects_after_young(const struct simulation *sim)
{
	if (has(sim, TRAIT_CONCURRENT_SWEEP))
		return false;
	if (sim->old > sim->old_committed)
		return true;
	return has(sim, TRAIT_TESTS_AFTER_YOUNG) &&
	       (sim->model->observed->workload->full_after_young ||
		has(sim, TRAIT_ALWAYS_TESTS_AFTER_YOUNG)) &&
	       padded_average_bytes(&sim->average) > old_free(sim);
}

/* Returns the bytes promoted, or those that would have been. */
static double collect_young(struct simulation *sim, double filled)
{
	double permanent = min(sim->mutator.fresh_built, filled);
	double fresh = min(mutator_fresh(&sim->mutator), filled - permanent);
	double expected =
		min(padded_average_bytes(&sim->average), sim->eden + sim->survivors.total);
	double promoted, ns;

	if (old_free(sim) < expected) {
		skip_young(sim);
		return max(expected / 2, sim->average.mean);
	}
	sim->left_in_eden = 0;
	sim->aged = survivors_thin(&sim->survivors, sim->mutator.survival);
	promoted = survivors_copy(&sim->survivors, fresh, permanent, sim->threshold,
				  sim->survivor_capacity);
	if (sim->old + promoted > sim->old_limit) {
		fail_young(sim);
		return promoted;
	}
	sim->old += promoted;
	if (has(sim, TRAIT_GROWS_WITHOUT_FULL_GC))
		sim->old_committed = max(sim->old_committed, min(sim->old, sim->old_limit));
	sim->outcome.young_count++;
	sim->outcome.promoted_bytes += promoted;
	ns = young_pause_ns(&sim->model->cost, sim->survivors.total, promoted, sim->aged);
	note_pause(sim, ns, 1);
	padded_average_add(&sim->average, sim->layout->collector, promoted);
	adapt(sim, ns, promoted);
	if (collects_after_young(sim)) {
		sim->outcome.young_count -= has(sim, TRAIT_NESTS_YOUNG_IN_FULL);
		collect_fully(sim);
	}
	return promoted;
}

/* What is promoted while a cycle runs outlasts it. */
static void run_cms(struct simulation *sim)
{
	double length = sim->model->cycle_bytes * sim->scenario->cycle_time;

	if (sim->cycle_end == 0 && (sim->old > sim->model->cycle_trigger * sim->old_limit ||
				    old_free(sim) < padded_average_bytes(&sim->average))) {
		sim->cycle_end = sim->mutator.allocated + length;
		sim->old_at_cycle_start = sim->old;
		sim->outcome.pause_total_ns += sim->model->cost.cycle_ns;
	}
	if (sim->cycle_end > 0 && sim->mutator.allocated + sim->eden >= sim->cycle_end) {
		sim->old -= max(0, sim->old_at_cycle_start - mutator_live_set(&sim->mutator));
		sim->cycle_end = 0;
	}
}

/* The collections that the simulated one stands for do as it did, as far as old space allows. */
static void repeat(struct simulation *sim, double count, double promoted, double inflow)
{
	const struct contiguous_model *model = sim->model;
	double limit =
		(has(sim, TRAIT_GROWS_WITHOUT_FULL_GC) ? sim->old_limit : sim->old_committed) -
		padded_average_bytes(&sim->average);
	double live = mutator_live_set(&sim->mutator);
	double during_cycle = inflow * model->cycle_bytes * sim->scenario->cycle_time / sim->eden;
	double trigger = max(live, model->cycle_trigger * sim->old_limit), rounds = 0;
	bool concurrent =
		has(sim, TRAIT_CONCURRENT_SWEEP) &&
		trigger + during_cycle < sim->old_limit - padded_average_bytes(&sim->average);

	if (concurrent)
		limit = trigger;
	sim->old += count * inflow;
	if (sim->old > limit) {
		double room = max(limit - live, inflow) + 1;

		rounds = min(count, ceil((sim->old - limit) / room));
		sim->old =
			clamp(sim->old - rounds * room, min(live, sim->old_limit), sim->old_limit);
		sim->cycle_end = 0;
		if (concurrent)
			sim->outcome.pause_total_ns += rounds * model->cost.cycle_ns;
		else
			count_fulls(sim, rounds);
	}
	if (!concurrent && !counts_skipped(sim) &&
	    (!has(sim, TRAIT_ALWAYS_TESTS_AFTER_YOUNG) || limit <= live))
		count -= rounds;
	sim->outcome.young_count += count;
	sim->outcome.promoted_bytes += count * promoted;
	note_pause(sim, young_pause_ns(&model->cost, sim->survivors.total, promoted, sim->aged),
		   count);
}

/* Takes the sizes of the next step, and returns the number of collections that it stands for. */
static double follow_the_log(struct simulation *sim, size_t index)
{
	const struct logged_gc *step = &sim->model->work.steps[index];

	sim->mutator.at = index;
	sim->mutator.allocated = index > 0 ? step[-1].end : 0;
	set_eden(sim, step->eden);
	sim->survivor_capacity = step->overflowed ? step->kept : step->survivor_capacity;
	sim->old_committed = step->old_capacity;
	sim->old_limit = max(sim->old_limit, step->old_capacity);
	return (step->end - sim->mutator.allocated) / step->eden;
}

static void fill_eden(struct simulation *sim, double weight)
{
	double filled = sim->eden - (sim->scenario->as_logged ? 0 : sim->left_in_eden);
	double direct = filled * sim->model->work.direct_share, promoted;

	if (mutator_allocate(&sim->mutator, filled, true)) {
		compact(sim);
		return;
	}
	sim->old += direct;
	promoted = collect_young(sim, filled);
	if (has(sim, TRAIT_CONCURRENT_SWEEP))
		run_cms(sim);
	if (weight < 1.001)
		return;
	repeat(sim, weight - 1, promoted, promoted + direct);
	if (mutator_allocate(&sim->mutator, (weight - 1) * sim->eden, false))
		compact(sim);
}

static void begin(struct simulation *sim)
{
	const struct layout *layout = sim->layout;
	const struct reconstruction *work = &sim->model->work;
	const struct young_gc *first = work->steps->gc;
	double initial =
		or_else(layout->initial_heap, layout->growing ? first->heap_capacity : NAN);

	/* Where the log begins late, the heap has grown already. */
	if (!work->from_start && layout->growing)
		initial = fmax(initial, first->heap_capacity);
	initial = fmin(initial, layout->heap);
	sim->least_young = layout->young * (layout->growing ? initial / layout->heap : 1);
	sim->policy = policy_at_start(sim->model->run, layout);
	set_young(sim, sim->least_young);
	sim->old_limit = layout_old(layout) * sim->scenario->old_share;
	sim->old = min(work->old_at_start, sim->old_limit);
	sim->old_committed = clamp(initial - sim->young, max(MB, sim->old), sim->old_limit);
	sim->threshold = layout->adaptive ? sim->policy.threshold : layout->max_threshold;
}

/* Start-up is always simulated one collection at a time. */
static void allocate_all(struct simulation *sim)
{
	double tail = to_double(sim->model->observed->workload->tail_bytes);
	double total = work_allocated(&sim->model->work);
	int limit = sim->scenario->most_collections;

	for (int done = 0; done < 4 * limit && sim->mutator.allocated + sim->eden <=
						       total + or_else(tail, sim->eden / 2);
	     done++) {
		double weight = (total - sim->mutator.allocated) / sim->eden / max(1, limit - done);

		fill_eden(sim, done < BLOCK_GCS || weight < 1.5 ? 1 : weight);
	}
}

struct gc_totals simulate(const struct contiguous_model *model, const struct layout *layout,
			  const struct scenario *scenario)
{
	struct simulation sim = {
		model, layout, scenario, { model, scenario, &model->lifetimes.of[scenario->which] }
	};
	double growth;

	begin(&sim);
	for (size_t i = 0; scenario->as_logged && i < model->work.count; i++)
		fill_eden(&sim, follow_the_log(&sim, i));
	if (!scenario->as_logged)
		allocate_all(&sim);
	sim.outcome.young_count += model->forced_youngs;
	sim.outcome.full_count += model->forced_fulls;
	/* Less work may not shorten the wait for the host, but more work lengthens it. */
	growth = ratio(sim.outcome.pause_total_ns,
		       model->replayed.pause_total_ns - model->cost.fixed_ns);
	sim.outcome.pause_total_ns +=
		model->cost.fixed_ns + (growth > 1 ? (growth - 1) * model->cost.waited_ns : 0);
	sim.outcome.longest_pause_ns =
		max(sim.outcome.longest_pause_ns, model->cost.longest_fixed_ns);
	sim.outcome.eden_bytes = sim.eden / model->eden_use;
	sim.outcome.survivor_bytes = sim.survivor_capacity;
	return sim.outcome;
}

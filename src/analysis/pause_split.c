#include "analysis/pause_split.h"

#define PHASE_ROUNDING_NS NS_PER_MS /* of all phases together */
#define STARVED_RATIO 1.5	    /* of real time to CPU time */

static inline void add_work(struct split *split, enum work work, const char *name, double ns)
{
	split->works |= 1U << work;
	split->time.work_ns[work] += ns;
	if (name && ns > split->phases[work].ns)
		split->phases[work] = (struct named_phase){ name, ns };
}

/* Returns how much of it there was. */
static double take_away(struct split *split, enum work work, double ns)
{
	ns = min(ns, split->time.work_ns[work]);
	split->time.work_ns[work] -= ns;
	return ns;
}

/* The pause lasts as long as its slowest worker, while the others look for something to copy. */
static void follow_slowest_worker(struct pause_split *pause, enum work work, struct tally *phase,
				  double ns)
{
	struct split *split = &pause->split;
	double extra_ns = max(0, ns - split->time.work_ns[work]);
	double moved_ns = take_away(split, WORK_TERMINATION, extra_ns);

	moved_ns += take_away(split, WORK_COPY, extra_ns - moved_ns);
	add_work(split, work, NULL, moved_ns);
	split->phases[work] = (struct named_phase){ phase->name, ns };
	pause->serial_ns += ns;
	phase->nested = true;
}

/*
 * Each phase counts for its own time, without that of the phases inside it. Returns the time of
 * all together.
 */
static NOINLINE double split_phases(struct pause_split *pause, const struct pause *logged,
				    struct totals_by_name *by_phase)
{
	struct timed_phase {
		const struct phase_info *info;
		size_t tally;
		int64_t ns;
	} phases[MAX_PHASES], *end = phases + min_known((int64_t)logged->phase_count, MAX_PHASES);
	const struct phase *printed = logged->phases;
	int64_t inner_ns[GROUP_COUNT] = { 0 }, all_ns = 0,
		rest_ns = to_int(pause->split.time.total_ns);
	unsigned groups = 0, within = 0;
	bool has_slowest_worker = false;

	for (struct timed_phase *phase = phases; phase < end; phase++, printed++) {
		int64_t ns = max_known(printed->duration_ns, 0);
		struct tally *tally =
			totals_by_name_get(by_phase, printed->name ? printed->name : "");

		if (tally->count == 0)
			tally->sort = phase_row(tally->name);
		if (ns > rest_ns + PHASE_ROUNDING_NS && phase_table[tally->sort].is_rest)
			ns = max_known(rest_ns, 0);
		if (!printed->nested && !phase_table[tally->sort].within)
			rest_ns -= ns;
		tally_add(tally, ns);
		*phase = (struct timed_phase){ &phase_table[tally->sort],
					       (size_t)(tally - by_phase->items), ns };
		groups |= 1U << phase->info->group;
		within |= phase->info->within;
	}
	pause->times_workers = within & 1U << GROUP_EVACUATION;
	for (const struct timed_phase *phase = phases; within & groups && phase < end; phase++) {
		if (phase->info->within & groups) {
			inner_ns[__builtin_ctz(phase->info->within & groups)] += phase->ns;
			by_phase->items[phase->tally].nested = true;
		}
	}
	for (const struct timed_phase *phase = phases; phase < end; phase++) {
		const struct phase_info *info = phase->info;
		struct tally *tally = &by_phase->items[phase->tally];
		int64_t held_ns = info->is_slowest_worker
					  ? phase->ns
					  : min_known(inner_ns[info->group], phase->ns);

		if (held_ns > 0) {
			inner_ns[info->group] -= info->group ? held_ns : 0;
			tally->held_ns = known_or(plus(tally->held_ns, held_ns), INT64_MAX);
		}
		add_work(&pause->split, info->work, tally->name, (double)(phase->ns - held_ns));
		all_ns += phase->ns - held_ns;
		if (info->is_serial)
			pause->serial_ns += (double)(phase->ns - held_ns);
		has_slowest_worker |= info->is_slowest_worker;
	}
	for (const struct timed_phase *phase = phases; has_slowest_worker && phase < end; phase++)
		if (phase->info->is_slowest_worker)
			follow_slowest_worker(pause, phase->info->work,
					      &by_phase->items[phase->tally], (double)phase->ns);
	return (double)all_ns;
}

/* `real` also covers writing the log, which is no part of the pause's own figure. */
static void find_limit(struct pause_split *pause, const struct pause *logged)
{
	struct pause_time *time = &pause->split.time;

	if (pause->real_ns > STARVED_RATIO * pause->cpu_ns) {
		pause->limit = LIMIT_HOST;
		time->waited_ns = max(0, time->total_ns - pause->cpu_ns);
	} else if (logged->sys_ns > logged->user_ns && logged->sys_ns >= JUDGED_PAUSE_NS) {
		pause->limit = LIMIT_KERNEL;
	}
}

/* Most logs do not tell copying from the scanning of roots, but the survivors set a bound. */
static void bound_copying(struct pause_split *pause)
{
	struct split *split = &pause->split;
	double copy_ns = slow_copy_ns(pause->survived_bytes);
	double rest_ns = split->time.work_ns[WORK_COPY] - copy_ns;

	if (!pause->times_workers && pause->limit == LIMIT_WORK && rest_ns > JUDGED_PAUSE_NS &&
	    split->time.work_ns[WORK_COPY] > TOO_SLOW_TO_COPY * copy_ns)
		add_work(split, WORK_NOT_COPY, NULL, take_away(split, WORK_COPY, rest_ns));
}

/* What the pause does where no phase says otherwise. */
static enum work usual_work(const struct pause_context *context)
{
	enum pause_kind kind = context->pause->kind;

	if (kind == PAUSE_FULL)
		return WORK_COMPACTION;
	return kind == PAUSE_YOUNG || kind == PAUSE_MIXED ? WORK_COPY : WORK_UNKNOWN;
}

/* A failure slows the copying down, and is undone in phases that not every JDK names. */
static NOINLINE void charge_failure(struct split *split)
{
	static const enum work slowed[] = { WORK_COPY, WORK_AFTER_COPY, WORK_UNKNOWN };

	for (size_t i = 0; i < COUNT_OF(slowed); i++) {
		const struct named_phase *phase = &split->phases[slowed[i]];

		add_work(split, WORK_FAILURE, NULL, take_away(split, slowed[i], INFINITY));
		if (phase->ns > split->phases[WORK_FAILURE].ns)
			split->phases[WORK_FAILURE] = *phase;
	}
}

/* The log does not say in which phase the collector waited, and rounds each phase. */
static void fit_work(struct split *split, double phased_ns)
{
	struct pause_time *time = &split->time;
	double worked = (time->total_ns - time->waited_ns) / max(1, max(time->total_ns, phased_ns));

	FOR_EACH_WORK (work, split->works)
		time->work_ns[work] *= worked;
}

void split_pause(struct pause_split *pause, const struct pause_context *context,
		 const struct derived *derived, struct totals_by_name *by_phase)
{
	const struct pause *logged = context->pause;
	struct split *split = &pause->split;
	struct pause_time *time = &split->time;
	double phased_ns = 0;

	FOR_EACH_WORK (work, split->works) {
		time->work_ns[work] = 0;
		split->phases[work] = (struct named_phase){ 0 };
	}
	split->works = 0;
	time->total_ns = (double)context->event->duration_ns;
	time->waited_ns = pause->serial_ns = 0;
	pause->limit = LIMIT_WORK;
	pause->times_workers = false;
	pause->real_ns = to_double(logged->real_ns);
	pause->survived_bytes =
		logged->kind == PAUSE_YOUNG
			? to_double(plus(context->young->after_bytes, derived->promoted_bytes))
			: NAN;

	if (logged->phase_count > 0)
		phased_ns = split_phases(pause, logged, by_phase);
	if (logged->kind == PAUSE_REMARK && logged->marks & MARK_HOLDS_YOUNG) {
		double young_ns = (double)known_or(logged->young_part.duration_ns, 0);

		add_work(split, WORK_COPY, NULL, young_ns);
		phased_ns += young_ns;
	}
	add_work(split, usual_work(context), NULL, max(0, time->total_ns - phased_ns));
	if (logged->marks & (MARK_PROMOTION_FAILED | MARK_EVACUATION_FAILED) &&
	    logged->kind <= PAUSE_MIXED)
		charge_failure(split);
	if (pause->real_ns > JUDGED_PAUSE_NS)
		find_limit(pause, logged);
	if (time->work_ns[WORK_COPY] > JUDGED_PAUSE_NS)
		bound_copying(pause);
	if (time->waited_ns > 0 || phased_ns > time->total_ns)
		fit_work(split, phased_ns);
	time->fixed_ns = time->waited_ns;
	FOR_EACH_WORK (work, split->works & FIXED_WORKS)
		time->fixed_ns += time->work_ns[work];
}

enum work main_work(const struct pause_time *time)
{
	enum work most = WORK_UNKNOWN;

	for (enum work work = 0; work < WORK_COUNT; work++)
		if (time->work_ns[work] > time->work_ns[most])
			most = work;
	return most;
}

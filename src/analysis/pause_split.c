#include "analysis/pause_split.h"

#define STARVED_RATIO 1.5 /* of real time to CPU time */

static void add_work(struct split *split, enum work work, const char *name, double ns)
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
static void follow_slowest_worker(struct split *split, enum work work, const struct phase *phase)
{
	double extra_ns = max(0, (double)phase->duration_ns - split->time.work_ns[work]);
	double moved_ns = take_away(split, WORK_TERMINATION, extra_ns);

	moved_ns += take_away(split, WORK_COPY, extra_ns - moved_ns);
	add_work(split, work, NULL, moved_ns);
	split->phases[work] = (struct named_phase){ phase->name, (double)phase->duration_ns };
}

/* Each phase counts for its own time, without that of the phases inside it. */
static void split_phases(struct pause_split *pause, const struct phase *phases, size_t count,
			 struct totals_by_name *by_phase)
{
	size_t entries[MAX_PHASES];
	int64_t inner_ns[GROUP_COUNT] = { 0 };
	unsigned groups = 0;

	for (size_t i = 0; i < count; i++) {
		struct tally *entry =
			totals_by_name_add(by_phase, phases[i].name ? phases[i].name : "",
					   known_or(phases[i].duration_ns, 0));

		if (entry->count == 1)
			entry->sort = phase_row(entry->name);
		entries[i] = (size_t)(entry - by_phase->items);
		groups |= 1U << phase_table[entry->sort].group;
		pause->times_workers |= phase_table[entry->sort].within & 1U << GROUP_EVACUATION;
	}
	for (size_t i = 0; i < count; i++) {
		struct tally *entry = &by_phase->items[entries[i]];
		unsigned parents = phase_table[entry->sort].within & groups;

		if (parents)
			inner_ns[__builtin_ctz(parents)] += known_or(phases[i].duration_ns, 0);
		entry->nested |= parents || phase_table[entry->sort].is_slowest_worker;
	}
	for (size_t i = 0; i < count; i++) {
		struct tally *entry = &by_phase->items[entries[i]];
		const struct phase_info *info = &phase_table[entry->sort];
		int64_t own_ns = known_or(phases[i].duration_ns, 0);
		int64_t held_ns =
			info->is_slowest_worker ? own_ns : min_known(own_ns, inner_ns[info->group]);

		inner_ns[info->group] -= info->group ? held_ns : 0;
		entry->held_ns = known_or(plus(entry->held_ns, held_ns), INT64_MAX);
		add_work(&pause->split, info->work, entry->name, (double)(own_ns - held_ns));
		if (info->is_serial)
			pause->serial_ns +=
				(double)(info->is_slowest_worker ? own_ns : own_ns - held_ns);
	}
	for (size_t i = 0; i < count; i++) {
		const struct phase_info *info = &phase_table[by_phase->items[entries[i]].sort];

		if (info->is_slowest_worker)
			follow_slowest_worker(&pause->split, info->work, &phases[i]);
	}
}

/* `real` also covers writing the log, which is no part of the pause's own figure. */
static void find_limit(struct pause_split *pause, const struct pause *logged)
{
	struct pause_time *time = &pause->split.time;

	if (!(pause->real_ns > JUDGED_PAUSE_NS))
		return;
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
static void charge_failure(struct split *split)
{
	static const enum work slowed[] = { WORK_COPY, WORK_AFTER_COPY, WORK_UNKNOWN };

	for (size_t i = 0; i < COUNT_OF(slowed); i++) {
		const struct named_phase *phase = &split->phases[slowed[i]];

		add_work(split, WORK_FAILURE, NULL, take_away(split, slowed[i], INFINITY));
		if (phase->ns > split->phases[WORK_FAILURE].ns)
			split->phases[WORK_FAILURE] = *phase;
	}
}

void split_pause(struct pause_split *pause, const struct pause_context *context,
		 const struct derived *derived, bool has_cpu_times, struct totals_by_name *by_phase)
{
	const struct pause *logged = context->pause;
	struct pause_time *time = &pause->split.time;
	double phased_ns = 0, worked;

	*pause = (struct pause_split){
		.split.time.total_ns = (double)context->event->duration_ns,
		.cpu_ns = has_cpu_times ? to_double(plus(logged->user_ns, logged->sys_ns)) : NAN,
		.real_ns = to_double(logged->real_ns),
		.survived_bytes = logged->kind == PAUSE_YOUNG
					  ? to_double(plus(context->young->after_bytes,
							   derived->promoted_bytes))
					  : NAN,
		.young_bytes = to_double(context->young->before_bytes),
		.holds_young = logged->marks & MARK_HOLDS_YOUNG,
	};
	split_phases(pause, logged->phases,
		     logged->phase_count < MAX_PHASES ? logged->phase_count : MAX_PHASES, by_phase);
	if (logged->kind == PAUSE_REMARK && pause->holds_young)
		add_work(&pause->split, WORK_COPY, NULL,
			 (double)known_or(logged->young_part.duration_ns, 0));
	for (unsigned work = next_work(&pause->split, 0); work < WORK_COUNT;
	     work = next_work(&pause->split, work + 1))
		phased_ns += time->work_ns[work];
	add_work(&pause->split, usual_work(context), NULL, max(0, time->total_ns - phased_ns));
	if (logged->kind <= PAUSE_MIXED &&
	    logged->marks & (MARK_PROMOTION_FAILED | MARK_EVACUATION_FAILED))
		charge_failure(&pause->split);
	find_limit(pause, logged);
	bound_copying(pause);

	/* The log does not say in which phase the collector waited, and rounds each phase. */
	worked = (time->total_ns - time->waited_ns) / max(1, max(time->total_ns, phased_ns));
	time->fixed_ns = time->waited_ns;
	for (unsigned work = next_work(&pause->split, 0); work < WORK_COUNT;
	     work = next_work(&pause->split, work + 1)) {
		time->work_ns[work] *= worked;
		time->fixed_ns += is_fixed_work(work) ? time->work_ns[work] : 0;
	}
}

void split_add(struct split *sum, const struct split *part)
{
	sum->time.total_ns += part->time.total_ns;
	sum->time.waited_ns += part->time.waited_ns;
	sum->time.fixed_ns += part->time.fixed_ns;
	sum->works |= part->works;
	for (unsigned work = next_work(part, 0); work < WORK_COUNT;
	     work = next_work(part, work + 1)) {
		sum->time.work_ns[work] += part->time.work_ns[work];
		if (part->phases[work].ns > sum->phases[work].ns)
			sum->phases[work] = part->phases[work];
	}
}

enum work main_work(const struct pause_time *time)
{
	enum work most = WORK_UNKNOWN;

	for (enum work work = 0; work < WORK_COUNT; work++)
		if (time->work_ns[work] > time->work_ns[most])
			most = work;
	return most;
}

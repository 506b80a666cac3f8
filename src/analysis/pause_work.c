#include "analysis/pause_work.h"

/* The kernel must back each page of the heap when it is first used. */
#define FIRST_TOUCH_PAUSES 10
#define SERIAL_SHARE 0.25

static int64_t workers_of(const struct pause_context *context)
{
	int64_t workers = context->run->facts[FACT_PARALLEL_WORKERS];

	if (known(context->pause->workers))
		return context->pause->workers;
	if (!known(workers))
		workers = jvm_flag_number(&context->run->flags, "ParallelGCThreads");
	if (!known(workers) || !may_have_trait(context->run, TRAIT_DYNAMIC_WORKERS))
		return workers;
	return min_known(workers,
			 known_or(context->heap->capacity_bytes, 0) / HEAP_PER_WORKER_BYTES);
}

static void take_parallel(struct pause_cpu *cpu, const struct pause_context *context,
			  const struct pause_split *pause)
{
	int64_t workers = workers_of(context);

	event_stats_add(&cpu->parallel, context->event, context->pause->real_ns);
	cpu->parallel_cpu_ns += pause->cpu_ns;
	if (workers <= 0)
		return;
	sum_add(&cpu->workers, workers);
	cpu->crowded += pause->cpu_ns / pause->real_ns < (double)workers / 2;
}

static NOINLINE void judge_cpu(struct pause_cpu *cpu, const struct pause_context *context,
			       const struct pause_split *pause)
{
	const struct pause *logged = context->pause;
	bool first_touch = is_from_start(context->run) && cpu->real.count < FIRST_TOUCH_PAUSES;

	cpu->long_pauses++;
	if (pause->limit == LIMIT_HOST)
		event_stats_add(&cpu->starved, context->event,
				to_int(pause->real_ns - pause->cpu_ns));
	else if (pause->limit == LIMIT_KERNEL && (!first_touch || logged->real_ns >= NS_PER_S))
		event_stats_add(&cpu->in_kernel, context->event,
				to_int(pause->real_ns * (double)logged->sys_ns / pause->cpu_ns));
	else if (pause->limit == LIMIT_WORK && logged->kind <= PAUSE_MIXED && !has_failed(logged) &&
		 pause->serial_ns < SERIAL_SHARE * pause->real_ns &&
		 !has_trait(context->run, TRAIT_SINGLE_THREADED))
		take_parallel(cpu, context, pause);
}

static NOINLINE void judge_work(struct pause_work *work, const struct pause_context *context,
				const struct pause_time *time)
{
	enum work most;

	if (time->work_ns[WORK_REFERENCES] > time->total_ns / 5)
		event_stats_add(&work->references, context->event,
				to_int(time->work_ns[WORK_REFERENCES]));
	if (context->pause->kind > PAUSE_MIXED || time->total_ns < NOTABLE_PAUSE_NS)
		return;
	most = main_work(time);
	if (time->work_ns[most] > time->total_ns / 2)
		event_stats_add(&work->dominated[most], context->event,
				to_int(time->work_ns[most]));
}

static NOINLINE void keep_longest(struct pause_work *work, const struct pause_context *context)
{
	work->longest[context->pause->kind] = work->latest;
	if (context->pause->kind == PAUSE_REMARK) {
		work->remark_young_bytes = to_double(context->young->before_bytes);
		work->remark_holds_young = context->pause->marks & MARK_HOLDS_YOUNG;
	}
}

void pause_work_take(struct pause_work *work, const struct pause_context *context,
		     struct derived *derived)
{
	const struct pause *logged = context->pause;
	struct pause_split *pause = &work->latest;
	const struct pause_time *time = &pause->split.time;

	sum_add(&work->cpu.user, logged->user_ns);
	sum_add(&work->cpu.sys, logged->sys_ns);
	/* Some platforms print all CPU times as zero. */
	pause->cpu_ns =
		work->cpu.user.total > 0 ? to_double(plus(logged->user_ns, logged->sys_ns)) : NAN;
	split_pause(pause, context, derived, &work->by_phase);
	derived->waited_ns = (int64_t)time->waited_ns;
	derived->fixed_ns = (int64_t)time->fixed_ns;
	split_add(&work->of_kind[logged->kind], &pause->split);
	if (time->total_ns > work->longest[logged->kind].split.time.total_ns)
		keep_longest(work, context);
	if (time->total_ns > JUDGED_PAUSE_NS && pause->limit == LIMIT_WORK)
		judge_work(work, context, time);
	if (pause->real_ns > JUDGED_PAUSE_NS && !isnan(pause->cpu_ns))
		judge_cpu(&work->cpu, context, pause);
	sum_add(&work->cpu.real, logged->real_ns);
	if (!isnan(pause->survived_bytes) && pause->limit == LIMIT_WORK)
		young_history_take(&work->young_history, context->event, pause);
}

void pause_work_report(const struct pause_work *work, struct diagnosis *diagnosis)
{
	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++)
		diagnosis->pause_time[kind] = work->of_kind[kind].time;
	diagnosis->figures[FIGURE_PAUSE_USER_MS] = to_ms(sum_total(&work->cpu.user));
	diagnosis->figures[FIGURE_PAUSE_SYS_MS] = to_ms(sum_total(&work->cpu.sys));
	diagnosis->figures[FIGURE_PAUSE_REAL_MS] = to_ms(sum_total(&work->cpu.real));
	diagnosis->busy_cpus = ratio(work->cpu.parallel_cpu_ns, work->cpu.parallel.total);
	tallies_report(work->by_phase.items, work->by_phase.count, diagnosis, &diagnosis->by_phase);
}

#include "analysis/pause_cpu.h"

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

static void take_parallel(struct pause_cpu *pause_cpu, const struct pause_context *context,
			  const struct pause_split *pause)
{
	int64_t workers = workers_of(context);

	event_stats_add(&pause_cpu->parallel, context->event, context->pause->real_ns);
	pause_cpu->parallel_cpu_ns += pause->cpu_ns;
	if (workers <= 0)
		return;
	sum_add(&pause_cpu->workers, workers);
	pause_cpu->crowded += pause->cpu_ns / pause->real_ns < (double)workers / 2;
}

void pause_cpu_take(struct pause_cpu *pause_cpu, const struct pause_context *context,
		    const struct pause_split *pause)
{
	const struct pause *logged = context->pause;
	bool first_touch =
		is_from_start(context->run) && pause_cpu->real.count < FIRST_TOUCH_PAUSES;

	sum_add(&pause_cpu->user, logged->user_ns);
	sum_add(&pause_cpu->sys, logged->sys_ns);
	sum_add(&pause_cpu->real, logged->real_ns);
	if (!(pause->real_ns > JUDGED_PAUSE_NS) || isnan(pause->cpu_ns))
		return;
	pause_cpu->long_pauses++;
	if (pause->limit == LIMIT_HOST)
		event_stats_add(&pause_cpu->starved, context->event,
				to_int(pause->real_ns - pause->cpu_ns));
	else if (pause->limit == LIMIT_KERNEL && (!first_touch || logged->real_ns >= NS_PER_S))
		event_stats_add(&pause_cpu->in_kernel, context->event,
				to_int(pause->real_ns * (double)logged->sys_ns / pause->cpu_ns));
	else if (pause->limit == LIMIT_WORK && logged->kind <= PAUSE_MIXED && !has_failed(logged) &&
		 pause->serial_ns < SERIAL_SHARE * pause->real_ns &&
		 !has_trait(context->run, TRAIT_SINGLE_THREADED))
		take_parallel(pause_cpu, context, pause);
}

void pause_cpu_report(const struct pause_cpu *pause_cpu, struct diagnosis *diagnosis)
{
	diagnosis->figures[FIGURE_PAUSE_USER_MS] = to_ms(sum_total(&pause_cpu->user));
	diagnosis->figures[FIGURE_PAUSE_SYS_MS] = to_ms(sum_total(&pause_cpu->sys));
	diagnosis->figures[FIGURE_PAUSE_REAL_MS] = to_ms(sum_total(&pause_cpu->real));
	diagnosis->busy_cpus = ratio(pause_cpu->parallel_cpu_ns, pause_cpu->parallel.total);
}

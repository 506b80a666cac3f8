#include "analysis/pause_cpu.h"

#include <string.h>

#define LONG_PAUSE_NS (50 * NS_PER_MS)
#define STARVED_RATIO 1.5 /* of real time to CPU time */
/* The kernel must back each page of the heap when it is first used. */
#define FIRST_TOUCH_PAUSES 10

bool is_reference_phase(const char *name)
{
	static const char *const words[] = { "Reference", "Ref Proc", "ref-proc",
					     "refs processing" };

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (strstr(name, words[i]))
			return true;
	return false;
}

/* Phases that process references may hold one another, so the longest stands for them all. */
static void take_phases(struct pause_cpu *pause_cpu, const struct event *event)
{
	int64_t references_ns = 0;

	for (size_t i = 0; i < event->pause.phase_count; i++) {
		const struct phase *phase = &event->pause.phases[i];
		struct totals_by_name_entry *entry;

		if (!phase->name || !known(phase->duration_ns))
			continue;
		entry = totals_by_name_add(&pause_cpu->by_phase, phase->name, phase->duration_ns);
		if (entry->count == 1) {
			entry->nested = phase->nested;
			entry->sort = is_reference_phase(entry->name);
		}
		if (entry->sort)
			references_ns = max_known(references_ns, phase->duration_ns);
	}
	if (event->duration_ns > LONG_PAUSE_NS && references_ns > event->duration_ns / 5)
		event_stats_add(&pause_cpu->references, event, references_ns);
}

static void take_longest_remark(struct pause_cpu *pause_cpu, const struct pause_context *context)
{
	const struct pause *pause = context->pause;

	pause_cpu->remark_ns = context->event->duration_ns;
	pause_cpu->remark_young_bytes = context->young->before_bytes;
	pause_cpu->remark_scavenged = pause->marks & MARK_HOLDS_YOUNG;
	pause_cpu->remark_phase = (struct phase){ 0 };
	for (size_t i = 0; i < pause->phase_count; i++)
		if (pause->phases[i].duration_ns > pause_cpu->remark_phase.duration_ns)
			pause_cpu->remark_phase = pause->phases[i];
}

static void judge_cpu(struct pause_cpu *pause_cpu, const struct pause_context *context)
{
	const struct pause *pause = context->pause;
	double cpu_ns = to_double(pause->user_ns) + to_double(pause->sys_ns);
	/* `real` also covers writing the log, which is no part of the pause's own figure. */
	double real_ns = to_double(pause->real_ns);
	bool first_touch =
		is_from_start(context->run) && pause_cpu->real.count <= FIRST_TOUCH_PAUSES;

	if (isnan(cpu_ns + real_ns))
		return;
	pause_cpu->long_pauses++;
	if (real_ns > STARVED_RATIO * cpu_ns) {
		event_stats_add(&pause_cpu->starved, context->event, to_int(real_ns - cpu_ns));
	} else if (pause->kind <= PAUSE_MIXED && !has_failed(pause) &&
		   !has_trait(context->run, TRAIT_SINGLE_THREADED)) {
		event_stats_add(&pause_cpu->parallel, context->event, pause->real_ns);
		pause_cpu->parallel_cpu_ns += cpu_ns;
	}
	if (pause->sys_ns > pause->user_ns && pause->sys_ns >= LONG_PAUSE_NS &&
	    (!first_touch || pause->real_ns > NS_PER_S))
		event_stats_add(&pause_cpu->in_kernel, context->event, pause->sys_ns);
}

void pause_cpu_take(struct pause_cpu *pause_cpu, const struct pause_context *context)
{
	const struct pause *pause = context->pause;

	take_phases(pause_cpu, context->event);
	if (pause->kind == PAUSE_REMARK && context->event->duration_ns > pause_cpu->remark_ns)
		take_longest_remark(pause_cpu, context);
	sum_add(&pause_cpu->user, pause->user_ns);
	sum_add(&pause_cpu->sys, pause->sys_ns);
	sum_add(&pause_cpu->real, pause->real_ns);
	if (pause->real_ns > LONG_PAUSE_NS)
		judge_cpu(pause_cpu, context);
}

void pause_cpu_report(const struct pause_cpu *pause_cpu, struct diagnosis *diagnosis)
{
	diagnosis->figures[FIGURE_PAUSE_USER_MS] = to_ms(sum_total(&pause_cpu->user));
	diagnosis->figures[FIGURE_PAUSE_SYS_MS] = to_ms(sum_total(&pause_cpu->sys));
	diagnosis->figures[FIGURE_PAUSE_REAL_MS] = to_ms(sum_total(&pause_cpu->real));
	totals_by_name_report(&pause_cpu->by_phase, &diagnosis->by_phase);
}

void pause_cpu_release(struct pause_cpu *pause_cpu)
{
	totals_by_name_release(&pause_cpu->by_phase);
}

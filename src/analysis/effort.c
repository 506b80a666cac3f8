#include "analysis/effort.h"

#include <string.h>

#define LONG_PAUSE_NS (50 * NS_PER_MS)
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
static void take_phases(struct effort *effort, const struct event *event)
{
	int64_t references_ns = 0;

	for (size_t i = 0; i < event->pause.phase_count; i++) {
		const struct phase *phase = &event->pause.phases[i];
		struct ledger_entry *entry;

		if (!phase->name || !known(phase->duration_ns))
			continue;
		entry = ledger_add(&effort->by_phase, phase->name, phase->duration_ns);
		if (entry->count == 1) {
			entry->nested = phase->nested;
			entry->sort = is_reference_phase(entry->name);
		}
		if (entry->sort)
			references_ns = larger(references_ns, phase->duration_ns);
	}
	if (event->duration_ns > LONG_PAUSE_NS && references_ns > event->duration_ns / 5)
		sight(&effort->references, event, references_ns);
}

static void take_longest_remark(struct effort *effort, const struct scene *scene)
{
	const struct pause *pause = scene->pause;

	effort->remark_ns = scene->event->duration_ns;
	effort->remark_young_bytes = scene->young->before_bytes;
	effort->remark_scavenged = pause->marks & MARK_HOLDS_YOUNG;
	effort->remark_phase = (struct phase){ 0 };
	for (size_t i = 0; i < pause->phase_count; i++)
		if (pause->phases[i].duration_ns > effort->remark_phase.duration_ns)
			effort->remark_phase = pause->phases[i];
}

static void judge_cpu(struct effort *effort, const struct scene *scene)
{
	const struct pause *pause = scene->pause;
	double cpu_ns = real(pause->user_ns) + real(pause->sys_ns);
	/* `real` also covers writing the log, which is no part of the pause's own figure. */
	double real_ns = real(pause->real_ns);
	bool first_touch = is_from_start(scene->run) && effort->real.count <= FIRST_TOUCH_PAUSES;

	if (isnan(cpu_ns + real_ns))
		return;
	effort->long_pauses++;
	if (real_ns > 1.5 * cpu_ns) {
		sight(&effort->starved, scene->event, whole(real_ns - cpu_ns));
	} else if (pause->kind <= PAUSE_MIXED && !has_failed(pause) &&
		   scene->run->collector != COLLECTOR_SERIAL) {
		sight(&effort->parallel, scene->event, pause->real_ns);
		effort->parallel_cpu_ns += cpu_ns;
	}
	if (pause->sys_ns > pause->user_ns && pause->sys_ns >= LONG_PAUSE_NS &&
	    (!first_touch || pause->real_ns > NS_PER_S))
		sight(&effort->in_kernel, scene->event, pause->sys_ns);
}

void effort_take(struct effort *effort, const struct scene *scene)
{
	const struct pause *pause = scene->pause;

	take_phases(effort, scene->event);
	if (pause->kind == PAUSE_REMARK && scene->event->duration_ns > effort->remark_ns)
		take_longest_remark(effort, scene);
	sum_add(&effort->user, pause->user_ns);
	sum_add(&effort->sys, pause->sys_ns);
	sum_add(&effort->real, pause->real_ns);
	if (pause->real_ns > LONG_PAUSE_NS)
		judge_cpu(effort, scene);
}

void effort_report(const struct effort *effort, struct diagnosis *diagnosis)
{
	diagnosis->figures[FIGURE_PAUSE_USER_MS] = to_ms(sum_total(&effort->user));
	diagnosis->figures[FIGURE_PAUSE_SYS_MS] = to_ms(sum_total(&effort->sys));
	diagnosis->figures[FIGURE_PAUSE_REAL_MS] = to_ms(sum_total(&effort->real));
	ledger_report(&effort->by_phase, &diagnosis->by_phase);
}

void effort_release(struct effort *effort)
{
	ledger_release(&effort->by_phase);
}

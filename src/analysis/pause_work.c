#include "analysis/pause_work.h"

static void take_long_pause(struct pause_work *work, const struct pause_context *context,
			    const struct pause_time *time)
{
	enum work most = main_work(time);

	if (time->work_ns[WORK_REFERENCES] > time->total_ns / 5)
		event_stats_add(&work->references, context->event,
				to_int(time->work_ns[WORK_REFERENCES]));
	if (context->pause->kind <= PAUSE_MIXED && time->total_ns >= NOTABLE_PAUSE_NS &&
	    time->work_ns[most] > time->total_ns / 2)
		event_stats_add(&work->dominated[most], context->event,
				to_int(time->work_ns[most]));
}

void pause_work_take(struct pause_work *work, const struct pause_context *context,
		     struct derived *derived)
{
	enum pause_kind kind = context->pause->kind;
	struct pause_split pause;
	const struct pause_time *time = &pause.split.time;

	split_pause(&pause, context, derived,
		    work->cpu.user.total > 0 || context->pause->user_ns > 0, &work->by_phase);
	derived->waited_ns = (int64_t)time->waited_ns;
	derived->fixed_ns = (int64_t)time->fixed_ns;
	split_add(&work->of_kind[kind], &pause.split);
	if (time->total_ns > work->longest[kind].split.time.total_ns)
		work->longest[kind] = pause;
	if (time->total_ns > JUDGED_PAUSE_NS && pause.limit == LIMIT_WORK)
		take_long_pause(work, context, time);
	pause_cpu_take(&work->cpu, context, &pause);
	young_history_take(&work->young_history, context->event, &pause);
}

void pause_work_report(const struct pause_work *work, struct diagnosis *diagnosis)
{
	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++)
		diagnosis->pause_time[kind] = work->of_kind[kind].time;
	pause_cpu_report(&work->cpu, diagnosis);
	tallies_report(work->by_phase.items, work->by_phase.count, diagnosis, &diagnosis->by_phase);
}

#include "analysis/cycles.h"

#include <string.h>

/* Covers a sweep and the two seconds for which CMS sleeps between cycles. */
#define SOON_NS (30.0 * NS_PER_S)

static void start_marking(struct cycles *cycles, const struct pause_context *context)
{
	bool by_occupancy =
		context->pause->kind == PAUSE_INITIAL_MARK || is_for_space(context->cause);
	double idle_ns = to_double(minus(context->event->time_ns, cycles->ended_ns));

	if (cycles->ended && by_occupancy && cycles->young_since_end <= 1 && !(idle_ns > SOON_NS))
		event_stats_add(&cycles->restarts, context->event, context->event->duration_ns);
	cycles->starts++;
	cycles->marking = true;
	cycles->ended = false;
}

void cycles_take_pause(struct cycles *cycles, const struct pause_context *context,
		       struct derived *derived)
{
	const struct event *event = context->event;
	const struct pause *pause = context->pause;
	bool failed = pause->marks & MARK_EVACUATION_FAILED;

	derived->evacuation_failure = failed;
	if (failed)
		event_stats_add(&cycles->evacuation_failures, event, event->duration_ns);
	if (cycles->marking &&
	    (failed || (pause->kind == PAUSE_FULL && is_for_space(context->cause))))
		event_stats_add(&cycles->during_marking, event, event->duration_ns);
	if (pause->kind == PAUSE_INITIAL_MARK || pause->marks & MARK_STARTS_CYCLE) {
		start_marking(cycles, context);
	} else if (pause->kind == PAUSE_REMARK) {
		cycles->remarks++;
		cycles->marking = false;
		cycles->ended = true;
		cycles->ended_ns = event->time_ns;
		cycles->young_since_end = 0;
	} else if (pause->kind == PAUSE_FULL) {
		cycles->marking = cycles->ended = false;
	} else if (pause->kind != PAUSE_CLEANUP) {
		cycles->young_since_end++;
	}
}

void cycles_take_cycle(struct cycles *cycles, const struct event *event)
{
	const struct cycle *cycle = &event->cycle;

	if (cycle->step != STEP_WHOLE) {
		if (known(event->duration_ns))
			totals_by_name_add(&cycles->by_step,
					   cycle->name ? cycle->name
						       : cycle_step_names[cycle->step],
					   event->duration_ns);
		return;
	}
	cycles->marking = false;
	if (cycle->marks & MARK_ABORTED)
		return;
	cycles->completed++;
	event_stats_add(&cycles->timed, event, event->duration_ns);
	interval_add(&cycles->intervals, event_end_ns(event));
}

void cycles_take_stall(struct cycles *cycles, const struct event *event)
{
	event_stats_add(event->stall.kind == STALL_PACING ? &cycles->pacing : &cycles->stalls,
			event, event->duration_ns);
}

void cycles_break(struct cycles *cycles)
{
	cycles->intervals.running = cycles->marking = cycles->ended = false;
}

/* G1's unified log times these steps, and also the "Concurrent Mark" that holds them. */
static void mark_nested_steps(struct tallies *steps)
{
	bool enclosed = false;

	for (size_t i = 0; i < steps->count; i++)
		enclosed |= strcmp(steps->items[i].name, "Concurrent Mark") == 0;
	for (size_t i = 0; enclosed && i < steps->count; i++)
		steps->items[i].nested =
			strcmp(steps->items[i].name, "Concurrent Mark From Roots") == 0 ||
			strcmp(steps->items[i].name, "Concurrent Preclean") == 0;
}

void cycles_report(const struct cycles *cycles, const struct run *run, struct diagnosis *diagnosis)
{
	double *figures = diagnosis->figures;

	/* Without details a legacy CMS log shows only the pauses of a cycle. */
	figures[FIGURE_CYCLE_COUNT] =
		(double)(cycles->completed > 0 || cycles->by_step.count > 0 ? cycles->completed
									    : cycles->remarks);
	figures[FIGURE_CYCLE_MEAN_MS] =
		to_ms(ratio(cycles->timed.total, (double)cycles->timed.count));
	figures[FIGURE_CYCLE_MAX_MS] = to_ms(event_stats_max(&cycles->timed));
	figures[FIGURE_CYCLE_INTERVAL_S] = to_s(sum_mean(&cycles->intervals.intervals));
	figures[FIGURE_EVACUATION_FAILURES] = (double)cycles->evacuation_failures.count;
	figures[FIGURE_STALL_COUNT] = (double)cycles->stalls.count;
	figures[FIGURE_STALL_TOTAL_MS] = to_ms(cycles->stalls.total);
	figures[FIGURE_STALL_MAX_MS] = to_ms(cycles->stalls.max);
	if (!has_trait(run, TRAIT_PACING) || cycles->pacing.count > 0)
		figures[FIGURE_PACING_TOTAL_MS] = to_ms(cycles->pacing.total);
	totals_by_name_report(&cycles->by_step, &diagnosis->by_cycle_step);
	if (has_trait(run, TRAIT_LOGS_NESTED_STEPS))
		mark_nested_steps(&diagnosis->by_cycle_step);
}

void cycles_release(struct cycles *cycles)
{
	totals_by_name_release(&cycles->by_step);
}

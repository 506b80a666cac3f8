#include "analysis/cycles.h"

#include "hotspot/flags.h"

#include <string.h>

/* Covers a sweep and the two seconds for which CMS sleeps between cycles. */
#define SOON_NS (30.0 * NS_PER_S)
/* Shares of the old generation: CMS's own statistics start no cycle below the first. */
#define CMS_BOOTSTRAP_SHARE 0.5
#define LOWEST_LIKELY_TRIGGER 0.2
#define TRIGGER_SLACK 0.05

const char *cycle_trigger_flag(const struct run *run)
{
	return has_trait(run, TRAIT_CONCURRENT_SWEEP) ? "CMSInitiatingOccupancyFraction"
						      : "InitiatingHeapOccupancyPercent";
}

double cycle_trigger_pct(const struct run *run)
{
	const char *name = cycle_trigger_flag(run);

	return run->logged_flags || jvm_flag_find(&run->flags, name) ? flag_in_effect(run, name)
								     : NAN;
}

/* Looking flags up by name at each cycle would take a tenth of the time. */
static struct start_flags start_flags_of(const struct run *run)
{
	double trigger = or_else(cycle_trigger_pct(run) / 100, LOWEST_LIKELY_TRIGGER);

	if (flag_in_effect(run, "UseCMSInitiatingOccupancyOnly") != 1)
		trigger = fmin(trigger, CMS_BOOTSTRAP_SHARE);
	return (struct start_flags){
		.are_current = true,
		.old_share =
			1 - flag_in_effect(run, "MaxNewSize") / flag_in_effect(run, "MaxHeapSize"),
		.trigger_share = trigger,
		.allow_other_starts =
			flag_in_effect(run, "CMSIncrementalMode") == 1 ||
			jvm_flag_find(&run->flags, "CMSTriggerInterval") ||
			(run->logged_flags && newest_jdk(run) <= 7 &&
			 jvm_flag_number(&run->flags, "CMSClassUnloadingEnabled") != 1),
	};
}

/*
 * G1's heap, or CMS's old generation. Only the legacy initial mark, with details, prints that one.
 * Without details, the heap after the last collection bounds it.
 */
static struct usage occupancy_at_start(const struct start_flags *flags,
				       const struct pause_context *context)
{
	const struct previous_gc *last = context->last;
	struct usage old = last->heap;

	if (context->pause->kind != PAUSE_INITIAL_MARK)
		return *context->heap;
	if (known(context->old->after_bytes))
		return *context->old;
	if (known(last->old.after_bytes))
		return last->old;
	old.capacity_bytes = to_int(to_double(old.capacity_bytes) * flags->old_share);
	return old;
}

/* An initial mark has no cause. Far below the trigger, only these are left besides the classes. */
static bool is_started_by_classes(const struct start_flags *flags,
				  const struct pause_context *context, struct usage old)
{
	double share = ratio(to_double(old.after_bytes), to_double(old.capacity_bytes));

	return has_trait(context->run, TRAIT_CONCURRENT_SWEEP) &&
	       share < flags->trigger_share - TRIGGER_SLACK && !flags->allow_other_starts &&
	       !(context->last->marks & (MARK_INCREMENTAL | MARK_PROMOTION_FAILED)) &&
	       context->last->young.capacity_bytes <= old.capacity_bytes - old.after_bytes;
}

/* G1 needs one young collection to end a cycle, and one to ask for the next. */
static bool follows_last_cycle(const struct cycles *cycles, const struct pause_context *context)
{
	double idle_ns = to_double(minus(context->event->time_ns, cycles->ended_ns));

	return cycles->ended && !(idle_ns > SOON_NS) &&
	       cycles->young_since_end <=
		       (has_trait(context->run, TRAIT_MARKING_STARTS_IN_YOUNG) ? 2 : 1);
}

static NOINLINE void start_marking(struct cycles *cycles, const struct pause_context *context)
{
	const struct event *event = context->event;
	struct usage occupancy = occupancy_at_start(&cycles->flags, context);
	bool by_classes = is_started_by_classes(&cycles->flags, context, occupancy);
	bool unasked = context->pause->kind == PAUSE_INITIAL_MARK || is_for_space(context->cause);

	if (by_classes)
		event_stats_add(&cycles->class_starts, event, event->duration_ns);
	if (unasked && follows_last_cycle(cycles, context)) {
		event_stats_add(&cycles->restarts, event, event->duration_ns);
		/* Incremental CMS spreads each cycle over the time until the next. */
		if (!by_classes && context->cause != CAUSE_HUMONGOUS &&
		    !(context->last->marks & MARK_INCREMENTAL) && known(occupancy.after_bytes) &&
		    occupancy.capacity_bytes > 0) {
			sum_add(&cycles->restart_used_bytes, occupancy.after_bytes);
			sum_add(&cycles->restart_committed_bytes, occupancy.capacity_bytes);
		}
	}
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
		if (!cycles->flags.are_current)
			cycles->flags = start_flags_of(context->run);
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

enum cause cycles_cause_of(struct cycles *cycles, const struct cycle *cycle)
{
	struct tally *cause = totals_by_name_get(&cycles->causes, cycle->cause);

	if (cause->count++ == 0)
		cause->sort = cause_of(cause->name);
	return cause->sort;
}

void cycles_take_cycle(struct cycles *cycles, const struct event *event)
{
	const struct cycle *cycle = &event->cycle;

	if (cycle->step != STEP_WHOLE) {
		if (known(event->duration_ns))
			tally_add(totals_by_name_get(&cycles->by_step,
						     cycle->name ? cycle->name
								 : cycle_step_names[cycle->step]),
				  event->duration_ns);
		return;
	}
	cycles->marking = false;
	sum_add(&cycles->all_ns, event->duration_ns);
	if (cycle->marks & MARK_ABORTED)
		return;
	cycles->completed++;
	event_stats_add(&cycles->timed, event, event->duration_ns);
	interval_add(&cycles->intervals, event_end_ns(event));
}

/* The rest of a step that holds others is pauses, and the wait for them. */
static void mark_nested_steps(struct tallies *steps)
{
	for (size_t outer = 0; outer < steps->count; outer++) {
		for (size_t i = 0; i < steps->count; i++) {
			if (step_is_within(steps->items[i].name, steps->items[outer].name)) {
				steps->items[i].nested = true;
				steps->items[outer].self_ns = 0;
			}
		}
	}
}

void cycles_report(const struct cycles *cycles, const struct run *run, struct diagnosis *diagnosis)
{
	double *figures = diagnosis->figures;

	/* Without details a legacy CMS log shows only the pauses of a cycle. */
	figures[FIGURE_CYCLE_COUNT] =
		(double)(cycles->completed > 0 || cycles->by_step.count > 0 ? cycles->completed
									    : cycles->remarks);
	figures[FIGURE_CYCLE_TOTAL_MS] =
		figures[FIGURE_CYCLE_COUNT] > 0 || cycles->starts > 0 || cycles->by_step.count > 0
			? to_ms(sum_total(&cycles->all_ns))
			: to_ms(cycles->all_ns.total);
	figures[FIGURE_CYCLE_MEAN_MS] =
		to_ms(ratio(cycles->timed.total, (double)cycles->timed.count));
	figures[FIGURE_CYCLE_MAX_MS] = to_ms(event_stats_max(&cycles->timed));
	figures[FIGURE_CYCLE_INTERVAL_S] = to_s(sum_mean(&cycles->intervals.ns));
	figures[FIGURE_EVACUATION_FAILURES] = (double)cycles->evacuation_failures.count;
	figures[FIGURE_STALL_COUNT] = (double)cycles->stalls.count;
	figures[FIGURE_STALL_TOTAL_MS] = to_ms(cycles->stalls.total);
	figures[FIGURE_STALL_MAX_MS] = to_ms(cycles->stalls.max);
	if (!has_trait(run, TRAIT_PACING) || cycles->pacing.count > 0)
		figures[FIGURE_PACING_TOTAL_MS] = to_ms(cycles->pacing.total);
	tallies_report(cycles->by_step.items, cycles->by_step.count, diagnosis,
		       &diagnosis->by_cycle_step);
	if (has_trait(run, TRAIT_LOGS_NESTED_STEPS))
		mark_nested_steps(&diagnosis->by_cycle_step);
}

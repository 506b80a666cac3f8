#include "analysis/safepoints.h"

#define SLOW_REACH_NS (50 * NS_PER_MS)

void safepoints_take_pause(struct safepoints *safepoints, const struct event *event)
{
	safepoints->unclaimed_ns += (double)event->duration_ns;
}

void safepoints_take(struct safepoints *safepoints, const struct event *event)
{
	const struct safepoint *safepoint = &event->safepoint;
	double beyond_ns = to_double(event->duration_ns) -
			   to_double(known_or(safepoint->reach_ns, 0)) - safepoints->unclaimed_ns;

	event_stats_add(&safepoints->all, event, event->duration_ns);
	event_stats_add(&safepoints->reach, event, safepoint->reach_ns);
	if (safepoint->reach_ns >= SLOW_REACH_NS)
		event_stats_add(&safepoints->slow_reach, event, safepoint->reach_ns);
	if (safepoint->operation)
		totals_by_name_add(&safepoints->by_operation, safepoint->operation,
				   event->duration_ns);
	if (beyond_ns > safepoints->beyond_gc.max)
		safepoints->worst_operation = safepoint->operation;
	if (beyond_ns > 0)
		event_stats_add(&safepoints->beyond_gc, event, to_int(beyond_ns));
	safepoints->unclaimed_ns = 0;
}

void safepoints_report(const struct safepoints *safepoints, struct diagnosis *diagnosis)
{
	double *figures = diagnosis->figures;
	double other_ms = to_ms(safepoints->all.total + safepoints->unclaimed_ns) -
			  figures[FIGURE_PAUSE_TOTAL_MS];

	if (safepoints->all.count == 0)
		return;
	figures[FIGURE_SAFEPOINT_COUNT] = (double)safepoints->all.count;
	figures[FIGURE_SAFEPOINT_TOTAL_MS] = to_ms(safepoints->all.total);
	figures[FIGURE_SAFEPOINT_OTHER_MS] = other_ms < 0 ? 0 : other_ms;
	figures[FIGURE_SAFEPOINT_MAX_MS] = to_ms(safepoints->all.max);
	figures[FIGURE_SAFEPOINT_REACH_MAX_MS] = to_ms(event_stats_max(&safepoints->reach));
	totals_by_name_report(&safepoints->by_operation, &diagnosis->by_safepoint);
}

void safepoints_release(struct safepoints *safepoints)
{
	totals_by_name_release(&safepoints->by_operation);
}

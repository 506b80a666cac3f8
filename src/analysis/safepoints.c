#include "analysis/safepoints.h"

#include "hotspot/phases.h"

#define SLOW_REACH_NS (50 * NS_PER_MS)

void safepoints_take(struct safepoints *safepoints, const struct event *event)
{
	const struct safepoint *safepoint = &event->safepoint;
	double beyond_ns = to_double(event->duration_ns) -
			   to_double(known_or(safepoint->reach_ns, 0)) - safepoints->unclaimed_ns;
	bool is_gc = false;

	event_stats_add(&safepoints->all, event, event->duration_ns);
	event_stats_add(&safepoints->reach, event, safepoint->reach_ns);
	if (safepoint->reach_ns >= SLOW_REACH_NS)
		event_stats_add(&safepoints->slow_reach, event, safepoint->reach_ns);
	if (safepoint->operation) {
		struct tally *entry = tally_add(
			totals_by_name_get(&safepoints->by_operation, safepoint->operation),
			event->duration_ns);

		if (entry->count == 1)
			entry->sort = is_gc_operation(entry->name);
		is_gc = entry->sort;
	}
	if (!is_gc) {
		safepoints->other_ns += (double)event->duration_ns - safepoints->unclaimed_ns;
		safepoints->other_reach_ns += (double)known_or(safepoint->reach_ns, 0);
	} else if (safepoints->unclaimed_ns == 0) {
		beyond_ns = 0; /* the log leaves its pause out */
	}
	if (beyond_ns > safepoints->beyond_gc.max)
		safepoints->worst_operation = safepoint->operation;
	if (beyond_ns > 0)
		event_stats_add(&safepoints->beyond_gc, event, to_int(beyond_ns));
	safepoints->unclaimed_ns = 0;
}

void safepoints_report(const struct safepoints *safepoints, struct diagnosis *diagnosis)
{
	double *figures = diagnosis->figures;
	bool is_named = safepoints->by_operation.count > 0;

	if (safepoints->all.count == 0)
		return;
	figures[FIGURE_SAFEPOINT_COUNT] = (double)safepoints->all.count;
	figures[FIGURE_SAFEPOINT_TOTAL_MS] = to_ms(safepoints->all.total);
	if (is_named || !isnan(figures[FIGURE_PAUSE_TOTAL_MS]))
		figures[FIGURE_SAFEPOINT_OTHER_MS] = to_ms(max(0, safepoints->other_ns));
	figures[FIGURE_SAFEPOINT_MAX_MS] = to_ms(safepoints->all.max);
	figures[FIGURE_SAFEPOINT_REACH_MAX_MS] = to_ms(event_stats_max(&safepoints->reach));
	tallies_report(safepoints->by_operation.items, safepoints->by_operation.count, diagnosis,
		       &diagnosis->by_safepoint);
}

#include "analysis/pauses.h"

#define LONE_PAUSE_SHARE 0.9

static NOINLINE void rank_among_worst(struct pauses *pauses, const struct event *event)
{
	const struct pause *pause = &event->pause;
	size_t at = pauses->worst_count < WORST_PAUSES ? pauses->worst_count++ : WORST_PAUSES - 1;

	for (; at > 0 && pauses->worst[at - 1].duration_ns < event->duration_ns; at--)
		pauses->worst[at] = pauses->worst[at - 1];
	pauses->worst[at] =
		(struct cited_pause){ cite(event),  event->duration_ns, pause->kind,
				      pause->marks, pause->cause,	pause->spaces[SPACE_HEAP] };
}

/* What the log prints for a Degenerated GC is the phase at which it took over. */
static const char *cause_to_list(const struct pause *pause)
{
	if (pause->kind == PAUSE_DEGENERATED)
		return "Allocation Failure (degenerated)";
	if (pause->cause)
		return pause->cause;
	return pause->kind <= PAUSE_FULL ? "(not logged)" : "Concurrent cycle";
}

enum cause pauses_take(struct pauses *pauses, const struct event *event)
{
	const struct pause *pause = &event->pause;
	struct tally *cause;

	event_stats_add(&pauses->of_kind[pause->kind], event, event->duration_ns);
	if (event->duration_ns >= NS_PER_S)
		pauses->over_a_second[pause->kind]++;
	if (pause->kind == PAUSE_YOUNG || pause->kind == PAUSE_MIXED)
		interval_add(&pauses->young_starts, event->time_ns);
	else if (pause->kind == PAUSE_FULL)
		interval_add(&pauses->full_starts, event->time_ns);
	cause = tally_add(totals_by_name_get(&pauses->by_cause, cause_to_list(pause)),
			  event->duration_ns);
	if (cause->count == 1)
		cause->sort = cause_of(pause->cause);
	pauses->has_causes |= pause->cause != NULL;
	durations_add(&pauses->durations, event->duration_ns);
	if (known(event->time_ns))
		windows_take(&pauses->windows, event);
	if (event->duration_ns > pauses->worst[WORST_PAUSES - 1].duration_ns ||
	    pauses->worst_count < WORST_PAUSES)
		rank_among_worst(pauses, event);
	return cause->name == pause->cause ? cause->sort : cause_of(pause->cause);
}

static double throughput_pct(const struct pauses *pauses, double observed_s)
{
	double paused = ratio(to_s(pauses->all.total), observed_s);

	/* A log of one pause alone says nothing of the time around it. */
	if (isnan(paused) || (pauses->all.count == 1 && paused > LONE_PAUSE_SHARE))
		return NAN;
	return 100 * fmax(0, 1 - paused);
}

static void report_figures(const struct pauses *pauses, double *figures)
{
	const struct event_stats *young = &pauses->of_kind[PAUSE_YOUNG];

	figures[FIGURE_PAUSE_COUNT] = (double)pauses->all.count;
	figures[FIGURE_YOUNG_COUNT] = (double)young->count;
	figures[FIGURE_MIXED_COUNT] = (double)pauses->of_kind[PAUSE_MIXED].count;
	figures[FIGURE_FULL_COUNT] = (double)pauses->of_kind[PAUSE_FULL].count;
	figures[FIGURE_DEGENERATED_COUNT] = (double)pauses->of_kind[PAUSE_DEGENERATED].count;
	figures[FIGURE_PAUSE_TOTAL_MS] = to_ms(pauses->all.total);
	figures[FIGURE_FULL_PAUSE_TOTAL_MS] = to_ms(pauses->of_kind[PAUSE_FULL].total);
	figures[FIGURE_PAUSE_MEAN_MS] = to_ms(ratio(pauses->all.total, (double)pauses->all.count));
	figures[FIGURE_YOUNG_PAUSE_MEAN_MS] = to_ms(ratio(young->total, (double)young->count));
	figures[FIGURE_YOUNG_INTERVAL_S] = to_s(sum_mean(&pauses->young_starts.ns));
	figures[FIGURE_FULL_INTERVAL_S] = to_s(sum_mean(&pauses->full_starts.ns));
	figures[FIGURE_THROUGHPUT_PCT] = throughput_pct(pauses, figures[FIGURE_OBSERVED_S]);
}

static void report_kinds(struct pauses *pauses, struct diagnosis *diagnosis)
{
	struct tally kinds[PAUSE_KIND_COUNT];
	size_t count = 0;

	pauses->all = (struct event_stats){ 0 };
	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++) {
		const struct event_stats *seen = &pauses->of_kind[kind];

		pauses->all = joined(pauses->all, *seen);
		if (seen->count > 0)
			kinds[count++] = (struct tally){ pause_kind_names[kind], seen->count,
							 known_or(to_int(seen->total), INT64_MAX),
							 to_int(seen->max) };
	}
	pauses->all.worst = pauses->worst[0].citation;
	tallies_report(kinds, count, diagnosis, &diagnosis->by_kind);
}

void pauses_report(struct pauses *pauses, struct diagnosis *diagnosis)
{
	if (pauses->hidden && pauses->worst_count == 0)
		return;
	report_kinds(pauses, diagnosis);
	report_figures(pauses, diagnosis->figures);
	durations_report(&pauses->durations, diagnosis);
	windows_report(&pauses->windows, diagnosis->figures);
	if (pauses->has_causes)
		tallies_report(pauses->by_cause.items, pauses->by_cause.count, diagnosis,
			       &diagnosis->by_cause);
	for (size_t i = 0; i < pauses->worst_count; i++) {
		struct cited_pause pause = pauses->worst[i];

		pause.citation = diagnosis_citation(diagnosis, pause.citation);
		pause.cause = diagnosis_text(diagnosis, pause.cause);
		*APPEND(&diagnosis->worst_pauses) = pause;
	}
}

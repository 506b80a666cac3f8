#include "analysis/coverage.h"

#include <stdlib.h>

#define GAPS_LISTED 100
#define UNREAD_LISTED 10

static struct unread_line quote(struct coverage *coverage, const struct event *event,
				const char *text)
{
	return (struct unread_line){ cite(event), pooled_name(&coverage->texts, text ? text : "") };
}

static void take_notice(struct coverage *coverage, const struct event *event)
{
	const char *text = event->notice.text;

	if (event->notice.kind == NOTICE_PAUSE_CUT) {
		coverage->cut_pause = quote(coverage, event, text);
		coverage->ran_to_end = false;
	} else if (event->notice.kind == NOTICE_LINES_DROPPED && text) {
		coverage->dropped_lines += (uint32_t)strtoul(text, NULL, 10);
	}
}

void coverage_take_other(struct coverage *coverage, const struct event *event)
{
	if (event->type == EVENT_FACT) {
		log_start_take_fact(&coverage->start, &event->fact);
	} else if (event->type == EVENT_OCCUPANCY) {
		coverage->ran_to_end = event->occupancy.at_exit;
	} else if (event->type == EVENT_NOTICE) {
		take_notice(coverage, event);
	} else if (event->type == EVENT_GAP) {
		coverage->gap_ns += (double)known_or(event->duration_ns, 0);
		if (coverage->gaps.count < GAPS_LISTED)
			*APPEND(&coverage->gaps) = (struct gap){ cite(event), event->duration_ns };
	} else if (event->type == EVENT_UNREAD && coverage->unread_count++ < UNREAD_LISTED) {
		*APPEND(&coverage->unread) = quote(coverage, event, event->unread_text);
	}
}

static void report_time(const struct coverage *coverage, struct diagnosis *diagnosis)
{
	double elapsed_ns = to_double(minus(coverage->end_ns, coverage->first.time_ns));
	int64_t lasted_ns = coverage->end_ns - coverage->last.time_ns;

	diagnosis->figures[FIGURE_ELAPSED_S] = to_s(elapsed_ns);
	diagnosis->figures[FIGURE_OBSERVED_S] = to_s(fmax(0, elapsed_ns - coverage->gap_ns));
	diagnosis->first = diagnosis_citation(diagnosis, coverage->first);
	diagnosis->last = diagnosis_citation(diagnosis, coverage->last);
	diagnosis->last.time_ns = coverage->end_ns;
	diagnosis->last.uptime_ns = plus(coverage->last.uptime_ns, lasted_ns);
	diagnosis->last.wall_ns = plus(coverage->last.wall_ns, lasted_ns);
}

static struct unread_line copy_of(struct unread_line line, struct diagnosis *diagnosis)
{
	return (struct unread_line){ diagnosis_citation(diagnosis, line.citation),
				     diagnosis_text(diagnosis, line.text) };
}

void coverage_report(const struct coverage *coverage, struct diagnosis *diagnosis)
{
	if (coverage->clocked)
		report_time(coverage, diagnosis);
	diagnosis->figures[FIGURE_UNREAD_LINES] = (double)coverage->unread_count;
	diagnosis->dropped_lines = coverage->dropped_lines;
	diagnosis->lost_start = log_start_is_lost(&coverage->start);
	diagnosis->ran_to_end = coverage->ran_to_end;
	if (coverage->cut_pause.text)
		diagnosis->cut_pause = copy_of(coverage->cut_pause, diagnosis);
	for (size_t i = 0; i < coverage->gaps.count; i++) {
		struct gap gap = coverage->gaps.items[i];

		gap.citation = diagnosis_citation(diagnosis, gap.citation);
		*APPEND(&diagnosis->gaps) = gap;
	}
	for (size_t i = 0; i < coverage->unread.count; i++)
		*APPEND(&diagnosis->unread) = copy_of(coverage->unread.items[i], diagnosis);
}

void coverage_release(struct coverage *coverage)
{
	free(coverage->unread.items);
	free(coverage->gaps.items);
	names_release(&coverage->texts);
}

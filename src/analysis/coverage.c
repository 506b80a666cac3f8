#include "analysis/coverage.h"

#include <stdlib.h>

#define GAPS_LISTED 100
#define UNREAD_LISTED 10

/* What was under way when the log begins is stamped at its end, which is the first stamp. */
static bool stamps_its_start(const struct event *event)
{
	return event->type != EVENT_CYCLE && event->type != EVENT_STALL;
}

static void extend(struct coverage *coverage, const struct event *event)
{
	int64_t end_ns = event_end_ns(event);

	if (!known(end_ns))
		return;
	if (!coverage->clocked || event->time_ns < coverage->first.time_ns) {
		if (!stamps_its_start(event))
			return;
		coverage->first = moment_of(event);
	}
	if (!coverage->clocked || end_ns > coverage->end_ns) {
		coverage->last = moment_of(event);
		coverage->last_duration_ns = end_ns - event->time_ns;
		coverage->end_ns = end_ns;
	}
	coverage->clocked = true;
}

static void omit(struct omissions *list, size_t limit, const struct event *event, const char *text)
{
	event_stats_add(&list->all, event, known_or(event->duration_ns, 0));
	if (list->count < limit)
		*APPEND(list) =
			(struct omission){ moment_of(event), event->duration_ns, xstrdup(text) };
}

/* A log that is still being written, or a rotated piece, ends only until more of it comes. */
static void forget_end(struct coverage *coverage)
{
	if (coverage->cut_pause.text)
		free(coverage->cut_pause.text);
	coverage->cut_pause.text = NULL;
	coverage->ran_to_end = false;
}

static void take_notice(struct coverage *coverage, const struct event *event)
{
	const char *text = event->notice.text ? event->notice.text : "";

	if (event->notice.kind == NOTICE_PAUSE_CUT) {
		forget_end(coverage);
		coverage->cut_pause = (struct omission){ moment_of(event), UNKNOWN, xstrdup(text) };
	} else if (event->notice.kind == NOTICE_LINES_DROPPED) {
		coverage->dropped_lines += (uint32_t)strtoul(text, NULL, 10);
	}
}

void coverage_take(struct coverage *coverage, const struct event *event)
{
	if (coverage->start.state != START_ACCOUNTED_FOR)
		log_start_take(&coverage->start, event);
	if (event->type == EVENT_PAUSE)
		forget_end(coverage);
	else if (event->type == EVENT_OCCUPANCY)
		coverage->ran_to_end = event->occupancy.at_exit;
	else if (event->type == EVENT_NOTICE)
		take_notice(coverage, event);
	else if (event->type == EVENT_GAP)
		omit(&coverage->gaps, GAPS_LISTED, event, NULL);
	else if (event->type == EVENT_UNREAD)
		omit(&coverage->unread, UNREAD_LISTED, event, event->unread_text);
	extend(coverage, event);
}

static void report_time(const struct coverage *coverage, struct diagnosis *diagnosis)
{
	double elapsed_ns = to_double(minus(coverage->end_ns, coverage->first.time_ns));

	diagnosis->figures[FIGURE_ELAPSED_S] = to_s(elapsed_ns);
	diagnosis->figures[FIGURE_OBSERVED_S] =
		to_s(fmax(0, elapsed_ns - coverage->gaps.all.total));
	diagnosis->first = cite(&coverage->first);
	diagnosis->last = cite(&coverage->last);
	diagnosis->last.time_ns = coverage->end_ns;
	diagnosis->last.uptime_ns = plus(coverage->last.uptime_ns, coverage->last_duration_ns);
	diagnosis->last.wall_ns = plus(coverage->last.wall_ns, coverage->last_duration_ns);
}

void coverage_report(const struct coverage *coverage, struct diagnosis *diagnosis)
{
	if (coverage->clocked)
		report_time(coverage, diagnosis);
	diagnosis->figures[FIGURE_UNREAD_LINES] = (double)coverage->unread.all.count;
	diagnosis->dropped_lines = coverage->dropped_lines;
	diagnosis->lost_start = log_start_is_lost(&coverage->start);
	diagnosis->ran_to_end = coverage->ran_to_end;
	if (coverage->cut_pause.text)
		diagnosis->cut_pause = (struct unread_line){ cite(&coverage->cut_pause.moment),
							     xstrdup(coverage->cut_pause.text) };
	for (size_t i = 0; i < coverage->gaps.count; i++) {
		const struct omission *gap = &coverage->gaps.items[i];

		*APPEND(&diagnosis->gaps) = (struct gap){ cite(&gap->moment), gap->duration_ns };
	}
	for (size_t i = 0; i < coverage->unread.count; i++) {
		const struct omission *line = &coverage->unread.items[i];

		*APPEND(&diagnosis->unread) =
			(struct unread_line){ cite(&line->moment),
					      xstrdup(line->text ? line->text : "") };
	}
}

void coverage_release(struct coverage *coverage)
{
	for (size_t i = 0; i < coverage->unread.count; i++)
		free(coverage->unread.items[i].text);
	free(coverage->unread.items);
	free(coverage->gaps.items);
	free(coverage->cut_pause.text);
}

/* How much of the run the input covers: its ends, its gaps and the lines not understood. */
#ifndef GCSIFT_ANALYSIS_COVERAGE_H
#define GCSIFT_ANALYSIS_COVERAGE_H

#include "analysis/event_stats.h"
#include "analysis/log_start.h"
#include "base/names.h"

/* Starts zeroed. */
struct coverage {
	bool clocked;
	struct citation first, last;
	int64_t end_ns;		  /* of the last */
	LIST_OF(struct gap) gaps; /* the first few, as for the unread lines */
	LIST_OF(struct unread_line) unread;
	struct unread_line cut_pause; /* without text if there is none */
	struct names texts;
	double gap_ns;
	int64_t unread_count, dropped_lines;
	bool ran_to_end;
	struct log_start start;
};

/* Takes every event. */
static inline void coverage_take(struct coverage *coverage, const struct event *event)
{
	int64_t end_ns = event_end_ns(event);

	if (coverage->start.state == START_UNPROVEN)
		log_start_take(&coverage->start, event);
	if (!known(end_ns))
		return;
	if (!coverage->clocked || event->time_ns < coverage->first.time_ns) {
		/* What was under way when the log begins is stamped at its end, the first stamp. */
		if (event->type == EVENT_CYCLE || event->type == EVENT_STALL)
			return;
		coverage->first = cite(event);
	}
	if (!coverage->clocked || end_ns > coverage->end_ns) {
		coverage->last = cite(event);
		coverage->end_ns = end_ns;
		coverage->clocked = true;
	}
}

/* At a pause: a log that is still being written ends only until more of it comes. */
static inline void coverage_go_on(struct coverage *coverage)
{
	coverage->cut_pause.text = NULL;
	coverage->ran_to_end = false;
}

/* Also takes those that are no pause, cycle or safepoint. */
void coverage_take_other(struct coverage *coverage, const struct event *event);
void coverage_report(const struct coverage *coverage, struct diagnosis *diagnosis);
void coverage_release(struct coverage *coverage);

#endif

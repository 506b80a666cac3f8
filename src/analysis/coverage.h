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
void coverage_take(struct coverage *coverage, const struct event *event);
void coverage_report(const struct coverage *coverage, struct diagnosis *diagnosis);
void coverage_release(struct coverage *coverage);

#endif

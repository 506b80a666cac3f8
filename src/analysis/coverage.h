/* How much of the run the input covers: its ends, its gaps and the lines not understood. */
#ifndef GCSIFT_ANALYSIS_COVERAGE_H
#define GCSIFT_ANALYSIS_COVERAGE_H

#include "analysis/event_stats.h"
#include "analysis/log_start.h"

struct omission {
	struct moment moment;
	int64_t duration_ns; /* of a gap */
	char *text;	     /* of an unread line, or what a cut pause is */
};

struct omissions {
	struct omission *items; /* the first few */
	size_t count, capacity;
	struct event_stats all;
};

/* Starts zeroed. */
struct coverage {
	bool clocked;
	struct moment first, last;
	int64_t last_duration_ns; /* the run ends this long after `last` */
	int64_t end_ns;
	struct omissions gaps, unread;
	struct omission cut_pause; /* without text if there is none */
	int64_t dropped_lines;
	bool ran_to_end;
	struct log_start start;
};

/* Takes every event. */
void coverage_take(struct coverage *coverage, const struct event *event);
void coverage_report(const struct coverage *coverage, struct diagnosis *diagnosis);
void coverage_release(struct coverage *coverage);

#endif

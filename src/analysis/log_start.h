/* Whether a log begins after the JVM's first collection. */
#ifndef GCSIFT_ANALYSIS_LOG_START_H
#define GCSIFT_ANALYSIS_LOG_START_H

#include "model/event.h"

/* Starts zeroed. */
struct log_start {
	enum {
		START_UNPROVEN,
		START_ACCOUNTED_FOR, /* it is in the log, or a window leaves it out */
		START_LOST,
	} state;
	bool has_banner, has_collection;
	/* All that tells in a log without banner, ids or generations. */
	int64_t first_pause_uptime_ns, last_pause_ns, longest_interval_ns;
};

/* Takes every event, while the start is unproven. */
void log_start_take(struct log_start *start, const struct event *event);
void log_start_take_fact(struct log_start *start, const struct fact *fact);
bool log_start_is_lost(const struct log_start *start);

#endif

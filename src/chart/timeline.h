/* Turns the events of a run into the series that the charts draw over time. */
#ifndef GCSIFT_CHART_TIMELINE_H
#define GCSIFT_CHART_TIMELINE_H

#include "chart/readings.h"
#include "study/study.h"

#include <jansson.h>

/* Texts from the log, numbered from 1. */
struct text_numbers {
	json_t *numbers; /* by text, in the order of the numbers */
	const char *last;
	uint16_t last_number;
};

struct timeline {
	/* Time counts from the first time stamp. Without a clock, event n stands at n seconds. */
	struct readings readings;
	struct text_numbers files, causes;
	/* What the clocks read at time 0. All are UNKNOWN without a clock. */
	int64_t origin_ns, uptime_origin_ns, wall_origin_ns;

	/* What the next event is measured against. */
	struct log_moment now;
	bool is_now_kept; /* it is the last of the moments */
	size_t event_count;
	int64_t heap_used_bytes, heap_peak_bytes, capacities[SERIES_YOUNG_CAPACITY + 1];
	double unspread[SERIES_PROMOTION + 1]; /* the amount that each rate has yet to show */
};

/* Gives each study a timeline, which keeps none of the events' pointers. */
struct observer timeline_observer(void);

/* Of a study made with that observer. NULL where chart/select.c has dropped it. */
static inline struct timeline *study_timeline(const struct study *study)
{
	return study->observed;
}

static inline bool timeline_has(const struct timeline *timeline, enum series_id id)
{
	return timeline->readings.series[id].count > 0;
}

#endif

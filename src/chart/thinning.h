/*
 * Keeps series over time in bounded memory. When there are too many readings, a series keeps only
 * the lowest and highest of each column of time, and a rate the mean. What surrounds the longest
 * pauses, Full GCs and failures stays whole.
 */
#ifndef GCSIFT_CHART_THINNING_H
#define GCSIFT_CHART_THINNING_H

#include "chart/readings.h"

/* About what a page of 3 MB holds. */
#define MOST_TIMELINE_SIZE 900000

/* Their share of a page, in units of about two bytes. */
size_t readings_size(const struct readings *readings);
/* Thins the largest series, and the pauses last, until that size is reached if it can be. */
void readings_thin(struct readings *readings, size_t most);
/* Thins the largest of several runs, until together they have that size. */
void readings_thin_together(struct readings *const *runs, size_t count, size_t most);
/* Joins the readings of a rate until each covers that much time. The list may be a copy. */
void readings_join_rate(const struct readings *readings, struct reading_list *rate,
			int64_t width_ns);

#endif

/* Reads the charts of an HTML report as its script does. */
#ifndef GCSIFT_TESTS_PAGE_H
#define GCSIFT_TESTS_PAGE_H

#include "support/shell.h"

struct page_point {
	double x, y; /* times are in ms, and durations in ns; NAN ends a line */
	int64_t moment, line;
	const char *file, *cause;
	const char *heading, *text; /* of a point that is not in the timeline */
};

struct page_series {
	struct page_point *items;
	size_t count, capacity;
	double column_ms; /* 0 unless it is thinned */
};

/* The markup of the first chart of that name, or NULL. */
const char *chart_markup(const char *page, const char *chart);
/* Its description, or NULL. */
json_t *chart_plot(const char *page, const char *chart);
/* Empty if the chart or the series is not there. Without a name, all its series of markers. */
struct page_series chart_series(const char *page, const char *chart, const char *name);
/* What the script is told about the first run's timelines. */
json_t *page_explorer(const char *page);

/* NAN without points. */
double series_highest(struct page_series series);
/* "X:Y X:Y", with Y in that unit. */
const char *series_text(struct page_series series, double unit);

#endif

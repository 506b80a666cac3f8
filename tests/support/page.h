/* Reads what the charts of an HTML report say under the pointer. */
#ifndef GCSIFT_TESTS_PAGE_H
#define GCSIFT_TESTS_PAGE_H

#include "support/shell.h"

/* The markup of the first chart of that name, or NULL. */
const char *chart_markup(const char *page, const char *chart);
/* One line for each of its points: "HEADING|SERIES: TEXT|SERIES: TEXT". The chart must exist. */
const char *chart_tips(const char *page, const char *chart);

#endif

/* Chooses the charts of a report, at the finest grain that keeps the page small. */
#ifndef GCSIFT_REPORT_HTML_GALLERY_H
#define GCSIFT_REPORT_HTML_GALLERY_H

#include "report/fleet.h"
#include "report/html/chart.h"

/* The charts borrow from the fleet. */
struct charts gallery_of(const struct fleet *fleet);

#endif

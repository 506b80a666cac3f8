/* Chooses the charts of a report, at the finest grain that keeps the page small. */
#ifndef GCSIFT_CHART_SELECT_H
#define GCSIFT_CHART_SELECT_H

#include "chart/chart.h"
#include "study/fleet.h"

#define MOST_CHARTED_HISTORIES 12

/* The charts borrow from the fleet. */
struct charts select_charts(const struct fleet *fleet);

#endif

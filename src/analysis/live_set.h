/* The figures of the live set: its size at the end of the run, its peak and its trend. */
#ifndef GCSIFT_ANALYSIS_LIVE_SET_H
#define GCSIFT_ANALYSIS_LIVE_SET_H

#include "analysis/course.h"

/* Needs observed_s among the figures. */
void live_set_report(const struct steady_state *state, struct diagnosis *diagnosis);

#endif

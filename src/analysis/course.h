/* What the occupancy over time says of the live set's course: level, swinging, rising or a leak. */
#ifndef GCSIFT_ANALYSIS_COURSE_H
#define GCSIFT_ANALYSIS_COURSE_H

#include "analysis/growth.h"
#include "analysis/occupancy.h"

/* Two sizes within this factor are the same level. */
#define SAME_LEVEL 1.1
#define DAY_S 86400.0

/* Either size may be NAN. */
struct heap_limits {
	double heap_bytes;
	double room_bytes; /* the live set cannot rise far above it */
	bool may_grow;	   /* the maximum is unknown, and the heap has been growing */
};

struct rise {
	bool found;
	struct series_point from, to;
	struct growth_line line;
};

/* The run after start-up. It borrows from the history, until that takes another event. */
struct steady_state {
	const struct occupancy_history *history;
	struct heap_limits limits;
	double from_s, end_s;
	struct slice measured;
	struct slice recent;	/* those of the last quarter of the run, or else the last one */
	bool may_be_warming_up; /* the application has run for minutes only */
	bool fills_heap;	/* the last measurement leaves under a tenth of the room */

	enum course course;
	/* The climb of a leak, the rise, or a level that has lasted for a fifth of the run. */
	struct rise live;
	bool climbs;	       /* steadily, so that the rate tells what comes next */
	bool follows_classes;  /* it climbs, but at under half the pace of Metaspace */
	bool drifts;	       /* upward in the latest measurements, though not steadily */
	struct rise untested;  /* of the heap, with no old collection to tell garbage from a leak */
	struct rise unjudged;  /* any other rise of the heap, where the course is unknown */
	struct rise metaspace; /* a steady climb to the end of the run */
};

struct steady_state course_judge(const struct occupancy_history *whole, struct heap_limits limits);
/* Needs observed_s among the figures. */
void live_set_report(const struct steady_state *state, struct diagnosis *diagnosis);

#endif

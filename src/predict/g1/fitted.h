/* The G1 model's constants that were chosen to match real JVMs. docs/sizing.md has the method. */
#ifndef GCSIFT_PREDICT_G1_FITTED_H
#define GCSIFT_PREDICT_G1_FITTED_H

#include <stdbool.h>

/* Copying grows with eden, and levels off past so many logged edens: later where much survives. */
#define SATURATION 1.2
#define SATURATION_PER_SURVIVAL 15
/* The share of a pause that does not depend on what it copies. */
#define PAUSE_BASE_SHARE 0.2
/* Without details: survivors as a share of eden, where old grows by less than that and by more. */
#define QUIET_SURVIVAL 0.02
#define BUSY_SURVIVAL 0.1
/* Of growth that no old collection has tested, the share that is likely to be live. */
#define LIKELY_LIVE_SHARE 0.25
#define LIKELY_LIVE_OF_HEAP 0.5 /* at most, in a heap that someone would try */
#define START_UP_SHARE 0.08	/* of the allocation */

/* G1's forecasts are padded, and begin from built-in figures that fade with each pause. */
#define FORECAST_PADDING 1.25
#define SEED_PADDING 2
#define SEED_DECAY 0.8
#define SEED_SURVIVAL 0.8
#define SEED_SURVIVAL_DECAY 0.7
#define ROOM_PER_SURVIVOR 2.2
/* An eden within this share of a limit was held by it. */
#define AT_LIMIT 0.1
/* Forecasts that seem this far off were made for another goal than the default. */
#define OTHER_GOAL 3.0
#define GROWTH_PER_PAUSE 1.06 /* of a heap that spends too much time in pauses */

#define MARKED_BYTES_PER_S (500.0 * MB)
#define SLOW_MARKING 2
#define SLOW_UNSEEN_MARKING 4
#define REMARK_SHARE 0.3    /* of a cycle's garbage */
#define REGIONS_PER_FREED 2 /* in a mixed pause */
#define STRESSED_COPYING 1.5
#define NOTABLE_HUMONGOUS_SHARE 0.05 /* of the allocation */
#define MOSTLY_KEPT 0.5		     /* of them, by young pauses */

/* Beside humongous objects, the count turns on what a log cannot show of another heap. */
static const struct g1_case {
	double promotion;	     /* times the logged */
	double least_promoted_share; /* of what is copied: more pauses age it sooner */
	double object_regions;
	double failure_waste; /* old space that an evacuation failure takes, per byte lacking */
	/* These two apply where humongous objects hide the cost of copying. */
	double goal;	       /* times the real one, for the error of G1's forecast */
	double seen_copying;   /* it is measured beside humongous bytes of up to this multiple */
	bool may_undo_marking; /* where the JDK is not known */
} g1_cases[] = {
	{ 1, 0, 3, 4, 1, 1, false },	    /* the likely one */
	{ 0.4, 0, 6, 0, 1.25, 2, false },   /* few pauses */
	{ 1.3, 0.15, 3, 16, 0.6, 0, true }, /* many */
};

/* A heap below the logged one fits only at this multiple of the live set. */
#define LEAST_HEAP_PER_LIVE 2.0
#define LEAST_HEAP_PER_BOUND 1.6
#define SPARE_REGIONS 16

/* The replay's miss carries over by this power of the ratio of the heaps. */
#define CORRECTION_FADING 2

/* Factors that widen the ranges. */
#define YOUNG_MARGIN 1.15
#define YOUNG_SLACK 0.4	   /* pauses */
#define DOUBT_MARGIN 1.15  /* for each of: no details, a switch, humongous objects */
#define TIGHT_MARGIN 1.35  /* for each tight heap: the logged one, and the one to try */
#define POLICY_MARGIN 1.5  /* for another pause goal or growth, or pauses near the goal */
#define NEAR_GOAL 0.25	   /* of it: eden then follows the noise in the pauses */
#define UNSEEN_HUMONGOUS 2 /* times the pauses, in smaller regions */
#define PAUSE_MARGIN 1.8

#endif

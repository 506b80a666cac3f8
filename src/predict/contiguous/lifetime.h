/*
 * How long the application's objects live, counted in bytes allocated since their birth. A log
 * seldom settles that, so the fit yields the likeliest answer and the two extremes that it allows.
 */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_LIFETIME_H
#define GCSIFT_PREDICT_CONTIGUOUS_LIFETIME_H

#include "predict/contiguous/reconstruct.h"

/* Fewer completed young collections than this show nothing. */
#define FEWEST_COPIES 4

enum lifetime_case {
	LIKELY_CASE,
	BEST_CASE,
	WORST_CASE,
	CASE_COUNT
};

/*
 * Of the bytes that survive one logged eden, `second` also survive the next. `lasting` of them all
 * outlive the young generation, and the rest shrink by `decay` with each further eden.
 */
struct curve {
	double second, lasting, decay;
};

struct lifetime {
	struct curve curve;
	double permanent;	   /* bytes that start-up allocates and keeps */
	float fresh[MAX_KEPT_GCS]; /* the other bytes that survive each step's eden */
};

struct lifetimes {
	struct lifetime of[CASE_COUNT];
	double most_lasting; /* of all the curves that the log allows */
	size_t evidence;     /* completed young collections after start-up */
};

void lifetimes_fit(struct lifetimes *lifetimes, const struct reconstruction *work,
		   const struct layout *layout, const struct run *run);

/*
 * The bytes still live among the latest `edens` logged edens, over those among the latest one.
 * The log cannot tell how they spread inside that one: 0 puts them at its very end, 1 evenly.
 */
double curve_volume(const struct curve *curve, double edens, double spread);

#endif

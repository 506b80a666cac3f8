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
	float aged[MAX_KEPT_GCS];  /* what each step copied that had been copied before */
	float built[BLOCK_GCS];	   /* the part of `permanent` in each of the first steps */
	float fresh[MAX_KEPT_GCS]; /* the other bytes that survive a mean eden at each step */
};

struct lifetimes {
	struct lifetime of[CASE_COUNT];
	double most_lasting;   /* of all the curves that the log allows */
	double start_up_bytes; /* allocated until start-up has ended */
	size_t evidence;       /* completed young collections after start-up */
};

void lifetimes_fit(struct lifetimes *lifetimes, const struct reconstruction *work,
		   const struct layout *layout);

/*
 * The bytes still live among the latest `edens` logged edens, over those among the latest one.
 * The log cannot tell how they spread inside that one: 0 puts them at its very end, 1 evenly.
 */
double curve_volume(const struct curve *curve, double edens, double spread);

#endif

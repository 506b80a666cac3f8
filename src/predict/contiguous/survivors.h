/* A survivor space through a young collection: ageing, tenuring, overflow and the threshold. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_SURVIVORS_H
#define GCSIFT_PREDICT_CONTIGUOUS_SURVIVORS_H

#include "predict/workload.h"

/* Bytes by age; age 0 is what eden hands over. Permanent ones are those that start-up leaves. */
struct survivors {
	double mortal[OLDEST_AGE + 2], permanent[OLDEST_AGE + 2];
	int oldest;
	double total;
};

/* Lets objects die: of age k, the share survival[k] lives on. Returns what is left. */
double survivors_thin(struct survivors *survivors, const double *survival);
/* Copies those, and what lives in eden, to a space of that capacity. Returns what is promoted. */
double survivors_copy(struct survivors *survivors, double mortal, double permanent, int threshold,
		      double capacity);
/* HotSpot's dynamic threshold: the first age at which the table exceeds the desired size. */
int survivors_threshold(const struct survivors *survivors, double desired, int max_threshold);

static inline void survivors_clear(struct survivors *survivors)
{
	survivors->oldest = 0;
	survivors->total = 0;
}

#endif

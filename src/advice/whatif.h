/* The answer to "what if the JVM had run with these flags?" */
#ifndef GCSIFT_ADVICE_WHATIF_H
#define GCSIFT_ADVICE_WHATIF_H

#include "predict/forecast.h"

/* Owns its strings. */
struct whatif {
	char *withheld; /* why there is no forecast, or NULL */
	struct forecast forecast;
	struct layout layout;
	char *hint; /* how to narrow the ranges, or NULL */
};

/* Reads the flags to try. Fails on one that the model does not cover or the JVM would refuse. */
int whatif_read_flags(struct jvm_flags *flags, const char *text, struct error *err);
/* Fails where the flags do not fit this run's heap. Release the answer in either case. */
int whatif_ask(struct whatif *answer, const struct run *run, const struct diagnosis *diagnosis,
	       const struct workload *workload, const struct jvm_flags *flags, struct error *err);
void whatif_release(struct whatif *answer);

#endif

/* The answer to "what if the JVM had run with these flags?" */
#ifndef GCSIFT_PREDICT_WHATIF_H
#define GCSIFT_PREDICT_WHATIF_H

#include "predict/predictor.h"

/* Reads the flags to try. Fails on one that the model does not cover or the JVM would refuse. */
int whatif_read_flags(struct jvm_flags *flags, const char *text, struct error *err);
/*
 * The memory limit is in bytes, or NAN. Fails where the flags do not fit this run's heap. Release
 * the forecast in either case.
 */
int whatif_ask(struct forecast *forecast, const struct observed_run *observed,
	       const struct jvm_flags *flags, double memory_limit, struct error *err);

#endif

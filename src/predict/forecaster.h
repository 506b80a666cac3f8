/* Answers for one run by the model that covers it, or by proportion where that gives none. */
#ifndef GCSIFT_PREDICT_FORECASTER_H
#define GCSIFT_PREDICT_FORECASTER_H

#include "predict/demand.h"

struct forecaster {
	const struct observed_run *observed;
	struct demand demand;
	const struct predictor *predictor;
	void *model;   /* or NULL, */
	char *why_not; /* for this reason */
};

/* Only the collector among the flags counts here. */
void forecaster_open(struct forecaster *forecaster, const struct observed_run *observed,
		     const struct jvm_flags *flags);
/* Fails on flags that make no heap. Release the forecast in either case. */
int forecaster_ask(const struct forecaster *forecaster, const struct jvm_flags *flags,
		   struct forecast *forecast, struct error *err);
void forecaster_close(struct forecaster *forecaster);

#endif

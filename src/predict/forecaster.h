/* Answers for one run by the model that covers it, or by proportion where that gives none. */
#ifndef GCSIFT_PREDICT_FORECASTER_H
#define GCSIFT_PREDICT_FORECASTER_H

#include "predict/predictor.h"

struct forecaster {
	const struct observed_run *observed;
	const struct predictor *predictor;
	void *model;   /* or NULL, */
	char *why_not; /* for this reason */
};

/* For the run's work under that collector; COLLECTOR_UNKNOWN stands for its own. */
struct forecaster forecaster_open(const struct observed_run *observed, enum collector collector);
void forecaster_close(struct forecaster *forecaster);

/* Fails on flags that make no heap, whose fit is FIT_FAILS. Release the forecast in either case. */
int forecaster_ask(const struct forecaster *forecaster, const struct jvm_flags *flags,
		   struct forecast *forecast, struct error *err);
/* The same for flags in words, and without the forecast's strings: there is nothing to release. */
struct forecast forecaster_try(const struct forecaster *forecaster, const char *format, ...)
	PRINTF_LIKE(2, 3);
/* Whether a heap that is forecast to fit so is no worse than the logged one. */
bool fits_no_worse(const struct forecaster *forecaster, enum heap_fit fit);
/* As predictor->search(). Without a model there are no candidates. */
struct candidates forecaster_search(const struct forecaster *forecaster,
				    const struct search_goal *goal);

#endif

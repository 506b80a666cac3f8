/* A rough answer for another size of heap, where no simulation fits the log. */
#ifndef GCSIFT_PREDICT_PROPORTION_H
#define GCSIFT_PREDICT_PROPORTION_H

#include "predict/predictor.h"

/*
 * Takes a withheld forecast. Where the flags only size the heap and its young generation, it
 * gets ranges, and the reason becomes its hint.
 */
void forecast_by_proportion(const struct observed_run *observed, const struct jvm_flags *flags,
			    struct forecast *forecast);

#endif

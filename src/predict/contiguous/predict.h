/* Turns simulations of the likely, the best and the worst case into ranges. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_PREDICT_H
#define GCSIFT_PREDICT_CONTIGUOUS_PREDICT_H

#include "predict/contiguous/model.h"

/* Fills an empty forecast. */
void forecast_layout(const struct contiguous_model *model, const struct layout *layout,
		     bool initial_is_given, struct forecast *forecast);
/* As predictor->predict(). */
int contiguous_predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		       struct error *err);

#endif

/* What the logged work would cost under other flags, as ranges. */
#ifndef GCSIFT_PREDICT_FORECAST_H
#define GCSIFT_PREDICT_FORECAST_H

#include "analysis/diagnosis.h"

struct range {
	double low, estimate, high;
};

/* Whether the heap holds the logged load. */
enum heap_fit {
	FIT_UNKNOWN,
	FIT_FITS,
	FIT_TIGHT,
	FIT_FAILS,
	FIT_COUNT
};

/* NULL for the first. */
extern const char *const heap_fit_names[FIT_COUNT];

/* Owns its strings. What a model cannot predict is NAN. */
struct forecast {
	struct range ranges[FIGURE_COUNT];
	enum heap_fit fit;
	double eden_bytes, survivor_bytes, old_bytes, max_tenuring_threshold;
	char *withheld; /* why there are no ranges, or NULL */
	char *hint;	/* how to narrow them, or NULL */
	char *note;	/* how the flags were understood, or NULL */
};

/* The logged figure that a range stands beside: its young collections include G1's mixed ones. */
double forecast_logged(const double *figures, enum figure figure);

/* Stretches the range to hold the value. The first value is the estimate. */
void range_include(struct range *range, double value);
/* Also rounds the range of a count or a size. */
void range_widen(struct range *ranges, enum figure figure, double factor, double slack);
/* The factor by which a replay's miss on the logged settings carries over, up to that limit. */
double replay_correction(double logged, double replayed, double limit);

/* With nothing predicted. */
struct forecast empty_forecast(void);
void forecast_release(struct forecast *forecast);
/* "12 to 15", or one value where the ends read the same. The caller frees it. */
char *range_text(const struct forecast *forecast, enum figure figure);

#endif

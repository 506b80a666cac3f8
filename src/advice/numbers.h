/* Arithmetic that the parts of the model share. NAN is unknown. */
#ifndef GCSIFT_ADVICE_NUMBERS_H
#define GCSIFT_ADVICE_NUMBERS_H

#include "analysis/measure.h"

static inline double or_else(double value, double otherwise)
{
	return isnan(value) ? otherwise : value;
}

/* For known values. Unlike fmin() and fmax() these are one instruction, which the simulator needs.
 */
static inline double least(double a, double b)
{
	return a < b ? a : b;
}

static inline double most(double a, double b)
{
	return a > b ? a : b;
}

static inline double within(double value, double low, double high)
{
	return least(most(value, low), high);
}

static inline double square(double value)
{
	return value * value;
}

static inline double round_down(double value, double unit)
{
	return unit * floor(value / unit);
}

static inline double round_up(double value, double unit)
{
	return unit * ceil(value / unit);
}

/* The value at that share of the way from the smallest to the largest. Reorders the values. */
double quantile(double *values, size_t count, double share);
/* A step of about a sixteenth of the size or less, in which sizes read well: 1 MB, 2 MB, 4 MB... */
double size_step(double bytes);

#endif

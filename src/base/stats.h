/* Sums, means and quantiles. NAN is unknown. */
#ifndef GCSIFT_BASE_STATS_H
#define GCSIFT_BASE_STATS_H

#include "base/quantity.h"

#include <math.h>
#include <stddef.h>

/* NAN for UNKNOWN, so that what follows from it is unknown too and every comparison false. */
static inline double to_double(int64_t quantity)
{
	return known(quantity) ? (double)quantity : NAN;
}

/* UNKNOWN for NAN and for what does not fit. */
static inline int64_t to_int(double value)
{
	return fabs(value) < 9e18 ? (int64_t)value : UNKNOWN;
}

static inline double ratio(double part, double all)
{
	return all > 0 ? part / all : NAN;
}

static inline int64_t not_negative(int64_t quantity)
{
	return known(quantity) && quantity < 0 ? 0 : quantity;
}

/* Between two quantities that cannot be negative: 0 for a fall, and UNKNOWN if either is. */
static inline int64_t increase(int64_t from, int64_t to)
{
	return (from | to) < 0 ? UNKNOWN : max_known(to - from, 0);
}

static inline double to_ms(double ns)
{
	return ns / NS_PER_MS;
}

static inline double to_s(double ns)
{
	return ns / NS_PER_S;
}

/* Starts zeroed. A double cannot overflow, and is exact up to 100 days of nanoseconds. */
struct sum {
	int64_t count;
	double total;
};

/* Leaves out what is unknown. */
static inline void sum_add(struct sum *sum, int64_t quantity)
{
	if (known(quantity)) {
		sum->count++;
		sum->total += (double)quantity;
	}
}

static inline double sum_total(const struct sum *sum)
{
	return sum->count > 0 ? sum->total : NAN;
}

static inline double sum_mean(const struct sum *sum)
{
	return ratio(sum->total, (double)sum->count);
}

static inline double or_else(double value, double otherwise)
{
	return isnan(value) ? otherwise : value;
}

/* For known values. Unlike fmin() and fmax() these are one instruction, which the simulator needs.
 */
static inline double min(double a, double b)
{
	return a < b ? a : b;
}

static inline double max(double a, double b)
{
	return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
	return min(max(value, low), high);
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
/* The mean of the middle two where the count is even. Reorders the values. */
double median(double *values, size_t count);
/* A step of about a sixteenth of the size or less, in which sizes read well: 1 MB, 2 MB, 4 MB... */
double size_step(double bytes);

#endif

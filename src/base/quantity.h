#ifndef GCSIFT_BASE_QUANTITY_H
#define GCSIFT_BASE_QUANTITY_H

#include <stdbool.h>
#include <stdint.h>

/* An integer quantity that the log does not give. Doubles use NAN. */
#define UNKNOWN INT64_MIN

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)
#define KB INT64_C(1024)
#define MB (KB * KB)
#define GB (KB * MB)

static inline bool known(int64_t quantity)
{
	return quantity != UNKNOWN;
}

static inline int64_t known_or(int64_t quantity, int64_t otherwise)
{
	return known(quantity) ? quantity : otherwise;
}

/* Unknown if either side is, or if the result does not fit. */
static inline int64_t plus(int64_t a, int64_t b)
{
	int64_t sum;

	return known(a) && known(b) && !__builtin_add_overflow(a, b, &sum) ? sum : UNKNOWN;
}

static inline int64_t minus(int64_t a, int64_t b)
{
	int64_t rest;

	return known(a) && known(b) && !__builtin_sub_overflow(a, b, &rest) ? rest : UNKNOWN;
}

static inline int64_t times(int64_t a, int64_t b)
{
	int64_t product;

	return known(a) && known(b) && !__builtin_mul_overflow(a, b, &product) ? product : UNKNOWN;
}

/* Of the known ones. */
static inline int64_t max_known(int64_t a, int64_t b)
{
	return a > b ? a : b;
}

static inline int64_t min_known(int64_t a, int64_t b)
{
	return !known(b) || (known(a) && a < b) ? a : b;
}

/* False if either is unknown. */
static inline bool lies_within(int64_t a, int64_t b, int64_t slack)
{
	return minus(a, b) >= -slack && minus(a, b) <= slack;
}

/* These two are true if either is unknown. */
static inline bool may_lie_within(int64_t a, int64_t b, int64_t slack)
{
	return !known(a) || !known(b) || lies_within(a, b, slack);
}

static inline bool may_be_equal(int64_t a, int64_t b)
{
	return a == b || !known(a) || !known(b);
}

/* For qsort(). */
static inline int compare_numbers(int64_t a, int64_t b)
{
	return (a > b) - (a < b);
}

static inline int compare_doubles(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

#endif

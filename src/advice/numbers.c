#include "advice/numbers.h"

#include <stdlib.h>

static int by_value(const void *a, const void *b)
{
	double left = *(const double *)a, right = *(const double *)b;

	return (left > right) - (left < right);
}

double quantile(double *values, size_t count, double share)
{
	if (count == 0)
		return NAN;
	qsort(values, count, sizeof *values, by_value);
	return values[lround(share * (double)(count - 1))];
}

double size_step(double bytes)
{
	return MB * exp2(floor(log2(fmax(1, bytes / (16 * MB)))));
}

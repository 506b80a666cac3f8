#include "base/stats.h"

#include "base/quantity.h"

#include <stdlib.h>

double quantile(double *values, size_t count, double share)
{
	if (count == 0)
		return NAN;
	qsort(values, count, sizeof *values, compare_doubles);
	return values[lround(share * (double)(count - 1))];
}

double median(double *values, size_t count)
{
	if (count == 0)
		return NAN;
	qsort(values, count, sizeof *values, compare_doubles);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double size_step(double bytes)
{
	return MB * exp2(floor(log2(fmax(1, bytes / (16 * MB)))));
}

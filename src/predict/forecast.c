#include "predict/forecast.h"

#include "base/memory.h"
#include "base/stats.h"

#include <stdlib.h>
#include <string.h>

const char *const heap_fit_names[FIT_COUNT] = { NULL, "fits", "tight", "fails" };

double forecast_logged(const double *figures, enum figure figure)
{
	return figures[figure] +
	       (figure == FIGURE_YOUNG_COUNT ? or_else(figures[FIGURE_MIXED_COUNT], 0) : 0);
}

void range_include(struct range *range, double value)
{
	*range = (struct range){ fmin(range->low, value), or_else(range->estimate, value),
				 fmax(range->high, value) };
}

void range_widen(struct range *ranges, enum figure figure, double factor, double slack)
{
	struct range *range = &ranges[figure];

	range->low = max(0, range->low / factor - slack);
	range->high = range->high * factor + slack;
	if (figure_is_whole(figure))
		*range = (struct range){ round(range->low), round(range->estimate),
					 round(range->high) };
}

double replay_correction(double logged, double replayed, double limit)
{
	return clamp(or_else(ratio(logged, replayed), 1), 1 / limit, limit);
}

struct forecast empty_forecast(void)
{
	struct forecast forecast = { .eden_bytes = NAN, NAN, NAN, NAN };

	for (size_t i = 0; i < FIGURE_COUNT; i++)
		forecast.ranges[i] = (struct range){ NAN, NAN, NAN };
	return forecast;
}

void forecast_release(struct forecast *forecast)
{
	free(forecast->withheld);
	free(forecast->hint);
	free(forecast->note);
	forecast->withheld = forecast->hint = forecast->note = NULL;
}

char *range_text(const struct forecast *forecast, enum figure figure)
{
	struct short_text low = figure_words(figure, forecast->ranges[figure].low);
	struct short_text high = figure_words(figure, forecast->ranges[figure].high);

	if (strcmp(low.text, high.text) == 0)
		return xstrdup(low.text);
	return xasprintf("%s to %s", low.text, high.text);
}

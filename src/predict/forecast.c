#include "predict/forecast.h"

#include "base/memory.h"
#include "base/stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const enum figure forecast_figures[] = {
	FIGURE_YOUNG_COUNT,
	FIGURE_FULL_COUNT,
	FIGURE_PROMOTED_BYTES,
	FIGURE_PAUSE_TOTAL_MS,
};

const char *const heap_fit_names[FIT_COUNT] = { NULL, "fits", "tight", "fails" };

double forecast_logged(const struct diagnosis *diagnosis, enum figure figure)
{
	return diagnosis->figures[figure] +
	       (figure == FIGURE_YOUNG_COUNT ? or_else(diagnosis->figures[FIGURE_MIXED_COUNT], 0)
					     : 0);
}

void range_include(struct range *range, double value)
{
	*range = (struct range){ fmin(range->low, value), or_else(range->estimate, value),
				 fmax(range->high, value) };
}

void range_widen(struct range *range, double factor, double slack)
{
	range->low = max(0, range->low / factor - slack);
	range->high = range->high * factor + slack;
}

void range_round(struct range *range)
{
	*range = (struct range){ round(range->low), round(range->estimate), round(range->high) };
}

void forecast_init(struct forecast *forecast)
{
	*forecast = (struct forecast){ .eden_bytes = NAN, NAN, NAN, NAN };
	for (size_t i = 0; i < FIGURE_COUNT; i++)
		forecast->ranges[i] = (struct range){ NAN, NAN, NAN };
}

void forecast_release(struct forecast *forecast)
{
	free(forecast->withheld);
	free(forecast->hint);
	free(forecast->note);
}

char *range_text(const struct forecast *forecast, enum figure figure)
{
	struct short_text low = figure_words(figure, forecast->ranges[figure].low);
	struct short_text high = figure_words(figure, forecast->ranges[figure].high);

	if (strcmp(low.text, high.text) == 0)
		return xstrdup(low.text);
	return xasprintf("%s to %s", low.text, high.text);
}

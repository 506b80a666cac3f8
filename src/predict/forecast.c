#include "predict/forecast.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const enum figure forecast_figures[] = {
	FIGURE_YOUNG_COUNT,
	FIGURE_FULL_COUNT,
	FIGURE_PROMOTED_BYTES,
	FIGURE_PAUSE_TOTAL_MS,
};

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
}

char *range_text(const struct forecast *forecast, enum figure figure)
{
	struct short_text low = figure_words(figure, forecast->ranges[figure].low);
	struct short_text high = figure_words(figure, forecast->ranges[figure].high);

	if (strcmp(low.text, high.text) == 0)
		return xstrdup(low.text);
	return xasprintf("%s to %s", low.text, high.text);
}

/* What the logged work would cost under other flags, as ranges. */
#ifndef GCSIFT_PREDICT_FORECAST_H
#define GCSIFT_PREDICT_FORECAST_H

#include "predict/model.h"

struct range {
	double low, estimate, high;
};

enum forecast_figure {
	FORECAST_YOUNG_COUNT,
	FORECAST_FULL_COUNT,
	FORECAST_PROMOTED_BYTES,
	FORECAST_PAUSE_TOTAL_MS,
	FORECAST_FIGURE_COUNT
};

extern const enum figure forecast_figures[FORECAST_FIGURE_COUNT];

struct forecast {
	struct range ranges[FORECAST_FIGURE_COUNT];
	double longest_pause_ms;
};

/* For a layout that is neither adaptive nor growing. */
struct forecast forecast_of(const struct model *model, const struct layout *layout);
/* "12 to 15", or one value where the ends read the same. The caller frees it. */
char *range_text(const struct forecast *forecast, enum forecast_figure figure);

#endif

#include "predict/forecast.h"

#include "base/stats.h"
#include "predict/simulator.h"

#include <string.h>

const enum figure forecast_figures[FORECAST_FIGURE_COUNT] = {
	FIGURE_YOUNG_COUNT,
	FIGURE_FULL_COUNT,
	FIGURE_PROMOTED_BYTES,
	FIGURE_PAUSE_TOTAL_MS,
};

/* The replay's known miss on the logged settings carries over, within reason. */
static double correction(double logged, double replayed, double limit)
{
	return clamp(or_else(ratio(logged, replayed), 1), 1 / limit, limit);
}

static void include(struct forecast *forecast, const struct model *model,
		    const struct outcome *outcome, bool likely)
{
	const struct outcome *logged = &model->logged, *replayed = &model->replayed;
	double time_scale =
		correction(logged->pause_total_ns, replayed->pause_total_ns, 2) / NS_PER_MS;
	double promoted_scale = correction(logged->promoted_bytes, replayed->promoted_bytes,
					   model->history.sampled ? 1.5 : 1);
	double values[FORECAST_FIGURE_COUNT] = {
		outcome->young_count,
		outcome->full_count,
		outcome->promoted_bytes * promoted_scale,
		outcome->pause_total_ns * time_scale,
	};

	for (size_t i = 0; i < FORECAST_FIGURE_COUNT; i++) {
		struct range *range = &forecast->ranges[i];

		if (likely)
			*range = (struct range){ values[i], values[i], values[i] };
		range->low = min(range->low, values[i]);
		range->high = max(range->high, values[i]);
	}
	if (likely)
		forecast->longest_pause_ms = outcome->longest_pause_ns * time_scale;
}

static void widen(struct range *range, double factor, double slack)
{
	range->low = max(0, range->low / factor - slack);
	range->high = range->high * factor + slack;
}

static void round_off(struct range *range)
{
	*range = (struct range){ round(range->low), round(range->estimate), round(range->high) };
}

/* The margins are for what the model leaves out: copy buffers, timing, and the machine's noise. */
static void add_margins(struct forecast *forecast, const struct model *model)
{
	const struct reconstruction *history = &model->history;
	struct range *ranges = forecast->ranges;
	double blur = history->coarse ? 1.2 : history->has_ages ? 1.05 : 1.1;
	double full_miss = fabs(model->logged.full_count - model->replayed.full_count) /
			   max(1, max(model->logged.full_count, model->replayed.full_count));

	widen(&ranges[FORECAST_YOUNG_COUNT], history->coarse ? 1.05 : 1.02, 1);
	widen(&ranges[FORECAST_FULL_COUNT], 1.1 + full_miss / 2, 0);
	widen(&ranges[FORECAST_PROMOTED_BYTES], blur, MB);
	widen(&ranges[FORECAST_PAUSE_TOTAL_MS], 1.3, 0);
	for (size_t i = 0; i <= FORECAST_PROMOTED_BYTES; i++)
		round_off(&ranges[i]);
}

struct forecast forecast_of(const struct model *model, const struct layout *layout)
{
	struct forecast forecast;
	bool smaller_eden = layout_eden(layout, model->run->collector) < 0.95 * model->history.eden;

	for (enum outlook outlook = 0; outlook < OUTLOOK_COUNT; outlook++) {
		struct scenario scenario = scenario_of(outlook);
		struct outcome outcome;

		/* What Parallel logs as promoted includes the unused ends of its copy buffers. */
		if (outlook == BEST_CASE && model->run->collector == COLLECTOR_PARALLEL)
			scenario.load *= 0.9;
		outcome = simulate(model, layout, &scenario);
		include(&forecast, model, &outcome, outlook == OUTLOOK_LIKELY);
		if (!smaller_eden || outlook == OUTLOOK_LIKELY)
			continue;
		scenario.spread = outlook == BEST_CASE ? 0 : 0.6;
		outcome = simulate(model, layout, &scenario);
		include(&forecast, model, &outcome, false);
	}
	add_margins(&forecast, model);
	return forecast;
}

char *range_text(const struct forecast *forecast, enum forecast_figure figure)
{
	struct short_text low =
		figure_words(forecast_figures[figure], forecast->ranges[figure].low);
	struct short_text high =
		figure_words(forecast_figures[figure], forecast->ranges[figure].high);

	if (strcmp(low.text, high.text) == 0)
		return xstrdup(low.text);
	return xasprintf("%s to %s", low.text, high.text);
}

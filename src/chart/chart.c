#include "chart/chart.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Beyond this ratio, a linear axis would flatten the small values into one line. */
#define WIDEST_LINEAR_RATIO 100

struct chart_series *chart_add_series(struct chart *chart, const struct series_spec *spec)
{
	struct chart_series *series = APPEND(&chart->series);

	*series = (struct chart_series){ spec };
	return series;
}

struct chart_point *series_add_point(struct chart_series *series, double x, double x_end, double y)
{
	struct chart_point *point = APPEND(series);

	*point = (struct chart_point){ x, x_end, y, y };
	return point;
}

/* Nothing that happened is too short to be seen. */
double bar_length(const struct chart *chart, size_t nth)
{
	return fmax(chart->series.items->items[nth].high / chart->x.max, 0.004);
}

/* With room for the markers at either end. Takes the least value above 0. */
static struct axis axis_of_values(enum chart_measure measure, double least, double most)
{
	if (measure == MEASURE_THROUGHPUT)
		return (struct axis){ measure, fmax(100 - 1.1 * fmax(100 - least, 0.004), 0), 100 };
	if ((measure == MEASURE_NS || measure == MEASURE_COUNT) && least > 0 &&
	    most > WIDEST_LINEAR_RATIO * least)
		return (struct axis){ measure, least / 1.6, most * 1.6, .logarithmic = true };
	return (struct axis){ measure, 0, most > 0 ? most * 1.08 : 1 };
}

static void chart_release(struct chart *chart)
{
	for (size_t i = 0; i < chart->series.count; i++) {
		struct chart_series *series = &chart->series.items[i];

		for (size_t at = 0; at < series->count; at++) {
			free(series->items[at].heading);
			free(series->items[at].text);
		}
		free(series->items);
	}
	free(chart->series.items);
	free(chart->note);
	free(chart->picture);
}

/* Drops the series without points, and fits the y axis. Returns whether there is data. */
static bool fit_to_points(struct chart *chart)
{
	enum chart_measure measure = chart->spec->measure;
	double least = INFINITY, most = 0;
	bool has_data = false;
	size_t kept = 0;

	for (size_t i = 0; i < chart->series.count; i++) {
		const struct chart_series *series = &chart->series.items[i];

		for (size_t at = 0; at < series->count && series->spec->drawing != DRAW_SHADE;
		     at++) {
			const struct chart_point *point = &series->items[at];

			if (point->low > 0 || measure == MEASURE_THROUGHPUT)
				least = fmin(least, point->low);
			else if (point->high > 0)
				least = fmin(least, point->high);
			most = fmax(most, point->high);
			/* Limits, trends and gaps say nothing by themselves. */
			has_data |= series->spec->drawing != DRAW_DASHED;
		}
		if (series->count > 0)
			chart->series.items[kept++] = *series;
	}
	chart->series.count = kept;
	chart->y = axis_of_values(measure, fmin(least, most), most);
	return has_data;
}

void charts_add(struct charts *charts, const struct chart_spec *specs, struct chart_source source)
{
	for (const struct chart_spec *spec = specs; spec->name; spec++) {
		struct chart chart = { spec, source };

		for (const struct series_spec *series = spec->series; series->name; series++)
			chart_add_series(&chart, series);
		spec->fill(&chart);
		if (fit_to_points(&chart))
			*APPEND(charts) = chart;
		else
			chart_release(&chart);
	}
}

void charts_release(struct charts *charts)
{
	for (size_t i = 0; i < charts->count; i++)
		chart_release(&charts->items[i]);
	free(charts->items);
	*charts = (struct charts){ 0 };
}

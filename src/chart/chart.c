#include "chart/chart.h"

#include "base/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct chart_series *chart_add_series(struct chart *chart, const char *name, enum drawing drawing,
				      enum colour colour)
{
	struct chart_series *series = APPEND(&chart->series);

	*series = (struct chart_series){ name, drawing, colour };
	return series;
}

size_t chart_add_hover_point(struct chart *chart, double x, const char *format, ...)
{
	*APPEND(&chart->hover_points) = (struct hover_point){ x, FORMAT_ARGUMENTS(format) };
	return chart->hover_points.count - 1;
}

void point_describe(struct chart_point *point, enum measure measure, int64_t count)
{
	struct short_text low = measure_words(measure, point->low);
	struct short_text high = measure_words(measure, point->high);
	int length = strcmp(low.text, high.text) == 0
			     ? snprintf(point->text, sizeof point->text, "%.20s", high.text)
			     : snprintf(point->text, sizeof point->text, "%.20s – %.20s", low.text,
					high.text);

	if (count > 1)
		snprintf(point->text + length, sizeof point->text - (size_t)length, " (%.12s×)",
			 human_count((double)count).text);
}

void chart_fit(struct chart *chart, enum measure measure)
{
	double least = INFINITY, most = 0;
	size_t kept = 0;

	for (size_t i = 0; i < chart->series.count; i++) {
		const struct chart_series *series = &chart->series.items[i];

		for (size_t at = 0; at < series->count && series->drawing != DRAW_SHADE; at++) {
			const struct chart_point *point = &series->items[at];

			if (point->low > 0 || measure == MEASURE_THROUGHPUT)
				least = fmin(least, point->low);
			else if (point->high > 0)
				least = fmin(least, point->high);
			most = fmax(most, point->high);
		}
		if (series->count > 0)
			chart->series.items[kept++] = *series;
	}
	chart->series.count = kept;
	if (chart->shape == SHAPE_BARS)
		chart->y = (struct axis){ 0, (double)chart->hover_points.count };
	else
		chart->y = axis_of_values(measure, fmin(least, most), most);
}

void chart_free(struct chart *chart)
{
	if (!chart)
		return;
	for (size_t i = 0; i < chart->hover_points.count; i++)
		free(chart->hover_points.items[i].heading);
	for (size_t i = 0; i < chart->series.count; i++)
		free(chart->series.items[i].items);
	free(chart->hover_points.items);
	free(chart->series.items);
	free(chart->picture);
	free(chart);
}

void charts_release(struct charts *charts)
{
	for (size_t i = 0; i < charts->count; i++)
		chart_free(charts->items[i]);
	free(charts->items);
	*charts = (struct charts){ 0 };
}

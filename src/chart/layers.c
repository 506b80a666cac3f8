#include "chart/layers.h"

#include <math.h>

#define FEW_POINTS 40
#define MANY_POINTS 150
/* Of the axis: the least that a box may shrink to, so that nothing which happened is unseen. */
#define THINNEST_BOX 0.004

static void put_xy(const struct chart *chart, double x, double y, FILE *out)
{
	fprintf(out, "%.8g %.9g\n", axis_clamp(&chart->x, x), axis_clamp(&chart->y, y));
}

/* The end of the stretch of points that begins here and holds no gap. */
static size_t stretch_end(const struct chart_series *series, size_t from)
{
	do
		from++;
	while (from < series->count && !series->items[from].after_gap);
	return from;
}

static void put_tops(const struct chart *chart, const struct chart_series *series, size_t from,
		     size_t to, FILE *out)
{
	const struct chart_point *points = series->items;

	for (size_t i = from; i < to; i++) {
		if (i > from && i + 1 < to && points[i - 1].high == points[i].high &&
		    points[i].high == points[i + 1].high)
			continue;
		put_xy(chart, points[i].x, points[i].high, out);
		if (points[i].x_end != points[i].x)
			put_xy(chart, points[i].x_end, points[i].high, out);
	}
}

static void put_line(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	for (size_t from = 0, to; from < series->count; from = to) {
		to = stretch_end(series, from);
		put_tops(chart, series, from, to, out);
		fputs("\n", out);
	}
}

/* Through both ends of each range, the nearer first. */
static void put_zigzag(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	double y = 0;

	for (const struct chart_point *at = series->items; at < series->items + series->count;
	     at++) {
		bool rises = fabs(at->low - y) < fabs(at->high - y);

		if (at->after_gap)
			fputs("\n", out);
		if (at->low != at->high)
			put_xy(chart, at->x, rises ? at->low : at->high, out);
		y = rises ? at->high : at->low;
		put_xy(chart, at->x, y, out);
	}
}

static void put_band(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	for (size_t from = 0, to; from < series->count; from = to) {
		to = stretch_end(series, from);
		put_tops(chart, series, from, to, out);
		for (size_t i = to; i-- > from;)
			put_xy(chart, series->items[i].x, series->items[i].low, out);
		put_xy(chart, series->items[from].x, series->items[from].high, out);
		fputs("\n", out);
	}
}

static void put_area(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	for (size_t from = 0, to; from < series->count; from = to) {
		to = stretch_end(series, from);
		put_xy(chart, series->items[from].x, chart->y.min, out);
		put_tops(chart, series, from, to, out);
		put_xy(chart, series->items[to - 1].x_end, chart->y.min, out);
		fputs("\n", out);
	}
}

static bool is_range(const struct chart *chart, const struct chart_point *point)
{
	return axis_position(&chart->y, point->high) - axis_position(&chart->y, point->low) > 0.005;
}

static void put_extremes(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	for (const struct chart_point *at = series->items; at < series->items + series->count;
	     at++) {
		put_xy(chart, at->x, at->high, out);
		if (is_range(chart, at))
			put_xy(chart, at->x, at->low, out);
	}
}

static void put_ranges(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	for (const struct chart_point *at = series->items; at < series->items + series->count;
	     at++) {
		if (at->low == at->high)
			continue;
		put_xy(chart, at->x, at->low, out);
		put_xy(chart, at->x, at->high, out);
		fputs("\n", out);
	}
}

static void put_boxes(const struct chart *chart, const struct chart_series *series, FILE *out)
{
	double least_width = THINNEST_BOX * (chart->x.max - chart->x.min);
	double least_height = chart->y.logarithmic ? 0 : THINNEST_BOX * chart->y.max;
	bool is_shade = series->drawing == DRAW_SHADE;

	for (const struct chart_point *at = series->items; at < series->items + series->count;
	     at++) {
		double x_end = fmax(at->x_end, at->x + least_width);
		double low = is_shade ? chart->y.min : at->low;
		double high =
			is_shade ? chart->y.max : fmax(at->high, at->high > 0 ? least_height : 0);

		put_xy(chart, at->x, low, out);
		put_xy(chart, at->x, high, out);
		put_xy(chart, x_end, high, out);
		put_xy(chart, x_end, low, out);
		fputs("\n", out);
	}
}

static size_t count_ranges(const struct chart_series *series)
{
	size_t count = 0;

	for (size_t i = 0; i < series->count; i++)
		count += series->items[i].low != series->items[i].high;
	return count;
}

static bool has_ranges(const struct chart_series *series)
{
	return count_ranges(series) > 0;
}

/* A few ranges among single readings would make a band of odd triangles. */
static bool is_a_band(const struct chart_series *series)
{
	return count_ranges(series) > series->count / 2;
}

static bool is_alone(const struct chart_series *series)
{
	return series->count == 1;
}

static bool is_sparse(const struct chart_series *series)
{
	return series->count <= FEW_POINTS;
}

/* Its markers would be too small to have a shape. */
static bool is_crowded(const struct chart_series *series)
{
	return series->count > MANY_POINTS;
}

static bool has_room(const struct chart_series *series)
{
	return !is_crowded(series);
}

static bool is_a_line(const struct chart_series *series)
{
	return !is_a_band(series);
}

#define POLYGONS "filledcurves closed"

static const struct layer layers_of[DRAW_COUNT][4] = {
	[DRAW_BAND] = {
		{ "band", POLYGONS, "linewidth 1.5 fillstyle transparent solid 0.3 border", put_band, is_a_band, true },
		{ "line", "lines", "linewidth 2", put_zigzag, is_a_line, true },
		{ "dots", "points", "", put_extremes, is_sparse, false, 0.55, MARKER_DOT },
	},
	[DRAW_DASHED] = {
		{ "dashed", "lines", "linewidth 2 dashtype (10, 12)", put_line, NULL, true },
		{ "dots", "points", "", put_extremes, is_alone, false, 0.55, MARKER_DOT },
	},
	[DRAW_MARKERS] = {
		{ "range", "lines", "linewidth 0.35", put_ranges, has_ranges },
		{ "markers", "points", "", put_extremes, has_room, true, 1 },
		{ "crowd", "points", "", put_extremes, is_crowded, true, 0.6, MARKER_DOT },
	},
	[DRAW_CROSSES] = {
		{ "crosses", "points", "linewidth 2", put_extremes, NULL, true, 1.5, MARKER_CROSS },
	},
	[DRAW_RINGS] = {
		{ "rings", "points", "linewidth 1.5", put_extremes, NULL, true, 2.2, MARKER_RING },
	},
	[DRAW_STEPS] = {
		{ "line", "lines", "linewidth 2", put_line, NULL, true },
	},
	[DRAW_FILLED_STEPS] = {
		{ "area", POLYGONS, "fillstyle transparent solid 0.15 noborder", put_area },
		{ "line", "lines", "linewidth 2", put_line, NULL, true },
	},
	[DRAW_BOXES] = { { "boxes", POLYGONS, "fillstyle solid noborder", put_boxes, NULL, true } },
	[DRAW_SHADE] = { { "area", POLYGONS, "fillstyle transparent solid 0.15 noborder", put_boxes, NULL, true } },
};

const struct layer *series_layer(const struct chart_series *series, size_t nth)
{
	for (const struct layer *layer = layers_of[series->drawing]; layer->name; layer++)
		if ((!layer->is_needed || layer->is_needed(series)) && nth-- == 0)
			return layer;
	return NULL;
}

const char *chart_footnote(const struct chart *chart)
{
	for (size_t i = 0; i < chart->series.count; i++)
		if (chart->series.items[i].drawing == DRAW_BAND &&
		    is_a_band(&chart->series.items[i]))
			return "Bands span the lowest and highest values.";
	return "";
}

const struct palette_entry palette[COLOUR_COUNT] = {
	[COLOUR_BLUE] = { "blue", "#0072b2", MARKER_DOT },
	[COLOUR_SKY] = { "sky", "#56b4e9", MARKER_UP },
	[COLOUR_GREEN] = { "green", "#009e73", MARKER_SQUARE },
	[COLOUR_ORANGE] = { "orange", "#e69f00", MARKER_DOWN },
	[COLOUR_RED] = { "red", "#d55e00", MARKER_DIAMOND },
	[COLOUR_PURPLE] = { "purple", "#cc79a7", MARKER_PENTAGON },
	[COLOUR_GREY] = { "grey", "#7a8491", MARKER_SQUARE },
	[COLOUR_BLACK] = { "black", "#17202a", MARKER_DOT },
};

enum marker layer_marker(const struct layer *layer, const struct chart_series *series)
{
	return layer->marker ? layer->marker : palette[series->colour].marker;
}

double layer_marker_size(const struct layer *layer, const struct chart_series *series)
{
	return layer->marker_size > 1 && is_crowded(series) ? 0.6 * layer->marker_size
							    : layer->marker_size;
}

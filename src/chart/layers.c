#include "chart/layers.h"

#include "base/strbuf.h"

#include <stdlib.h>

#define FEW_POINTS 40
#define MANY_POINTS 100
/* Of the axis: the least that a shape may shrink to, so that nothing which happened is unseen. */
#define THINNEST 0.003

const char *const colour_values[COLOUR_COUNT] = { "#0072b2", "#56b4e9", "#009e73", "#e69f00",
						  "#d55e00", "#cc79a7", "#7a8491", "#17202a" };
/* gnuplot's point types: a dot, a triangle, a square and so on. */
static const int colour_markers[COLOUR_COUNT] = { 7, 9, 5, 11, 13, 15, 5, 7 };

static void put_xy(const struct picture *picture, double x, double y)
{
	fprintf(picture->out, "%.15g %.7g\n", picture_value(&picture->x, x),
		picture_value(&picture->y, y));
}

/* Through both ends of each range, the nearer first. */
static void put_line(const struct picture *picture, const struct chart_point *from,
		     const struct chart_point *to)
{
	double y = 0;

	for (const struct chart_point *at = from; at < to; at++) {
		bool rises = fabs(at->low - y) < fabs(at->high - y);

		if (at->low != at->high || at->x != at->x_end)
			put_xy(picture, at->x, rises ? at->low : at->high);
		y = rises ? at->high : at->low;
		put_xy(picture, at->x_end, y);
	}
}

static void put_tops(const struct picture *picture, const struct chart_point *from,
		     const struct chart_point *to)
{
	for (const struct chart_point *at = from; at < to; at++)
		if (at == from || at + 1 == to || at[-1].high != at->high || at[1].high != at->high)
			put_xy(picture, at->x, at->high);
}

static void put_band(const struct picture *picture, const struct chart_point *from,
		     const struct chart_point *to)
{
	put_tops(picture, from, to);
	for (; to > from; to--)
		put_xy(picture, to[-1].x, to[-1].low);
}

static void put_area(const struct picture *picture, const struct chart_point *from,
		     const struct chart_point *to)
{
	put_xy(picture, from->x, 0);
	put_line(picture, from, to);
	put_xy(picture, to[-1].x_end, 0);
}

static void put_extremes(const struct picture *picture, const struct chart_point *from,
			 const struct chart_point *to)
{
	for (const struct chart_point *at = from; at < to; at++) {
		put_xy(picture, at->x, at->high);
		if (at->low != at->high)
			put_xy(picture, at->x, at->low);
	}
}

/* For the key, which would show the dots below as a line. */
static void put_first(const struct picture *picture, const struct chart_point *from,
		      const struct chart_point *to)
{
	(void)to;
	put_xy(picture, from->x, from->high);
}

/* The round ends of very short lines, which take a fifth of the room of markers in an SVG. */
static void put_dots(const struct picture *picture, const struct chart_point *from,
		     const struct chart_point *to)
{
	double length = (picture->x.max - picture->x.min) / 3000;

	for (const struct chart_point *at = from; at < to; at++) {
		for (int end = at->low == at->high; end < 2; end++) {
			put_xy(picture, at->x, end ? at->high : at->low);
			put_xy(picture, at->x + length, end ? at->high : at->low);
			fputs("\n", picture->out);
		}
	}
}

static void put_ranges(const struct picture *picture, const struct chart_point *from,
		       const struct chart_point *to)
{
	for (const struct chart_point *at = from; at < to; at++) {
		if (at->low != at->high) {
			put_extremes(picture, at, at + 1);
			fputs("\n", picture->out);
		}
	}
}

static void put_box(const struct picture *picture, double x, double x_end, double y)
{
	put_xy(picture, x, 0);
	put_xy(picture, x, y);
	put_xy(picture, x_end, y);
	put_xy(picture, x_end, 0);
	fputs("\n", picture->out);
}

static void put_boxes(const struct picture *picture, const struct chart_point *from,
		      const struct chart_point *to)
{
	double least = picture->y.min > 0 ? 0 : THINNEST * picture->y.max;

	for (const struct chart_point *at = from; at < to; at++)
		put_box(picture, at->x, at->x_end, fmax(at->high, at->high > 0 ? least : 0));
}

static void put_shade(const struct picture *picture, const struct chart_point *from,
		      const struct chart_point *to)
{
	for (const struct chart_point *at = from; at < to; at++)
		put_box(picture, at->x, fmax(at->x_end, at->x + THINNEST * picture->x.max),
			picture->y.max);
}

/* What a series must be like to need a layer. */
enum {
	IF_BAND =
		1 << 0, /* a few ranges among single readings would make a band of odd triangles */
	IF_NO_BAND = 1 << 1,
	IF_RANGES = 1 << 2,
	IF_ALONE = 1 << 3,
	IF_SPARSE = 1 << 4,
	IF_ROOMY = 1 << 5,
	IF_CROWDED = 1 << 6,
};

static unsigned traits_of(const struct chart_series *series)
{
	size_t ranges = 0;

	for (size_t i = 0; i < series->count; i++)
		ranges += series->items[i].low != series->items[i].high;
	return (ranges > series->count / 2 ? IF_BAND : IF_NO_BAND) | (ranges ? IF_RANGES : 0) |
	       (series->count == 1 ? IF_ALONE : 0) | (series->count <= FEW_POINTS ? IF_SPARSE : 0) |
	       (series->count <= MANY_POINTS ? IF_ROOMY : IF_CROWDED);
}

#define FILL(style) "filledcurves closed fillstyle " style
#define DOTS "points pointtype 7 pointsize 0.6"

/* From the bottom. The first that a series needs stands for it in the key. */
static const struct layer {
	enum drawing drawing;
	unsigned condition;
	const char *style; /* NULL for the marker of the colour */
	void (*put_stretch)(const struct picture *picture, const struct chart_point *from,
			    const struct chart_point *to);
} layers[] = {
	{ DRAW_LINE, IF_BAND, FILL("transparent solid 0.3 border") " linewidth 1.2", put_band },
	{ DRAW_LINE, IF_NO_BAND, "lines linewidth 1.7", put_line },
	{ DRAW_LINE, IF_SPARSE, DOTS, put_extremes },
	{ DRAW_DASHED, 0, "lines linewidth 1.7 dashtype (8, 10)", put_tops },
	{ DRAW_DASHED, IF_ALONE, DOTS, put_extremes },
	{ DRAW_MARKERS, IF_ROOMY, NULL, put_extremes },
	{ DRAW_MARKERS, IF_CROWDED, DOTS, put_first },
	{ DRAW_MARKERS, IF_CROWDED, "lines linewidth 4.5", put_dots },
	{ DRAW_MARKERS, IF_RANGES, "lines linewidth 0.35", put_ranges },
	{ DRAW_CROSSES, 0, "points pointtype 2 pointsize 1.4 linewidth 1.7", put_extremes },
	{ DRAW_RINGS, 0, "points pointtype 6 pointsize 2.2 linewidth 1.4", put_extremes },
	{ DRAW_STEPS, 0, "lines linewidth 1.7", put_line },
	{ DRAW_FILLED_STEPS, 0, "lines linewidth 1.7", put_line },
	{ DRAW_FILLED_STEPS, 0, FILL("transparent solid 0.15 noborder"), put_area },
	{ DRAW_BOXES, 0, FILL("solid noborder"), put_boxes },
	{ DRAW_SHADE, 0, FILL("transparent solid 0.15 noborder"), put_shade },
};

static void put_block(const struct picture *picture, const struct layer *layer,
		      const struct chart_series *series, size_t number)
{
	const struct chart_point *end = series->items + series->count;

	fprintf(picture->out, "$data%zu << END\n", number);
	for (const struct chart_point *from = series->items, *to; from < end; from = to) {
		for (to = from + 1; to < end && !to->after_gap;)
			to++;
		layer->put_stretch(picture, from, to);
		fputs("\n", picture->out);
	}
	fputs("END\n", picture->out);
}

void layers_plot(const struct chart *chart, const struct picture *picture, size_t first_caption)
{
	struct strbuf plot = { 0 };
	size_t blocks = 0;

	for (size_t i = 0; i < chart->series.count; i++) {
		const struct chart_series *series = &chart->series.items[i];
		unsigned traits = traits_of(series);
		size_t first = blocks;

		for (const struct layer *layer = layers; layer < layers + COUNT_OF(layers);
		     layer++) {
			if (layer->drawing != series->spec->drawing || layer->condition & ~traits)
				continue;
			put_block(picture, layer, series, blocks);
			strbuf_join(&plot, ", ", "$data%zu %stitle caption(%zu) with ", blocks,
				    blocks == first ? "" : "no", first_caption + i);
			if (layer->style)
				strbuf_addf(&plot, "%s", layer->style);
			else
				strbuf_addf(&plot, "points pointtype %d",
					    colour_markers[series->spec->colour]);
			strbuf_addf(&plot, " linecolor rgb '%s'",
				    colour_values[series->spec->colour]);
			blocks++;
		}
	}
	fprintf(picture->out, "plot %s\n", plot.text);
	free(plot.text);
}

#include "chart/script.h"

#include "base/text.h"
#include "chart/layers.h"

#include <stdlib.h>
#include <string.h>

static const char svg_settings[] = {
#include "chart/svg.gp.inc"
};

static const char png_settings[] = {
#include "chart/png.gp.inc"
};

#define LONGEST_GUIDE 200
#define LONGEST_NAME 80
#define BAR_PIXELS 50
#define POINT_SIZE 1.25

/* The lines of $text. After the series' names come two for each bar. */
enum {
	LINE_X_TITLE = 5,
	LINE_FIRST_SERIES,
};

static bool is_inside_a_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* The mark in front keeps any text from ending the block. Too long a text loses its middle. */
static void put_text_line(const char *text, size_t longest, FILE *out)
{
	char *printable = text_printable(text ? text : "");
	size_t length = strlen(printable), head = longest / 4, tail = length - (longest - head);

	if (length <= longest) {
		fprintf(out, "|%s \n", printable);
	} else {
		while (is_inside_a_character(printable[head]))
			head--;
		while (is_inside_a_character(printable[tail]))
			tail++;
		fprintf(out, "|%.*s…%s \n", (int)head, printable, printable + tail);
	}
	free(printable);
}

static void put_texts(const struct chart *chart, FILE *out)
{
	fputs("$text << END\n", out);
	put_text_line(chart->title, LONGEST_NAME, out);
	put_text_line(chart->guide, LONGEST_GUIDE, out);
	put_text_line(chart->subject, LONGEST_NAME, out);
	put_text_line(chart_footnote(chart), LONGEST_NAME, out);
	put_text_line(chart->x.title.text, LONGEST_NAME, out);
	for (size_t i = 0; i < chart->series.count; i++)
		put_text_line(chart->series.items[i].name, LONGEST_NAME, out);
	for (size_t i = 0; i < chart->hover_points.count && chart->shape == SHAPE_BARS; i++) {
		put_text_line(chart->hover_points.items[i].heading, LONGEST_NAME, out);
		put_text_line(chart->series.items->items[i].text, LONGEST_NAME, out);
	}
	fputs("END\n", out);
}

/* A tick's label is a number with its unit, and a format to gnuplot. */
static void put_ticks(char name, const struct axis *axis, FILE *out)
{
	fprintf(out, axis->tick_count ? "set %ctics (" : "unset %ctics", name);
	for (size_t i = 0; i < axis->tick_count; i++) {
		const char *label = axis->ticks[i].label.text;

		fprintf(out, "'%s%s' %.17g%s", label, strchr(label, '%') ? "%" : "",
			axis->ticks[i].value, i + 1 < axis->tick_count ? ", " : ")");
	}
	fputs("\n", out);
}

static void put_bar_labels(const struct chart *chart, FILE *out)
{
	size_t line = LINE_FIRST_SERIES + chart->series.count;

	fputs("unset border\nset lmargin at screen 0.02\n", out);
	for (size_t i = 0; i < chart->hover_points.count; i++, line += 2) {
		fprintf(out, "set label caption(%zu) at graph 0, first %zu.3\n", line, i);
		fprintf(out, "set label caption(%zu) at graph 1, first %zu.3 right\n", line + 1, i);
	}
}

static void put_png_frame(const struct chart *chart, FILE *out)
{
	bool has_bars = chart->shape == SHAPE_BARS;
	size_t foot = has_bars ? 40 : chart->series.count > 4 ? 112 : 92;
	size_t body = has_bars			  ? BAR_PIXELS * chart->hover_points.count
		      : chart->shape == SHAPE_LOW ? 220
						  : 340;

	put_texts(chart, out);
	fprintf(out, "foot = %zu\nheight = %zu\n%s", foot, 78 + body + foot, png_settings);
	fprintf(out, "set xlabel caption(%d)\n", LINE_X_TITLE);
	put_ticks('x', &chart->x, out);
	put_ticks('y', &chart->y, out);
	if (has_bars)
		put_bar_labels(chart, out);
}

static void put_range(char name, const struct axis *axis, bool downwards, FILE *out)
{
	fprintf(out, "set %crange [%.17e:%.17e]\n", name, downwards ? axis->max : axis->min,
		downwards ? axis->min : axis->max);
	if (axis->logarithmic)
		fprintf(out, "set logscale %c\n", name);
}

static void put_element(const struct chart_series *series, size_t index, size_t nth, bool has_key,
			FILE *out)
{
	const struct layer *layer = series_layer(series, nth);

	fprintf(out, "$data%zu_%zu with %s linecolor rgb '%s' %s", index, nth, layer->style,
		palette[series->colour].rgb, layer->options);
	if (layer->marker_size > 0)
		fprintf(out, " pointtype %d pointsize %g", layer_marker(layer, series),
			POINT_SIZE * layer_marker_size(layer, series));
	if (has_key && layer->is_keyed)
		fprintf(out, " title caption(%zu)", LINE_FIRST_SERIES + index);
	else
		fputs(" notitle", out);
}

void script_put(const struct chart *chart, enum picture_format format, FILE *out)
{
	const struct chart_series *series = chart->series.items;
	const char *separator = "plot ";

	fputs("reset\nset encoding utf8\n", out);
	put_range('x', &chart->x, false, out);
	put_range('y', &chart->y, chart->shape == SHAPE_BARS, out);
	if (format == PICTURE_PNG)
		put_png_frame(chart, out);
	else
		fputs(svg_settings, out);
	for (size_t i = 0; i < chart->series.count; i++) {
		for (size_t nth = 0; series_layer(&series[i], nth); nth++) {
			fprintf(out, "$data%zu_%zu << END\n", i, nth);
			series_layer(&series[i], nth)->put_data(chart, &series[i], out);
			fputs("END\n", out);
		}
	}
	for (size_t i = 0; i < chart->series.count; i++) {
		for (size_t nth = 0; series_layer(&series[i], nth); nth++, separator = ", ") {
			fputs(separator, out);
			put_element(&series[i], i, nth, format == PICTURE_PNG, out);
		}
	}
	fputs("\n", out);
}

#include "chart/script.h"

#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"
#include "chart/layers.h"

#include <stdlib.h>
#include <string.h>

static const char common_settings[] = {
#include "chart/picture.gp.inc"
};

#define LONGEST_GUIDE 165
#define LONGEST_NAME 80
#define BAR_PIXELS 50
#define MINUTE_NS (60.0 * NS_PER_S)
#define HOUR_NS (60 * MINUTE_NS)
#define DAY_NS (24 * HOUR_NS)

/* The lines of $text. After the series' names come two for each bar. */
#define LINE_FIRST_SERIES 6

/* The last row of its measure that the axis is long enough for gives its unit and its labels. */
static const struct axis_unit {
	enum chart_measure measure;
	double length, size;
	const char *tics;
} axis_units[] = {
	{ MEASURE_COUNT, 0, 1, "1 format '%.0f'" },
	{ MEASURE_COUNT, 10, 1, "format '%.10g'" },
	{ MEASURE_BYTES, 0, KB, "format '%g KB'" },
	{ MEASURE_BYTES, 2 * MB, MB, "format '%g MB'" },
	{ MEASURE_BYTES, 2 * GB, GB, "format '%g GB'" },
	{ MEASURE_BYTES_PER_S, 0, KB, "format '%g KB/s'" },
	{ MEASURE_BYTES_PER_S, 2 * MB, MB, "format '%g MB/s'" },
	{ MEASURE_BYTES_PER_S, 2 * GB, GB, "format '%g GB/s'" },
	{ MEASURE_NS, 0, NS_PER_MS, "format '%.10g ms'" },
	{ MEASURE_NS, 20 * NS_PER_S, NS_PER_S, "format '%.10g s'" },
	{ MEASURE_PERCENT, 0, 1, "format '%g%%'" },
	{ MEASURE_THROUGHPUT, 0, 1, "format '%.8g%%'" },
	{ MEASURE_NINES, 0, 1, "('0%%' 0, '50%%' 0.30103, '90%%' 1, '99%%' 2, '99.9%%' 3)" },
	{ MEASURE_NINES, 3.5, 1,
	  "('0%%' 0, '90%%' 1, '99%%' 2, '99.9%%' 3, '99.99%%' 4, '99.999%%' 5)" },
	{ MEASURE_DATE, 0, NS_PER_S, "time format '%H:%M:%.3S'" },
	{ MEASURE_DATE, 15 * NS_PER_S, NS_PER_S, "time format '%H:%M:%S'" },
	{ MEASURE_DATE, 20 * MINUTE_NS, NS_PER_S, "time format '%H:%M'" },
	{ MEASURE_DATE, DAY_NS, NS_PER_S, "time format '%b %d %H:%M'" },
	{ MEASURE_DATE, 12 * DAY_NS, NS_PER_S, "time format '%Y-%m-%d'" },
	{ MEASURE_ELAPSED, 0, NS_PER_S, "format '%.12g s'" },
	{ MEASURE_ELAPSED, 10 * MINUTE_NS, MINUTE_NS, "format '%.12g min'" },
	{ MEASURE_ELAPSED, 5 * HOUR_NS, HOUR_NS, "format '%.12g h'" },
	{ MEASURE_ELAPSED, 5 * DAY_NS, DAY_NS, "format '%.12g d'" },
	{ MEASURE_ORDINAL, 0, NS_PER_S, "1 format '%.0f'" },
	{ MEASURE_ORDINAL, 12 * NS_PER_S, NS_PER_S, "format '%.10g'" },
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

/* As many of its sentences as fit a line. */
static void put_note(const char *note, FILE *out)
{
	char *start = xstrndup(note, strnlen(note, LONGEST_GUIDE)), *end = start + strlen(start);

	while (note[end - start] && end > start && strncmp(end, ". ", 2) != 0)
		end--;
	if (end > start && *end)
		end[1] = '\0';
	put_text_line(start, LONGEST_GUIDE, out);
	free(start);
}

static void put_texts(const struct chart *chart, FILE *out)
{
	const struct chart_series *series = chart->series.items;

	fputs("$text << END\n", out);
	put_text_line(chart->spec->title, LONGEST_NAME, out);
	put_text_line(chart->spec->guide, LONGEST_GUIDE, out);
	put_text_line(chart->source.subject, LONGEST_NAME, out);
	put_text_line(chart->x.title.text, LONGEST_NAME, out);
	put_note(chart->note ? chart->note : "", out);
	for (size_t i = 0; i < chart->series.count; i++)
		put_text_line(series[i].spec->name, LONGEST_NAME, out);
	for (size_t i = 0; i < series->count && chart->spec->shape == SHAPE_BARS; i++) {
		put_text_line(series->items[i].heading, LONGEST_NAME, out);
		put_text_line(series->items[i].text, LONGEST_NAME, out);
	}
	fputs("END\n", out);
}

static void put_frame(const struct chart *chart, enum picture_format format, FILE *out)
{
	bool is_png = format == PICTURE_PNG, has_bars = chart->spec->shape == SHAPE_BARS;
	size_t width = is_png ? PNG_WIDTH : chart->spec->shape == SHAPE_HALF ? 500 : 1000;
	size_t head = !is_png	    ? 14
		      : chart->note ? 98
				    : 78,
	       foot = has_bars			? 40
		      : chart->series.count > 4 ? (width < 1000 ? 128 : 104)
						: 84;
	size_t body = has_bars				? BAR_PIXELS * chart->series.items->count
		      : chart->spec->shape == SHAPE_LOW ? 220
							: 340;

	fprintf(out, "width = %zu; head = %zu; foot = %zu; height = %zu; stands_alone = %d\n",
		width, head, foot, head + (is_png ? body : body * 2 / 3) + foot, is_png);
	fprintf(out, "set terminal %s size width, height noenhanced rounded\n",
		is_png ? "pngcairo font 'sans,11' background '#ffffff'"
		       : "svg dynamic font 'sans-serif,11' fontscale 1.15");
	put_texts(chart, out);
	fputs(common_settings, out);
}

/* Each bar has a row one unit high, counted downwards, with its label in the upper half. */
static void put_bars(const struct chart *chart, FILE *out)
{
	const struct chart_series *bars = chart->series.items;

	fprintf(out,
		"unset border; unset tics; set lmargin at screen 0.02; set xrange [0:1]\n"
		"set yrange [%zu:0]\n",
		bars->count);
	for (size_t i = 0, line = LINE_FIRST_SERIES + 1; i < bars->count; i++, line += 2) {
		fprintf(out, "set label caption(%zu) at 0, %zu.3\n", line, i);
		fprintf(out, "set label caption(%zu) at 1, %zu.3 right\n", line + 1, i);
	}
	fputs("$bars << END\n", out);
	for (size_t i = 0; i < bars->count; i++)
		fprintf(out, "%g %zu.56 %zu.8\n", bar_length(chart, i), i, i);
	fprintf(out,
		"END\nplot $bars using 1:2:(0):1:2:3 with boxxyerror fillstyle solid noborder "
		"linecolor rgb '%s' title caption(%d)\n",
		colour_values[bars->spec->colour], LINE_FIRST_SERIES);
}

/* `margin` is the share of the axis that is added at either end, for the markers. */
static struct picture_axis put_axis(char name, const struct axis *axis, double margin, FILE *out)
{
	enum chart_measure measure =
		axis->measure == MEASURE_UPTIME ? MEASURE_ELAPSED : axis->measure;
	double length = axis->max - axis->min, room = axis->logarithmic ? 0 : margin * length;
	const struct axis_unit *unit = axis_units;
	struct picture_axis placed;

	for (size_t i = 0; i < COUNT_OF(axis_units); i++)
		if (axis_units[i].measure == measure && axis_units[i].length <= length)
			unit = &axis_units[i];
	placed = (struct picture_axis){ axis->min - room, axis->max + room, (double)axis->origin_ns,
					unit->size };
	fprintf(out, "set %crange [%.17e:%.17e]\nset %ctics %s\n", name,
		picture_value(&placed, placed.min), picture_value(&placed, placed.max), name,
		unit->tics);
	if (axis->logarithmic)
		fprintf(out, "set logscale %c\n", name);
	return placed;
}

void script_put(const struct chart *chart, enum picture_format format, FILE *out)
{
	struct picture_axis x, y;

	fputs("reset\nset encoding utf8\n", out);
	put_frame(chart, format, out);
	if (chart->spec->shape == SHAPE_BARS) {
		put_bars(chart, out);
		return;
	}
	x = put_axis('x', &chart->x, 0.01, out);
	y = put_axis('y', &chart->y, 0, out);
	layers_plot(chart, &(struct picture){ x, y, out }, LINE_FIRST_SERIES);
}

/* Fills the charts that have no time axis, from a diagnosis. */
#include "base/memory.h"
#include "base/short_text.h"
#include "chart/spec.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define MOST_BIN_LABELS 8
#define MOST_BARS 8

/* The nth of a row of columns, from 0, each one unit wide. */
static struct chart_point *add_column(struct chart_series *series, size_t nth, double height,
				      size_t hover_point)
{
	struct chart_point *point = APPEND(series);

	*point = (struct chart_point){ (double)nth + 0.06, (double)nth + 0.94, 0, height,
				       .hover_point = hover_point };
	return point;
}

static struct short_text bound_words(int64_t ns)
{
	return ns < NS_PER_S ? short_text_of("%g ms", (double)ns / NS_PER_MS)
			     : short_text_of("%g s", (double)ns / NS_PER_S);
}

/* The bound of 1, 2, 5, 10... below the first bin, or 0 if that holds shorter pauses too. */
static int64_t lowest_bound(const struct diagnosis *diagnosis)
{
	int64_t first = diagnosis->histogram.items->up_to_ns;
	int64_t bound = short_text_of("%" PRId64, first).text[0] == '5' ? first * 2 / 5 : first / 2;

	return diagnosis->percentiles.items->duration_ns > bound ? bound : 0;
}

void fill_histogram(struct chart *chart, const struct chart_spec *spec,
		    const struct chart_source *source)
{
	const struct diagnosis *diagnosis = source->studies[SIDE_BASE]->diagnosis;
	const struct histogram_bin *bins = diagnosis->histogram.items;
	struct chart_series *series =
		chart_add_series(chart, "Number of pauses", DRAW_BOXES, COLOUR_BLUE);
	size_t count = diagnosis->histogram.count, bins_per_label = count / MOST_BIN_LABELS + 1;
	double margin = count < 4 ? 1 : 0.3;

	(void)spec;
	chart->x = (struct axis){ -margin, (double)count + margin,
				  .title = { "Length of the pause" } };
	for (size_t i = 0; i < count; i++) {
		struct short_text from =
			bound_words(i ? bins[i - 1].up_to_ns : lowest_bound(diagnosis));
		struct short_text to = bound_words(bins[i].up_to_ns);
		double middle = (double)i + 0.5;
		struct chart_point *point;

		if (i == 0)
			axis_add_tick(&chart->x, 0, from);
		if ((i + 1) % bins_per_label == 0)
			axis_add_tick(&chart->x, (double)i + 1, to);
		if (bins[i].count == 0)
			continue;
		point = add_column(
			series, i, (double)bins[i].count,
			chart_add_hover_point(chart, middle, "%s to %s", from.text, to.text));
		snprintf(point->text, sizeof point->text, "%.26s (%.3g%%)",
			 human_count(point->high).text,
			 100 * point->high / diagnosis->figures[FIGURE_PAUSE_COUNT]);
	}
}

/* The axis counts nines: 90% lies at 1 and 99% at 2. The longest pause lies past all others. */
static double nines(double percentile, double pause_count)
{
	return fmin(-log10(1 - percentile / 100), log10(2 * pause_count));
}

static size_t percentile_hover_point(struct chart *chart, double x, double percentile)
{
	for (size_t i = 0; i < chart->hover_points.count; i++)
		if (chart->hover_points.items[i].x == x)
			return i;
	if (percentile <= 0 || percentile >= 100)
		return chart_add_hover_point(chart, x, "%s",
					     percentile <= 0 ? "Shortest" : "Longest");
	return chart_add_hover_point(chart, x, "Percentile %g", percentile);
}

void fill_percentiles(struct chart *chart, const struct chart_spec *spec,
		      const struct chart_source *source)
{
	double end = 0;

	for (const struct series_spec *line = spec->series; line->name; line++) {
		const struct diagnosis *diagnosis = source->studies[line->side]->diagnosis;
		struct chart_series *series =
			chart_add_series(chart, line->name, line->drawing, line->colour);

		for (size_t i = 0; i < diagnosis->percentiles.count; i++) {
			const struct percentile_point *at = &diagnosis->percentiles.items[i];
			double count = diagnosis->figures[FIGURE_PAUSE_COUNT];
			double x = nines(at->percentile, count);
			struct chart_point *point;

			if (at->percentile < 100 && x == nines(100, count))
				continue;
			point = APPEND(series);
			*point = (struct chart_point){
				x, x, (double)at->duration_ns, (double)at->duration_ns,
				.hover_point = percentile_hover_point(chart, x, at->percentile)
			};
			point_describe(point, MEASURE_NS, 1);
			end = fmax(end, x);
		}
	}
	chart->x = (struct axis){ -0.02 * end, 1.02 * end, .title = { "Percentile" } };
	axis_add_tick(&chart->x, 0, short_text_of("0%%"));
	if (end < 3)
		axis_add_tick(&chart->x, log10(2), short_text_of("50%%"));
	for (int nth = 1; nth <= end; nth++)
		axis_add_tick(&chart->x, nth, short_text_of("%.10g%%", 100 - pow(10, 2 - nth)));
}

void fill_ages(struct chart *chart, const struct chart_spec *spec,
	       const struct chart_source *source)
{
	const struct diagnosis *diagnosis = source->studies[SIDE_BASE]->diagnosis;
	struct chart_series *series =
		chart_add_series(chart, "Mean size", DRAW_BOXES, COLOUR_PURPLE);
	size_t shown = diagnosis->age_count < 6 ? 6 : diagnosis->age_count;

	chart->x = (struct axis){ 0, (double)shown, .title = { "Age, in collections survived" } };
	for (size_t i = 0; i < shown; i++)
		axis_add_tick(&chart->x, (double)i + 0.5, short_text_of("%zu", i + 1));
	for (size_t i = 0; i < diagnosis->age_count; i++) {
		double bytes = diagnosis->mean_age_bytes[i], survival = diagnosis->survival[i];
		struct chart_point *point;

		if (isnan(bytes))
			continue;
		point = add_column(series, i, bytes,
				   chart_add_hover_point(chart, (double)i + 0.5, "Age %zu", i + 1));
		snprintf(point->text, sizeof point->text, "%.20s%s",
			 measure_words(spec->measure, bytes).text,
			 isnan(survival) ? ""
					 : short_text_of(", %.0f%% live on", 100 * survival).text);
	}
}

static void add_bar(struct chart *chart, const struct tally *tally, double sum_ns)
{
	struct chart_series *series = chart->series.items;
	double row = (double)series->count, total_ns = (double)tally->total_ns;
	double share = sum_ns > 0 ? 100 * total_ns / sum_ns : 0;
	struct chart_point *point = APPEND(series);

	/* Rows count downwards. The label takes the upper half of each. */
	*point = (struct chart_point){ 0, total_ns, row + 0.56, row + 0.8,
				       .hover_point = chart_add_hover_point(
					       chart, row, "%s",
					       tally->name ? tally->name : "Not logged") };
	snprintf(point->text, sizeof point->text, "%.16s · %.5s · %.16s×",
		 human_duration(total_ns).text,
		 share >= 1 ? short_text_of("%.0f%%", share).text : "<1%",
		 human_count((double)tally->count).text);
	chart->x.max = fmax(chart->x.max, total_ns);
}

/* A phase that is part of another is left out, or its time would count twice. */
void fill_tallies(struct chart *chart, const struct chart_spec *spec,
		  const struct chart_source *source)
{
	const struct diagnosis *diagnosis = source->studies[SIDE_BASE]->diagnosis;
	const struct tallies *tallies = (const void *)((const char *)diagnosis + spec->tallies_at);
	struct tally others = { 0 };
	struct short_text others_name;
	size_t count = 0;
	double sum_ns = 0;

	chart_add_series(chart, "Total time · share · number", DRAW_BOXES, COLOUR_BLUE);
	chart->x = (struct axis){ 0, 1 };
	for (size_t i = 0; i < tallies->count; i++) {
		count += !tallies->items[i].nested;
		sum_ns += tallies->items[i].nested ? 0 : (double)tallies->items[i].total_ns;
	}
	/* The log may time the phases of only a few pauses. */
	if (tallies == &diagnosis->by_phase)
		sum_ns = fmax(sum_ns, diagnosis->figures[FIGURE_PAUSE_TOTAL_MS] * NS_PER_MS);
	for (size_t i = 0; i < tallies->count; i++) {
		const struct tally *tally = &tallies->items[i];

		if (tally->nested)
			continue;
		if (count <= MOST_BARS || chart->hover_points.count < MOST_BARS - 1) {
			add_bar(chart, tally, sum_ns);
			continue;
		}
		others.count += tally->count;
		others.total_ns = plus(others.total_ns, tally->total_ns);
	}
	others_name = short_text_of("%zu others", count - chart->hover_points.count);
	others.name = others_name.text;
	if (others.count > 0)
		add_bar(chart, &others, sum_ns);
}

/* Fills the charts that have no time axis, from a diagnosis. */
#include "base/memory.h"
#include "base/short_text.h"
#include "chart/catalogue.h"
#include "study/phrases.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define MOST_BARS 8

/* The one before it in 1, 2, 5, 10... */
static int64_t bound_below(int64_t bound)
{
	return short_text_of("%" PRId64, bound).text[0] == '5' ? bound * 2 / 5 : bound / 2;
}

void fill_histogram(struct chart *chart)
{
	const struct diagnosis *diagnosis = chart->source.studies[SIDE_BASE]->diagnosis;
	struct chart_series *series = chart->series.items;

	chart->x =
		(struct axis){ MEASURE_NS, INFINITY, 0, true, .title = { "Length of the pause" } };
	for (size_t i = 0; i < diagnosis->histogram.count; i++) {
		const struct histogram_bin *bin = &diagnosis->histogram.items[i];
		int64_t from_ns = max_known(bound_below(bin->up_to_ns), 1);
		double count = (double)bin->count;
		struct chart_point *point;

		/* The axis spans at least one power of ten, so that it has a label. */
		chart->x.min = fmin(chart->x.min, (double)from_ns / 2.5);
		chart->x.max = (double)bin->up_to_ns * 2.5;
		if (count == 0)
			continue;
		point = series_add_point(series, (double)from_ns * 1.04,
					 (double)bin->up_to_ns / 1.04, count);
		/* The first bin may hold shorter pauses too. */
		if (i == 0 && diagnosis->percentiles.items->duration_ns <= from_ns)
			from_ns = 0;
		point->heading = xasprintf("%s to %s", bound_words(from_ns).text,
					   bound_words(bin->up_to_ns).text);
		point->text = xasprintf("%s (%.3g%%)", human_count(count).text,
					100 * count / diagnosis->figures[FIGURE_PAUSE_COUNT]);
	}
}

/* The longest pause lies past all others. */
static double nines(double percentile, double pause_count)
{
	return fmin(-log10(1 - percentile / 100), log10(2 * pause_count));
}

void fill_percentiles(struct chart *chart)
{
	chart->x = (struct axis){ MEASURE_NINES, .title = { "Percentile" } };
	for (size_t nth = 0; nth < chart->series.count; nth++) {
		struct chart_series *series = &chart->series.items[nth];
		const struct diagnosis *diagnosis =
			chart->source.studies[series->spec->side]->diagnosis;

		for (size_t i = 0; i < diagnosis->percentiles.count; i++) {
			const struct percentile_point *at = &diagnosis->percentiles.items[i];
			double count = diagnosis->figures[FIGURE_PAUSE_COUNT];
			double x = nines(at->percentile, count);

			if (at->percentile < 100 && x == nines(100, count))
				continue;
			series_add_point(series, x, x, (double)at->duration_ns)->heading =
				at->percentile <= 0 ? xstrdup("Shortest")
				: at->percentile >= 100
					? xstrdup("Longest")
					: xasprintf("Percentile %g", at->percentile);
			chart->x.max = fmax(chart->x.max, x);
		}
	}
}

void fill_ages(struct chart *chart)
{
	const struct diagnosis *diagnosis = chart->source.studies[SIDE_BASE]->diagnosis;
	struct chart_series *series = chart->series.items;

	chart->x = (struct axis){ MEASURE_COUNT, 0.5, fmax((double)diagnosis->age_count, 6) + 0.5,
				  .title = { "Age, in collections survived" } };
	for (size_t i = 0; i < diagnosis->age_count; i++) {
		double bytes = diagnosis->mean_age_bytes[i], survival = diagnosis->survival[i];
		struct chart_point *point;

		if (isnan(bytes))
			continue;
		point = series_add_point(series, (double)i + 0.56, (double)i + 1.44, bytes);
		point->heading = xasprintf("Age %zu", i + 1);
		if (!isnan(survival))
			point->text = xasprintf("%s, %.0f%% live on", human_bytes(bytes).text,
						100 * survival);
	}
}

/* Takes the name over. */
static void add_bar(struct chart *chart, char *name, const struct tally *tally, double sum_ns)
{
	double ns = (double)tally->self_ns, share = sum_ns > 0 ? 100 * ns / sum_ns : 0;
	struct chart_point *point = series_add_point(chart->series.items, 0, 0, ns);

	point->heading = name;
	point->text = xasprintf("%s · %s · %s×", human_duration(ns).text,
				share >= 1 ? short_text_of("%.0f%%", share).text : "<1%",
				human_count((double)tally->count).text);
	chart->x.max = fmax(chart->x.max, ns);
}

static int by_falling_self(const void *left, const void *right)
{
	const struct tally *a = *(const struct tally *const *)left;
	const struct tally *b = *(const struct tally *const *)right;

	return a->self_ns != b->self_ns ? compare_numbers(b->self_ns, a->self_ns) : a < b ? -1 : 1;
}

/* A phase that holds others has only the rest of its time, so that none counts twice. */
void fill_tallies(struct chart *chart)
{
	const struct diagnosis *diagnosis = chart->source.studies[SIDE_BASE]->diagnosis;
	const struct tallies *tallies =
		(const void *)((const char *)diagnosis + chart->spec->tallies_at);
	const struct tally **parts = xcalloc(tallies->count + 1, sizeof *parts);
	struct tally others = { 0 };
	size_t count = 0;
	double sum_ns = 0;

	chart->x = (struct axis){ MEASURE_NS, 0, 1 };
	for (size_t i = 0; i < tallies->count; i++) {
		if (tallies->items[i].self_ns > 0) {
			parts[count++] = &tallies->items[i];
			sum_ns += (double)tallies->items[i].self_ns;
		}
	}
	qsort(parts, count, sizeof *parts, by_falling_self);
	/* The log may time the phases of only a few pauses. */
	if (tallies == &diagnosis->by_phase)
		sum_ns = fmax(sum_ns, diagnosis->figures[FIGURE_PAUSE_TOTAL_MS] * NS_PER_MS);
	for (size_t i = 0; i < count; i++) {
		const struct tally *part = parts[i];

		if (count <= MOST_BARS || i < MOST_BARS - 1) {
			add_bar(chart,
				xasprintf("%s%s", part->name ? part->name : "Not logged",
					  part->self_ns < part->total_ns ? ", less its parts" : ""),
				part, sum_ns);
		} else {
			others.count += part->count;
			others.self_ns = plus(others.self_ns, part->self_ns);
		}
	}
	if (others.count > 0)
		add_bar(chart, xasprintf("%zu others", count - (MOST_BARS - 1)), &others, sum_ns);
	free(parts);
}

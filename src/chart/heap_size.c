/* Fills the chart of what GC would cost in other heaps, as `gcsift size` predicts it. */
#include "base/memory.h"
#include "base/strbuf.h"
#include "chart/catalogue.h"
#include "predict/sizing.h"

#include <math.h>

static void add_size(struct chart_series *series, const struct size_point *size, double percent)
{
	struct chart_point *point;

	if (isnan(percent))
		return;
	point = series_add_point(series, size->heap, size->heap, percent);
	point->heading = xasprintf("Heap of %s%s", human_bytes(size->heap).text,
				   size->fit == FIT_TIGHT ? ", which is tight" : "");
	point->text = percent < 0.001 ? xstrdup("under 0.001%") : xasprintf("%.3g%%", percent);
}

static void add_sizes(struct chart *chart, const struct sizing *sizing)
{
	struct chart_series *series = chart->series.items;
	double fails_up_to = 0;

	for (const struct size_point *at = sizing->points; at < sizing->points + sizing->count;
	     at++) {
		double estimate = at->gc_time_pct.estimate;

		add_size(&series[SIZES_ESTIMATE], at, estimate);
		add_size(&series[SIZES_HIGH], at, at->gc_time_pct.high);
		add_size(&series[SIZES_LOW], at, at->gc_time_pct.low);
		add_size(&series[SIZES_SMALLEST_SAFE], at,
			 at->heap == sizing->smallest_safe ? estimate : NAN);
		add_size(&series[SIZES_AMPLE], at, at->heap == sizing->ample ? estimate : NAN);
		add_size(&series[SIZES_PRESENT], at, at->heap == sizing->present ? estimate : NAN);
		fails_up_to = at->fit == FIT_FAILS ? at->heap : fails_up_to;
		chart->x.max = 1.02 * at->heap;
	}
	if (fails_up_to > 0)
		series_add_point(&series[SIZES_FAILING], 0, fails_up_to, 0);
}

void fill_heap_sizes(struct chart *chart)
{
	struct observed_run observed = observed_of(chart->source.studies[SIDE_BASE]);
	struct strbuf note = { 0 };
	struct sizing sizing;
	size_t predicted = 0;

	sizing_of(&sizing, &observed);
	chart->x = (struct axis){ MEASURE_BYTES, .title = { "Size of the heap" } };
	for (size_t i = 0; i < sizing.count; i++)
		predicted += sizing.points[i].gc_time_pct.estimate > 0;
	if (predicted > 1)
		add_sizes(chart, &sizing);
	if (sizing.withheld)
		strbuf_addf(&note, "%s", sizing.withheld);
	if (sizing.note)
		strbuf_join(&note, " ", "%s", sizing.note);
	chart->note = note.text;
	sizing_release(&sizing);
}

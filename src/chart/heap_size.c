/* Fills the chart of what GC would cost in other heaps, as `gcsift size` predicts it. */
#include "base/memory.h"
#include "base/strbuf.h"
#include "chart/spec.h"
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

static void mark_size(struct chart *chart, const struct sizing *sizing, double heap,
		      const char *name, enum drawing drawing, enum colour colour)
{
	struct chart_series *series = chart_add_series(chart, name, drawing, colour);

	for (const struct size_point *at = sizing->points; at < sizing->points + sizing->count;
	     at++)
		if (at->heap == heap)
			add_size(series, at, at->gc_time_pct.estimate);
}

static void add_curves(struct chart *chart, const struct sizing *sizing)
{
	enum {
		ESTIMATE,
		HIGH,
		LOW,
		FAILS
	};
	struct chart_series *series;
	double fails_up_to = 0;

	chart_add_series(chart, "Time in GC", DRAW_LINE, COLOUR_BLUE);
	chart_add_series(chart, "At most", DRAW_DASHED, COLOUR_GREY);
	chart_add_series(chart, "At least", DRAW_DASHED, COLOUR_SKY);
	chart_add_series(chart, "Too small to run", DRAW_SHADE, COLOUR_RED);
	series = chart->series.items;
	for (const struct size_point *at = sizing->points; at < sizing->points + sizing->count;
	     at++) {
		add_size(&series[ESTIMATE], at, at->gc_time_pct.estimate);
		add_size(&series[HIGH], at, at->gc_time_pct.high);
		add_size(&series[LOW], at, at->gc_time_pct.low);
		fails_up_to = at->fit == FIT_FAILS ? at->heap : fails_up_to;
		chart->x.max = 1.02 * at->heap;
	}
	if (fails_up_to > 0)
		series_add_point(&series[FAILS], 0, fails_up_to, 0);
}

void fill_heap_sizes(struct chart *chart, const struct chart_spec *spec,
		     const struct chart_source *source)
{
	struct observed_run observed = observed_of(source->studies[SIDE_BASE]);
	struct strbuf note = { 0 };
	struct sizing sizing;
	size_t predicted = 0;

	(void)spec;
	sizing_of(&sizing, &observed);
	chart->x = (struct axis){ MEASURE_BYTES, .title = { "Size of the heap" } };
	for (size_t i = 0; i < sizing.count; i++)
		predicted += sizing.points[i].gc_time_pct.estimate > 0;
	if (predicted > 1) {
		add_curves(chart, &sizing);
		mark_size(chart, &sizing, sizing.smallest_safe, "Smallest safe heap", DRAW_MARKERS,
			  COLOUR_GREEN);
		mark_size(chart, &sizing, sizing.ample, "More buys little", DRAW_MARKERS,
			  COLOUR_ORANGE);
		mark_size(chart, &sizing, sizing.present, "Present heap", DRAW_RINGS, COLOUR_BLACK);
	}
	if (sizing.withheld)
		strbuf_addf(&note, "%s", sizing.withheld);
	if (sizing.note)
		strbuf_join(&note, " ", "%s", sizing.note);
	chart->note = note.text;
	sizing_release(&sizing);
}

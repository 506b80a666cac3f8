#include "render/html/comparison_page.h"

#include "chart/gnuplot.h"
#include "chart/spec.h"
#include "render/html/chart_view.h"
#include "render/html/page.h"
#include "render/view/comparison.h"
#include "study/phrases.h"

#include <stdlib.h>

static int write_page(const struct comparison *comparison, const struct chart_source *source,
		      const struct charts *charts, const char *path, struct error *err)
{
	char *name = run_name(&comparison->studies[SIDE_NEW]->run);
	json_t *view = comparison_view(comparison);
	struct page_timelines timelines = { 0 };
	int status;

	put_explorer(view, charts, NULL, source->studies, SIDE_COUNT, &timelines);
	view_flag(view, "one_clock", source_has_one_clock(source));
	json_put(view, "sections", chart_sections(charts, NULL));
	status = page_write("comparison", view, &timelines, name, path, err);
	json_decref(view);
	free(name);
	return status;
}

int comparison_page_write(const struct comparison *comparison, const char *path, struct error *err)
{
	struct chart_source source = {
		{ comparison->studies[SIDE_BASE], comparison->studies[SIDE_NEW] }, OVERVIEW_COLUMNS
	};
	struct charts charts = { 0 };
	int status;

	add_charts(&charts, comparison_chart_specs, &source);
	status = gnuplot_draw(&charts, PICTURE_SVG, err);
	if (status == 0)
		status = write_page(comparison, &source, &charts, path, err);
	charts_release(&charts);
	return status;
}

#include "render/html/comparison_page.h"

#include "chart/catalogue.h"
#include "chart/gnuplot.h"
#include "render/html/chart_view.h"
#include "render/html/page.h"
#include "render/view/comparison.h"
#include "study/phrases.h"

int comparison_page_write(const struct comparison *comparison, const char *path, struct error *err)
{
	const struct study *base = comparison->studies[SIDE_BASE];
	struct chart_source source = { { base, comparison->studies[SIDE_NEW] }, OVERVIEW_COLUMNS };
	struct page page = { 0 };
	int status;

	charts_add(&page.charts, comparison_chart_specs, source);
	status = gnuplot_draw(&page.charts, PICTURE_SVG, err);
	if (status == 0) {
		json_t *view = comparison_view(comparison);

		put_explorer(view, &page.charts, base, &page.timelines);
		view_flag(view, "one_clock", source_has_one_clock(&source));
		json_put(view, "sections", chart_sections(&page.charts, base));
		page_set_view(&page, "comparison", view, run_name(&source.studies[SIDE_NEW]->run));
		page_fit(&page);
		status = page_write(&page, path, err);
	}
	page_release(&page);
	return status;
}

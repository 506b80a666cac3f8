#include "render/html/comparison_page.h"

#include "base/memory.h"
#include "chart/gnuplot.h"
#include "chart/time_axis.h"
#include "render/html/page.h"
#include "render/html/run_view.h"
#include "study/phrases.h"
#include "study/verdict.h"

#include <stdlib.h>

static void put_sides(json_t *sides, const struct comparison *comparison)
{
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct study *study = comparison->studies[side];
		enum verdict verdict = verdict_of(study->diagnosis);
		json_t *view = view_append(sides);

		json_put(view, "is_base", json_boolean(side == SIDE_BASE));
		view_give(view, "name", run_name(&study->run));
		view_give(view, "description", run_description(study));
		view_put(view, "verdict", verdict_names[verdict]);
		view_put(view, "verdict_title", verdict_titles[verdict]);
		view_give(view, "sentence", verdict_sentence(study->diagnosis));
		put_blind_spots(view_list(view, "blind_spots"), study);
	}
}

static void put_figures(json_t *tables, const struct comparison *comparison)
{
	json_t *notable = view_list(view_append(tables), "figures"), *folded = view_append(tables);
	json_t *others = view_list(folded, "figures");

	json_put(folded, "folded", json_true());
	for (size_t i = 0; i < comparison->figures.count; i++) {
		const struct compared_figure *figure = &comparison->figures.items[i];
		json_t *row = view_append(figure->notable ? notable : others);

		view_put(row, "title", figure->title);
		view_put(row, "base", figure->words[SIDE_BASE].text);
		view_put(row, "new", figure->words[SIDE_NEW].text);
		view_put(row, "change", figure->change.text);
		if (figure->trend == TREND_BETTER || figure->trend == TREND_WORSE)
			view_put(row, "trend", trend_names[figure->trend]);
	}
}

static void put_flags(json_t *rows, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->flags.count; i++) {
		json_t *row = view_append(rows);

		view_put(row, "base", comparison->flags.items[i].words[SIDE_BASE]);
		view_put(row, "new", comparison->flags.items[i].words[SIDE_NEW]);
	}
}

static void put_findings(json_t *items, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->findings.count; i++) {
		const struct finding_change *change = &comparison->findings.items[i];
		enum side side = change->findings[SIDE_NEW] ? SIDE_NEW : SIDE_BASE;
		json_t *item = view_append(items);

		put_finding(item, &comparison->studies[side]->run, change->findings[side]);
		view_put(item, "fate", finding_fate(change));
		/* Its cause may have another fate, and so stand elsewhere. */
		view_put(item, "caused_by", NULL);
		if (side == SIDE_BASE)
			view_put(item, "remedy", NULL);
	}
}

static int write_page(const struct comparison *comparison, const struct chart_source *source,
		      const struct charts *charts, const char *path, struct error *err)
{
	char *name = run_name(&comparison->studies[SIDE_NEW]->run);
	json_t *view = json_object();
	int status;

	view_put(view, "sentence", comparison->sentence);
	json_put(view, "lengths_differ", json_boolean(comparison->lengths_differ));
	json_put(view, "flags_known", json_boolean(comparison->flags_known));
	json_put(view, "one_clock", json_boolean(source_has_one_clock(source)));
	put_sides(view_list(view, "sides"), comparison);
	put_figures(view_list(view, "tables"), comparison);
	put_flags(view_list(view, "flags"), comparison);
	put_findings(view_list(view, "findings"), comparison);
	json_put(view, "sections", chart_sections(charts, NULL));
	status = page_write("comparison", view, name, path, err);
	json_decref(view);
	free(name);
	return status;
}

int comparison_page_write(const struct comparison *comparison, const char *path, struct error *err)
{
	struct chart_source source = {
		{ comparison->studies[SIDE_BASE], comparison->studies[SIDE_NEW] }, BUCKET_COUNT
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

#include "render/whatif_output.h"

#include "base/stats.h"
#include "hotspot/collector.h"
#include "render/template.h"
#include "render/view/run.h"

static const enum figure forecast_figures[] = { FIGURE_YOUNG_COUNT, FIGURE_FULL_COUNT,
						FIGURE_PROMOTED_BYTES, FIGURE_PAUSE_TOTAL_MS };

const char *fit_style(enum heap_fit fit)
{
	static const char *const styles[FIT_COUNT] = { "faint", "healthy", "warning", "critical" };

	return styles[fit];
}

static void add_row(json_t *view, const struct diagnosis *diagnosis,
		    const struct forecast *forecast, enum figure figure)
{
	bool has_mixed = figure == FIGURE_YOUNG_COUNT && diagnosis->figures[FIGURE_MIXED_COUNT] > 0;
	double estimate = forecast->ranges[figure].estimate;
	json_t *row = view_add(view, "rows");

	view_put(row, "title", has_mixed ? "Young and mixed GCs" : figure_table[figure].title);
	view_put(row, "logged",
		 figure_words(figure, forecast_logged(diagnosis->figures, figure)).text);
	view_put(row, "estimate", figure_words(figure, estimate).text);
	if (!isnan(estimate))
		view_give(row, "range", range_text(forecast, figure));
}

void whatif_print(const struct study *study, const char *flags, const struct forecast *forecast,
		  struct terminal *terminal)
{
	json_t *view = json_object();

	view_give(view, "description", run_description(study));
	view_put(view, "flags", flags);
	view_put(view, "fit", heap_fit_names[forecast->fit]);
	view_put(view, "style", fit_style(forecast->fit));
	if (forecast->fit != FIT_UNKNOWN)
		view_flag(view, heap_fit_names[forecast->fit], true);
	view_flag(view, "is_concurrent", has_trait(&study->run, TRAIT_CONCURRENT_EVACUATION));
	view_put(view, "withheld", forecast->withheld);
	view_bytes(view, "eden", to_int(forecast->eden_bytes));
	view_bytes(view, "survivor", to_int(forecast->survivor_bytes));
	view_bytes(view, "old", to_int(forecast->old_bytes));
	view_number(view, "threshold", to_int(forecast->max_tenuring_threshold));
	if (!isnan(forecast->ranges[FIGURE_CYCLE_COUNT].estimate))
		add_row(view, study->diagnosis, forecast, FIGURE_CYCLE_COUNT);
	for (size_t i = 0; i < COUNT_OF(forecast_figures) && !forecast->withheld; i++)
		add_row(view, study->diagnosis, forecast, forecast_figures[i]);
	if (forecast->note && !forecast->withheld)
		view_add_text(view, "remarks", xstrdup(forecast->note));
	if (forecast->hint)
		view_add_text(view, "remarks", xstrdup(forecast->hint));
	text_fill("{{>whatif.txt}}", view, terminal);
}

json_t *range_json(enum figure figure, const struct range *range)
{
	json_t *object = json_object();

	json_put(object, "low", json_of_figure(figure, range->low));
	json_put(object, "estimate", json_of_figure(figure, range->estimate));
	json_put(object, "high", json_of_figure(figure, range->high));
	return object;
}

static void put_figure(json_t *document, const struct diagnosis *diagnosis,
		       const struct forecast *forecast, enum figure figure)
{
	json_t *object = range_json(figure, &forecast->ranges[figure]);

	json_put(object, "logged",
		 json_of_figure(figure, forecast_logged(diagnosis->figures, figure)));
	if (figure == FIGURE_YOUNG_COUNT)
		json_put(object, "logged_mixed",
			 json_of_figure(figure, diagnosis->figures[FIGURE_MIXED_COUNT]));
	json_put(document, figure_table[figure].name, object);
}

static json_t *layout_json(const struct forecast *forecast)
{
	json_t *object;

	if (isnan(forecast->eden_bytes))
		return json_null();
	object = json_object();
	json_put(object, "eden_bytes", json_of_integer(to_int(forecast->eden_bytes)));
	json_put(object, "survivor_bytes", json_of_integer(to_int(forecast->survivor_bytes)));
	json_put(object, "old_bytes", json_of_integer(to_int(forecast->old_bytes)));
	json_put(object, "max_tenuring_threshold",
		 json_of_integer(to_int(forecast->max_tenuring_threshold)));
	return object;
}

json_t *whatif_json(const struct study *study, const char *flags, const struct forecast *forecast)
{
	json_t *document = json_object();

	json_put(document, "schema", json_integer(1));
	json_put(document, "flags", json_of_text(flags));
	json_put(document, "fit", json_of_text(heap_fit_names[forecast->fit]));
	for (size_t i = 0; i < COUNT_OF(forecast_figures); i++)
		put_figure(document, study->diagnosis, forecast, forecast_figures[i]);
	put_figure(document, study->diagnosis, forecast, FIGURE_CYCLE_COUNT);
	json_put(document, "note", json_of_text(forecast->note));
	json_put(document, "layout", layout_json(forecast));
	json_put(document, "withheld", json_of_text(forecast->withheld));
	json_put(document, "hint", json_of_text(forecast->hint));
	return document;
}

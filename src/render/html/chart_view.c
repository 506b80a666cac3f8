#include "render/html/chart_view.h"

#include "base/short_text.h"
#include "chart/layers.h"
#include "render/html/svg.h"

#include <math.h>
#include <string.h>

static const char *const shape_names[SHAPE_COUNT] = { "tall", "low", "half", "bars" };

static void put_ticks(json_t *ticks, const struct axis *axis)
{
	for (size_t i = 0; i < axis->tick_count; i++) {
		json_t *tick = json_add_object(ticks);
		double position = axis_position(axis, axis->ticks[i].value);

		view_put(tick, "at", short_text_of("%.2f", 100 * position).text);
		view_put(tick, "label", axis->ticks[i].label.text);
	}
}

static void put_legend(json_t *legend, const struct chart *chart)
{
	for (size_t i = 0; i < chart->series.count; i++) {
		const struct chart_series *series = &chart->series.items[i];
		const struct layer *layer = series_layer(series, 0);
		json_t *key = json_add_object(legend);

		for (size_t nth = 1; !layer->is_keyed; nth++)
			layer = series_layer(series, nth);
		view_put(key, "name", series->name);
		view_put(key, "kind", layer->name);
		view_put(key, "colour", palette[series->colour].name);
		if (layer->marker_size > 0)
			json_put(key, "marker", json_integer(layer_marker(layer, series)));
	}
}

/* For page.js: a list of [x of 10,000, heading, series, text, series, text...]. */
static json_t *hover_points_of(const struct chart *chart)
{
	json_t *hover_points = json_array();

	for (size_t i = 0; i < chart->hover_points.count; i++) {
		const struct hover_point *hover_point = &chart->hover_points.items[i];
		int x = (int)lround(10000 * axis_position(&chart->x, hover_point->x));

		json_array_append_new(hover_points,
				      json_pack("[io]", x, view_text(hover_point->heading)));
	}
	for (size_t i = 0; i < chart->series.count; i++) {
		const struct chart_series *series = &chart->series.items[i];

		for (size_t at = 0; at < series->count; at++) {
			json_t *hover_point =
				json_array_get(hover_points, series->items[at].hover_point);

			if (!hover_point)
				continue;
			json_array_append_new(hover_point, json_integer((json_int_t)i));
			json_array_append_new(hover_point, view_text(series->items[at].text));
		}
	}
	return hover_points;
}

static void put_bars(json_t *bars, const struct chart *chart)
{
	for (size_t i = 0; i < chart->hover_points.count; i++) {
		json_t *bar = json_add_object(bars);

		view_put(bar, "name", chart->hover_points.items[i].heading);
		view_put(bar, "text", chart->series.items->items[i].text);
	}
}

static void put_chart(json_t *view, const struct chart *chart)
{
	view_put(view, "chart", chart->name);
	view_put(view, "title", chart->title);
	view_put(view, "guide", chart->guide);
	view_put(view, "footnote", chart_footnote(chart));
	view_put(view, "shape", shape_names[chart->shape]);
	view_put(view, "x_title", chart->x.title.text);
	put_ticks(view_list(view, "x_ticks"), &chart->x);
	put_ticks(view_list(view, "y_ticks"), &chart->y);
	put_legend(view_list(view, "legend"), chart);
	json_put(view, "layers", svg_layers(chart));
	if (chart->shape == SHAPE_BARS)
		put_bars(view_list(view, "bars"), chart);
	else
		json_put(view, "hover_points", hover_points_of(chart));
}

json_t *section_named(json_t *sections, const char *heading)
{
	for (size_t i = 0; i < json_array_size(sections); i++) {
		json_t *section = json_array_get(sections, i);

		if (strcmp(json_string_value(json_object_get(section, "heading")), heading) == 0)
			return section;
	}
	return NULL;
}

json_t *chart_sections(const struct charts *charts, const void *owner)
{
	json_t *sections = json_array();

	for (size_t i = 0; i < charts->count; i++) {
		const struct chart *chart = charts->items[i];
		json_t *section = section_named(sections, chart->section);

		if (chart->owner != owner)
			continue;
		if (!section) {
			section = json_add_object(sections);
			view_put(section, "heading", chart->section);
			view_put(section, "anchor",
				 short_text_of("%s%s", chart->file_prefix.text, chart->name).text);
			view_list(section, "charts");
		}
		put_chart(json_add_object(json_object_get(section, "charts")), chart);
	}
	return sections;
}

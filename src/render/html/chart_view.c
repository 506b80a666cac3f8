#include "render/html/chart_view.h"

#include "base/base64.h"
#include "base/short_text.h"
#include "base/stats.h"

#include <stdlib.h>
#include <string.h>

/* The names that the style sheet and the script know. */
static const char *const shape_names[SHAPE_COUNT] = { "tall", "low", "half", "bars" };
static const char *const colour_names[COLOUR_COUNT] = { "blue", "sky",	  "green", "orange",
							"red",	"purple", "grey",  "black" };
static const char *const drawing_names[DRAW_COUNT] = { "line",	  "dashed", "markers",
						       "crosses", "rings",  "steps",
						       "filled",  "boxes",  "shade" };
static const char *const measure_names[] = { "count",	"bytes",      "rate",	"duration",
					     "percent", "throughput", "nines",	"date",
					     "uptime",	"elapsed",    "ordinal" };

static bool is_over_time(const struct chart *chart)
{
	return chart->spec->shape == SHAPE_TALL || chart->spec->shape == SHAPE_LOW;
}

/* The script counts time in milliseconds. */
static double on_axis(const struct axis *axis, double value)
{
	return axis->measure >= MEASURE_DATE ? to_ms(value) : value;
}

static json_t *axis_view(const struct axis *axis)
{
	return json_pack("{sssososbso}", "measure", measure_names[axis->measure], "min",
			 json_of_real(on_axis(axis, axis->min)), "max",
			 json_of_real(on_axis(axis, axis->max)), "logarithmic", axis->logarithmic,
			 "origin", json_of_ms(axis->origin_ns));
}

/* Either the timeline's series that it draws, or its `points`: [x, y, x_end, heading, text]. */
static json_t *series_view(const struct chart *chart, const struct chart_series *series)
{
	json_t *view = json_pack("{sssssssi}", "name", series->spec->name, "drawing",
				 drawing_names[series->spec->drawing], "colour",
				 colour_names[series->spec->colour], "side", series->spec->side);

	for (size_t i = 0; series->is_overview && i <= series->spec->more_ids; i++)
		json_array_append_new(view_list(view, "ids"),
				      json_integer(series->spec->id + (json_int_t)i));
	for (size_t i = 0; i < series->count && !series->is_overview; i++) {
		const struct chart_point *at = &series->items[i];

		json_array_append_new(view_list(view, "points"),
				      json_pack("[ooooo]", json_of_real(on_axis(&chart->x, at->x)),
						json_of_real(at->high),
						json_of_real(on_axis(&chart->x, at->x_end)),
						view_text(at->heading), view_text(at->text)));
	}
	return view;
}

static void put_bars(json_t *view, const struct chart *chart)
{
	const struct chart_series *bars = chart->series.items;

	view_put(view, "key", bars->spec->name);
	for (size_t i = 0; i < bars->count; i++) {
		json_t *bar = view_add(view, "bars");

		view_put(bar, "name", bars->items[i].heading);
		view_put(bar, "text", bars->items[i].text);
		view_real(bar, "percent", 100 * bar_length(chart, i));
	}
}

static void put_plot(json_t *view, const struct chart *chart)
{
	json_t *plot = json_pack("{soso}", "x", axis_view(&chart->x), "y", axis_view(&chart->y));
	char *picture = chart->picture ? base64_of(chart->picture, chart->picture_size) : NULL;

	for (size_t i = 0; i < chart->series.count; i++)
		json_array_append_new(view_list(plot, "series"),
				      series_view(chart, &chart->series.items[i]));
	json_put(view, "plot", plot);
	view_put(view, "x_title", chart->x.title.text);
	json_put(view, "picture", picture ? json_string_nocheck(picture) : json_null());
	free(picture);
}

static void put_chart(json_t *view, const struct chart *chart)
{
	view_put(view, "chart", chart->spec->name);
	view_put(view, "title", chart->spec->title);
	view_put(view, "guide", chart->spec->guide);
	view_put(view, "note", chart->note);
	view_put(view, "shape", shape_names[chart->spec->shape]);
	view_flag(view, "over_time", is_over_time(chart));
	if (chart->spec->shape == SHAPE_BARS)
		put_bars(view, chart);
	else
		put_plot(view, chart);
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
		const struct chart *chart = &charts->items[i];
		json_t *section = section_named(sections, chart->spec->section);

		if (chart_owner(chart) != owner)
			continue;
		if (!section) {
			section = json_add_object(sections);
			view_put(section, "heading", chart->spec->section);
			view_put(section, "anchor",
				 short_text_of("%s%s", chart->source.file_prefix.text,
					       chart->spec->name)
					 .text);
			view_list(section, "charts");
		}
		put_chart(json_add_object(json_object_get(section, "charts")), chart);
	}
	return sections;
}

json_t *put_explorer(json_t *view, const struct charts *charts, const struct study *owner,
		     struct page_timelines *timelines)
{
	const struct chart *chart = NULL;
	json_t *explorer;

	for (size_t i = 0; i < charts->count; i++)
		if (chart_owner(&charts->items[i]) == owner && is_over_time(&charts->items[i]))
			chart = &charts->items[i];
	if (!chart)
		return NULL;
	json_put(view, "explorer", explorer = json_object());
	for (enum side side = 0; side < SIDE_COUNT && chart->source.studies[side]; side++) {
		timelines->items[timelines->count] = study_timeline(chart->source.studies[side]);
		timelines->views[timelines->count] = view_add(explorer, "timelines");
		json_array_append_new(view_list(view, "packed"),
				      timelines->packed[timelines->count++] = json_string(""));
	}
	return explorer;
}

#include "render/html/svg.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/span.h"
#include "chart/layers.h"
#include "render/view/view.h"

#include <ctype.h>
#include <stdlib.h>

#define ELEMENT_START "<g id=\"gnuplot_plot_"

/* What gnuplot drew for the nth element of its plot command, from 1. */
static struct span element_of(const struct chart *chart, size_t nth)
{
	struct span rest = { chart->picture, chart->picture + chart->picture_size };
	const char *next;

	if (!span_take_through(&rest, short_text_of(ELEMENT_START "%zu\"", nth).text))
		return (struct span){ rest.end, rest.end };
	next = span_find(rest, ELEMENT_START);
	return (struct span){ rest.at, next ? next : rest.end };
}

/* Copies a list of coordinates up to its closing quote, to one decimal of 1,000 units. */
static void put_coordinates(struct span *rest, FILE *out)
{
	int decimals = -1;

	for (; !span_empty(*rest) && *rest->at != '\''; rest->at++) {
		unsigned char next = (unsigned char)*rest->at;

		decimals = next == '.' ? 0 : isdigit(next) && decimals >= 0 ? decimals + 1 : -1;
		if (decimals <= 1 && next != '\t')
			fputc(next == '\n' ? ' ' : next, out);
	}
}

/* Outlines where gnuplot drew some, or else its filled polygons. */
static char *path_of(struct span element)
{
	bool is_outlined = span_find(element, " d='");
	char *text;
	size_t size;
	FILE *out = must_exist(open_memstream(&text, &size));

	while (span_take_through(&element, is_outlined ? " d='" : " points = '")) {
		fputs(is_outlined ? "" : "M", out);
		put_coordinates(&element, out);
	}
	fclose(out);
	return text;
}

static bool take_marker(struct span *element, double *x, double *y)
{
	char *rest;

	if (!span_take_through(element, "transform='translate("))
		return false;
	*x = strtod(element->at, &rest);
	*y = strtod(rest + (*rest == ','), NULL);
	return true;
}

/* In percent of the width and the height. */
static json_t *places_of(struct span element)
{
	json_t *places = json_array();

	for (double x, y; take_marker(&element, &x, &y);) {
		json_t *place = json_add_object(places);

		view_put(place, "x", short_text_of("%.2f", x / 10).text);
		view_put(place, "y", short_text_of("%.1f", y / 10).text);
	}
	return places;
}

/* The round ends of lines without length, which a browser draws far faster than markers. */
static char *dots_of(struct span element)
{
	char *text;
	size_t size;
	FILE *out = must_exist(open_memstream(&text, &size));

	for (double x, y; take_marker(&element, &x, &y);)
		fprintf(out, "M%.1f,%.0fh0", x, y);
	fclose(out);
	return text;
}

static void put_geometry(json_t *view, const struct layer *layer, const struct chart_series *series,
			 struct span element)
{
	if (layer->marker_size == 0) {
		view_give(view, "path", path_of(element));
	} else if (layer->marker == MARKER_DOT) {
		view_give(view, "path", dots_of(element));
	} else {
		json_put(view, "marker", json_integer(layer_marker(layer, series)));
		view_put(view, "size", short_text_of("%g", layer_marker_size(layer, series)).text);
		json_put(view, "places", places_of(element));
	}
}

json_t *svg_layers(const struct chart *chart)
{
	json_t *layers = json_array();

	for (size_t i = 0; i < chart->series.count; i++) {
		const struct chart_series *series = &chart->series.items[i];
		const struct layer *layer;

		for (size_t nth = 0; (layer = series_layer(series, nth)); nth++) {
			json_t *view = json_add_object(layers);
			struct span element = element_of(chart, json_array_size(layers));

			view_put(view, "kind", layer->name);
			view_put(view, "colour", palette[series->colour].name);
			json_put(view, "series", json_integer((json_int_t)i));
			put_geometry(view, layer, series, element);
		}
	}
	return layers;
}

#include "support/page.h"

#include "base/strbuf.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

/* From the end of one mark to the start of the next. */
static const char *between(const char *text, const char *opening, const char *closing)
{
	const char *start = text ? strstr(text, opening) : NULL;
	const char *end = start ? strstr(start, closing) : NULL;

	if (!end)
		return NULL;
	start += strlen(opening);
	return keep(xstrndup(start, (size_t)(end - start)));
}

/* The tests' own list keeps it from looking like a leak. */
static json_t *json_in(const char *markup)
{
	static json_t *loaded;
	const char *text = between(markup, "application/json\">", "</script>");
	json_t *json = text ? json_loads(text, 0, NULL) : NULL;

	loaded = loaded ? loaded : json_array();
	json_array_append_new(loaded, json);
	return json;
}

const char *chart_markup(const char *page, const char *chart)
{
	return between(page, keep(xasprintf("data-chart=\"%s\">", chart)), "</figure>");
}

json_t *chart_plot(const char *page, const char *chart)
{
	return json_in(chart_markup(page, chart));
}

json_t *page_explorer(const char *page)
{
	return json_in(strstr(page, "<div class=\"range card\""));
}

static double number_in(json_t *object, const char *key)
{
	return json_number_value(json_object_get(object, key));
}

static uint8_t *unpack(const char *base64, size_t room)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	uint8_t *deflated = xcalloc(strlen(base64) + 1, 1), *bytes = xcalloc(room, 1);
	uLongf size = 0, inflated_size = room;
	uint32_t bits = 0;

	for (size_t i = 0; base64[i] && base64[i] != '='; i++) {
		bits = bits << 6 | (uint32_t)(strchr(digits, base64[i]) - digits);
		if (i % 4 > 0)
			deflated[size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
	}
	cr_assert_eq(uncompress(bytes, &inflated_size, deflated, size), Z_OK);
	free(deflated);
	return bytes;
}

static int64_t *read_column(const uint8_t **at, size_t count)
{
	int64_t *column = xcalloc(count + 1, sizeof *column), number = 0;

	for (size_t i = 0; i < count; i++) {
		int64_t bits = 0;

		for (int shift = 0; shift == 0 || (*at)[-1] & 0x80; shift += 7)
			bits |= (int64_t)(*(*at)++ & 0x7f) << shift;
		column[i] = number += bits & 1 ? -(bits >> 1) : bits >> 1;
	}
	return column;
}

static const char *text_in(json_t *timeline, const char *key, int64_t number)
{
	return json_string_value(json_array_get(json_object_get(timeline, key), (size_t)number));
}

static bool holds(json_t *ids, const char *id)
{
	for (size_t i = 0; i < json_array_size(ids); i++)
		if (json_integer_value(json_array_get(ids, i)) == strtol(id, NULL, 10))
			return true;
	return false;
}

static const char *packed_text(const char *page, size_t side)
{
	static const char opening[] = "<script type=\"text/plain\">";
	const char *first = strstr(page, opening);

	return between(first + (side > 0), opening, "</script>");
}

static void add_readings(struct page_series *series, const char *page, size_t side, json_t *ids)
{
	json_t *timeline = json_array_get(json_object_get(page_explorer(page), "timelines"), side);
	size_t moments = (size_t)number_in(timeline, "moments");
	uint8_t *bytes = unpack(packed_text(page, side), 200 * moments + 1000);
	const uint8_t *at = bytes;
	int64_t *of_moments[5];
	const char *id;
	json_t *part;

	for (size_t i = 0; i < COUNT_OF(of_moments); i++)
		of_moments[i] = read_column(&at, moments);
	json_object_foreach(json_object_get(timeline, "series"), id, part)
	{
		size_t count = (size_t)number_in(part, "count");
		int64_t *moment = read_column(&at, count), *units = read_column(&at, count);

		for (size_t i = 0; holds(ids, id) && i < count; i++) {
			series->column_ms = fmax(series->column_ms, number_in(part, "column_ms"));
			*APPEND(series) = (struct page_point){
				(double)of_moments[0][moment[i]],
				units[i] < 0 ? NAN : (double)units[i] * number_in(part, "unit"),
				moment[i],
				of_moments[2][moment[i]],
				text_in(timeline, "files", of_moments[3][moment[i]]),
				text_in(timeline, "causes", of_moments[4][moment[i]])
			};
		}
		free(moment);
		free(units);
	}
	for (size_t i = 0; i < COUNT_OF(of_moments); i++)
		free(of_moments[i]);
	free(bytes);
}

struct page_series chart_series(const char *page, const char *chart, const char *name)
{
	json_t *list = json_object_get(chart_plot(page, chart), "series"), *view, *point;
	struct page_series series = { 0 };
	size_t i, at;

	json_array_foreach(list, i, view)
	{
		if (strcmp(json_string_value(json_object_get(view, name ? "name" : "drawing")),
			   name ? name : "markers") != 0)
			continue;
		if (json_object_get(view, "ids"))
			add_readings(&series, page, (size_t)number_in(view, "side"),
				     json_object_get(view, "ids"));
		json_array_foreach(json_object_get(view, "points"), at, point)
		{
			*APPEND(&series) = (struct page_point){
				json_number_value(json_array_get(point, 0)),
				json_number_value(json_array_get(point, 1)),
				.heading = json_string_value(json_array_get(point, 3)),
				.text = json_string_value(json_array_get(point, 4))
			};
		}
	}
	keep(series.items);
	return series;
}

double series_highest(struct page_series series)
{
	double highest = NAN;

	for (size_t i = 0; i < series.count; i++)
		highest = fmax(highest, series.items[i].y);
	return highest;
}

const char *series_text(struct page_series series, double unit)
{
	struct strbuf text = { 0 };

	for (size_t i = 0; i < series.count; i++)
		strbuf_join(&text, " ", "%.10g:%g", series.items[i].x, series.items[i].y / unit);
	return keep(strbuf_finish(&text));
}

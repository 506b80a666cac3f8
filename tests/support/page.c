#include "support/page.h"

#include "base/memory.h"

#include <stdio.h>

/* From the end of one mark to the start of the next. */
static const char *between(const char *text, const char *opening, const char *closing)
{
	const char *start = strstr(text, opening), *end = start ? strstr(start, closing) : NULL;

	if (!end)
		return NULL;
	start += strlen(opening);
	return keep(xstrndup(start, (size_t)(end - start)));
}

const char *chart_markup(const char *page, const char *chart)
{
	return between(page, keep(xasprintf("data-chart=\"%s\">", chart)), "</figure>");
}

static void put_series_name(const char *markup, json_int_t nth, FILE *out)
{
	for (markup = strstr(markup, "<button"); nth > 0; nth--)
		markup = strstr(markup + 1, "<button");
	markup = strstr(markup, "</svg>") + strlen("</svg>");
	fwrite(markup, 1, strcspn(markup, "<"), out);
}

const char *chart_tips(const char *page, const char *chart)
{
	const char *markup = chart_markup(page, chart);
	json_t *points;
	char *text;
	size_t size;
	FILE *out;

	if (!markup) {
		cr_assert_fail("no chart \"%s\"", chart);
		return "";
	}
	points = json_loads(between(markup, "application/json\">", "</script>"), 0, NULL);
	out = open_memstream(&text, &size);
	for (size_t i = 0; i < json_array_size(points); i++) {
		json_t *point = json_array_get(points, i);

		fputs(json_string_value(json_array_get(point, 1)), out);
		for (size_t at = 2; at < json_array_size(point); at += 2) {
			fputs("|", out);
			put_series_name(markup, json_integer_value(json_array_get(point, at)), out);
			fprintf(out, ": %s", json_string_value(json_array_get(point, at + 1)));
		}
		fputs("\n", out);
	}
	fclose(out);
	json_decref(points);
	return keep(text);
}

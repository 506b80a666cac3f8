#include "render/json.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"

#include <stdlib.h>

json_t *json_of_text(const char *text)
{
	json_t *string = text ? json_string(text) : json_null();

	if (!string) {
		char *printable = text_printable(text);

		string = must_exist(json_string(printable));
		free(printable);
	}
	return string;
}

json_t *json_of_integer(int64_t quantity)
{
	return known(quantity) ? must_exist(json_integer(quantity)) : json_null();
}

json_t *json_of_real(double value)
{
	/* Adding zero turns -0 into 0. */
	double rounded = round(value * 1e6) / 1e6 + 0.0;

	return isfinite(rounded) ? must_exist(json_real(rounded)) : json_null();
}

json_t *json_of_ms(int64_t ns)
{
	return json_of_real(to_ms(to_double(ns)));
}

json_t *json_of_s(int64_t ns)
{
	return json_of_real(to_s(to_double(ns)));
}

json_t *json_of_date(int64_t wall_ns)
{
	return known(wall_ns) ? json_of_text(date_text(wall_ns).text) : json_null();
}

json_t *json_of_figure(enum figure figure, double value)
{
	if (isnan(value))
		return json_null();
	if (figure_table[figure].unit == UNIT_BOOL)
		return json_boolean(value != 0);
	if (figure_table[figure].traits & TRAIT_PER_OP)
		return must_exist(json_real(figure_rounded(figure, value)));
	return figure_is_whole(figure) && fabs(value) < 9e18 ? json_of_integer(llround(value))
							     : json_of_real(value);
}

void json_put(json_t *object, const char *key, json_t *value)
{
	must_exist(json_object_set_new(object, key, value) == 0 ? object : NULL);
}

void json_put_figure(json_t *object, const struct diagnosis *diagnosis, enum figure figure)
{
	json_put(object, figure_table[figure].name,
		 json_of_figure(figure, diagnosis->figures[figure]));
}

json_t *json_add_object(json_t *list)
{
	json_t *object = must_exist(json_object());

	json_array_append_new(list, object);
	return object;
}

json_t *json_add_place(json_t *object, const struct citation *citation)
{
	json_put(object, "file", json_of_text(citation->file));
	json_put(object, "line", json_of_integer(citation->file ? citation->line : UNKNOWN));
	json_put(object, "uptime_s", json_of_s(citation->uptime_ns));
	json_put(object, "at", json_of_date(citation->wall_ns));
	return object;
}

void json_print(json_t *document, FILE *out)
{
	/* Fifteen digits print every rounded value as it would be typed; seventeen add noise. */
	json_dumpf(document, out, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
	fputc('\n', out);
	json_decref(document);
}

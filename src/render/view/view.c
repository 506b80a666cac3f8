#include "render/view/view.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "base/text.h"

#include <stdlib.h>

json_t *view_text(const char *text)
{
	char *printable = text && *text ? text_printable(text) : NULL;
	json_t *string = json_of_text(printable);

	free(printable);
	return string;
}

void view_put(json_t *view, const char *key, const char *text)
{
	json_put(view, key, view_text(text));
}

void view_give(json_t *view, const char *key, char *text)
{
	view_put(view, key, text);
	free(text);
}

void view_putf(json_t *view, const char *key, const char *format, ...)
{
	view_give(view, key, FORMAT_ARGUMENTS(format));
}

void view_duration(json_t *view, const char *key, int64_t ns)
{
	view_put(view, key, human_duration(to_double(ns)).text);
}

void view_bytes(json_t *view, const char *key, int64_t bytes)
{
	view_put(view, key, known(bytes) ? human_bytes((double)bytes).text : NULL);
}

void view_number(json_t *view, const char *key, int64_t number)
{
	json_put(view, key, json_of_integer(number));
}

void view_real(json_t *view, const char *key, double value)
{
	view_put(view, key, isnan(value) ? NULL : short_text_of("%.6g", value).text);
}

void view_flag(json_t *view, const char *key, bool is_set)
{
	json_put(view, key, json_boolean(is_set));
}

json_t *view_list(json_t *view, const char *key)
{
	if (!json_object_get(view, key))
		json_put(view, key, json_array());
	return json_object_get(view, key);
}

json_t *view_add(json_t *view, const char *key)
{
	return json_add_object(view_list(view, key));
}

void view_add_text(json_t *view, const char *key, char *text)
{
	json_array_append_new(view_list(view, key), view_text(text));
	free(text);
}

void view_addf(json_t *view, const char *key, const char *format, ...)
{
	view_add_text(view, key, FORMAT_ARGUMENTS(format));
}

void view_add_under_reason(json_t *view, const char *key, char *reason, const char *title)
{
	json_t *groups = view_list(view, key), *text = view_text(reason), *group = NULL;

	for (size_t i = 0; i < json_array_size(groups) && !group; i++)
		if (json_equal(json_object_get(json_array_get(groups, i), "reason"), text))
			group = json_array_get(groups, i);
	group = group ? group : json_add_object(groups);
	json_put(group, "reason", text);
	json_array_append_new(view_list(group, "titles"), view_text(title));
	free(reason);
}

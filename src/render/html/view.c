#include "render/html/view.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

json_t *view_text(const char *text)
{
	char *printable = text && *text ? text_printable(text) : NULL;
	json_t *string = json_of_text(printable);

	free(printable);
	return string;
}

json_t *view_given(char *text)
{
	json_t *string = view_text(text);

	free(text);
	return string;
}

void view_put(json_t *view, const char *key, const char *text)
{
	json_put(view, key, view_text(text));
}

void view_give(json_t *view, const char *key, char *text)
{
	json_put(view, key, view_given(text));
}

json_t *view_append(json_t *list)
{
	json_t *view = json_object();

	return must_exist(json_array_append_new(list, view) == 0 ? view : NULL);
}

json_t *view_list(json_t *view, const char *key)
{
	json_t *list = json_array();

	json_put(view, key, list);
	return list;
}

/* A view is the JSON that fills a template. All its text is printable, and none of it markup. */
#ifndef GCSIFT_RENDER_HTML_VIEW_H
#define GCSIFT_RENDER_HTML_VIEW_H

#include "render/json.h"

/* NULL and empty text become null. */
json_t *view_text(const char *text);
/* The same, and frees the text. */
json_t *view_given(char *text);

void view_put(json_t *view, const char *key, const char *text);
void view_give(json_t *view, const char *key, char *text);

/* These return what they add, which the container owns: an empty view, and an empty list. */
json_t *view_append(json_t *list);
json_t *view_list(json_t *view, const char *key);

#endif

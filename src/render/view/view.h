/*
 * A view is the JSON that fills a template. It holds every sentence and figure of an answer, so
 * that the formats cannot disagree. All its text is printable, and none of it markup.
 */
#ifndef GCSIFT_RENDER_VIEW_VIEW_H
#define GCSIFT_RENDER_VIEW_VIEW_H

#include "base/error.h"
#include "render/json.h"

/* NULL and empty text become null. */
json_t *view_text(const char *text);

void view_put(json_t *view, const char *key, const char *text);
/* The same, and frees the text. */
void view_give(json_t *view, const char *key, char *text);
void view_putf(json_t *view, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
void view_duration(json_t *view, const char *key, int64_t ns);
/* These leave out what is UNKNOWN. */
void view_bytes(json_t *view, const char *key, int64_t bytes);
void view_number(json_t *view, const char *key, int64_t number);
/* For a bar or a sort key. */
void view_real(json_t *view, const char *key, double value);
void view_flag(json_t *view, const char *key, bool is_set);

/* The list under that key, made if need be. */
json_t *view_list(json_t *view, const char *key);
/* Appends an empty view to that list, and returns it. */
json_t *view_add(json_t *view, const char *key);
/* These append a text to that list. The first frees it. */
void view_add_text(json_t *view, const char *key, char *text);
void view_addf(json_t *view, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds a title to the group of {reason, titles} that has this reason, which it frees. */
void view_add_under_reason(json_t *view, const char *key, char *reason, const char *title);

#endif

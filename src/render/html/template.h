/*
 * Fills the HTML files of this folder from a view, with a few of Mustache's tags:
 *
 *   {{key}}            the text or number, escaped. No tag puts a view's text in as markup.
 *   {{%key}}           the value as JSON, safe inside a script element
 *   {{#key}}...{{/key}} once for each item of a list, or once if the value is set
 *   {{?key}}...{{/key}} once if the value is set, even a long list
 *   {{^key}}...{{/key}} once if it is not
 *   {{>file}}          another file
 *
 * A key is looked up from the innermost item outwards; `.` is the item itself. False, null and an
 * empty list are not set. Indentation is dropped.
 */
#ifndef GCSIFT_RENDER_HTML_TEMPLATE_H
#define GCSIFT_RENDER_HTML_TEMPLATE_H

#include <jansson.h>
#include <stdio.h>

void template_fill(const char *template, json_t *view, FILE *out);

#endif

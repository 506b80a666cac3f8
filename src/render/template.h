/*
 * Lays a view out with the files of text/, markdown/ and html/, which use a few of Mustache's tags:
 *
 *   {{key}}             the text or number, escaped. No tag puts a view's text in as markup.
 *   {{%key}}            the value as code: JSON inside a script, or a line of a Markdown code block
 *   {{#key}}...{{/key}} once for each item of a list, or once if the value is set
 *   {{?key}}...{{/key}} once if the value is set, even a long list
 *   {{^key}}...{{/key}} once if it is not
 *   {{>file}}           another file
 *
 * A key is looked up from the innermost item outwards; `.` is the item itself, and `a.b` a member
 * of `a`. False, null and an empty list are not set. Tabs are dropped, and so is a backslash with
 * the newline after it. Sections leave no empty lines behind, and one that fills a line gives a
 * line for each item.
 */
#ifndef GCSIFT_RENDER_TEMPLATE_H
#define GCSIFT_RENDER_TEMPLATE_H

#include "base/span.h"
#include "render/terminal.h"

#include <jansson.h>

/* The first member of a format's own state. */
struct template_output {
	FILE *file;
	void (*put_text)(struct template_output *output, const char *text);
	void (*put_code)(struct template_output *output, const json_t *value);
	/* The template's own text. NULL copies it to the file. */
	void (*put_markup)(struct template_output *output, char byte);
	bool in_line;
};

void template_fill(const char *template, json_t *view, struct template_output *output);

/* The formats. A template is most often "{{>file}}". */
void html_fill(const char *template, json_t *view, FILE *out);
void markdown_fill(const char *template, json_t *view, FILE *out);
/* This one takes the view over. */
void text_fill(const char *template, json_t *view, struct terminal *terminal);

#endif

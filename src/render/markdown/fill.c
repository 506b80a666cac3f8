#include "render/template.h"

#include <ctype.h>

/* Forges turn @name, #12, :emoji: and addresses into links even after a backslash. */
static bool would_link(const char *text, const char *at)
{
	if (strchr("@#!", *at))
		return isalnum((unsigned char)at[1]);
	return strncmp(at, "://", 3) == 0 || (at - text >= 3 && strncmp(at - 3, "www.", 4) == 0);
}

static void put_escaped(struct template_output *output, const char *text)
{
	FILE *out = output->file;

	for (const char *at = text; *at; at++) {
		if (strchr("<>&", *at))
			fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", out);
		else if (strchr("\\`*_[]|~$", *at))
			fprintf(out, "\\%c", *at);
		else if (would_link(text, at))
			fprintf(out, *at == '.' ? "&#8288;%c" : "%c&#8288;", *at);
		else
			fputc(*at, out);
	}
}

/* A view's text is one line, so nothing in it can end an indented block. */
static void put_code_line(struct template_output *output, const json_t *value)
{
	fprintf(output->file, "    %s", json_string_value(value));
}

void markdown_fill(const char *template, json_t *view, FILE *out)
{
	template_fill(template, view, &(struct template_output){ out, put_escaped, put_code_line });
}

#include "base/memory.h"
#include "render/template.h"

#include <stdlib.h>

static void put_escaped(struct template_output *output, const char *text)
{
	for (; *text; text++)
		if (strchr("<>&\"'`", *text))
			fprintf(output->file, "&#%d;", *text);
		else
			fputc(*text, output->file);
}

static void put_json(struct template_output *output, const json_t *value)
{
	char *text = must_exist(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));

	for (const char *at = text; *at; at++)
		if (*at == '<')
			fputs("\\u003c", output->file);
		else
			fputc(*at, output->file);
	free(text);
}

void html_fill(const char *template, json_t *view, FILE *out)
{
	template_fill(template, view, &(struct template_output){ out, put_escaped, put_json });
}

#include "base/memory.h"
#include "render/template.h"

#include <stdlib.h>

static void put_replacing(const char *text, const char *special, bool is_json, FILE *out)
{
	for (;; text++) {
		text += fwrite(text, 1, strcspn(text, special), out);
		if (!*text || ferror(out))
			return;
		fprintf(out, is_json ? "\\u%04x" : "&#%d;", *text);
	}
}

static void put_escaped(struct template_output *output, const char *text)
{
	put_replacing(text, "<>&\"'`", false, output->file);
}

static void put_json(struct template_output *output, const json_t *value)
{
	char *text = must_exist(
		json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));

	put_replacing(text, "<", true, output->file);
	free(text);
}

void html_fill(const char *template, json_t *view, FILE *out)
{
	template_fill(template, view, &(struct template_output){ out, put_escaped, put_json });
}

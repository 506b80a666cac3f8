#include "render/html/template.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/span.h"
#include "render/html/assets.h"

#include <assert.h>
#include <stdlib.h>

struct scope {
	json_t *item;
	const struct scope *outer;
};

static void fill(struct span template, const struct scope *scope, FILE *out);

static json_t *look_up(const struct scope *scope, const char *key)
{
	if (strcmp(key, ".") == 0)
		return scope->item;
	while (scope && !json_object_get(scope->item, key))
		scope = scope->outer;
	return scope ? json_object_get(scope->item, key) : NULL;
}

static bool is_set(const json_t *value)
{
	return value && !json_is_null(value) && !json_is_false(value) &&
	       !(json_is_array(value) && json_array_size(value) == 0);
}

static void put_escaped(const json_t *value, FILE *out)
{
	const char *text = json_is_string(value) ? json_string_value(value) : "";

	if (json_is_integer(value))
		fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
	while (*text) {
		size_t plain = strcspn(text, "<>&\"'`");

		fwrite(text, 1, plain, out);
		text += plain;
		if (*text)
			fprintf(out, "&#%d;", *text++);
	}
}

static void put_json(const json_t *value, FILE *out)
{
	char *text = must_exist(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));

	for (const char *at = text; *at; at++)
		if (*at == '<')
			fputs("\\u003c", out);
		else
			fputc(*at, out);
	free(text);
}

static void put_unindented(struct span text, FILE *out)
{
	for (; !span_empty(text); text.at++)
		if (*text.at != '\t')
			fputc(*text.at, out);
}

static void fill_section(char sign, struct span body, json_t *value, const struct scope *scope,
			 FILE *out)
{
	if (is_set(value) == (sign == '^'))
		return;
	if (sign != '#')
		fill(body, scope, out);
	else if (!json_is_array(value))
		fill(body, &(struct scope){ value, scope }, out);
	else
		for (size_t i = 0; i < json_array_size(value); i++)
			fill(body, &(struct scope){ json_array_get(value, i), scope }, out);
}

/* Consumes the text up to and including the mark. Templates are ours, so it is there. */
static struct span take_until(struct span *template, const char *mark)
{
	struct span before = { template->at, span_find(*template, mark) };

	assert(before.end);
	template->at = before.end + strlen(mark);
	return before;
}

/* A section may hold sections of other keys, and one of {{#key}} inside {{?key}}. */
static struct span take_body(struct span *template, char sign, const char *key)
{
	struct short_text closing = short_text_of("{{/%s}}", key);
	struct span body = take_until(template, closing.text);

	if (sign == '?' && span_find(body, short_text_of("{{#%s}}", key).text))
		body.end = take_until(template, closing.text).end;
	return body;
}

static void fill_tag(struct span *template, const struct scope *scope, FILE *out)
{
	struct span name = take_until(template, "}}");
	struct short_text tag = short_text_of("%.*s", (int)span_length(name), name.at);
	char sign = tag.text[0];
	const char *key = tag.text + 1;

	if (sign == '>') {
		fill(span_of(asset_named(key)), scope, out);
	} else if (sign == '%') {
		put_json(look_up(scope, key), out);
	} else if (strchr("#?^", sign)) {
		span_take(template, "\n");
		fill_section(sign, take_body(template, sign, key), look_up(scope, key), scope, out);
		span_take(template, "\n");
	} else {
		put_escaped(look_up(scope, tag.text), out);
	}
}

static void fill(struct span template, const struct scope *scope, FILE *out)
{
	while (span_find(template, "{{")) {
		put_unindented(take_until(&template, "{{"), out);
		fill_tag(&template, scope, out);
	}
	put_unindented(template, out);
}

void template_fill(const char *template, json_t *view, FILE *out)
{
	fill(span_of(template), &(struct scope){ view }, out);
}

#include "render/template.h"

#include "base/short_text.h"

#include <assert.h>

static const struct template_file {
	const char *name, *text;
} files[] = {
#include "render/templates.inc"
};

struct template_scope {
	json_t *item;
	const struct template_scope *outer;
};

static void fill(struct span template, const struct template_scope *scope,
		 struct template_output *out);

static json_t *look_up(const struct template_scope *scope, const char *key)
{
	const char *dot = strchr(key, '.');

	if (dot == key)
		return scope->item;
	if (dot)
		return json_object_get(
			look_up(scope, short_text_of("%.*s", (int)(dot - key), key).text), dot + 1);
	while (scope && !json_object_get(scope->item, key))
		scope = scope->outer;
	return scope ? json_object_get(scope->item, key) : NULL;
}

static bool is_set(const json_t *value)
{
	return value && !json_is_null(value) && !json_is_false(value) &&
	       !(json_is_array(value) && json_array_size(value) == 0);
}

static struct span file_named(const char *name)
{
	size_t i = 0;

	while (strcmp(files[i].name, name) != 0)
		i++;
	return span_of(files[i].text);
}

static void put_value(const json_t *value, struct template_output *out)
{
	if (json_is_integer(value))
		out->put_text(
			out,
			short_text_of("%" JSON_INTEGER_FORMAT, json_integer_value(value)).text);
	else if (json_is_string(value))
		out->put_text(out, json_string_value(value));
	out->in_line = true;
}

static void put_markup(struct span text, struct template_output *out)
{
	for (; !span_empty(text); text.at++) {
		if (*text.at == '\t' || span_starts(text, "\\\n")) {
			text.at += *text.at != '\t';
			continue;
		}
		if (out->put_markup)
			out->put_markup(out, *text.at);
		else
			fputc(*text.at, out->file);
		out->in_line = *text.at != '\n';
	}
}

static void end_line(struct template_output *out)
{
	if (out->in_line)
		put_markup(span_of("\n"), out);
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

static void fill_section(struct span *template, char sign, const char *key,
			 const struct template_scope *scope, struct template_output *out)
{
	json_t *value = look_up(scope, key);
	bool repeats = sign == '#' && json_is_array(value);
	size_t rounds = is_set(value) == (sign == '^') ? 0 : repeats ? json_array_size(value) : 1;
	struct span body = take_body(template, sign, key);
	bool fills_lines = !out->in_line && span_starts(*template, "\n");

	span_take(&body, "\n");
	for (size_t i = 0; i < rounds; i++) {
		struct template_scope inner = { repeats ? json_array_get(value, i) : value, scope };

		fill(body, sign == '#' ? &inner : scope, out);
		if (fills_lines)
			end_line(out);
	}
}

static void fill_tag(struct span *template, const struct template_scope *scope,
		     struct template_output *out)
{
	struct span name = take_until(template, "}}");
	struct short_text tag = short_text_of("%.*s", (int)span_length(name), name.at);
	char sign = tag.text[0];
	const char *key = tag.text + 1;

	if (sign == '>') {
		fill(file_named(key), scope, out);
	} else if (sign == '%') {
		out->put_code(out, look_up(scope, key));
		out->in_line = true;
	} else if (strchr("#?^", sign)) {
		fill_section(template, sign, key, scope, out);
	} else {
		put_value(look_up(scope, tag.text), out);
	}
	if (span_take(template, "\n"))
		end_line(out);
}

static void fill(struct span template, const struct template_scope *scope,
		 struct template_output *out)
{
	while (span_find(template, "{{")) {
		put_markup(take_until(&template, "{{"), out);
		fill_tag(&template, scope, out);
	}
	put_markup(template, out);
}

void template_fill(const char *template, json_t *view, struct template_output *output)
{
	fill(span_of(template), &(struct template_scope){ view }, output);
}

#include "render/html/template.h"
#include "support/shell.h"

static const char *filled(const char *template, const char *json)
{
	json_t *view = json_loads(json, 0, NULL);
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	template_fill(template, view, out);
	fclose(out);
	json_decref(view);
	return keep(text);
}

Test(template, text_is_escaped_and_never_read_as_a_tag)
{
	cr_expect_str_eq(filled("{{a}} {{n}}", "{\"a\": \"<&\\\"'`>{{n}}\", \"n\": 7}"),
			 "&#60;&#38;&#34;&#39;&#96;&#62;{{n}} 7");
	cr_expect_str_eq(filled("{{%a}}", "{\"a\": [\"</script><!--\"]}"),
			 "[\"\\u003c/script>\\u003c!--\"]");
}

Test(template, sections_repeat_and_look_outwards)
{
	const char *template = "{{?l}}[{{#l}}{{x}}{{y}};{{/l}}]{{/l}}{{^l}}none{{/l}}";

	cr_expect_str_eq(
		filled(template, "{\"y\": 0, \"l\": [{\"x\": 1}, {\"x\": 2, \"y\": null}]}"),
		"[10;2;]");
	cr_expect_str_eq(filled(template, "{\"l\": []}"), "none");
}

#include "render/template.h"
#include "support/shell.h"

static const char *filled_as(bool is_text, const char *template, const char *json)
{
	json_t *view = json_loads(json, 0, NULL);
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	if (is_text)
		text_fill(template, json_incref(view), &(struct terminal){ out });
	else
		html_fill(template, view, out);
	fclose(out);
	json_decref(view);
	return keep(text);
}

#define filled(...) filled_as(false, __VA_ARGS__)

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

Test(template, sections_leave_no_empty_lines_and_give_a_line_for_each_item)
{
	const char *template = "a\n{{?l}}\n\nb\\\n\t{{m.n}}\n{{#l}}-{{.}}{{/l}}\n{{/l}}\nc\n";

	cr_expect_str_eq(filled(template, "{\"l\": [1, 2], \"m\": {\"n\": 3}}"),
			 "a\n\nb3\n-1\n-2\nc\n");
	cr_expect_str_eq(filled(template, "{}"), "a\nc\n");
}

Test(template, directives_set_columns_cells_and_bars_but_a_value_holds_none)
{
	cr_expect_str_eq(filled_as(true, "<2 left=4>{{a}}<right=3>7<12 bar=4>0.5<>|{{b}}\n",
				   "{\"a\": \"x\", \"b\": \"<40>y\"}"),
			 "  x     7   ##  |<40>y\n");
}

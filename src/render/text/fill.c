/*
 * Each line of a text template is a paragraph, which the terminal wraps. A directive in angle
 * brackets says how to set what follows, up to the next directive or the end of the line:
 *
 *   <12>                from that column, which becomes the margin
 *   <bold>              in a style, or that of a verdict or severity; <> is plain
 *   <keep>              on a new line, rather than split
 *   <nowrap>            in this line, however long
 *   <left=9> <right=9>  in a table's cell of that width
 *   <bar=9>             as a bar: the text is a share of that width
 */
#include "base/memory.h"
#include "render/template.h"

#include <ctype.h>
#include <stdlib.h>

static const struct {
	const char *name;
	enum style style;
} styles[] = {
	{ "bold", STYLE_BOLD },	   { "faint", STYLE_FAINT },	{ "code", STYLE_CODE },
	{ "healthy", STYLE_GOOD }, { "unsure", STYLE_WARNING }, { "warning", STYLE_WARNING },
	{ "critical", STYLE_BAD }, { "better", STYLE_GOOD },	{ "worse", STYLE_BAD },
	{ "went", STYLE_GOOD },
};

struct text_output {
	struct template_output output;
	struct terminal *terminal;
	/* What output.file has gathered: a directive, or the text after it. */
	char *pending;
	size_t pending_size;
	bool in_directive;
	struct text_layout layout;
};

/* Lasts until more is written. */
static const char *take_pending(struct text_output *out)
{
	fputc('\0', out->output.file);
	must_exist(fflush(out->output.file) == 0 ? out->pending : NULL);
	fseek(out->output.file, 0, SEEK_SET);
	return out->pending;
}

static int number_of(struct span word)
{
	return (int)strtol(word.at, NULL, 10);
}

static void read_directive(struct text_output *out)
{
	struct span rest = span_of(take_pending(out)), word;

	while (!span_empty(word = span_take_word(&rest))) {
		for (size_t i = 0; i < COUNT_OF(styles); i++)
			if (span_is(word, styles[i].name))
				out->layout.style = styles[i].style;
		out->layout.keep |= span_is(word, "keep");
		out->layout.nowrap |= span_is(word, "nowrap");
		if (isdigit((unsigned char)*word.at))
			terminal_tab(out->terminal, number_of(word));
		else if (span_take(&word, "left="))
			out->layout.cell_width = -number_of(word);
		else if (span_take(&word, "right="))
			out->layout.cell_width = number_of(word);
		else if (span_take(&word, "bar="))
			out->layout.bar_width = number_of(word);
	}
}

static void set_pending(struct text_output *out)
{
	terminal_put(out->terminal, out->layout, take_pending(out));
	out->layout = (struct text_layout){ 0 };
}

static void put_text(struct template_output *output, const char *text)
{
	fputs(text, output->file);
}

static void put_markup(struct template_output *output, char byte)
{
	struct text_output *out = (struct text_output *)output;

	if (byte == '<' || byte == '\n') {
		set_pending(out);
		out->in_directive = byte == '<';
		if (byte == '\n')
			terminal_end_line(out->terminal);
	} else if (byte == '>' && out->in_directive) {
		read_directive(out);
		out->in_directive = false;
	} else {
		fputc(byte, output->file);
	}
}

void text_fill(const char *template, json_t *view, struct terminal *terminal)
{
	struct text_output out = { { .put_text = put_text, .put_markup = put_markup }, terminal };

	out.output.file = must_exist(open_memstream(&out.pending, &out.pending_size));
	template_fill(template, view, &out.output);
	set_pending(&out);
	fclose(out.output.file);
	free(out.pending);
	json_decref(view);
}

#include "render/terminal.h"

#include "base/memory.h"
#include "base/span.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static const char *const style_codes[] = {
	[STYLE_BOLD] = "1",	  [STYLE_FAINT] = "2",	[STYLE_GOOD] = "1;32",
	[STYLE_WARNING] = "1;33", [STYLE_BAD] = "1;31", [STYLE_CODE] = "36",
};

/* By UTF-8 lead byte: East Asian scripts and emoji are wide. A guess errs towards wide. */
static int byte_width(char byte)
{
	unsigned char lead = (unsigned char)byte;

	return lead >= 0xe3 ? 2 : lead < 0x80 || lead >= 0xc0;
}

static int span_width(struct span text)
{
	int width = 0;

	for (; !span_empty(text); text.at++)
		width += byte_width(*text.at);
	return width;
}

static struct span head_within(struct span text, int width)
{
	const char *end = text.at;

	while (end < text.end && (width -= byte_width(*end)) >= 0)
		end++;
	return (struct span){ text.at, end };
}

static struct span tail_within(struct span text, int width)
{
	for (int excess = span_width(text) - width; excess > 0 || byte_width(*text.at) == 0;)
		excess -= byte_width(*text.at++);
	return text;
}

static void emit(struct terminal *terminal, enum style style, struct span text)
{
	bool styled = terminal->colour && style != STYLE_PLAIN;

	if (span_empty(text))
		return;
	fprintf(terminal->out, "%*s", terminal->spaces, "");
	if (styled)
		fprintf(terminal->out, "\033[%sm", style_codes[style]);
	fwrite(text.at, 1, span_length(text), terminal->out);
	if (styled)
		fputs("\033[0m", terminal->out);
	terminal->column += terminal->spaces + span_width(text);
	terminal->spaces = 0;
}

static int columns_of(const struct terminal *terminal)
{
	return terminal->width ? terminal->width : TERMINAL_WIDTH;
}

static void wrap(struct terminal *terminal)
{
	fputc('\n', terminal->out);
	terminal->column = 0;
	terminal->spaces = terminal->margin;
}

static bool starts_with_unit(const char *text)
{
	static const char *const units[] = {
		"ms", "s", "min", "h", "d", "B", "KB", "MB", "GB", "TB"
	};
	struct span word = { text, text + strcspn(text, " ,.;:)/") };

	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (span_is(word, units[i]))
			return true;
	return false;
}

static const char *word_end(const char *text)
{
	const char *end = strchrnul(text, ' ');

	while (*end && isdigit((unsigned char)end[-1]) && starts_with_unit(end + 1))
		end = strchrnul(end + 1, ' ');
	return end;
}

/* As many whole words as fit, or else as much of the first word as does. An option is never cut. */
static struct span next_line(struct terminal *terminal, const char *text)
{
	int room = columns_of(terminal) - terminal->column - terminal->spaces;
	struct span most = head_within(span_of(text), room), line = { text, text };

	for (const char *at = text; *at && word_end(at) <= most.end; at += strspn(at, " "))
		at = line.end = word_end(at);
	if (!span_empty(line) || terminal->column + terminal->spaces > terminal->margin)
		return line;
	if (text[*text == '\''] == '-')
		return (struct span){ text, word_end(text) };
	line.end = memrchr(most.at, '/', span_length(most));
	return line.end && line.end > text ? (struct span){ text, line.end + 1 } : span_trim(most);
}

static void put_wrapped(struct terminal *terminal, enum style style, const char *text)
{
	for (;;) {
		struct span line;

		for (; *text == ' '; text++)
			terminal->spaces++;
		if (!*text)
			return;
		line = next_line(terminal, text);
		emit(terminal, style, line);
		text = line.end;
		if (text[strspn(text, " ")]) {
			text += strspn(text, " ");
			wrap(terminal);
		}
	}
}

static void put_cell(struct terminal *terminal, enum style style, int width, struct span whole)
{
	int spare = abs(width) - span_width(whole);

	/* Names tend to differ at their ends, so the middle goes. A number is never cut. */
	if (width < -4 && spare < 0) {
		struct span head = head_within(whole, (-width - 2) / 2);

		emit(terminal, style, head);
		emit(terminal, style, span_of(".."));
		whole = tail_within(whole, -width - 2 - span_width(head));
		spare = -width - 2 - span_width(head) - span_width(whole);
	}
	if (width > 0)
		terminal->spaces += spare > 0 ? spare : 1;
	emit(terminal, style, whole);
	if (width < 0 && spare > 0)
		terminal->spaces += spare;
}

/* Any share above zero is visible. */
static void put_bar(struct terminal *terminal, enum style style, int width, double share)
{
	char bar[TERMINAL_WIDTH];
	int length = share > 0 ? (int)fmax(1, round(fmin(share, 1) * width)) : 0;

	memset(bar, '#', sizeof bar);
	emit(terminal, style, (struct span){ bar, bar + length });
	terminal->spaces += width - length;
}

static bool fits_only_a_new_line(const struct terminal *terminal, int width)
{
	return terminal->column + terminal->spaces + width > columns_of(terminal) &&
	       terminal->margin + width <= columns_of(terminal) &&
	       terminal->column > terminal->margin;
}

void terminal_put(struct terminal *terminal, struct text_layout layout, const char *text)
{
	char *inert = text_printable(text);
	bool moves_down = layout.keep && fits_only_a_new_line(terminal, span_width(span_of(inert)));

	if (moves_down)
		wrap(terminal);
	if (layout.bar_width)
		put_bar(terminal, layout.style, layout.bar_width, strtod(inert, NULL));
	else if (layout.cell_width)
		put_cell(terminal, layout.style, layout.cell_width, span_of(inert));
	else if (layout.nowrap)
		emit(terminal, layout.style, span_of(inert));
	else
		put_wrapped(terminal, layout.style, inert + (moves_down ? strspn(inert, " ") : 0));
	free(inert);
}

void terminal_tab(struct terminal *terminal, int column)
{
	terminal->margin = column < columns_of(terminal) - 2 ? column : columns_of(terminal) - 2;
	if (terminal->column > 0 && terminal->column >= terminal->margin)
		wrap(terminal);
	terminal->spaces = terminal->margin - terminal->column;
}

void terminal_end_line(struct terminal *terminal)
{
	terminal->margin = 0;
	wrap(terminal);
}

int terminal_width_of(const char *text)
{
	char *inert = text_printable(text);
	int width = span_width(span_of(inert));

	free(inert);
	return width;
}

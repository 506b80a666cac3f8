/* Text for a terminal. Whatever it is given comes out inert and wrapped. */
#ifndef GCSIFT_RENDER_TERMINAL_H
#define GCSIFT_RENDER_TERMINAL_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>

#define TERMINAL_WIDTH 80

enum style {
	STYLE_PLAIN,
	STYLE_BOLD,
	STYLE_FAINT,
	STYLE_GOOD,
	STYLE_WARNING,
	STYLE_BAD,
	STYLE_CODE, /* flags to copy */
};

/* Start with { out, colour }. Spaces wait for the next word, so no line ends in one. */
struct terminal {
	FILE *out;
	bool colour;
	int width; /* 0 for TERMINAL_WIDTH */
	int column, spaces, margin;
};

/* Goes on in the line. Wraps between words, back to the margin; a number keeps its unit. */
void terminal_put(struct terminal *terminal, enum style style, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* The same, but it starts a new line rather than be split, if it fits on one. */
void terminal_put_together(struct terminal *terminal, enum style style, const char *text);
/* For what is to be pasted: stays in this line, however long it gets. */
void terminal_put_unwrapped(struct terminal *terminal, enum style style, const char *text);
/* Moves to the column, on a new line if it is already past, and makes that the margin. */
void terminal_tab(struct terminal *terminal, int column);
/* A table cell. As in printf, a negative width aligns left; too long a text is then cut. */
void terminal_cell(struct terminal *terminal, enum style style, int width, const char *text);
/* A bar of that share of the width, visible for any share above zero. */
void terminal_bar(struct terminal *terminal, enum style style, int width, double share);
/* Ends the line, which may be empty, and resets the margin. */
void terminal_end_line(struct terminal *terminal);

/* Tab, put and end of line in one. */
void terminal_paragraph(struct terminal *terminal, int margin, enum style style, const char *format,
			...) PRINTF_LIKE(4, 5);

/* The columns that the text will take. */
int terminal_width_of(const char *text);

#endif

/* Text for a terminal. Whatever it is given comes out inert and wrapped. */
#ifndef GCSIFT_RENDER_TERMINAL_H
#define GCSIFT_RENDER_TERMINAL_H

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

/* How to set a text. By default it wraps between words, and a number keeps its unit. */
struct text_layout {
	enum style style;
	bool keep;	/* starts a new line rather than be split, if it fits on one */
	bool nowrap;	/* for what is to be pasted: stays in this line, however long it gets */
	int cell_width; /* as in printf, a negative width aligns left; too long a text is then cut
			 */
	int bar_width;	/* the text is a share of that width, drawn as a bar */
};

/* Goes on in the line. */
void terminal_put(struct terminal *terminal, struct text_layout layout, const char *text);
/* Moves to the column, on a new line if it is already past, and makes that the margin. */
void terminal_tab(struct terminal *terminal, int column);
/* Ends the line, which may be empty, and resets the margin. */
void terminal_end_line(struct terminal *terminal);
/* The columns that the text will take. */
int terminal_width_of(const char *text);

#endif

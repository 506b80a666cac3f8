#include "base/text.h"

#include "base/memory.h"
#include "base/pattern.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

char *text_printable(const char *text)
{
	/* Not controls, line separators, or the marks that reverse the text after them. */
	static struct pattern printable = {
		"[^\\x00-\\x1f\\x7f-\\x9f\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}]+", true
	};
	struct span rest = span_of(text), found[MAX_GROUPS];
	char *copy = xcalloc(span_length(rest) + 1, 4), *out = copy;

	for (; !span_empty(rest); rest.at = found->end) {
		if (!pattern_find(&printable, rest, found))
			*found = (struct span){ rest.end, rest.end };
		while (rest.at < found->at)
			out += sprintf(out, "\\x%02x", (unsigned char)*rest.at++);
		out = mempcpy(out, found->at, span_length(*found));
	}
	return copy;
}

static size_t edit_distance(const char *a, const char *b)
{
	size_t length = strlen(b), distance;
	size_t *row = xcalloc(length + 1, sizeof *row);

	for (size_t j = 0; j <= length; j++)
		row[j] = j;
	for (; *a; a++) {
		size_t diagonal = row[0]++;

		for (size_t j = 1; j <= length; j++) {
			size_t replace = diagonal + (tolower((unsigned char)*a) !=
						     tolower((unsigned char)b[j - 1]));
			size_t insert = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;

			diagonal = row[j];
			row[j] = replace < insert ? replace : insert;
		}
	}
	distance = row[length];
	free(row);
	return distance;
}

const char *text_nearest(const char *word, const char *const *candidates)
{
	const char *nearest = NULL;
	size_t least = SIZE_MAX;

	for (; *candidates; candidates++) {
		size_t distance = edit_distance(word, *candidates);

		if (distance < least) {
			least = distance;
			nearest = *candidates;
		}
	}
	return nearest;
}

#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static size_t printable_length(const char *text)
{
	mbstate_t state = { 0 };
	wchar_t character;
	size_t length = mbrtowc(&character, text, strnlen(text, 4), &state);

	if (length > 4 || character < 0x20 || (character >= 0x7f && character < 0xa0) ||
	    character > 0x10ffff)
		return 0;
	/* Line separators, and the marks that reverse the text after them. */
	if ((character >= 0x2028 && character <= 0x202e) ||
	    (character >= 0x2066 && character <= 0x2069))
		return 0;
	return length;
}

char *text_printable(const char *text)
{
	static locale_t utf8; /* made once: loading it takes longer than a whole small log */
	char *copy = xcalloc(strlen(text) + 1, 4);
	char *out = copy;
	locale_t before;

	if (!utf8)
		utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	before = uselocale(utf8);
	while (*text) {
		size_t length = printable_length(text);

		if (length > 0)
			out = mempcpy(out, text, length);
		else
			out += sprintf(out, "\\x%02x", (unsigned char)*text++);
		text += length;
	}
	uselocale(before);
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

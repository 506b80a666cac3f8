/* Text that came from outside: causes, thread names, labels, file names. */
#ifndef GCSIFT_BASE_TEXT_H
#define GCSIFT_BASE_TEXT_H

#include <stdbool.h>
#include <string.h>

/* Either may be NULL. */
static inline bool same_text(const char *a, const char *b)
{
	return a && b ? strcmp(a, b) == 0 : a == b;
}

/*
 * A copy that is valid UTF-8 on one line: control characters and broken bytes are spelt \xNN.
 * Safe for a terminal, and the input to every other escape. The caller frees it.
 */
char *text_printable(const char *text);

/* The candidate nearest in spelling, or NULL when there is none. The list ends with NULL. */
const char *text_nearest(const char *word, const char *const *candidates);

#endif

/* A message being built. Starts zeroed, or with an allocated text that it takes over. */
#ifndef GCSIFT_BASE_STRBUF_H
#define GCSIFT_BASE_STRBUF_H

#include "base/memory.h"

struct strbuf {
	char *text;
};

void strbuf_addf(struct strbuf *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds an item of a list: the separator is left out before the first. */
void strbuf_join(struct strbuf *buffer, const char *separator, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* Hands over the text, which is empty if nothing was added, and zeroes the buffer. */
char *strbuf_finish(struct strbuf *buffer) NEVER_NULL;

#endif

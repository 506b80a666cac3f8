#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_exist(void *allocated)
{
	if (!allocated) {
		fputs("gcsift: out of memory\n", stderr);
		exit(2);
	}
	return allocated;
}

void *xcalloc(size_t count, size_t size)
{
	return must_exist(calloc(count ? count : 1, size));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
	return must_exist(reallocarray(old, count ? count : 1, size));
}

char *xstrdup(const char *text)
{
	return text ? must_exist(strdup(text)) : NULL;
}

char *xstrndup(const char *text, size_t length)
{
	return must_exist(strndup(text, length));
}

char *xasprintf(const char *format, ...)
{
	char *text;
	va_list arguments;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	va_end(arguments);
	return must_exist(text);
}

void *grow_array(void *items, size_t count, size_t *capacity, size_t item_size)
{
	if (items && count < *capacity)
		return items;
	*capacity = count < 4 ? 8 : count * 2;
	return xreallocarray(items, *capacity, item_size);
}

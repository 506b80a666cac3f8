#include "base/memory.h"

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

char *xvasprintf(const char *format, va_list arguments)
{
	char *text;

	return must_exist(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *xasprintf(const char *format, ...)
{
	return FORMAT_ARGUMENTS(format);
}

void *grow_array(void *items, size_t count, size_t *capacity, size_t item_size)
{
	if (items && count < *capacity)
		return items;
	*capacity = count < 4 ? 8 : count * 2;
	return xreallocarray(items, *capacity, item_size);
}

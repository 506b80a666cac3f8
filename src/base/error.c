#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int error_set(struct error *err, const char *format, ...)
{
	/* A copy, so that a caller may wrap err->message in more words. */
	struct error next;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(next.message, sizeof next.message, format, arguments);
	va_end(arguments);
	*err = next;
	return -1;
}

int error_errno(struct error *err, const char *object)
{
	return error_set(err, "%s: %s", object, strerror(errno));
}

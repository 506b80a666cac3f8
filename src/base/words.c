#include "base/words.h"

#include <stdarg.h>
#include <stdio.h>

struct words words_of(const char *format, ...)
{
	struct words words;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(words.text, sizeof words.text, format, arguments);
	va_end(arguments);
	return words;
}

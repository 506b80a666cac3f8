#include "base/strbuf.h"

#include <stdlib.h>
#include <string.h>

/* Takes over the part. */
static void append(struct strbuf *buffer, const char *separator, char *part)
{
	const char *lead = buffer->text ? separator : "";
	size_t length = buffer->text ? strlen(buffer->text) : 0;

	buffer->text = xreallocarray(buffer->text, length + strlen(lead) + strlen(part) + 1, 1);
	stpcpy(stpcpy(buffer->text + length, lead), part);
	free(part);
}

void strbuf_addf(struct strbuf *buffer, const char *format, ...)
{
	append(buffer, "", FORMAT_ARGUMENTS(format));
}

void strbuf_join(struct strbuf *buffer, const char *separator, const char *format, ...)
{
	append(buffer, separator, FORMAT_ARGUMENTS(format));
}

char *strbuf_finish(struct strbuf *buffer)
{
	char *text = buffer->text ? buffer->text : xstrndup("", 0);

	*buffer = (struct strbuf){ 0 };
	return text;
}

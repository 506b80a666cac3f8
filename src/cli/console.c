#include "cli/console.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void console_say(const char *format, ...)
{
	char *line = FORMAT_ARGUMENTS(format), *inert = text_printable(line);

	fprintf(stderr, "gcsift: %s\n", inert);
	free(inert);
	free(line);
}

bool console_is_terminal(void)
{
	return isatty(STDOUT_FILENO) && getenv("TERM") && !same_text(getenv("TERM"), "dumb");
}

bool console_has_colour(void)
{
	const char *refused = getenv("NO_COLOR");

	return console_is_terminal() && !(refused && *refused);
}

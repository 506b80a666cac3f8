#include "cli/console.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/whole_file.h"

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

struct terminal console_terminal(const char *output)
{
	const char *refused = getenv("NO_COLOR");

	if (names_standard_output(output))
		return (struct terminal){ stderr };
	return (struct terminal){ stdout, console_is_terminal() && !(refused && *refused) };
}

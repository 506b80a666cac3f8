/* Messages for the person at the terminal. */
#ifndef GCSIFT_CLI_CONSOLE_H
#define GCSIFT_CLI_CONSOLE_H

#include "base/error.h"
#include "render/terminal.h"

/* One inert line on standard error, after "gcsift: ". */
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);
/* Whether standard output is a terminal that takes escape codes. */
bool console_is_terminal(void);
/* Where a command's text goes: standard output, unless its output file (or NULL) takes that. */
struct terminal console_terminal(const char *output);

#endif

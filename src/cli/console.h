/* Messages for the person at the terminal. */
#ifndef GCSIFT_CLI_CONSOLE_H
#define GCSIFT_CLI_CONSOLE_H

#include "base/error.h"

#include <stdbool.h>

/* One inert line on standard error, after "gcsift: ". */
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);
/* Whether standard output is a terminal that takes escape codes, and whether it wants colour. */
bool console_is_terminal(void);
bool console_has_colour(void);

#endif

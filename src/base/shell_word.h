/* Words for commands that people copy into a shell. */
#ifndef GCSIFT_BASE_SHELL_WORD_H
#define GCSIFT_BASE_SHELL_WORD_H

#include <stdbool.h>

/* Whether bash and zsh both take the text as one word, unchanged, without quotes. */
bool shell_word_is_plain(const char *text);
/* The text as one word, quoted only where needed and without control characters. Free it. */
char *shell_word(const char *text);

#endif

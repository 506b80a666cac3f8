#include "base/shell_word.h"

#include "base/strbuf.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool shell_word_is_plain(const char *text)
{
	static const char plain[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-:=._/,%@";

	/* zsh expands a leading "=" to the path of a command. */
	return *text && *text != '=' && text[strspn(text, plain)] == '\0';
}

char *shell_word(const char *text)
{
	struct strbuf word = { 0 };
	char *printable;
	bool escapes;

	if (shell_word_is_plain(text))
		return xstrdup(text);
	printable = text_printable(text);
	escapes = strcmp(printable, text) != 0;
	free(printable);
	strbuf_addf(&word, escapes ? "$'" : "'");
	for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
		if (escapes && (*at < ' ' || *at > '~' || strchr("'\\!", *at)))
			strbuf_addf(&word, "\\x%02x", *at);
		else if (*at == '\'')
			strbuf_addf(&word, "'\\''");
		else
			strbuf_addf(&word, "%c", *at);
	}
	strbuf_addf(&word, "'");
	return strbuf_finish(&word);
}

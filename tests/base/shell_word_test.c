#include "base/memory.h"
#include "base/shell_word.h"
#include "support/shell.h"

#include <stdlib.h>

Test(shell_word, quotes_only_what_a_shell_would_change)
{
	static const char *const cases[][2] = {
		{ "-XX:+UseG1GC", "-XX:+UseG1GC" },
		{ "logs/gc-%p.log", "logs/gc-%p.log" },
		{ "-Xlog:gc*:gc.log", "'-Xlog:gc*:gc.log'" },
		{ "", "''" },
		{ "=ls", "'=ls'" },
		{ "~/gc.log", "'~/gc.log'" },
		{ "it's $HOME", "'it'\\''s $HOME'" },
		{ "a\nb'\\\033", "$'a\\x0ab\\x27\\x5c\\x1b'" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *word = shell_word(cases[i][0]);

		cr_expect_str_eq(word, cases[i][1]);
		free(word);
	}
}

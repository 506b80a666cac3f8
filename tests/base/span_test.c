#include "base/span.h"
#include "support/shell.h"

#include <stdlib.h>

/* In a block of its own size, so that the sanitizers see a read past either end. */
static struct span random_text(uint64_t *seed)
{
	size_t length = random_below(seed, 70), rarity = 2 + random_below(seed, 20);
	char *text = malloc(length + !length);

	for (size_t i = 0; i < length; i++)
		text[i] = random_below(seed, rarity) ? ' ' : "ab]\xe9"[random_below(seed, 4)];
	return (struct span){ text, text + length };
}

Test(span, searches_agree_with_the_c_library)
{
	static const char *const words[] = { "a",     "ab",    "b a",
					     "]   a", "\xe9 ", "a                 b" };
	uint64_t seed = 1;

	for (int round = 0; round < 20000; round++) {
		struct span text = random_text(&seed), rest = text;
		char *string = strndup(text.at, span_length(text));
		const char *word = words[round % 6];

		span_skip_spaces(&rest);
		if (span_find(text, word) !=
			    memmem(text.at, span_length(text), word, strlen(word)) ||
		    span_find_any(text, 'b', ']', '\xe9') != text.at + strcspn(string, "b]\xe9") ||
		    rest.at != text.at + strspn(string, " "))
			cr_assert_fail("'%s' in '%s'", word, string);
		free(string);
		free((char *)text.at);
	}
}

#include "input/line_prefix.h"

#include "base/hash.h"

#include <ctype.h>

#define MAX_PREFIX_BYTES 512

static bool is_calendar_name(struct span word)
{
	static const char names[] = "JanFebMarAprMayJunJulAugSepOctNovDecMonTueWedThuFriSatSun";

	for (const char *name = names; *name && span_length(word) == 3; name += 3)
		if (memcmp(name, word.at, 3) == 0)
			return true;
	return false;
}

/* A date, a time or a counter. An IPv4 address names a writer. */
static bool varies(struct span word)
{
	size_t dots = 0;

	if (is_calendar_name(word))
		return true;
	for (; !span_empty(word); word.at++) {
		if (isalpha((unsigned char)*word.at) && *word.at != 'T' && *word.at != 'Z')
			return false;
		dots += *word.at == '.';
	}
	return dots != 3;
}

static uint64_t add_word(uint64_t writer, struct span word)
{
	return varies(word) ? hash_number(writer, 1) : hash_span(writer, word);
}

uint64_t prefix_writer(struct span text)
{
	uint64_t writer = 0;

	for (struct span word; !span_empty(word = span_take_word(&text));)
		writer += varies(word) ? 0 : hash_span(0, word);
	return writer;
}

struct prefix prefix_learn(struct span text, uint64_t source)
{
	struct prefix prefix = { .source = source };

	if (span_empty(text) || span_length(text) > MAX_PREFIX_BYTES || !is_blank(text.end[-1]))
		return prefix;
	/* The rest of a HotSpot date stamp, where the head of a file is cut off. */
	if (span_ends(text, ": ") && !memchr(text.at, ' ', span_length(text) - 1) && varies(text))
		return prefix;
	for (struct span word; !span_empty(word = span_take_word(&text)); prefix.word_count++)
		prefix.writer = add_word(prefix.writer, word);
	return prefix;
}

struct prefix prefix_take(struct span *line, size_t word_count, uint64_t source)
{
	uint64_t writer = 0;

	for (size_t i = 0; i < word_count; i++)
		writer = add_word(writer, span_take_word(line));
	line->at += !span_empty(*line);
	return (struct prefix){ word_count, writer, source };
}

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

bool is_date_or_number(struct span word)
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

uint64_t prefix_writer(struct span text)
{
	uint64_t writer = 0;

	for (struct span word; !span_empty(word = span_take_word(&text));)
		writer += is_date_or_number(word) ? 0 : hash_span(0, word);
	return writer;
}

struct prefix prefix_learn(struct span text, uint64_t source)
{
	struct prefix prefix = { .source = source };

	if (span_empty(text) || span_length(text) > MAX_PREFIX_BYTES || !is_blank(text.end[-1]))
		return prefix;
	/* The rest of a HotSpot date stamp, where the head of a file is cut off. */
	if (span_ends(text, ": ") && !memchr(text.at, ' ', span_length(text) - 1) &&
	    is_date_or_number(text))
		return prefix;
	for (struct span rest = text; !span_empty(span_take_word(&rest));)
		prefix.word_count++;
	return prefix_take(&text, prefix.word_count, source,
			   &(struct last_prefix){ .word_count = SIZE_MAX });
}

static bool is_like_last(const struct last_prefix *last, struct span line)
{
	unsigned differences = 0;

	if (span_length(line) < last->length + 16)
		return false;
	for (size_t at = 0; at < last->length; at += 16)
		differences |=
			bits_of(((load_sixteen(line.at + at) ^ load_sixteen(last->text + at)) &
				 load_sixteen(last->mask + at)) != 0);
	return differences == 0;
}

struct prefix prefix_take(struct span *line, size_t word_count, uint64_t source,
			  struct last_prefix *last)
{
	const char *start = line->at;
	uint64_t writer = 0;
	size_t length;

	if (last->word_count == word_count && is_like_last(last, *line)) {
		line->at += last->length;
		return (struct prefix){ word_count, last->writer, source };
	}
	memset(last->mask, 0xff, sizeof last->mask);
	for (size_t i = 0; i < word_count; i++) {
		struct span word = span_take_word(line);
		bool varies = is_date_or_number(word);

		writer = varies ? hash_number(writer, 1) : hash_span(writer, word);
		/* No byte that has the high four bits of a digit is a letter, a dot or a blank. */
		for (; varies && !span_empty(word) && word.at - start < LAST_PREFIX_BYTES;
		     word.at++)
			last->mask[word.at - start] =
				isdigit((unsigned char)*word.at) ? '\xf0' : '\xff';
	}
	length = span_empty(*line) ? SIZE_MAX : (size_t)(++line->at - start);
	last->word_count = length <= LAST_PREFIX_BYTES ? word_count : 0;
	if (last->word_count > 0) {
		last->writer = writer;
		last->length = length;
		memcpy(last->text, start, length);
		memset(last->mask + length, 0, LAST_PREFIX_BYTES - length);
	}
	return (struct prefix){ word_count, writer, source };
}

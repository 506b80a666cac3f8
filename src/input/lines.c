#include "input/lines.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <stdlib.h>

#define STRIDE 64

static inline int deliver(struct lines *lines, struct span text, enum line_ending ending)
{
	struct line line = { text, lines->count + 1, ending };

	lines->count += ending != LINE_OVERLONG;
	return lines->handler(lines->context, &line);
}

/* Takes out what editors, web pages and terminals add: byte order marks, hard spaces, colours. */
static struct span scrub(char *start, size_t length)
{
	struct span text = { start, start + length };
	char *out = start;

	/* No GC line starts with such bytes. */
	while (!span_empty(text) && (unsigned char)*text.at >= 0x80 &&
	       !span_starts(text, "\xc2\xa0"))
		text.at++;
	while (!span_empty(text)) {
		const char *odd = span_find_any(text, '\xc2', '\033', '\033');

		out = (char *)memmove(out, text.at, (size_t)(odd - text.at)) + (odd - text.at);
		text.at = odd;
		if (span_take(&text, "\xc2\xa0")) {
			*out++ = ' ';
		} else if (span_take(&text, "\033[")) {
			while (!span_empty(text) && *text.at++ < '@')
				;
		} else if (!span_empty(text)) {
			*out++ = *text.at++;
		}
	}
	return (struct span){ start, out };
}

static int deliver_unfinished(struct lines *lines, enum line_ending ending)
{
	struct span text = scrub(lines->unfinished, lines->unfinished_length);

	lines->unfinished_length = 0;
	return deliver(lines, text, ending);
}

static int hold(struct lines *lines, struct span text)
{
	int status = 0;

	if (!lines->unfinished)
		lines->unfinished = must_exist(malloc(MAX_LINE_BYTES));
	while (status == 0 && !span_empty(text)) {
		struct span part =
			span_take_up_to(&text, MAX_LINE_BYTES - lines->unfinished_length);

		memcpy(lines->unfinished + lines->unfinished_length, part.at, span_length(part));
		lines->unfinished_length += span_length(part);
		if (!span_empty(text))
			status = deliver_unfinished(lines, LINE_OVERLONG);
	}
	return status;
}

/* A line that is not plain, or not whole, goes by way of the buffer. */
static inline int end_line(struct lines *lines, struct span text, bool is_plain)
{
	int status;

	if (is_plain && span_length(text) <= MAX_LINE_BYTES)
		return deliver(lines, text, LINE_WHOLE);
	status = hold(lines, text);
	return status == 0 ? deliver_unfinished(lines, LINE_WHOLE) : status;
}

/* A bit for each of the first STRIDE bytes that is not printable ASCII. */
static inline uint64_t odd_bytes(struct span bytes)
{
	uint64_t bits = 0;

	if (span_length(bytes) >= STRIDE)
		return bits_of(load_sixteen(bytes.at) < ' ') |
		       bits_of(load_sixteen(bytes.at + 16) < ' ') << 16 |
		       (uint64_t)bits_of(load_sixteen(bytes.at + 32) < ' ') << 32 |
		       (uint64_t)bits_of(load_sixteen(bytes.at + 48) < ' ') << 48;
	for (size_t i = 0; i < span_length(bytes); i++)
		bits |= (uint64_t)((signed char)bytes.at[i] < ' ') << i;
	return bits;
}

static int split(struct lines *lines, struct span bytes)
{
	const char *start = bytes.at;
	bool is_plain = lines->unfinished_length == 0;
	int status;

	if (span_empty(bytes))
		return 0;
	start += lines->after_cr && *start == '\n';
	lines->after_cr = bytes.end[-1] == '\r';
	for (size_t done = 0; done < span_length(bytes); done += STRIDE) {
		for (uint64_t odd = odd_bytes((struct span){ bytes.at + done, bytes.end }); odd;
		     odd &= odd - 1) {
			const char *at = bytes.at + done + __builtin_ctzll(odd);

			if (*at != '\n' && *at != '\r') {
				is_plain &= *at == '\t';
			} else if (at >= start) {
				if ((status =
					     end_line(lines, (struct span){ start, at }, is_plain)))
					return status;
				start = at + 1 +
					(*at == '\r' && at + 1 < bytes.end && at[1] == '\n');
				is_plain = true;
			}
		}
	}
	return hold(lines, (struct span){ start, bytes.end });
}

int lines_feed(struct lines *lines, struct span bytes)
{
	char kept[8 * KB];
	int status = 0;

	if (is_hole(bytes))
		return 0;
	if (!memchr(bytes.at, '\0', span_length(bytes)))
		return split(lines, bytes);
	while (status == 0 && !span_empty(bytes)) {
		char *out = kept;

		for (; !span_empty(bytes) && out < kept + sizeof kept; bytes.at++)
			out += (*out = *bytes.at) != '\0';
		status = split(lines, (struct span){ kept, out });
	}
	return status;
}

int lines_finish(struct lines *lines)
{
	int status = lines->unfinished_length ? deliver_unfinished(lines, LINE_CUT) : 0;

	lines->count = 0;
	lines->after_cr = false;
	return status;
}

void lines_release(struct lines *lines)
{
	free(lines->unfinished);
	lines->unfinished = NULL;
}

#include "input/lines.h"

#include "base/memory.h"

#include <stdlib.h>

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
		if (span_take(&text, "\xc2\xa0")) {
			*out++ = ' ';
		} else if (span_take(&text, "\033[")) {
			while (!span_empty(text) && *text.at++ < '@')
				;
		} else {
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
		size_t room = MAX_LINE_BYTES - lines->unfinished_length;
		size_t length = span_length(text) < room ? span_length(text) : room;

		memcpy(lines->unfinished + lines->unfinished_length, text.at, length);
		lines->unfinished_length += length;
		text.at += length;
		if (!span_empty(text))
			status = deliver_unfinished(lines, LINE_OVERLONG);
	}
	return status;
}

/* Lines that are not plain go by way of the buffer, where they are scrubbed. */
static int split(struct lines *lines, struct span bytes, bool is_plain)
{
	const char *newline;
	int status = 0;

	while (status == 0 && (newline = memchr(bytes.at, '\n', span_length(bytes)))) {
		struct span text = { bytes.at,
				     newline - (newline > bytes.at && newline[-1] == '\r') };

		bytes.at = newline + 1;
		if (is_plain && lines->unfinished_length == 0 &&
		    span_length(text) <= MAX_LINE_BYTES)
			status = deliver(lines, text, LINE_WHOLE);
		else if ((status = hold(lines, text)) == 0)
			status = deliver_unfinished(lines, LINE_WHOLE);
	}
	return status == 0 ? hold(lines, bytes) : status;
}

/* Nothing but printable ASCII and LF. Sixteen bytes at a time, as every byte passes here. */
static bool is_plain_text(struct span bytes)
{
	typedef signed char sixteen __attribute__((vector_size(16)));
	sixteen odd = { 0 }, some[4];
	uint64_t halves[2];

	for (; span_length(bytes) >= sizeof some; bytes.at += sizeof some) {
		for (size_t i = 0; i < COUNT_OF(some); i++) {
			memcpy(&some[i], bytes.at + i * sizeof *some, sizeof *some);
			odd |= (some[i] < ' ') & (some[i] != '\n');
		}
	}
	memcpy(halves, &odd, sizeof halves);
	for (; !span_empty(bytes); bytes.at++)
		halves[0] |= (signed char)*bytes.at < ' ' && *bytes.at != '\n';
	return !(halves[0] | halves[1]);
}

/* The same, but for the CRs of CR LF. Apart, as it takes twice the loads. */
static bool is_plain_dos_text(struct span bytes)
{
	typedef signed char sixteen __attribute__((vector_size(16)));
	sixteen odd = { 0 }, these, next;
	uint64_t halves[2];

	for (; span_length(bytes) > sizeof these; bytes.at += sizeof these) {
		memcpy(&these, bytes.at, sizeof these);
		memcpy(&next, bytes.at + 1, sizeof next);
		odd |= (these < ' ') & (these != '\n') & ~((these == '\r') & (next == '\n'));
	}
	memcpy(halves, &odd, sizeof halves);
	for (; !span_empty(bytes); bytes.at++)
		halves[0] |= (signed char)*bytes.at < ' ' && *bytes.at != '\n' &&
			     !span_starts(bytes, "\r\n");
	return !(halves[0] | halves[1]);
}

static int clean_and_split(struct lines *lines, struct span bytes)
{
	static const char zeros[8192];
	char clean[sizeof zeros];
	int status = 0;

	while (status == 0 && !span_empty(bytes)) {
		size_t length =
			span_length(bytes) < sizeof clean ? span_length(bytes) : sizeof clean;
		bool is_hole = memcmp(bytes.at, zeros, length) == 0;
		bool after_cr = lines->after_cr;
		char *out = clean;

		for (size_t i = 0; i < length && !is_hole; i++) {
			char byte = bytes.at[i];

			if (byte == '\0')
				continue;
			if (byte != '\n' || !after_cr)
				*out++ = byte == '\r' ? '\n' : byte;
			after_cr = byte == '\r';
		}
		lines->after_cr = after_cr;
		bytes.at += length;
		if (out > clean)
			status = split(lines, (struct span){ clean, out },
				       is_plain_text((struct span){ clean, out }));
	}
	return status;
}

int lines_feed(struct lines *lines, struct span bytes)
{
	if (span_empty(bytes))
		return 0;
	return !lines->after_cr && (is_plain_text(bytes) || is_plain_dos_text(bytes))
		       ? split(lines, bytes, true)
		       : clean_and_split(lines, bytes);
}

int lines_feed_last(struct lines *lines, struct span bytes)
{
	int status;

	if (lines->unfinished_length == 0 && !lines->after_cr && is_plain_text(bytes) &&
	    !memchr(bytes.at, '\n', span_length(bytes)))
		return deliver(lines, bytes, LINE_WHOLE);
	status = lines_feed(lines, bytes);
	return status == 0 ? lines_feed(lines, span_of("\n")) : status;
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

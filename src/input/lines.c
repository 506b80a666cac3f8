#include "input/lines.h"

#include "base/memory.h"

#include <stdlib.h>

static inline int deliver(struct lines *lines, struct span text, enum line_ending ending)
{
	struct line line = { text, lines->count + 1, ending };

	/* A byte order mark, also where files were joined. No GC line starts with such bytes. */
	while (!span_empty(line.text) && (unsigned char)*line.text.at >= 0x80)
		line.text.at++;
	lines->count += ending != LINE_OVERLONG;
	return lines->handler(lines->context, &line);
}

static int deliver_unfinished(struct lines *lines, enum line_ending ending)
{
	struct span text = { lines->unfinished, lines->unfinished + lines->unfinished_length };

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

static int split(struct lines *lines, struct span bytes)
{
	const char *newline;
	int status = 0;

	while (status == 0 && (newline = memchr(bytes.at, '\n', span_length(bytes)))) {
		struct span text = { bytes.at, newline };

		bytes.at = newline + 1;
		if (lines->unfinished_length == 0 && span_length(text) <= MAX_LINE_BYTES)
			status = deliver(lines, text, LINE_WHOLE);
		else if ((status = hold(lines, text)) == 0)
			status = deliver_unfinished(lines, LINE_WHOLE);
	}
	return status == 0 ? hold(lines, bytes) : status;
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
			status = split(lines, (struct span){ clean, out });
	}
	return status;
}

int lines_feed(struct lines *lines, struct span bytes)
{
	size_t length = span_length(bytes);

	if (length == 0)
		return 0;
	if (lines->after_cr || memchr(bytes.at, '\r', length) || memchr(bytes.at, '\0', length))
		return clean_and_split(lines, bytes);
	return split(lines, bytes);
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

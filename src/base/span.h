#ifndef GCSIFT_BASE_SPAN_H
#define GCSIFT_BASE_SPAN_H

#include "base/inlining.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Borrowed bytes from `at` up to, not including, `end`. Scanners consume a span from its front. */
struct span {
	const char *at;
	const char *end;
};

static inline struct span span_of(const char *text)
{
	return (struct span){ text, text + strlen(text) };
}

/* By its fields: one wide load just after a store to `at` would stall the processor. */
static inline struct span span_copy(const struct span *span)
{
	return (struct span){ span->at, span->end };
}

static inline size_t span_length(struct span span)
{
	return (size_t)(span.end - span.at);
}

static inline bool span_empty(struct span span)
{
	return span.at == span.end;
}

/* Eight bytes as a number, the first one lowest. */
static inline uint64_t load_eight(const char *at)
{
	uint64_t bytes;

	memcpy(&bytes, at, sizeof bytes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	bytes = __builtin_bswap64(bytes);
#endif
	return bytes;
}

/* As memcmp() for equality, without the cost of a call on the few words of a name. */
static inline bool same_bytes(const char *a, const char *b, size_t length)
{
	if (length < 8)
		return memcmp(a, b, length) == 0;
	for (size_t at = 0; at + 8 < length; at += 8)
		if (load_eight(a + at) != load_eight(b + at))
			return false;
	return load_eight(a + length - 8) == load_eight(b + length - 8);
}

static inline bool span_starts(struct span span, const char *text)
{
	return span_length(span) >= strlen(text) && memcmp(span.at, text, strlen(text)) == 0;
}

static inline bool span_ends(struct span span, const char *text)
{
	return span_length(span) >= strlen(text) &&
	       memcmp(span.end - strlen(text), text, strlen(text)) == 0;
}

static inline bool span_is(struct span span, const char *text)
{
	return span_length(span) == strlen(text) && span_starts(span, text);
}

/*
 * Lines are short, so the searches below compare sixteen bytes at a time themselves: memmem() and
 * a second memchr() cost more to start than to run.
 */
typedef signed char sixteen_bytes __attribute__((vector_size(16)));

static inline sixteen_bytes load_sixteen(const char *at)
{
	sixteen_bytes bytes;

	memcpy(&bytes, at, sizeof bytes);
	return bytes;
}

/* A bit for each byte of a comparison's result, the first one lowest. */
static inline unsigned bits_of(sixteen_bytes matches)
{
#ifdef __SSE2__
	return (unsigned)_mm_movemask_epi8((__m128i)matches);
#else
	const uint64_t tops = UINT64_C(0x8080808080808080), gather = UINT64_C(0x0002040810204081);

	return (unsigned)((load_eight((char *)&matches) & tops) * gather >> 56 |
			  (load_eight((char *)&matches + 8) & tops) * gather >> 56 << 8);
#endif
}

/* The first byte that is one of the three, or the end. */
ALWAYS_INLINE const char *span_find_any(struct span span, char a, char b, char c)
{
	const char *at = span.at;

	if (span_length(span) < 16) {
		while (at < span.end && *at != a && *at != b && *at != c)
			at++;
		return at;
	}
	/* The last block overlaps the one before. */
	for (const char *last = span.end - 16;; at = at + 16 < last ? at + 16 : last) {
		sixteen_bytes bytes = load_sixteen(at);
		unsigned found = bits_of((bytes == a) | (bytes == b) | (bytes == c));

		if (found)
			return at + __builtin_ctz(found);
		if (at == last)
			return span.end;
	}
}

ALWAYS_INLINE const char *span_find_byte(struct span span, char byte)
{
	return span_find_any(span, byte, byte, byte);
}

/* Where the text, which is not empty, first occurs, or NULL. */
ALWAYS_INLINE const char *span_find(struct span span, const char *text)
{
	size_t last = strlen(text) - 1;

	for (const char *at = span.at; span_length(span) >= 16 + last; at += 16) {
		const char *block = span.end - last - at > 16 ? at : span.end - last - 16;
		unsigned found = bits_of((load_sixteen(block) == text[0]) &
					 (load_sixteen(block + last) == text[last]));

		for (; found; found &= found - 1)
			if (memcmp(block + __builtin_ctz(found), text, last + 1) == 0)
				return block + __builtin_ctz(found);
		if (block + 16 + last == span.end)
			return NULL;
	}
	for (; span_length(span) > last; span.at++)
		if (*span.at == text[0] && span_starts(span, text))
			return span.at;
	return NULL;
}

/* Consumes the text if the span starts with it. */
static inline bool span_take(struct span *span, const char *text)
{
	if (!span_starts(*span, text))
		return false;
	span->at += strlen(text);
	return true;
}

/* Consumes everything up to the end of the text, if it occurs. */
static inline bool span_take_through(struct span *span, const char *text)
{
	const char *found = span_find(*span, text);

	if (found)
		span->at = found + strlen(text);
	return found;
}

/* Consumes so many bytes, or all that there are, and returns them. */
static inline struct span span_take_up_to(struct span *span, size_t length)
{
	const char *start = span->at;

	span->at = length < span_length(*span) ? start + length : span->end;
	return (struct span){ start, span->at };
}

ALWAYS_INLINE void span_skip_spaces(struct span *span)
{
	const char *at = span->at;

	while (at < span->end && *at == ' ') {
		at++;
		/* Tables have long runs of them. */
		if (span->end - at >= 16 && *at == ' ')
			at += __builtin_ctz(~bits_of(load_sixteen(at) == ' '));
	}
	span->at = at;
}

static inline struct span span_trim(struct span span)
{
	span_skip_spaces(&span);
	while (span.at < span.end && span.end[-1] == ' ')
		span.end--;
	return span;
}

static inline bool is_blank(char byte)
{
	return byte == ' ' || byte == '\t';
}

/* Consumes blanks and the word after them, which is empty at the end. */
static inline struct span span_take_word(struct span *span)
{
	const char *start;

	while (span->at < span->end && is_blank(*span->at))
		span->at++;
	for (start = span->at; span->at < span->end && !is_blank(*span->at);)
		span->at++;
	return (struct span){ start, span->at };
}

#endif

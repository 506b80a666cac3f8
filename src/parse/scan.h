/* Numbers as HotSpot prints them. Each scanner consumes what it read, and nothing when it fails. */
#ifndef GCSIFT_PARSE_SCAN_H
#define GCSIFT_PARSE_SCAN_H

#include "base/span.h"
#include "model/event.h"

/* Anything larger is damage. The bounds keep sums far from overflow. */
#define MAX_SIZE_BYTES (INT64_C(1) << 50)
#define MAX_DURATION_NS (30 * 86400 * NS_PER_S)
#define MAX_UPTIME_NS (INT64_C(20) * 365 * 86400 * NS_PER_S)

static inline bool is_digit(char byte)
{
	return (unsigned char)(byte - '0') <= 9;
}

static inline bool is_letter(char byte)
{
	return (unsigned char)((byte | 0x20) - 'a') < 26;
}

/* The next byte, or NUL at the end. */
static inline char peek(struct span text)
{
	return span_empty(text) ? '\0' : *text.at;
}

#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

/* These two take eight bytes from which '0' has been taken away. */
static inline uint64_t non_digits_of(uint64_t digits)
{
	return (digits | (digits + UINT64_C(0x0606060606060606))) & UINT64_C(0xf0f0f0f0f0f0f0f0);
}

/* Joins pairs, fours and eights of them. */
static inline int64_t number_of(uint64_t digits)
{
	digits = (digits * 2561 >> 8) & UINT64_C(0x00ff00ff00ff00ff);
	digits = (digits * 6553601 >> 16) & UINT64_C(0x0000ffff0000ffff);
	return (uint32_t)(digits * UINT64_C(42949672960001) >> 32);
}

/* Up to seven digits at once, from eight readable bytes. Returns how many, or 8 for more;
 * with none or more, the number means nothing. */
ALWAYS_INLINE size_t eight_byte_number(const char *at, int64_t *number)
{
	uint64_t digits = load_eight(at) ^ EIGHT_ZEROS, others = non_digits_of(digits);
	size_t count = others ? (size_t)__builtin_ctzll(others) / 8 : 8;

	*number = number_of(digits << -8 * count % 64);
	return count;
}

/* UNKNOWN without digits, or with too many. */
ALWAYS_INLINE int64_t scan_long_integer(struct span *text)
{
	const char *at = text->at;
	uint64_t number = 0;
	int64_t quick;
	size_t count;

	if (span_length(*text) > 8 && (count = eight_byte_number(at, &quick)) - 1 < 7) {
		text->at += count;
		return quick;
	}
	for (; at < text->end && is_digit(*at); at++)
		number = number * 10 + (uint64_t)(*at - '0');
	if (at == text->at || at - text->at > 19 || number > INT64_MAX)
		return UNKNOWN;
	text->at = at;
	return (int64_t)number;
}

/* The same, where one digit is common. */
ALWAYS_INLINE int64_t scan_integer(struct span *text)
{
	if (span_length(*text) >= 2 && is_digit(text->at[0]) && !is_digit(text->at[1]))
		return *text->at++ - '0';
	return scan_long_integer(text);
}

/* The decimals after a point, or after the comma of many locales, in billionths. */
ALWAYS_INLINE int64_t scan_fraction(struct span *text)
{
	static const int32_t scale[] = { 1000000000, 100000000, 10000000, 1000000, 100000,
					 10000,	     1000,	100,	  10,	   1 };
	const char *at = text->at;
	int64_t fraction;
	size_t digits;

	if (span_length(*text) < 2 || (at[0] != '.' && at[0] != ',') || !is_digit(at[1]))
		return 0;
	if (span_length(*text) > 4 && is_digit(at[2]) && is_digit(at[3]) && !is_digit(at[4])) {
		text->at += 4;
		return (at[1] * 100 + at[2] * 10 + at[3] - '0' * 111) * INT64_C(1000000);
	}
	if (span_length(*text) > 8 && (digits = eight_byte_number(at + 1, &fraction)) < 8) {
		text->at += digits + 1;
		return fraction * scale[digits];
	}
	for (at++, fraction = 0, digits = 0; at < text->end && is_digit(*at); at++)
		if (digits < 9)
			fraction = fraction * 10 + (*at - '0'), digits++;
	text->at = at;
	return fraction * scale[digits];
}

/* A decimal number in billionths, which makes nanoseconds of seconds. */
ALWAYS_INLINE int64_t scan_billionths(struct span *text)
{
	struct span rest = span_copy(text);
	int64_t whole = scan_integer(&rest);

	if (!known(whole) || whole >= INT64_MAX / NS_PER_S)
		return UNKNOWN;
	text->at = rest.at;
	return whole * NS_PER_S + scan_fraction(text);
}

/* "0.0120 secs", "15.029ms", "3 seconds", "0.36s", "3497 ns". */
int64_t scan_duration(struct span *text);
/* "26240K", "7.5M", "0.0B", "96 MB", "3265 K", "512 bytes". */
int64_t scan_size(struct span *text);
/*
 * "6M->5M(112M)", "26M(29M)->3M(29M)", "122M(32%)->146M(38%)", "0.0B->1024.0K" or the mere
 * occupancy "47213K(65536K)". A capacity that is not printed stays as it was.
 */
bool scan_usage(struct span *text, struct usage *usage);
/* "(Allocation Failure)" or "(System.gc())": yields what the outer parentheses hold. */
bool scan_parenthesis(struct span *text, struct span *inside);

/* Most stamps fall in the minute of the one before. Starts zeroed. */
struct minute_cache {
	char minute[16], offset[5];
	int64_t midnight_ns, minute_ns, zone_s;
};

#define DATE_STAMP_LENGTH 28
void learn_minute(struct minute_cache *cache, const char *at);

/* "2026-03-01T14:05:09.120+0100", as nanoseconds since 1970 UTC. */
ALWAYS_INLINE int64_t scan_date(struct span *text, struct minute_cache *cache)
{
	const char *at = text->at;
	uint64_t digits;

	if (span_length(*text) < DATE_STAMP_LENGTH || at[10] != 'T' || at[13] != ':')
		return UNKNOWN;
	if (memcmp(cache->minute, at, sizeof cache->minute) != 0 ||
	    memcmp(cache->offset, at + 23, sizeof cache->offset) != 0)
		learn_minute(cache, at);
	/* Of "09.120", without the point. */
	digits = (load_eight(at + 17) ^ EIGHT_ZEROS) & UINT64_C(0xffffff00ffff);
	if (non_digits_of(digits) || cache->minute_ns < 0)
		return UNKNOWN;
	text->at += DATE_STAMP_LENGTH;
	return cache->minute_ns +
	       number_of((digits & 0xffff) << 24 | digits >> 24 << 40) * NS_PER_MS;
}

#endif

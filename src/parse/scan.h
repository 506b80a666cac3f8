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

/* UNKNOWN without digits, or with too many. */
static inline int64_t scan_integer(struct span *text)
{
	const char *at = text->at;
	uint64_t number = 0;

	for (; at < text->end && is_digit(*at); at++)
		number = number * 10 + (uint64_t)(*at - '0');
	if (at == text->at || at - text->at > 19 || number > INT64_MAX)
		return UNKNOWN;
	text->at = at;
	return (int64_t)number;
}

/* The decimals after a point, or after the comma of many locales, in billionths. */
static inline int64_t scan_fraction(struct span *text)
{
	static const int32_t scale[] = { 1000000000, 100000000, 10000000, 1000000, 100000,
					 10000,	     1000,	100,	  10,	   1 };
	const char *at = text->at;
	int64_t fraction = 0;
	size_t digits = 0;

	if (span_length(*text) < 2 || (at[0] != '.' && at[0] != ',') || !is_digit(at[1]))
		return 0;
	for (at++; at < text->end && is_digit(*at); at++)
		if (digits < 9)
			fraction = fraction * 10 + (*at - '0'), digits++;
	text->at = at;
	return fraction * scale[digits];
}

/* A decimal number in billionths, which makes nanoseconds of seconds. */
static inline int64_t scan_billionths(struct span *text)
{
	struct span rest = *text;
	int64_t whole = scan_integer(&rest);

	if (!known(whole) || whole >= INT64_MAX / NS_PER_S)
		return UNKNOWN;
	*text = rest;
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

/* Spares the calendar: most stamps fall on the day of the one before. Starts zeroed. */
struct day_cache {
	char day[10];
	int64_t midnight_ns;
};

#define DATE_STAMP_LENGTH 28
/* "2026-03-01T14:05:09.120+0100", as nanoseconds since 1970 UTC. */
int64_t scan_date(struct span *text, struct day_cache *cache);

#endif

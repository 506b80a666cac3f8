#include "parse/scan.h"

#include "base/date.h"

int64_t scan_duration(struct span *text)
{
	struct span rest = span_copy(text);
	int64_t whole = scan_integer(&rest), fraction, ns;

	if (!known(whole))
		return UNKNOWN;
	fraction = scan_fraction(&rest);
	span_take(&rest, " ");
	if (span_take(&rest, "ms") && whole <= MAX_DURATION_NS / NS_PER_MS) {
		ns = whole * NS_PER_MS + (uint32_t)fraction / 1000;
	} else if (span_take(&rest, "s") && whole <= MAX_DURATION_NS / NS_PER_S) {
		ns = whole * NS_PER_S + fraction;
		if (!span_take(&rest, "ecs") && !span_take(&rest, "econds"))
			span_take(&rest, "ec");
	} else if (span_take(&rest, "ns") && whole <= MAX_DURATION_NS) {
		ns = whole;
	} else {
		return UNKNOWN;
	}
	text->at = rest.at;
	return ns;
}

/* -1 for a byte that is no unit. */
static inline int shift_of_unit(char unit)
{
	static const signed char shifts_plus_one[256] = {
		['B'] = 1, ['K'] = 11, ['k'] = 11, ['M'] = 21, ['G'] = 31, ['T'] = 41
	};

	return shifts_plus_one[(unsigned char)unit] - 1;
}

/* With decimals, or a space before its unit. Returns where it ends. */
static const char *scan_unusual_size(struct span rest, int64_t *number)
{
	int64_t whole = *number;
	int64_t thousandths = scan_fraction(&rest) / 1000000;
	int shift;

	span_take(&rest, " ");
	shift = shift_of_unit(peek(rest));
	if (shift < 0 || whole >= MAX_SIZE_BYTES >> shift)
		return NULL;
	rest.at++;
	span_take(&rest, "B");
	*number = (whole << shift) + (thousandths << shift) / 1000;
	return rest.at;
}

ALWAYS_INLINE int64_t size_from(struct span *text)
{
	struct span rest = span_copy(text);
	int64_t whole = scan_long_integer(&rest);
	int shift = shift_of_unit(peek(rest));

	if (!known(whole))
		return UNKNOWN;
	if (shift < 0 && whole < MAX_SIZE_BYTES && span_take(&rest, " bytes")) {
		text->at = rest.at;
		return whole;
	}
	if (shift < 0) {
		int64_t bytes = whole;
		const char *end = scan_unusual_size(rest, &bytes);

		text->at = end ? end : text->at;
		return end ? bytes : UNKNOWN;
	}
	if (whole >= MAX_SIZE_BYTES >> shift)
		return UNKNOWN;
	text->at = rest.at + 1;
	return whole << shift;
}

int64_t scan_size(struct span *text)
{
	return size_from(text);
}

/* "(112M)" gives the size; "(32%)" is consumed and gives none. */
ALWAYS_INLINE int64_t scan_capacity(struct span *text)
{
	struct span rest = span_copy(text);
	int64_t bytes;

	if (!span_take(&rest, "(") && !span_take(&rest, " ("))
		return UNKNOWN;
	bytes = size_from(&rest);
	if ((!known(bytes) && !(known(scan_integer(&rest)) && span_take(&rest, "%"))) ||
	    !span_take(&rest, ")"))
		return UNKNOWN;
	text->at = rest.at;
	return bytes;
}

bool scan_usage(struct span *text, struct usage *usage)
{
	struct span rest = span_copy(text);
	int64_t before = size_from(&rest), after = before, capacity;

	if (!known(before))
		return false;
	capacity = scan_capacity(&rest);
	if (span_take(&rest, "->")) {
		after = size_from(&rest);
		capacity = scan_capacity(&rest);
	} else if (!known(capacity)) {
		return false;
	}
	if (!known(after))
		return false;
	*usage = (struct usage){ before, after, known_or(capacity, usage->capacity_bytes) };
	text->at = rest.at;
	return true;
}

#define MAX_PARENTHESIS_BYTES 256

bool scan_parenthesis(struct span *text, struct span *inside)
{
	size_t length = span_length(*text);
	const char *end =
		text->at + (length < MAX_PARENTHESIS_BYTES ? length : MAX_PARENTHESIS_BYTES);
	const char *close = text->at;

	if (peek(*text) != '(')
		return false;
	close = span_find_byte((struct span){ close, end }, ')');
	/* The only parentheses inside HotSpot's own are those of a method. */
	if (close < end && close[-1] == '(' && close - 1 > text->at)
		close = span_find_byte((struct span){ close + 1, end }, ')');
	if (close == end)
		return false;
	*inside = (struct span){ text->at + 1, close };
	text->at = close + 1;
	return true;
}

/* Negative unless both are digits. */
static inline int two_digits(const char *at)
{
	return is_digit(at[0]) && is_digit(at[1]) ? (at[0] - '0') * 10 + (at[1] - '0') : -100000;
}

void learn_minute(struct minute_cache *cache, const char *at)
{
	int hour = two_digits(at + 11), minute = two_digits(at + 14);
	int offset_minutes = two_digits(at + 24) * 60 + two_digits(at + 26);

	if (memcmp(cache->minute, at, strlen("2026-03-01")) != 0)
		cache->midnight_ns = date_midnight_ns(two_digits(at) * 100 + two_digits(at + 2),
						      two_digits(at + 5), two_digits(at + 8));
	memcpy(cache->minute, at, sizeof cache->minute);
	memcpy(cache->offset, at + 23, sizeof cache->offset);
	cache->minute_ns = UNKNOWN;
	cache->zone_s = (at[23] == '+' ? offset_minutes : -offset_minutes) * 60;
	if ((hour | minute | offset_minutes) >= 0 && (at[23] == '+' || at[23] == '-'))
		cache->minute_ns = plus(cache->midnight_ns,
					(hour * 3600 + minute * 60 - cache->zone_s) * NS_PER_S);
}

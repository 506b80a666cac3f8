#include "base/units.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/short_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct unit {
	const char *name;
	int64_t size;
};

static const struct short_text unknown = { "unknown" };

static bool is_unknown(double value)
{
	return !isfinite(value) || value <= (double)UNKNOWN;
}

static struct short_text three_digits(double value, const char *unit)
{
	double size = fabs(value);
	int decimals = size >= 99.95 || size == 0 ? 0 : size >= 9.995 ? 1 : size >= 0.9995 ? 2 : 3;
	struct short_text words;

	snprintf(words.text, sizeof words.text, "%.*f %s", decimals, value, unit);
	return words;
}

struct short_text human_bytes(double bytes)
{
	static const char *const units[] = { "B", "KB", "MB", "GB", "TB", "PB" };
	struct short_text words;
	size_t unit = 0;

	if (is_unknown(bytes))
		return unknown;
	for (; fabs(bytes) >= 1024 && unit + 1 < COUNT_OF(units); unit++)
		bytes /= 1024;
	if (unit > 0)
		return three_digits(bytes, units[unit]);
	snprintf(words.text, sizeof words.text, "%.0f B", bytes);
	return words;
}

static struct short_text two_units(double count, const char *large, double ratio, const char *small)
{
	struct short_text words;

	count = round(count);
	snprintf(words.text, sizeof words.text, "%.0f %s %.0f %s", trunc(count / ratio), large,
		 fabs(fmod(count, ratio)), small);
	return words;
}

struct short_text human_duration(double ns)
{
	double seconds = ns / NS_PER_S;

	if (is_unknown(ns))
		return unknown;
	if (fabs(seconds) < 0.9995)
		return three_digits(ns / NS_PER_MS, "ms");
	if (fabs(seconds) < 120)
		return three_digits(seconds, "s");
	if (fabs(seconds) < 3600)
		return two_units(seconds, "min", 60, "s");
	if (fabs(seconds) < 2 * 86400)
		return two_units(seconds / 60, "h", 60, "min");
	return two_units(seconds / 3600, "d", 24, "h");
}

struct short_text human_growth(double bytes_per_s)
{
	if (is_unknown(bytes_per_s))
		return unknown;
	if (fabs(bytes_per_s) >= MB)
		return short_text_of("%.30s/s", human_bytes(bytes_per_s).text);
	if (fabs(bytes_per_s) * 3600 >= 10 * MB)
		return short_text_of("%.30s/h", human_bytes(bytes_per_s * 3600).text);
	return short_text_of("%.30s/day", human_bytes(bytes_per_s * 86400).text);
}

struct short_text human_count(double count)
{
	struct short_text words = { "" };
	char digits[24];
	char *out = words.text;

	if (is_unknown(count))
		return unknown;
	snprintf(digits, sizeof digits, "%.0f", count);
	for (size_t at = 0, length = strlen(digits); at < length; at++) {
		if (at > 0 && digits[at - 1] != '-' && (length - at) % 3 == 0)
			*out++ = ',';
		*out++ = digits[at];
	}
	return words;
}

static bool parse_scaled(const char *text, const struct unit *units, size_t count, int64_t *out)
{
	size_t digits = strspn(text, "0123456789.");
	char *rest;
	double number = strtod(text, &rest);

	if (digits == 0 || rest != text + digits)
		return false;
	rest += *rest == ' ';
	for (size_t i = 0; i < count; i++) {
		double scaled = number * (double)units[i].size;

		if (strcasecmp(rest, units[i].name) == 0 && units[i].size > 0 && scaled < 9e18) {
			*out = llround(scaled);
			return true;
		}
	}
	return false;
}

bool parse_size(const char *text, int64_t *bytes)
{
	static const struct unit units[] = {
		{ "", 1 },	   { "b", 1 },	       { "k", KB },   { "kb", KB },
		{ "kib", KB },	   { "m", MB },	       { "mb", MB },  { "mib", MB },
		{ "g", GB },	   { "gb", GB },       { "gib", GB }, { "t", GB * KB },
		{ "tb", GB * KB }, { "tib", GB * KB }, { "ki", KB },  { "mi", MB },
		{ "gi", GB },	   { "ti", GB * KB },
	};

	return parse_scaled(text, units, COUNT_OF(units), bytes);
}

bool parse_duration(const char *text, int64_t bare_unit_ns, int64_t *ns)
{
	const struct unit units[] = {
		{ "", bare_unit_ns },	   { "ns", 1 },
		{ "us", NS_PER_US },	   { "ms", NS_PER_MS },
		{ "s", NS_PER_S },	   { "m", 60 * NS_PER_S },
		{ "min", 60 * NS_PER_S },  { "h", 3600 * NS_PER_S },
		{ "d", 86400 * NS_PER_S }, { "w", 7 * 86400 * NS_PER_S },
	};
	size_t length = strspn(text, "0123456789.");
	int64_t rest_ns;

	length += text[length] == ' ';
	length += strcspn(text + length, "0123456789. ");
	if (!text[length])
		return parse_scaled(text, units, COUNT_OF(units), ns);
	/* In a sum, every part has its unit. */
	if (!parse_scaled(short_text_of("%.*s", (int)length, text).text, units + 1,
			  COUNT_OF(units) - 1, ns) ||
	    !parse_duration(text + length + (text[length] == ' '), 0, &rest_ns))
		return false;
	*ns = plus(*ns, rest_ns);
	return known(*ns);
}

int64_t count_in(const char *text)
{
	size_t digits = strspn(text, "0123456789");

	return digits <= 18 && !text[digits] ? strtoll(text, NULL, 10) : 0;
}

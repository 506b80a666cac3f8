#include "base/date.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/short_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int64_t date_midnight_ns(int year, int month, int day)
{
	struct tm date = { .tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day };
	time_t seconds;

	if (year < 1970 || year > 2199)
		return UNKNOWN;
	seconds = timegm(&date);
	return date.tm_mon == month - 1 && date.tm_mday == day ? seconds * NS_PER_S : UNKNOWN;
}

struct short_text date_text(int64_t wall_ns)
{
	struct short_text words;
	time_t seconds = wall_ns / NS_PER_S;
	struct tm date;

	if (wall_ns < 0 || !gmtime_r(&seconds, &date))
		return (struct short_text){ "unknown" };
	strftime(words.text, sizeof words.text, "%Y-%m-%d %H:%M:%S", &date);
	return short_text_of("%s.%03d", words.text, (int)(wall_ns / NS_PER_MS % 1000));
}

struct short_text zone_text(int64_t zone_s)
{
	int minutes = abs((int)zone_s) / 60;

	return short_text_of("%c%02d:%02d", zone_s < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

char *date_in_both_zones(int64_t wall_ns, int64_t zone_s)
{
	struct short_text utc = date_text(wall_ns);
	struct short_text local = date_text(wall_ns + known_or(zone_s, 0) * NS_PER_S);
	int day = (int)strlen("2026-03-01 ");
	int length =
		day + (int)strlen(wall_ns % NS_PER_S < NS_PER_MS ? "02:19:00" : "02:19:00.000");
	int skipped = strncmp(utc.text, local.text, (size_t)day) == 0 ? day : 0;

	if (known_or(zone_s, 0) == 0 || wall_ns < 0)
		return xasprintf("%.*s UTC", length, utc.text);
	return xasprintf("%.*s %s (%.*s UTC)", length, local.text, zone_text(zone_s).text,
			 length - skipped, utc.text + skipped);
}

/* "Z", " UTC", "+01", "+0100" or "+01:00". Not every C library's strptime() has %z. */
static const char *parse_zone(const char *text, int64_t *zone_s)
{
	struct tm offset = { 0 };
	const char *rest;

	text += strspn(text, " ");
	*zone_s = 0;
	if (strcmp(text, "Z") == 0 || strcmp(text, "UTC") == 0)
		return "";
	if ((*text != '+' && *text != '-') || strspn(text + 1, "0123456789") < 2)
		return NULL;
	rest = strptime(text + 1, "%H", &offset);
	if (rest && *rest)
		rest = strptime(rest + (*rest == ':'), "%M", &offset);
	*zone_s = (*text == '-' ? -60 : 60) * (offset.tm_hour * 60 + offset.tm_min);
	return rest;
}

/* What may follow the minutes of a time, or a day alone: seconds, decimals and a zone. */
static bool parse_rest(const char *rest, struct tm *date, int64_t *since_midnight_ns,
		       int64_t *zone_s)
{
	int64_t fraction_ns = 0;

	*zone_s = UNKNOWN;
	if (rest && *rest == ':')
		rest = strptime(rest + 1, "%S", date);
	if (rest && (*rest == '.' || *rest == ','))
		for (int64_t unit = NS_PER_S / 10; isdigit((unsigned char)*++rest); unit /= 10)
			fraction_ns += (*rest - '0') * unit;
	if (rest && *rest)
		rest = parse_zone(rest, zone_s);
	*since_midnight_ns =
		(date->tm_hour * 3600 + date->tm_min * 60 + date->tm_sec) * NS_PER_S + fraction_ns;
	return rest && !*rest;
}

bool parse_date(const char *text, int64_t *wall_ns, int64_t *printed_zone_s)
{
	struct tm date = { 0 };
	const char *rest = strptime(text, "%Y-%m-%d", &date);
	int64_t time_ns, zone_s;

	if (rest && (*rest == 'T' || *rest == ' '))
		rest = strptime(rest + 1, "%H:%M", &date);
	if (!parse_rest(rest, &date, &time_ns, &zone_s))
		return false;
	*wall_ns = plus(date_midnight_ns(date.tm_year + 1900, date.tm_mon + 1, date.tm_mday),
			time_ns - known_or(zone_s, 0) * NS_PER_S);
	if (printed_zone_s)
		*printed_zone_s = zone_s;
	return known(*wall_ns);
}

bool parse_time_of_day(const char *text, int64_t *since_midnight_ns, int64_t *zone_s)
{
	struct tm date = { 0 };

	return parse_rest(strptime(text, "%H:%M", &date), &date, since_midnight_ns, zone_s);
}

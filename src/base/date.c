#include "base/date.h"

#include "base/quantity.h"
#include "base/short_text.h"

#include <ctype.h>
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

bool parse_date(const char *text, int64_t *wall_ns)
{
	struct tm date = { 0 };
	const char *rest = strptime(text, "%Y-%m-%d", &date);
	int64_t fraction_ns = 0;

	if (rest && (*rest == 'T' || *rest == ' '))
		rest = strptime(rest + 1, "%H:%M", &date);
	if (rest && *rest == ':')
		rest = strptime(rest + 1, "%S", &date);
	if (rest && (*rest == '.' || *rest == ','))
		for (int64_t unit = NS_PER_S / 10; isdigit((unsigned char)*++rest); unit /= 10)
			fraction_ns += (*rest - '0') * unit;
	if (rest && strcmp(rest, " UTC") == 0)
		rest = "";
	if (rest && *rest)
		rest = strptime(rest, "%z", &date);
	if (!rest || *rest)
		return false;
	*wall_ns = plus(date_midnight_ns(date.tm_year + 1900, date.tm_mon + 1, date.tm_mday),
			(date.tm_hour * 3600 + date.tm_min * 60 + date.tm_sec - date.tm_gmtoff) *
					NS_PER_S +
				fraction_ns);
	return known(*wall_ns);
}

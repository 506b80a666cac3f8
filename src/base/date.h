/* Dates as nanoseconds since 1970 UTC. The machine's time zone plays no part. */
#ifndef GCSIFT_BASE_DATE_H
#define GCSIFT_BASE_DATE_H

#include "base/quantity.h"
#include "base/units.h"

#include <time.h>

static inline int64_t timespec_ns(struct timespec time)
{
	return time.tv_sec * NS_PER_S + time.tv_nsec;
}

/* UNKNOWN for a day that does not exist or lies outside 1970 to 2199. */
int64_t date_midnight_ns(int year, int month, int day);

/* "2026-03-01 14:05:09.120", in UTC, as SQLite's date functions read it. */
struct short_text date_text(int64_t wall_ns);

/*
 * "2026-03-01", "2026-03-01 14:05 UTC", "2026-03-01T14:05:09.120+01:00". No offset means UTC, and
 * makes *printed_zone_s UNKNOWN. That may be NULL.
 */
bool parse_date(const char *text, int64_t *wall_ns, int64_t *printed_zone_s);
/* "02:19", "2:19:07.5", "02:19Z", "02:19+01:00". Without a zone, *zone_s is UNKNOWN. */
bool parse_time_of_day(const char *text, int64_t *since_midnight_ns, int64_t *zone_s);

/* "+01:00" for 3600. */
struct short_text zone_text(int64_t zone_s);
/* "2026-03-01 02:19:00 +01:00 (01:19:00 UTC)", or in UTC alone. The caller frees it. */
char *date_in_both_zones(int64_t wall_ns, int64_t zone_s);

#endif

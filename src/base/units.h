/* Quantities as people read and type them. */
#ifndef GCSIFT_BASE_UNITS_H
#define GCSIFT_BASE_UNITS_H

#include <stdbool.h>
#include <stdint.h>

/* Returned by value, so that `human_bytes(n).text` can be a printf argument. */
struct short_text {
	char text[40];
};

/* NAN and UNKNOWN read "unknown". Sizes are binary, as in the JVM: 1 MB is 1024 KB. */
struct short_text human_bytes(double bytes); /* 512 B, 3.19 MB, 120 GB */
struct short_text human_duration(double ns); /* 0.035 ms, 12.4 ms, 3.20 s, 5 min 12 s, 3 d 4 h */
struct short_text human_count(double count); /* 411,000 */
struct short_text human_growth(double bytes_per_s); /* 19.4 MB/s, 350 MB/h, 9.44 MB/day */

/* "4096", "500M", "1.5g", "64 MB", "2GiB". */
bool parse_size(const char *text, int64_t *bytes);
/* "200ms", "1.5s", "2h", "30d", "4w", "1 min 38 s". A bare number counts in bare_unit_ns, unless 0.
 */
bool parse_duration(const char *text, int64_t bare_unit_ns, int64_t *ns);
/* The positive number in a text of digits alone, or else 0. */
int64_t count_in(const char *text);

#endif

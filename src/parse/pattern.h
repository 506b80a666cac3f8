/* PCRE2 patterns for the rarer lines. Each is compiled when first used, and kept for good. */
#ifndef GCSIFT_PARSE_PATTERN_H
#define GCSIFT_PARSE_PATTERN_H

#include "base/span.h"

#define MAX_GROUPS 6

/* Define it static, with only the source set. */
struct pattern {
	const char *source;
	void *code, *match_data;
};

/* Fills groups[MAX_GROUPS], if given; [0] is the whole match, and an unset group is empty. */
bool pattern_find(struct pattern *pattern, struct span text, struct span *groups);

#endif

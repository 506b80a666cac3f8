/* PCRE2 patterns. Each is compiled when first used, and kept for good. */
#ifndef GCSIFT_BASE_PATTERN_H
#define GCSIFT_BASE_PATTERN_H

#include "base/span.h"

#define MAX_GROUPS 6

/* Define it static, without the last two fields. */
struct pattern {
	const char *source;
	bool is_utf8; /* it matches characters, and no bytes that are not valid UTF-8 */
	void *code, *match_data;
};

/* Fills groups[MAX_GROUPS], if given; [0] is the whole match, and an unset group is empty. */
bool pattern_find(struct pattern *pattern, struct span text, struct span *groups);

#endif

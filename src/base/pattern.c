#include "base/pattern.h"

#include "base/memory.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static void compile(struct pattern *pattern)
{
	uint32_t options = pattern->is_utf8 ? PCRE2_UTF | PCRE2_MATCH_INVALID_UTF : 0;
	int error;
	PCRE2_SIZE offset;

	pattern->code = must_exist(pcre2_compile((PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED,
						 options, &error, &offset, NULL));
	pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
	pattern->match_data = must_exist(pcre2_match_data_create(MAX_GROUPS, NULL));
}

bool pattern_find(struct pattern *pattern, struct span text, struct span *groups)
{
	const PCRE2_SIZE *offsets;
	int count;

	if (!pattern->code)
		compile(pattern);
	count = pcre2_match(pattern->code, (PCRE2_SPTR)text.at, span_length(text), 0, 0,
			    pattern->match_data, NULL);
	offsets = pcre2_get_ovector_pointer(pattern->match_data);
	for (int i = 0; groups && count > 0 && i < MAX_GROUPS; i++, offsets += 2)
		groups[i] = i < count && offsets[0] != PCRE2_UNSET
				    ? (struct span){ text.at + offsets[0], text.at + offsets[1] }
				    : (struct span){ text.end, text.end };
	return count > 0;
}

#include "findings/rule.h"

#include "base/short_text.h"

#include <stdlib.h>
#include <string.h>

bool holds(struct rule_result *result, enum severity severity, const struct citation *citation)
{
	result->severity = severity;
	if (citation)
		result->citation = *citation;
	return true;
}

void name_flags(struct rule_result *result, const char *flags)
{
	struct strbuf list = { 0 };

	for (const char *at = flags; *at; at += strspn(at, ", ")) {
		int length = (int)strcspn(at, ",");

		if (strncmp(at, "-Xmx", 4) != 0)
			strbuf_join(&list, ", ", "%.*s", length, at);
		else if (result->for_xmx)
			strbuf_join(&list, ", ", "%s", result->for_xmx);
		at += length;
	}
	if (list.text)
		strbuf_join(&result->remedy, " ", "Flags to tune: %s.", list.text);
	free(list.text);
}

struct short_text counted(int64_t count, const char *noun)
{
	return short_text_of("%.13s %.24s%s", COUNT(count), noun, count == 1 ? "" : "s");
}

double share_of_time(const struct analysis *analysis, double ns)
{
	return ratio(to_s(ns), analysis->figures[FIGURE_OBSERVED_S]);
}

int64_t collections_of(const struct analysis *analysis)
{
	const struct event_stats *of_kind = analysis->pauses.of_kind;

	return of_kind[PAUSE_YOUNG].count + of_kind[PAUSE_MIXED].count + of_kind[PAUSE_FULL].count;
}

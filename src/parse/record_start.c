#include "parse/record_start.h"

#include "base/pattern.h"
#include "parse/rule.h"
#include "parse/unified/decorators.h"

#define DATE "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d[.,]\\d{3}[+-]\\d{4}"
#define CLOCK "\\[(?:" DATE "|\\d+(?:[.,]\\d+)?(?:s|ms|ns)) *\\]"
#define DECORATORS "(?:\\[[^\\]\\[]{1,80}\\]){1,12}+"

#define MAX_FALSE_STARTS 8

const char *find_unified(struct span text)
{
	static struct pattern start = {
		CLOCK
		"(?:" DECORATORS ")? |" DECORATORS " (?:GC\\(\\d+\\) |Using [A-Z])|"
		"(?:\\[[^\\]\\[]{1,80}\\]){0,11}\\[(?:gc[a-z, ]*|safepoint *)\\] |"
		"GC\\(\\d+\\) |Using (?:Serial|Parallel|Concurrent Mark Sweep|G1|Shenandoah|Epsilon|"
		"The Z Garbage Collector) *$"
	};
	struct span groups[MAX_GROUPS];

	/* A wrapper's own brackets can look like the first of the decorators. */
	for (int tries = 0; tries < MAX_FALSE_STARTS && pattern_find(&start, text, groups);
	     tries++) {
		struct splitter splitter = { 0 };

		text.at = groups[0].at;
		if (unified_split(&splitter, text))
			return text.at;
		text.at++;
	}
	return NULL;
}

const char *find_legacy(struct span text, bool trust_common_messages)
{
	static struct pattern start = {
		"(?:" DATE ": ){0,2}(?:(?<!\\d)\\d{1,10}[.,]\\d{3}: ){0,2}(?:#\\d+: )?"
		"(?:\\[(?:GC|Full GC|CMS-concurrent-|ParNew|DefNew|PSYoungGen|Pause [A-Z]|"
		"Concurrent [a-z])|(Total time for which application|Application time: \\d))|"
		"(?:OpenJDK|Java HotSpot\\(TM\\)) (?:64-Bit )?\\w+ VM \\([^)]*\\) for |"
		"CommandLine flags: -|\\{Heap before |"
		"\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d GC log file created |"
		"(Shenandoah Heap$|"
		"(?:(?:par|def) new generation|PSYoungGen|garbage-first heap) +total \\d+K, used)"
	};
	struct span groups[MAX_GROUPS];

	if (!pattern_find(&start, text, groups))
		return NULL;
	return trust_common_messages || (span_empty(groups[1]) && span_empty(groups[2]))
		       ? groups[0].at
		       : NULL;
}

static const struct rule keywords[] = {
	{ "[gc", NULL, HINT_UNIFIED },
	{ "[safepoint", NULL, HINT_UNIFIED },
	{ "GC(", NULL, HINT_UNIFIED },
	{ "Using ", NULL, HINT_UNIFIED },
	{ "[GC", NULL, HINT_LEGACY },
	{ "[Full GC", NULL, HINT_LEGACY },
	{ "[CMS-", NULL, HINT_LEGACY },
	{ "[ParNew", NULL, HINT_LEGACY },
	{ "[DefNew", NULL, HINT_LEGACY },
	{ "[PSYoung", NULL, HINT_LEGACY },
	{ "[Pause ", NULL, HINT_LEGACY },
	{ "[Concurrent ", NULL, HINT_LEGACY },
	{ "GC log", NULL, HINT_LEGACY },
	{ "Total time", NULL, HINT_LEGACY },
	{ "Application time", NULL, HINT_LEGACY },
	{ "VM (", NULL, HINT_LEGACY },
	{ "CommandLine", NULL, HINT_LEGACY },
	{ "Heap", NULL, HINT_LEGACY },
	{ "K, used", NULL, HINT_LEGACY },
	{ "MemoryError", NULL, HINT_NOTABLE },
	{ "Failed to start", NULL, HINT_NOTABLE },
	{ "Native memory", NULL, HINT_NOTABLE },
	{ "Cannot create", NULL, HINT_NOTABLE },
	{ "Pause ", NULL, HINT_NOTABLE },
	{ 0 },
};

ALWAYS_INLINE unsigned hint_at(struct span text)
{
	static struct rule_index index = { { keywords } };
	const struct rule *keyword = rule_take(&index, &text);

	if (keyword)
		return (unsigned)keyword->argument;
	return span_take(&text, "[") && is_digit(peek(text)) && !span_starts(text, "0x")
		       ? HINT_UNIFIED
		       : 0;
}

/* Each keyword begins with a capital or a bracket, which follows Z in ASCII. */
unsigned hints_in(struct span text)
{
	size_t length = span_length(text);
	char padded[16] = "";
	unsigned hints = 0;

	if (length < sizeof padded)
		text = (struct span){ padded, mempcpy(padded, text.at, length) };
	for (size_t done = 0; done < length; done += 16) {
		/* The last block overlaps the one before. */
		const char *at = done > 0 && done + 16 > length ? text.end - 16 : text.at + done;
		sixteen_bytes bytes = load_sixteen(at);

		for (unsigned found = bits_of((bytes >= 'A') & (bytes <= '[')); found;
		     found &= found - 1)
			hints |= hint_at((struct span){ at + __builtin_ctz(found), text.end });
	}
	return hints;
}

bool holds_record(struct span text)
{
	unsigned hints = hints_in(text);

	return (hints & HINT_UNIFIED && find_unified(text)) ||
	       (hints & HINT_LEGACY && find_legacy(text, true));
}

bool continues_record(struct span text)
{
	static struct pattern figures = {
		"\\[Eden: |\\d (?:secs|ms)\\]|K, used |^ *\\d+[.,]\\d{3}: |\\(ms\\):"
	};

	return pattern_find(&figures, text, NULL);
}

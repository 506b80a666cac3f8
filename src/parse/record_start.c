#include "parse/record_start.h"

#include "base/pattern.h"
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

/* The patterns above are tried at every digit; this one only at brackets and some capitals. */
bool may_hold_record(struct span text)
{
	static struct pattern words = {
		"\\[(?:\\d|gc|safepoint|GC|Full GC|CMS-|ParNew|DefNew|PSYoung|Pause |Concurrent )|"
		"GC(?:\\(| log)|Using [A-Z]|Total time|Application time|VM \\(|CommandLine|Heap|K, used"
	};

	return pattern_find(&words, text, NULL);
}

bool holds_record(struct span text)
{
	return may_hold_record(text) && (find_unified(text) || find_legacy(text, true));
}

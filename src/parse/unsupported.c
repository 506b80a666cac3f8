#include "parse/unsupported.h"

#include "base/memory.h"
#include "base/pattern.h"

/* One for each group of the pattern below. */
static const struct unsupported_format formats[] = {
	{ "a JFR recording, not a GC log; read it with the JDK's jfr tool", true },
	{ "a heap dump, not a GC log; open it in a heap analyzer", true },
	{ "an OpenJ9 (IBM J9) log; gcsift reads only HotSpot's" },
	{ "a JRockit log; gcsift reads only HotSpot's" },
	{ "a Go gctrace log; gcsift reads only HotSpot's" },
};

const struct unsupported_format *unsupported_format_of(const struct line *line)
{
	/* The NULs in JFR's magic number and version are gone by now. */
	static struct pattern signs = {
		"^(FLR[\\x01-\\x09])|^(JAVA PROFILE 1\\.0)|"
		"(<verbosegc |<af type=|<gc-(?:start|op) id=|<AF\\[\\d+\\]: )|"
		"(\\[memory ?\\] ?(?:\\[[OY]C#|<start>|GC mode|Running with|\\d+[.,]\\d{3}[-:]))|"
		"(gc \\d+ @\\d+\\.\\d+s \\d+%: )"
	};
	struct span groups[MAX_GROUPS];

	if (!pattern_find(&signs, line->text, groups))
		return NULL;
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (!span_empty(groups[i + 1]) && (!formats[i].is_binary || line->number == 1))
			return &formats[i];
	return NULL;
}

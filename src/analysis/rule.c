#include "analysis/rule.h"

#include "base/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void say(char **text, const char *format, ...)
{
	char *before = *text, *more;
	va_list arguments;

	va_start(arguments, format);
	if (vasprintf(&more, format, arguments) < 0)
		more = NULL;
	va_end(arguments);
	*text = xasprintf("%s%s", before ? before : "", (char *)must_exist(more));
	free(before);
	free(more);
}

bool holds(struct verdict *verdict, enum severity severity, const struct moment *moment)
{
	verdict->severity = severity;
	if (moment)
		verdict->moment = *moment;
	return true;
}

struct words counted(int64_t count, const char *noun)
{
	return words_of("%.13s %.24s%s", COUNT(count), noun, count == 1 ? "" : "s");
}

struct sightings joined(struct sightings a, struct sightings b)
{
	struct sightings both = a.count == 0 || b.max > a.max ? b : a;

	both.count = a.count + b.count;
	both.total = a.total + b.total;
	return both;
}

double share_of_time(const struct dossier *dossier, double ns)
{
	return ratio(to_s(ns), dossier->figures[FIGURE_OBSERVED_S]);
}

int64_t collections_of(const struct dossier *dossier)
{
	const struct sightings *of_kind = dossier->evidence->pauses.of_kind;

	return of_kind[PAUSE_YOUNG].count + of_kind[PAUSE_MIXED].count + of_kind[PAUSE_FULL].count;
}

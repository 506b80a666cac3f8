#include "report/wording.h"

#include "base/date.h"
#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void phrase_add(struct phrase *phrase, const char *separator, const char *format, ...)
{
	char *before = phrase->text, *part;
	va_list arguments;

	va_start(arguments, format);
	part = must_exist(vasprintf(&part, format, arguments) < 0 ? NULL : part);
	va_end(arguments);
	phrase->text = before ? xasprintf("%s%s%s", before, separator, part) : xstrdup(part);
	free(before);
	free(part);
}

char *phrase_finish(struct phrase *phrase)
{
	return phrase->text ? phrase->text : xstrndup("", 0);
}

const char *plural(double count)
{
	return count == 1 ? "" : "s";
}

struct words date_to_the_second(int64_t wall_ns)
{
	struct words words = date_text(wall_ns);

	*strchrnul(words.text, '.') = '\0';
	return words;
}

static const char *file_title(const char *file)
{
	return !file || strcmp(file, "-") == 0 ? "stdin" : file;
}

char *run_name(const struct run *run)
{
	struct phrase name = { 0 };

	if (known(run->id))
		phrase_add(&name, "", "run %" PRId64, run->id);
	phrase_add(&name, " ", "%s", run->label ? run->label : file_title(run->first_file));
	if (run->host)
		phrase_add(&name, " ", "on %s", run->host);
	return phrase_finish(&name);
}

char *run_description(const struct study *study)
{
	const struct run *run = &study->run;
	const struct diagnosis *diagnosis = study->diagnosis;
	double elapsed_s = diagnosis->figures[FIGURE_ELAPSED_S];
	struct phrase phrase = { 0 };

	phrase_add(&phrase, "", "%s%s", run->facts[FACT_GENERATIONAL] == 1 ? "Generational " : "",
		   run->collector ? collector_titles[run->collector] : "Unknown collector");
	if (known(run->jdk))
		phrase_add(&phrase, ", ", "JDK %" PRId64, run->jdk);
	if (known(run->facts[FACT_PID]))
		phrase_add(&phrase, ", ", "pid %" PRId64, run->facts[FACT_PID]);
	if (run->format == FORMAT_JSTAT)
		phrase_add(&phrase, ", ", "jstat samples");
	phrase_add(&phrase, ", ", "%s",
		   isnan(elapsed_s) ? "no time stamps" : human_duration(elapsed_s * NS_PER_S).text);
	if (known(diagnosis->first.wall_ns))
		phrase_add(&phrase, " ", "from %s UTC",
			   date_to_the_second(diagnosis->first.wall_ns).text);
	return phrase_finish(&phrase);
}

static const char *short_file(const struct run *run, const char *file)
{
	const char *slash = run->first_file ? strrchr(run->first_file, '/') : NULL;
	size_t folder_length = slash ? (size_t)(slash + 1 - run->first_file) : 0;

	return slash && strncmp(file, run->first_file, folder_length) == 0 ? file + folder_length
									   : file_title(file);
}

char *place_text(const struct run *run, const struct citation *citation)
{
	struct phrase phrase = { 0 };

	if (citation->file)
		phrase_add(&phrase, "", "%s", short_file(run, citation->file));
	if (citation->file && citation->line > 0)
		phrase_add(&phrase, ":", "%" PRId64, citation->line);
	if (known(citation->wall_ns))
		phrase_add(&phrase, ", ", "%s UTC", date_to_the_second(citation->wall_ns).text);
	else if (known(citation->uptime_ns))
		phrase_add(&phrase, ", ", "uptime %s", human_duration(citation->uptime_ns).text);
	return phrase_finish(&phrase);
}

char *unknown_reason(const struct study *study, enum figure figure)
{
	const char *flags = logging_flags_for(&study->run, figure_table[figure].need);

	if ((figure_table[figure].traits & TRAIT_OF_PAUSES) &&
	    study->diagnosis->figures[FIGURE_PAUSE_COUNT] == 0)
		return xstrdup("there was no pause");
	return flags ? xasprintf("log with %s", flags) : xstrdup("the log holds too little");
}

/* Ends the sentence with the place of the first of `count` things. */
static char *finish_with_place(struct phrase *phrase, const struct run *run, double count,
			       const struct citation *first)
{
	char *place = place_text(run, first);

	if (*place)
		phrase_add(phrase, " ", "(%s%s)", count > 1 ? "first at " : "", place);
	phrase_add(phrase, "", ".");
	free(place);
	return phrase_finish(phrase);
}

char *unread_sentence(const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	double count = diagnosis->figures[FIGURE_UNREAD_LINES];
	struct phrase phrase = { 0 };

	if (diagnosis->unread.count == 0)
		return NULL;
	phrase_add(&phrase, "", "%s GC line%s not understood, so pauses may be missing",
		   human_count(count).text, count == 1 ? " was" : "s were");
	return finish_with_place(&phrase, &study->run, count, &diagnosis->unread.items[0].citation);
}

char *gaps_sentence(const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	size_t count = diagnosis->gaps.count;
	struct phrase phrase = { 0 };
	int64_t total_ns = 0;

	if (count == 0)
		return NULL;
	for (size_t i = 0; i < count; i++)
		total_ns = plus(total_ns, diagnosis->gaps.items[i].duration_ns);
	phrase_add(&phrase, "", "The log has %zu gap%s of %s, which the figures leave out", count,
		   plural(count),
		   known(total_ns) ? human_duration(total_ns).text : "unknown length");
	return finish_with_place(&phrase, &study->run, count, &diagnosis->gaps.items[0].citation);
}

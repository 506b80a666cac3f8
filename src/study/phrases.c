#include "study/phrases.h"

#include "base/date.h"
#include "base/short_text.h"
#include "hotspot/collector.h"
#include "study/verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *left, const void *right)
{
	char **a = *(char **const *)left, **b = *(char **const *)right;
	int order = strcmp(*a, *b);

	return order ? order : a < b ? -1 : 1;
}

void number_duplicates(char **names, size_t count)
{
	char ***sorted = xcalloc(count + 1, sizeof *sorted);

	for (size_t i = 0; i < count; i++)
		sorted[i] = &names[i];
	qsort(sorted, count, sizeof *sorted, by_name);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && strcmp(*sorted[first], *sorted[end]) == 0)
			end++;
		for (size_t i = first; end - first > 1 && i < end; i++) {
			char *shared = *sorted[i];

			*sorted[i] = xasprintf("%s #%zu", shared, i - first + 1);
			free(shared);
		}
	}
	free(sorted);
}

const char *plural(double count)
{
	return count == 1 ? "" : "s";
}

struct short_text bound_words(int64_t ns)
{
	return ns < NS_PER_S ? short_text_of("%g ms", (double)ns / NS_PER_MS)
			     : short_text_of("%g s", (double)ns / NS_PER_S);
}

struct short_text date_to_the_second(int64_t wall_ns)
{
	struct short_text words = date_text(wall_ns);

	*strchrnul(words.text, '.') = '\0';
	return words;
}

static const char *file_title(const char *file)
{
	return !file || strcmp(file, "-") == 0 ? "stdin" : file;
}

char *run_name(const struct run *run)
{
	struct strbuf name = { 0 };

	if (known(run->id))
		strbuf_addf(&name, "run %" PRId64, run->id);
	strbuf_join(&name, " ", "%s", run->label ? run->label : file_title(run->first_file));
	if (run->host)
		strbuf_join(&name, " ", "on %s", run->host);
	return strbuf_finish(&name);
}

static const char *short_file(const struct run *run, const char *file)
{
	const char *slash = run->first_file ? strrchr(run->first_file, '/') : NULL;
	size_t folder_length = slash ? (size_t)(slash + 1 - run->first_file) : 0;

	return slash && strncmp(file, run->first_file, folder_length) == 0 ? file + folder_length
									   : file_title(file);
}

char *line_text(const struct run *run, const struct citation *citation)
{
	struct strbuf phrase = { 0 };

	if (citation->file)
		strbuf_addf(&phrase, "%s", short_file(run, citation->file));
	if (citation->file && citation->line > 0)
		strbuf_join(&phrase, ":", "%" PRId64, citation->line);
	return strbuf_finish(&phrase);
}

struct short_text time_text(const struct citation *citation)
{
	if (known(citation->wall_ns))
		return short_text_of("%s UTC", date_to_the_second(citation->wall_ns).text);
	if (known(citation->uptime_ns))
		return short_text_of("uptime %s", human_duration(citation->uptime_ns).text);
	return (struct short_text){ "" };
}

char *place_text(const struct run *run, const struct citation *citation)
{
	struct strbuf phrase = { citation->file ? line_text(run, citation) : NULL };

	if (*time_text(citation).text)
		strbuf_join(&phrase, ", ", "%s", time_text(citation).text);
	return strbuf_finish(&phrase);
}

/* Judged by what came of the log, so that nobody is told to add flags that are already there. */
static bool need_is_met(const struct diagnosis *diagnosis, enum log_need need)
{
	const double *figures = diagnosis->figures;

	switch (need) {
	case NEED_CLOCK:
		return !isnan(figures[FIGURE_ELAPSED_S]);
	case NEED_PAUSES:
		return figures[FIGURE_PAUSE_COUNT] == 0 || !isnan(figures[FIGURE_PAUSE_MAX_MS]);
	case NEED_DETAILS:
		return !isnan(figures[FIGURE_PAUSE_USER_MS]) || diagnosis->by_phase.count > 0 ||
		       !isnan(figures[FIGURE_META_PEAK_BYTES]);
	case NEED_AGES:
		return !isnan(figures[FIGURE_TENURING_THRESHOLD_MEAN]);
	default:
		return need == NEED_NOTHING;
	}
}

static char *reason_per_operation(const struct study *study)
{
	if (known(study->run.facts[FACT_WORK]))
		return xstrdup("part of the log is missing, so it does not show all the work");
	return xstrdup(
		known(study->run.id)
			? "ingest the log with --work N; that count serves only without --from and --to"
			: "say how many operations the run did, with --work N");
}

static char *reason_under_jstat(const struct run *run, enum log_need need, bool lacks_clock)
{
	if (lacks_clock)
		return xstrdup("run jstat with -t");
	return xasprintf("jstat does not tell; log with %s",
			 logging_flags_for(run, need > NEED_DETAILS ? need : NEED_PAUSES));
}

char *unknown_reason(const struct study *study, enum figure figure)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	const struct run *run = &study->run;
	const struct figure_info *info = &figure_table[figure];
	enum log_need need = info->need == NEED_CLOCK ? NEED_PAUSES : info->need;
	bool lacks_clock = (info->need == NEED_CLOCK || info->unit == UNIT_BYTES_PER_S) &&
			   !need_is_met(diagnosis, NEED_CLOCK);
	struct strbuf reason = { 0 };

	if (figure == FIGURE_WORK_OPS ||
	    (info->traits & TRAIT_PER_OP && !isnan(diagnosis->figures[figure_total_of(figure)])))
		return reason_per_operation(study);
	if (lacks_pauses_for(diagnosis, figure))
		return xstrdup("there was no pause");
	if (!figure_applies(run, figure))
		return xasprintf("%s does not log it", collector_titles[run->collector]);
	if (run->format == FORMAT_JSTAT)
		return reason_under_jstat(run, need, lacks_clock);
	if (diagnosis->figures[FIGURE_PAUSE_COUNT] == 0 && need != NEED_SAFEPOINTS &&
	    !has_trait(run, TRAIT_NEVER_COLLECTS))
		return xstrdup("there was no collection");
	/* The unified option for a clock asks for the details too. */
	if (!need_is_met(diagnosis, need) && !(lacks_clock && run->format == FORMAT_UNIFIED))
		strbuf_addf(&reason, "log with %s", logging_flags_for(run, need));
	if (lacks_clock)
		strbuf_join(&reason, " ", "%s%s", reason.text ? "" : "log with ",
			    logging_flags_for(run, NEED_CLOCK));
	return reason.text ? reason.text : xstrdup("the log has too few collections that show it");
}

/* Ends the sentence with the place of the first of `count` things. */
static char *finish_with_place(struct strbuf *phrase, const struct run *run, double count,
			       const struct citation *first)
{
	char *place = place_text(run, first);

	if (*place)
		strbuf_join(phrase, " ", "(%s%s)", count > 1 ? "first at " : "", place);
	strbuf_addf(phrase, ".");
	free(place);
	return strbuf_finish(phrase);
}

char *unread_sentence(const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	double count = diagnosis->figures[FIGURE_UNREAD_LINES];
	struct strbuf phrase = { 0 };

	if (diagnosis->unread.count == 0)
		return NULL;
	strbuf_addf(&phrase, "%s GC line%s not understood, so pauses may be missing",
		    human_count(count).text, count == 1 ? " was" : "s were");
	return finish_with_place(&phrase, &study->run, count, &diagnosis->unread.items[0].citation);
}

char *gaps_sentence(const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	double missing_s =
		diagnosis->figures[FIGURE_ELAPSED_S] - diagnosis->figures[FIGURE_OBSERVED_S];
	size_t count = diagnosis->gaps.count;
	struct strbuf phrase = { 0 };

	if (diagnosis->lost_start) {
		strbuf_addf(&phrase, "The log has lost its start: it begins");
		if (known(diagnosis->first.uptime_ns))
			strbuf_addf(&phrase, " at uptime %s,",
				    human_duration((double)diagnosis->first.uptime_ns).text);
		strbuf_addf(&phrase, " after the JVM's first collection.");
	}
	if (count == 0)
		return phrase.text;
	if (diagnosis->dropped_lines > 0)
		strbuf_join(&phrase, " ",
			    "-Xlog:async dropped %s lines; raise -XX:AsyncLogBufferSize.",
			    human_count((double)diagnosis->dropped_lines).text);
	strbuf_join(&phrase, " ", "The log has %s", count == 1 ? "a gap" : "gaps");
	if (missing_s > 0)
		strbuf_join(&phrase, " ", "of %s%s", human_duration(missing_s * NS_PER_S).text,
			    count == 1 ? "" : " in all");
	strbuf_join(&phrase, ", ", "which the figures leave out");
	return finish_with_place(&phrase, &study->run, count, &diagnosis->gaps.items[0].citation);
}

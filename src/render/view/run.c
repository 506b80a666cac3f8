#include "render/view/run.h"

#include "base/short_text.h"
#include "study/phrases.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOP_ROOT_CAUSES 3
#define LEADING_ROOT_CAUSES 2
#define MOST_PLACES 5
#define NS_PER_DAY (86400 * NS_PER_S)

/* An aside gives the figure scale. The first whose figure is above zero is used. */
static const struct key_figure {
	enum figure figure;
	const char *title;
	struct aside {
		const char *before;
		enum figure figure;
		const char *after;
	} asides[2];
} key_figures[] = {
	{ FIGURE_THROUGHPUT_PCT, "Throughput", { { "", FIGURE_PAUSE_TOTAL_MS, " in pauses" } } },
	{ FIGURE_PAUSE_P99_MS, "Pause p99", { { "median ", FIGURE_PAUSE_P50_MS, "" } } },
	{ FIGURE_PAUSE_MAX_MS, "Longest pause", { { "of ", FIGURE_PAUSE_COUNT, " in all" } } },
	{ FIGURE_FULL_COUNT, "Full GCs", { { "and ", FIGURE_YOUNG_COUNT, " young" } } },
	{ FIGURE_ALLOCATION_BYTES_PER_S,
	  "Allocation",
	  { { "", FIGURE_PROMOTION_BYTES_PER_S, " promoted" },
	    { "", FIGURE_ALLOCATED_BYTES, " in all" } } },
	{ FIGURE_LIVE_SET_BYTES,
	  "Live set",
	  { { "maximum heap ", FIGURE_HEAP_MAX_BYTES, "" },
	    { "of ", FIGURE_HEAP_CAPACITY_BYTES, " committed" } } },
};

char *run_description(const struct study *study)
{
	const struct run *run = &study->run;
	const struct diagnosis *diagnosis = study->diagnosis;
	double elapsed_s = diagnosis->figures[FIGURE_ELAPSED_S];
	struct strbuf phrase = { 0 };

	strbuf_addf(&phrase, "%s%s", run->facts[FACT_GENERATIONAL] == 1 ? "Generational " : "",
		    run->collector ? collector_titles[run->collector] : "Unknown collector");
	if (known(run->jdk))
		strbuf_join(&phrase, ", ", "JDK %" PRId64, run->jdk);
	if (known(run->facts[FACT_PID]))
		strbuf_join(&phrase, ", ", "pid %" PRId64, run->facts[FACT_PID]);
	if (run->format == FORMAT_JSTAT)
		strbuf_join(&phrase, ", ", "jstat samples");
	strbuf_join(&phrase, ", ", "%s",
		    isnan(elapsed_s) ? "no time stamps"
				     : human_duration(elapsed_s * NS_PER_S).text);
	if (known(diagnosis->first.wall_ns))
		strbuf_join(&phrase, " ", "from %s UTC",
			    date_to_the_second(diagnosis->first.wall_ns).text);
	return strbuf_finish(&phrase);
}

static char *short_place(const struct study *study, const struct citation *citation)
{
	const struct citation *first = &study->diagnosis->first, *last = &study->diagnosis->last;
	const char *file = citation->file, *first_file = study->run.first_file;
	bool is_one_day = first->wall_ns / NS_PER_DAY == last->wall_ns / NS_PER_DAY;
	struct short_text when = time_text(citation);
	struct strbuf place = { 0 };

	if (file && first_file && last->file && strcmp(file, first_file) == 0 &&
	    strcmp(file, last->file) == 0)
		strbuf_addf(&place, "line %" PRId64, citation->line);
	else if (file)
		place.text = line_text(&study->run, citation);
	if (*when.text)
		strbuf_join(&place, ", ", "%s",
			    known(citation->wall_ns) && is_one_day ? strchrnul(when.text, ' ') + 1
								   : when.text);
	return place.text;
}

void put_place(json_t *view, const struct study *study, const struct citation *citation)
{
	struct short_text when = time_text(citation);

	/* In a table, pauses close in time must read apart. */
	if (!known(citation->wall_ns) && known(citation->uptime_ns))
		when = short_text_of("uptime %.3f s", (double)citation->uptime_ns / NS_PER_S);
	view_put(view, "when", when.text);
	view_number(view, "time_ns", citation->time_ns);
	view_number(view, "line", citation->file ? citation->line : UNKNOWN);
	view_give(view, "where", line_text(&study->run, citation));
	view_give(view, "place", place_text(&study->run, citation));
	view_give(view, "short_place", short_place(study, citation));
}

void put_reading(json_t *view, const struct diagnosis *diagnosis, enum figure figure)
{
	struct short_text reading = figure_reading(diagnosis, figure);

	view_put(view, "value", reading.text);
	if (is_upper_bound(diagnosis, figure))
		reading = short_text_of("≤ %s",
					figure_words(figure, diagnosis->figures[figure]).text);
	view_put(view, "typeset", reading.text);
}

void put_verdict(json_t *view, enum verdict verdict)
{
	static const char *const titles[VERDICT_COUNT] = { "Healthy", "Unsure", "Warning",
							   "Critical" };

	view_put(view, "verdict", verdict_names[verdict]);
	view_put(view, "verdict_title", titles[verdict]);
}

static void put_incomplete(json_t *view, const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	json_t *part;

	if (diagnosis->unread.count > 0) {
		part = view_add(view, "incomplete");
		view_give(part, "sentence", unread_sentence(study));
		for (size_t i = 0; i < diagnosis->unread.count; i++) {
			json_t *line = view_add(view, "unread");

			view_put(line, "text", diagnosis->unread.items[i].text);
			put_place(line, study, &diagnosis->unread.items[i].citation);
			if (i < MOST_PLACES)
				json_array_append(view_list(part, "lines"), line);
		}
	}
	if (diagnosis->gaps.count > 0) {
		part = view_add(view, "incomplete");
		view_give(part, "sentence", gaps_sentence(study));
		for (size_t i = 0;
		     diagnosis->gaps.count > 1 && i < diagnosis->gaps.count && i < MOST_PLACES;
		     i++) {
			const struct gap *gap = &diagnosis->gaps.items[i];
			json_t *row = view_add(part, "gaps");

			view_duration(row, "length", gap->duration_ns);
			put_place(row, study, &gap->citation);
		}
	}
	if (diagnosis->cut_pause.text) {
		char *place = place_text(&study->run, &diagnosis->cut_pause.citation);

		view_putf(view_add(view, "incomplete"), "sentence",
			  "The log ends inside %s, which the figures leave out (%s).",
			  diagnosis->cut_pause.text, place);
		free(place);
	}
}

void put_run_heading(json_t *view, const struct study *study, const char *name)
{
	const struct finding *finding = verdict_finding(study->diagnosis);
	const char *doubt = unsure_reason(study->diagnosis);

	view_put(view, "name", name);
	view_give(view, "description", run_description(study));
	put_verdict(view, verdict_of(study->diagnosis));
	if (finding)
		view_put(view, "sentence", finding->message);
	else if (doubt)
		view_putf(view, "sentence", "No problems found, but %s.", doubt);
	else
		view_putf(view, "sentence", "No problems found.%s",
			  study->diagnosis->live_set_course == COURSE_UNKNOWN &&
					  figure_applies(&study->run, FIGURE_LIVE_SET_BYTES)
				  ? " Too few old collections ran to judge a leak."
				  : "");
	put_incomplete(view, study);
}

/* jstat's counters run from the JVM's start, however late the capture began. */
static const char *scope_of(const struct study *study, enum figure figure)
{
	if (study->run.format != FORMAT_JSTAT || isnan(study->diagnosis->figures[figure]))
		return NULL;
	return figure_table[figure].traits & TRAIT_TOTAL ? "since the JVM started"
							 : "during the capture";
}

static char *aside_of(const struct study *study, const struct key_figure *key)
{
	const double *figures = study->diagnosis->figures;

	if (isnan(figures[key->figure]))
		return unknown_reason(study, key->figure);
	for (const struct aside *aside = key->asides; aside < key->asides + COUNT_OF(key->asides);
	     aside++)
		if (aside->before && figures[aside->figure] > 0 &&
		    scope_of(study, aside->figure) == scope_of(study, key->figure))
			return xasprintf("%s%s%s", aside->before,
					 figure_words(aside->figure, figures[aside->figure]).text,
					 aside->after);
	return NULL;
}

static void put_key_figures(json_t *view, const struct study *study)
{
	for (const struct key_figure *key = key_figures; key < key_figures + COUNT_OF(key_figures);
	     key++) {
		json_t *item = view_add(view, "key_figures");

		view_put(item, "title", key->title);
		put_reading(item, study->diagnosis, key->figure);
		view_real(item, "exact", study->diagnosis->figures[key->figure]);
		view_put(item, "scope", scope_of(study, key->figure));
		view_give(item, "aside", aside_of(study, key));
		json_put(view, figure_table[key->figure].name, json_incref(item));
	}
}

void put_finding(json_t *view, const struct study *study, const struct finding *finding)
{
	view_put(view, "id", finding->id);
	view_put(view, "severity", severity_names[finding->severity]);
	view_put(view, "message", finding->message);
	view_put(view, "evidence", finding->evidence);
	view_put(view, "remedy", finding->remedy);
	view_put(view, "caused_by", finding->caused_by);
	put_place(view, study, &finding->citation);
}

/* What the verdict rests on: a problem, or else the doubt that makes it unsure. */
static bool leads(const struct diagnosis *diagnosis, const struct finding *finding)
{
	return verdict_finding(diagnosis) ? finding->severity > SEVERITY_INFO
					  : finding == unsure_finding(diagnosis);
}

static void put_findings(json_t *view, const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	json_t *roots = view_list(view, "findings"), *root = NULL;
	int64_t leading = 0, unshown = 0;

	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		if (root && finding->caused_by) {
			json_t *symptom = view_add(root, "symptoms");

			put_finding(symptom, study, finding);
			if (finding->severity > SEVERITY_INFO &&
			    !json_object_get(root, "worst_symptom"))
				json_put(root, "worst_symptom", json_incref(symptom));
			view_flag(view, "has_details", true);
			continue;
		}
		root = json_add_object(roots);
		put_finding(root, study, finding);
		view_flag(root, "is_minor", json_array_size(roots) > TOP_ROOT_CAUSES);
		if (leads(diagnosis, finding) && leading < LEADING_ROOT_CAUSES) {
			view_number(root, "rank", ++leading);
			view_flag(root, "is_headline", finding == verdict_finding(diagnosis));
			json_array_append(view_list(view, "leading"), root);
		} else {
			unshown += finding->severity > SEVERITY_INFO;
			view_flag(view, "has_details", true);
		}
	}
	view_flag(view, "has_problem", verdict_finding(diagnosis));
	if (unshown > 0)
		view_putf(view, "more_problems", "%" PRId64 " more problem%s", unshown,
			  plural((double)unshown));
	if (json_array_size(roots) > TOP_ROOT_CAUSES)
		view_number(view, "minor_findings",
			    (int64_t)json_array_size(roots) - TOP_ROOT_CAUSES);
}

void put_run_summary(json_t *view, const struct study *study, const char *name)
{
	put_run_heading(view, study, name);
	put_key_figures(view, study);
	put_findings(view, study);
	if (study->heap_verdict != HEAP_UNREMARKABLE)
		view_putf(view, "heap_size",
			  "The %s heap is %s for up to %s live; see 'gcsift size'.",
			  human_bytes(study->demand.heap).text,
			  study->heap_verdict == HEAP_TOO_SMALL ? "too small" : "far too large",
			  human_bytes(study->demand.live_high).text);
	if (study->advice)
		put_advice(view, study->advice);
}

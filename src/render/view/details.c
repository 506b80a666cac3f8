/* What follows the first screen of a run. */
#include "base/short_text.h"
#include "render/view/run.h"
#include "study/phrases.h"

#include <math.h>
#include <stdlib.h>

#define MOST_CAUSE_ROWS 6
#define FIRST_INCIDENTS 3

static const struct {
	unsigned mark;
	const char *title;
} failure_marks[] = {
	{ MARK_PROMOTION_FAILED, "promotion failure" },
	{ MARK_CONCURRENT_MODE_FAILURE, "concurrent mode failure" },
	{ MARK_EVACUATION_FAILED, "evacuation failure" },
};

static const char *const outcome_titles[GUARANTEE_OUTCOME_COUNT] = {
	[GUARANTEE_SKIPPED] = "Young GC skipped",
	[GUARANTEE_FULL_AFTER_YOUNG] = "Full GC after young GC",
	[GUARANTEE_FAILED] = "Promotion failure",
	[GUARANTEE_FRAGMENTED] = "Promotion failure by fragmentation",
};

void put_unknown(json_t *view, const char *key, const char *start, const struct study *study,
		 enum figure figure)
{
	char *reason = unknown_reason(study, figure);

	view_putf(view, key, "%s: %s", start, reason);
	free(reason);
}

static void put_pause_totals(json_t *view, const struct study *study)
{
	static const struct {
		enum figure figure;
		const char *title;
	} percentiles[] = {
		{ FIGURE_PAUSE_P50_MS, "median" },
		{ FIGURE_PAUSE_P90_MS, "p90" },
		{ FIGURE_PAUSE_P99_MS, "p99" },
		{ FIGURE_PAUSE_P999_MS, "p99.9" },
	};
	const struct diagnosis *diagnosis = study->diagnosis;
	double pauses = diagnosis->figures[FIGURE_PAUSE_COUNT];
	/* Of fewer than a thousand pauses, the last percentile is simply the longest. */
	size_t count = isnan(diagnosis->figures[FIGURE_PAUSE_P50_MS])
			       ? 0
			       : COUNT_OF(percentiles) - (pauses < 1000);

	if (pauses == 0)
		view_put(view, "pause_totals", "None.");
	else if (isnan(pauses))
		put_unknown(view, "pause_totals", "Unknown", study, FIGURE_PAUSE_COUNT);
	if (!(pauses > 0))
		return;
	view_putf(view, "pause_totals", "%s, taking %s%s%s", human_count(pauses).text,
		  figure_reading(diagnosis, FIGURE_PAUSE_TOTAL_MS).text,
		  study->run.format == FORMAT_JSTAT ? ", since the JVM started" : "",
		  count ? ":" : "");
	for (size_t i = 0; i < count; i++)
		view_addf(view, "percentiles", "%s %s%s", percentiles[i].title,
			  figure_reading(diagnosis, percentiles[i].figure).text,
			  i + 1 < count ? "," : "");
	if (diagnosis->worst_pauses.count == 0)
		put_unknown(view, "no_lengths", "Their lengths are unknown", study,
			    FIGURE_PAUSE_MAX_MS);
}

void put_failures(json_t *view, unsigned marks)
{
	for (size_t i = 0; i < COUNT_OF(failure_marks); i++)
		if (marks & failure_marks[i].mark)
			view_addf(view, "failures", "%s", failure_marks[i].title);
}

static void put_worst_pauses(json_t *view, const struct study *study)
{
	for (size_t i = 0; i < study->diagnosis->worst_pauses.count; i++) {
		const struct cited_pause *pause = &study->diagnosis->worst_pauses.items[i];
		json_t *row = view_add(view, "worst_pauses");

		view_duration(row, "length", pause->duration_ns);
		view_put(row, "kind", pause_kind_names[pause->kind]);
		view_put(row, "cause", pause->cause);
		view_bytes(row, "before", pause->heap.before_bytes);
		view_bytes(row, "after", pause->heap.after_bytes);
		put_place(row, study, &pause->citation);
		put_failures(row, pause->marks);
		if (known(pause->heap.after_bytes))
			view_flag(view, "has_sizes", true);
		if (i == 0)
			json_put(view, "longest_pause", json_incref(row));
	}
}

static void put_histogram(json_t *view, const struct diagnosis *diagnosis)
{
	const struct histogram_bin *bins = diagnosis->histogram.items;
	int64_t most = 0;

	for (size_t i = 0; i < diagnosis->histogram.count; i++)
		most = max_known(most, bins[i].count);
	for (size_t i = 0; i < diagnosis->histogram.count; i++) {
		json_t *row = view_add(view, "histogram");

		view_putf(row, "bound", "<= %s", bound_words(bins[i].up_to_ns).text);
		view_put(row, "count", human_count((double)bins[i].count).text);
		view_real(row, "bar", (double)bins[i].count / (double)most);
	}
}

static void put_tally(json_t *row, const struct tally *tally, double all_ms)
{
	double total_ns = to_double(tally->total_ns), share = 100 * total_ns / (all_ms * NS_PER_MS);

	view_put(row, "name", tally->name);
	view_put(row, "count", human_count((double)tally->count).text);
	view_duration(row, "total", tally->total_ns);
	view_put(row, "share",
		 !isfinite(share)	  ? "-"
		 : share > 0 && share < 1 ? "<1%"
					  : short_text_of("%.0f%%", share).text);
	view_put(row, "mean", human_duration(total_ns / (double)tally->count).text);
	view_duration(row, "longest", tally->max_ns);
}

/* Past the most rows, the rest are added up in one. */
static void put_tallies(json_t *view, const char *key, const struct tallies *tallies, size_t most,
			double all_ms)
{
	size_t shown = tallies->count > most ? most - 1 : tallies->count;
	struct short_text name = short_text_of("%zu others", tallies->count - shown);
	struct tally rest = { name.text, .max_ns = UNKNOWN };

	for (size_t i = 0; i < shown; i++)
		put_tally(view_add(view, key), &tallies->items[i], all_ms);
	for (size_t i = shown; i < tallies->count; i++) {
		rest.count += tallies->items[i].count;
		rest.total_ns = plus(rest.total_ns, tallies->items[i].total_ns);
		rest.max_ns = max_known(rest.max_ns, tallies->items[i].max_ns);
	}
	if (shown < tallies->count)
		put_tally(view_add(view, key), &rest, all_ms);
}

static void put_incidents(json_t *view, const struct study *study)
{
	for (size_t i = 0; i < study->diagnosis->incidents.count; i++) {
		const struct incident *incident = &study->diagnosis->incidents.items[i];
		json_t *row = view_add(view, "incidents");

		view_put(row, "outcome", outcome_titles[incident->outcome]);
		view_duration(row, "length", incident->duration_ns);
		view_bytes(row, "free", incident->old_free_bytes);
		view_bytes(row, "expected", incident->expected_bytes);
		view_flag(row, "is_early", i < FIRST_INCIDENTS);
		put_place(row, study, &incident->citation);
	}
}

static void put_jvm(json_t *view, const struct run *run)
{
	view_put(view, "file", run->first_file);
	view_put(view, "format", log_format_names[run->format]);
	view_put(view, "jvm_version", run->version);
	view_put(view, "host", run->host);
	view_number(view, "processors", run->facts[FACT_CPUS]);
	view_bytes(view, "memory", run->facts[FACT_MEMORY_BYTES]);
	view_put(view, "logged_flags", run->logged_flags);
	view_put(view, "given_flags", run->given_flags);
}

void put_every_figure(json_t *view, const struct study *study)
{
	put_jvm(view, &study->run);
	if (study->run.format == FORMAT_JSTAT)
		view_put(
			view, "scope_note",
			"Counts, totals and mean pauses run from the JVM's start. Throughput, rates, "
			"intervals and sizes cover the capture.");
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
		json_t *row;

		if (isnan(study->diagnosis->figures[figure])) {
			view_add_under_reason(view, "unknown_figures",
					      unknown_reason(study, figure),
					      figure_table[figure].title);
			continue;
		}
		row = view_add(view, "figures");
		view_put(row, "key", figure_table[figure].name);
		view_put(row, "title", figure_table[figure].title);
		put_reading(row, study->diagnosis, figure);
	}
}

void put_run_details(json_t *view, const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	double all_ms = diagnosis->figures[FIGURE_PAUSE_TOTAL_MS];

	put_pause_totals(view, study);
	put_worst_pauses(view, study);
	put_histogram(view, diagnosis);
	put_tallies(view, "kinds", &diagnosis->by_kind, PAUSE_KIND_COUNT, all_ms);
	put_tallies(view, "causes", &diagnosis->by_cause, MOST_CAUSE_ROWS, all_ms);
	put_incidents(view, study);
}

/* What follows the first screen of a run. */
#include "base/date.h"
#include "base/memory.h"
#include "base/short_text.h"
#include "chart/spec.h"
#include "render/html/run_view.h"
#include "study/phrases.h"
#include "study/verdict.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
	unsigned mark;
	const char *title;
} failure_marks[] = {
	{ MARK_PROMOTION_FAILED, "promotion failed" },
	{ MARK_CONCURRENT_MODE_FAILURE, "concurrent mode failure" },
	{ MARK_EVACUATION_FAILED, "evacuation failed" },
};

static const char *const outcome_titles[GUARANTEE_OUTCOME_COUNT] = {
	[GUARANTEE_SKIPPED] = "Young collection skipped",
	[GUARANTEE_FULL_AFTER_YOUNG] = "Full collection after a young one",
	[GUARANTEE_FAILED] = "Promotion failed",
	[GUARANTEE_FRAGMENTED] = "Promotion failed on fragmentation",
};

static void put_citation(json_t *row, const struct run *run, const struct citation *citation)
{
	struct citation line = { UNKNOWN, UNKNOWN, UNKNOWN, citation->file, citation->line };
	struct short_text when = { "" };

	if (known(citation->wall_ns))
		when = short_text_of("%s UTC", date_to_the_second(citation->wall_ns).text);
	else if (known(citation->uptime_ns))
		when = short_text_of("uptime %.3f s", (double)citation->uptime_ns / NS_PER_S);
	view_put(row, "when", when.text);
	view_give(row, "where", place_text(run, &line));
}

static void put_bytes(json_t *row, const char *key, int64_t bytes)
{
	view_put(row, key, known(bytes) ? human_bytes((double)bytes).text : NULL);
}

static void put_worst_pauses(json_t *section, const struct study *study)
{
	json_t *rows = view_list(section, "worst_pauses");

	for (size_t i = 0; i < study->diagnosis->worst_pauses.count; i++) {
		const struct cited_pause *pause = &study->diagnosis->worst_pauses.items[i];
		json_t *row = view_append(rows), *failures = view_list(row, "failures");

		view_put(row, "length", human_duration((double)pause->duration_ns).text);
		view_put(row, "kind", pause_kind_names[pause->kind]);
		view_put(row, "cause", pause->cause);
		put_bytes(row, "before", pause->heap.before_bytes);
		put_bytes(row, "after", pause->heap.after_bytes);
		put_citation(row, &study->run, &pause->citation);
		if (known(pause->heap.after_bytes))
			json_put(section, "has_sizes", json_true());
		for (size_t j = 0; j < COUNT_OF(failure_marks); j++)
			if (pause->marks & failure_marks[j].mark)
				json_array_append_new(failures, view_text(failure_marks[j].title));
	}
}

static void put_kinds(json_t *rows, const struct tallies *kinds)
{
	for (const struct tally *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
		json_t *row = view_append(rows);
		double total_ns = (double)kind->total_ns;

		view_put(row, "kind", kind->name);
		view_put(row, "count", human_count((double)kind->count).text);
		view_put(row, "total", human_duration(total_ns).text);
		view_put(row, "mean", human_duration(total_ns / (double)kind->count).text);
		view_put(row, "longest", human_duration((double)kind->max_ns).text);
	}
}

static void put_incidents(json_t *rows, const struct study *study)
{
	for (size_t i = 0; i < study->diagnosis->incidents.count; i++) {
		const struct incident *incident = &study->diagnosis->incidents.items[i];
		json_t *row = view_append(rows);

		view_put(row, "outcome", outcome_titles[incident->outcome]);
		view_put(row, "length", human_duration((double)incident->duration_ns).text);
		put_bytes(row, "free", incident->old_free_bytes);
		put_bytes(row, "expected", incident->expected_bytes);
		put_citation(row, &study->run, &incident->citation);
	}
}

/* Gathers titles under their reason, so that each logging flag is named once. Frees the reason. */
static void put_under_reason(json_t *groups, char *reason, const char *title)
{
	json_t *text = view_given(reason), *group = NULL;

	for (size_t i = 0; i < json_array_size(groups) && !group; i++)
		if (json_equal(json_object_get(json_array_get(groups, i), "reason"), text))
			group = json_array_get(groups, i);
	if (!group) {
		group = view_append(groups);
		json_put(group, "reason", json_incref(text));
		view_list(group, "titles");
	}
	json_array_append_new(json_object_get(group, "titles"), view_text(title));
	json_decref(text);
}

static bool is_drawn(const struct charts *charts, const struct study *study, const char *name)
{
	for (size_t i = 0; i < charts->count; i++)
		if (charts->items[i]->owner == study && strcmp(charts->items[i]->name, name) == 0)
			return true;
	return false;
}

static void put_left_out(json_t *groups, const struct study *study, const struct charts *charts)
{
	for (const struct chart_spec *spec = run_chart_specs; spec->name; spec++) {
		char *reason = is_drawn(charts, study, spec->name)
				       ? NULL
				       : missing_chart_reason(spec, study);

		if (reason)
			put_under_reason(groups, reason, spec->title);
	}
}

static void put_figures(json_t *view, const struct study *study)
{
	json_t *rows = view_list(view, "figures"), *unknown = view_list(view, "unknown_figures");

	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
		json_t *row;

		if (isnan(study->diagnosis->figures[figure])) {
			put_under_reason(unknown, unknown_reason(study, figure),
					 figure_table[figure].title);
			continue;
		}
		row = view_append(rows);
		view_put(row, "key", figure_table[figure].name);
		view_put(row, "title", figure_table[figure].title);
		view_put(row, "value", typeset_reading(study->diagnosis, figure).text);
	}
}

static void put_fact(json_t *facts, const char *title, const char *text)
{
	json_t *fact = text && *text ? view_append(facts) : NULL;

	if (fact) {
		view_put(fact, "title", title);
		view_put(fact, "value", text);
	}
}

static void put_facts(json_t *facts, const struct run *run)
{
	int64_t cpus = run->facts[FACT_CPUS], memory = run->facts[FACT_MEMORY_BYTES];

	put_fact(facts, "Log", run->first_file);
	put_fact(facts, "Format", log_format_names[run->format]);
	put_fact(facts, "Version", run->version);
	put_fact(facts, "Host", run->host);
	put_fact(facts, "Processors", known(cpus) ? human_count((double)cpus).text : NULL);
	put_fact(facts, "Memory", known(memory) ? human_bytes((double)memory).text : NULL);
	put_fact(facts, "Flags in the log", run->logged_flags);
	put_fact(facts, "Flags given", run->given_flags);
}

static void put_unread(json_t *rows, const struct study *study)
{
	for (size_t i = 0; i < study->diagnosis->unread.count; i++) {
		json_t *row = view_append(rows);

		view_put(row, "text", study->diagnosis->unread.items[i].text);
		put_citation(row, &study->run, &study->diagnosis->unread.items[i].citation);
	}
}

void put_run_details(json_t *view, const struct study *study, const struct charts *charts)
{
	json_t *sections = chart_sections(charts, study);
	json_t *pauses = section_named(sections, pauses_section);
	json_t *promotion = section_named(sections, promotion_section);

	json_put(view, "charted", json_true());
	json_put(view, "sections", sections);
	if (pauses) {
		put_kinds(view_list(pauses, "kinds"), &study->diagnosis->by_kind);
		put_worst_pauses(pauses, study);
	}
	if (promotion)
		put_incidents(view_list(promotion, "incidents"), study);
	put_left_out(view_list(view, "left_out"), study, charts);
	put_figures(view, study);
	put_facts(view_list(view, "facts"), &study->run);
	put_unread(view_list(view, "unread"), study);
}

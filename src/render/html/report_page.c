#include "render/html/report_page.h"

#include "base/shell_word.h"
#include "base/strbuf.h"
#include "chart/catalogue.h"
#include "chart/gnuplot.h"
#include "render/html/chart_view.h"
#include "render/view/fleet.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_RUNS_UNFOLDED 3
#define MOST_LISTED_RUNS 1000

static bool is_drawn(const struct charts *charts, const struct study *study, const char *name)
{
	for (size_t i = 0; i < charts->count; i++)
		if (chart_owner(&charts->items[i]) == study &&
		    strcmp(charts->items[i].spec->name, name) == 0)
			return true;
	return false;
}

/* The chart that shows a finding's evidence: its own if it has one, or else the first of these. */
static const struct {
	const char *finding, *chart;
} evidence_charts[] = {
	{ "memory-leak", "heap" },
	{ "heap-exhausted", "heap" },
	{ "old-growth", "old" },
	{ "humongous-allocation", "old" },
	{ "premature-promotion", "old" },
	{ "promotion-failure", "guarantee" },
	{ "metaspace-threshold", "metaspace" },
	{ "allocation-stall", "stalls" },
	{ NULL, "pauses" },
	{ NULL, "sampled-pauses" },
	{ NULL, "heap" },
};

static void link_finding(json_t *finding, const struct study *study, const struct charts *charts)
{
	const char *id = json_string_value(json_object_get(finding, "id")), *chart = NULL;

	for (size_t i = 0; i < COUNT_OF(evidence_charts) && !chart; i++)
		if ((!evidence_charts[i].finding || strcmp(evidence_charts[i].finding, id) == 0) &&
		    is_drawn(charts, study, evidence_charts[i].chart))
			chart = evidence_charts[i].chart;
	view_put(finding, "shown_in", chart);
}

static void link_findings(json_t *findings, const struct study *study, const struct charts *charts)
{
	for (size_t i = 0; i < json_array_size(findings); i++) {
		json_t *symptoms = json_object_get(json_array_get(findings, i), "symptoms");

		link_finding(json_array_get(findings, i), study, charts);
		for (size_t j = 0; j < json_array_size(symptoms); j++)
			link_finding(json_array_get(symptoms, j), study, charts);
	}
}

static void put_charts(json_t *view, const struct study *study, const struct charts *charts)
{
	json_t *sections = chart_sections(charts, study);
	json_t *pauses = section_named(sections, pauses_section);
	json_t *promotion = section_named(sections, promotion_section);

	view_flag(view, "charted", true);
	json_put(view, "sections", sections);
	link_findings(json_object_get(view, "findings"), study, charts);
	if (pauses)
		view_flag(pauses, "holds_pauses", true);
	if (promotion)
		view_flag(promotion, "holds_incidents", true);
	for (const struct chart_spec *spec = run_chart_specs; spec->name; spec++) {
		char *reason = is_drawn(charts, study, spec->name)
				       ? NULL
				       : missing_chart_reason(spec, study);

		if (reason)
			view_add_under_reason(view, "left_out", reason, spec->title);
	}
}

static void add_word(struct strbuf *words, const char *option, const char *text)
{
	char *word = text ? shell_word(text) : NULL;

	if (word)
		strbuf_join(words, " ", "%s%s", option, word);
	free(word);
}

/* Whether the path is one of the timeline's files, or a folder or an archive that holds one. */
static bool holds_a_file(const char *path, const struct timeline *timeline)
{
	size_t length = strlen(path);
	json_t *files = timeline->files.numbers;

	for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
		const char *file = json_object_iter_key(at);

		if (length > 0 && strncmp(file, path, length) == 0 &&
		    (path[length - 1] == '/' || strchr("/:", file[length])))
			return true;
	}
	return false;
}

/* The arguments that name this run's part of the input. */
static char *input_words(const struct report_input *input, const struct study *study)
{
	struct strbuf words = { 0 };

	add_word(&words, "--started-at ", input->started_at);
	add_word(&words, "--db ", input->db);
	if (input->db)
		strbuf_addf(&words, " --run %" PRId64, study->run.id);
	else
		add_word(&words, "--jvm-flags ", study->run.given_flags);
	for (size_t i = 0; i < input->path_count; i++)
		if (holds_a_file(input->paths[i], study_timeline(study)))
			add_word(&words,
				 input->paths[i][0] == '-' && input->paths[i][1] ? "./" : "",
				 input->paths[i]);
	return strbuf_finish(&words);
}

static void set_view(struct page *page, const struct fleet *fleet, const struct report_input *input,
		     struct fleet_limits limits)
{
	const struct charts *charts = &page->charts;
	json_t *view = fleet_view(fleet, limits), *runs = view_list(view, "runs");
	json_t *histories = view_list(view, "histories");

	page->timelines.count = 0;
	for (size_t i = 0; i < json_array_size(runs); i++) {
		const struct study *study = i < limits.runs ? fleet->members[i].study : limits.also;
		json_t *run = json_array_get(runs, i), *explorer;

		view_flag(run, "open", i == 0 || fleet->count <= MOST_RUNS_UNFOLDED);
		if (!study_timeline(study))
			continue;
		put_run_details(run, study);
		put_every_figure(run, study);
		put_charts(run, study, charts);
		explorer = put_explorer(run, charts, study, &page->timelines);
		if (explorer)
			view_give(explorer, "input", input_words(input, study));
	}
	for (size_t i = 0; i < json_array_size(histories); i++)
		json_put(json_array_get(histories, i), "sections",
			 chart_sections(charts, &fleet->histories.items[i]));
	view_flag(view, "has_briefs", fleet->count > MOST_CHARTED_RUNS);
	if (fleet->count > 1) {
		page_set_view(page, "fleet", view,
			      xasprintf("%s runs", human_count((double)fleet->count).text));
		return;
	}
	json_object_del(json_array_get(runs, 0), "number");
	page_set_view(page, "run", json_incref(json_array_get(runs, 0)),
		      xstrdup(fleet->members->name));
	json_decref(view);
}

int report_page_make(struct page *page, const struct fleet *fleet, const struct report_input *input,
		     struct error *err)
{
	/* The ranking marks further outliers, and a history has charts in place of rows. */
	struct fleet_limits limits = { MOST_LISTED_RUNS, .outliers = 6,
				       .histories = MOST_CHARTED_HISTORIES };

	*page = (struct page){ select_charts(fleet) };
	if (gnuplot_draw(&page->charts, PICTURE_SVG, err) < 0)
		return -1;
	/* The last run has charts, however well it ranks. */
	for (size_t i = 0; i < fleet->count; i++)
		if (study_timeline(fleet->members[i].study))
			limits.also = fleet->members[i].study;
	do {
		set_view(page, fleet, input, limits);
		limits.runs = (limits.runs < fleet->count ? limits.runs : fleet->count) * 2 / 3;
	} while (!page_fit(page) && limits.runs >= MOST_CHARTED_RUNS);
	return 0;
}

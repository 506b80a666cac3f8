#include "render/html/report_view.h"

#include "chart/select.h"
#include "chart/spec.h"
#include "render/html/chart_view.h"

#include <string.h>

#define MOST_RUNS_UNFOLDED 3

/* The ranking marks further outliers, and a history has charts in place of rows. */
static const struct fleet_limits limits = { .runs = SIZE_MAX,
					    .outliers = 6,
					    .histories = MOST_CHARTED_HISTORIES };

static bool is_drawn(const struct charts *charts, const struct study *study, const char *name)
{
	for (size_t i = 0; i < charts->count; i++)
		if (charts->items[i]->owner == study && strcmp(charts->items[i]->name, name) == 0)
			return true;
	return false;
}

static void put_charts(json_t *view, const struct study *study, const struct charts *charts)
{
	json_t *sections = chart_sections(charts, study);
	json_t *pauses = section_named(sections, pauses_section);
	json_t *promotion = section_named(sections, promotion_section);

	view_flag(view, "charted", true);
	json_put(view, "sections", sections);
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

json_t *report_view(const struct fleet *fleet, const struct charts *charts)
{
	json_t *view = fleet_view(fleet, limits), *runs = view_list(view, "runs"), *only;
	json_t *histories = view_list(view, "histories");

	for (size_t i = 0; i < fleet->count; i++) {
		const struct study *study = fleet->members[i].study;
		json_t *run = json_array_get(runs, i);

		view_flag(run, "open", i == 0 || fleet->count <= MOST_RUNS_UNFOLDED);
		if (study_timeline(study)) {
			put_run_details(run, study);
			put_every_figure(run, study);
			put_charts(run, study, charts);
		}
	}
	for (size_t i = 0; i < json_array_size(histories); i++)
		json_put(json_array_get(histories, i), "sections",
			 chart_sections(charts, &fleet->histories.items[i]));
	view_flag(view, "has_briefs", fleet->count > MOST_CHARTED_RUNS);
	if (fleet->count > 1)
		return view;
	only = json_incref(json_array_get(runs, 0));
	json_object_del(only, "number");
	json_decref(view);
	return only;
}

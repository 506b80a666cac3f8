#include "render/html/fleet_view.h"

#include "base/short_text.h"
#include "chart/shortlist.h"
#include "chart/timeline.h"
#include "render/html/run_view.h"
#include "study/phrases.h"

#include <math.h>

#define TOP_OUTLIERS 6
#define MOST_RUNS_UNFOLDED 3

static void put_member(json_t *view, const struct fleet_member *member)
{
	view_put(view, "name", member->name);
	json_put(view, "number", json_integer((json_int_t)member->index + 1));
}

static void put_shares(json_t *shares, const struct fleet *fleet)
{
	for (size_t verdict = VERDICT_COUNT; verdict-- > 0;) {
		json_t *share = fleet->verdict_counts[verdict] ? view_append(shares) : NULL;

		if (share) {
			view_put(share, "verdict", verdict_names[verdict]);
			json_put(share, "count",
				 json_integer((json_int_t)fleet->verdict_counts[verdict]));
		}
	}
}

/* One item for each run, with all its figures that stand out. The ranking marks the rest. */
static void put_outliers(json_t *view, const struct fleet *fleet)
{
	json_t *items = view_list(view, "outliers"), *phrases = NULL;
	json_int_t run_count = 0;

	for (size_t i = 0; i < fleet->outliers.count; i++) {
		const struct outlier *outlier = &fleet->outliers.items[i];

		if ((i == 0 || outlier[-1].member != outlier->member) &&
		    run_count++ < TOP_OUTLIERS) {
			json_t *item = view_append(items);

			put_member(item, outlier->member);
			phrases = view_list(item, "phrases");
		}
		if (run_count <= TOP_OUTLIERS)
			json_array_append_new(phrases, view_text(outlier->phrase));
	}
	if (run_count > TOP_OUTLIERS)
		json_put(view, "more_outliers", json_integer(run_count - TOP_OUTLIERS));
}

/* Marks the key figures that stand out, and adds what the page sorts them by. */
static void put_ranking_row(json_t *view, const struct fleet *fleet,
			    const struct fleet_member *member, size_t *next_outlier)
{
	json_t *tiles = json_object_get(view, "tiles"), *phrases = view_list(view, "phrases");

	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
		double value = member->study->diagnosis->figures[key_figures[i].figure];

		view_put(json_array_get(tiles, i), "order",
			 isnan(value) ? NULL : short_text_of("%.6g", value).text);
	}
	for (; *next_outlier < fleet->outliers.count; ++*next_outlier) {
		const struct outlier *outlier = &fleet->outliers.items[*next_outlier];

		if (outlier->member != member)
			break;
		json_array_append_new(phrases, view_text(outlier->phrase));
		for (size_t i = 0; i < KEY_FIGURE_COUNT; i++)
			if (key_figures[i].figure == outlier->figure)
				json_put(json_array_get(tiles, i), "stands_out", json_true());
	}
}

static void put_runs(json_t *runs, const struct fleet *fleet, const struct charts *charts)
{
	size_t next_outlier = 0;

	for (size_t i = 0; i < fleet->count; i++) {
		const struct fleet_member *member = &fleet->members[i];
		json_t *view = view_append(runs);

		put_member(view, member);
		json_put(view, "rank", json_integer((json_int_t)i + 1));
		json_put(view, "open", json_boolean(i == 0 || fleet->count <= MOST_RUNS_UNFOLDED));
		if (known(member->study->run.id))
			json_put(view, "stored_as", json_integer(member->study->run.id));
		put_run_summary(view, member->study);
		put_ranking_row(view, fleet, member, &next_outlier);
		if (study_timeline(member->study))
			put_run_details(view, member->study, charts);
	}
}

static void put_histories(json_t *view, const struct fleet *fleet, const struct charts *charts)
{
	json_t *items = view_list(view, "histories");
	json_int_t uncharted = 0;

	for (size_t i = 0; i < fleet->histories.count; i++) {
		const struct history *history = &fleet->histories.items[i];
		json_t *sections = chart_sections(charts, history),
		       *item = json_array_get(sections, 0);

		if (item) {
			view_put(item, "history_label", history->label);
			view_put(item, "run_count", human_count((double)history->count).text);
			json_array_append(items, item);
		}
		uncharted += !item;
		json_decref(sections);
	}
	if (uncharted > 0)
		json_put(view, "more_histories", json_integer(uncharted));
}

json_t *fleet_view(const struct fleet *fleet, const struct charts *charts)
{
	json_t *view = json_object(), *titles = view_list(view, "figure_titles");

	view_put(view, "verdict", verdict_names[fleet->members->verdict]);
	view_put(view, "verdict_title", verdict_titles[fleet->members->verdict]);
	view_give(view, "sentence", fleet_sentence(fleet));
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++)
		json_array_append_new(titles, view_text(key_figures[i].title));
	put_shares(view_list(view, "shares"), fleet);
	put_outliers(view, fleet);
	put_histories(view, fleet, charts);
	put_runs(view_list(view, "runs"), fleet, charts);
	json_put(view, "has_briefs", json_boolean(fleet->count > MOST_CHARTED_RUNS));
	return view;
}

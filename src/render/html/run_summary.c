/* The first screen of a run. */
#include "base/memory.h"
#include "base/short_text.h"
#include "render/html/run_view.h"
#include "study/phrases.h"
#include "study/verdict.h"

#include <math.h>
#include <stdlib.h>

#define TOP_ROOT_CAUSES 3

/* What stands under a key figure to give it scale. */
static const struct aside {
	enum figure key, figure;
	const char *before, *after;
} asides[] = {
	{ FIGURE_THROUGHPUT_PCT, FIGURE_PAUSE_TOTAL_MS, "", " in pauses" },
	{ FIGURE_PAUSE_P99_MS, FIGURE_PAUSE_P50_MS, "median ", "" },
	{ FIGURE_PAUSE_MAX_MS, FIGURE_PAUSE_COUNT, "of ", " in all" },
	{ FIGURE_FULL_COUNT, FIGURE_YOUNG_COUNT, "and ", " young" },
	{ FIGURE_ALLOCATION_BYTES_PER_S, FIGURE_PROMOTION_BYTES_PER_S, "", " promoted" },
	{ FIGURE_ALLOCATION_BYTES_PER_S, FIGURE_ALLOCATED_BYTES, "", " in all" },
	{ FIGURE_LIVE_SET_BYTES, FIGURE_HEAP_MAX_BYTES, "maximum heap ", "" },
	{ FIGURE_LIVE_SET_BYTES, FIGURE_HEAP_CAPACITY_BYTES, "of ", " committed" },
};

struct short_text typeset_reading(const struct diagnosis *diagnosis, enum figure figure)
{
	if (is_upper_bound(diagnosis, figure))
		return short_text_of("≤ %s", figure_words(figure, diagnosis->figures[figure]).text);
	return figure_reading(diagnosis, figure);
}

static char *aside_for(const struct study *study, enum figure key)
{
	const double *figures = study->diagnosis->figures;

	if (isnan(figures[key]))
		return unknown_reason(study, key);
	for (const struct aside *aside = asides; aside < asides + COUNT_OF(asides); aside++)
		if (aside->key == key && figures[aside->figure] > 0)
			return xasprintf("%s%s%s", aside->before,
					 figure_words(aside->figure, figures[aside->figure]).text,
					 aside->after);
	return NULL;
}

static void put_key_figures(json_t *tiles, const struct study *study)
{
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
		enum figure figure = key_figures[i].figure;
		json_t *tile = view_append(tiles);

		view_put(tile, "title", key_figures[i].title);
		view_put(tile, "value", typeset_reading(study->diagnosis, figure).text);
		view_give(tile, "aside", aside_for(study, figure));
		json_put(tile, "unknown", json_boolean(isnan(study->diagnosis->figures[figure])));
	}
}

void put_finding(json_t *view, const struct run *run, const struct finding *finding)
{
	view_put(view, "id", finding->id);
	view_put(view, "severity", severity_names[finding->severity]);
	view_put(view, "message", finding->message);
	view_put(view, "evidence", finding->evidence);
	view_put(view, "remedy", finding->remedy);
	view_put(view, "caused_by", finding->caused_by);
	view_give(view, "place", place_text(run, &finding->citation));
}

static void put_findings(json_t *view, const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	json_t *top = view_list(view, "findings"), *more = view_list(view, "more_findings");

	for (size_t i = 0, roots = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		roots += !finding->caused_by;
		put_finding(view_append(roots <= TOP_ROOT_CAUSES ? top : more), &study->run,
			    finding);
	}
	json_put(view, "more_count", json_integer((json_int_t)json_array_size(more)));
}

static void put_advice(json_t *view, const struct advice *advice)
{
	json_t *recommendations = view_list(view, "recommendations");

	view_put(view, "headline", advice->headline);
	view_put(view, "command_line", advice->count > 0 ? advice->command_line : NULL);
	view_put(view, "obstacle", advice->count > 0 ? advice->obstacle : NULL);
	for (size_t i = 0; i < advice->count; i++) {
		json_t *item = view_append(recommendations);

		view_put(item, "flags", advice->items[i].flags);
		view_put(item, "present", advice->items[i].present);
		view_put(item, "reason", advice->items[i].reason);
		view_put(item, "prediction", advice->items[i].prediction);
	}
}

void put_blind_spots(json_t *list, const struct study *study)
{
	char *sentences[] = { unread_sentence(study), gaps_sentence(study) };

	for (size_t i = 0; i < COUNT_OF(sentences); i++)
		if (sentences[i])
			json_array_append_new(list, view_given(sentences[i]));
}

void put_run_summary(json_t *view, const struct study *study)
{
	enum verdict verdict = verdict_of(study->diagnosis);

	view_put(view, "verdict", verdict_names[verdict]);
	view_put(view, "verdict_title", verdict_titles[verdict]);
	view_give(view, "sentence", verdict_sentence(study->diagnosis));
	view_give(view, "description", run_description(study));
	put_key_figures(view_list(view, "tiles"), study);
	put_blind_spots(view_list(view, "blind_spots"), study);
	put_findings(view, study);
	if (study->advice)
		put_advice(view, study->advice);
}

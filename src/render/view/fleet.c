#include "render/view/fleet.h"

#include "base/short_text.h"
#include "study/phrases.h"

#include <math.h>
#include <string.h>

static void put_verdicts(json_t *view, const struct fleet *fleet)
{
	struct strbuf sentence = { 0 };

	strbuf_addf(&sentence, "%s run%s", human_count(fleet->count).text, plural(fleet->count));
	for (size_t verdict = VERDICT_COUNT, said = 0; verdict-- > 0;) {
		size_t count = fleet->verdict_counts[verdict];
		json_t *share;

		if (count == 0)
			continue;
		strbuf_join(&sentence, said++ ? ", " : ": ", "%s %s", human_count(count).text,
			    verdict == VERDICT_WARNING ? "with warnings" : verdict_names[verdict]);
		share = view_add(view, "shares");
		put_verdict(share, verdict);
		view_number(share, "count", (int64_t)count);
	}
	strbuf_addf(&sentence, ".");
	view_give(view, "sentence", sentence.text);
	put_verdict(view, fleet->members->verdict);
}

/* The length of the folder that every name starts with, which a narrow column can do without. */
static size_t shared_folder_length(const struct fleet *fleet)
{
	const char *first = fleet->members[0].name;
	size_t length = strlen(first);

	for (size_t i = 1; i < fleet->count; i++)
		while (strncmp(first, fleet->members[i].name, length) != 0)
			length--;
	while (length > 0 && first[length - 1] != '/')
		length--;
	return length;
}

static void list_within(json_t *view, const char *key, json_t *item, size_t limit)
{
	struct short_text more = short_text_of("more_%s", key);

	if (json_array_size(view_list(view, key)) < limit)
		json_array_append(view_list(view, key), item);
	else
		view_number(view, more.text,
			    json_integer_value(json_object_get(view, more.text)) + 1);
}

static void put_outlier(json_t *run, const struct outlier *outlier)
{
	enum figure figure = outlier->figure;
	json_t *key_figure = json_object_get(run, figure_table[figure].name);

	view_addf(run, "deviations", "%s is %s, against a median of %s", outlier->title,
		  figure_words(figure, outlier->value).text,
		  figure_words(figure, outlier->median).text);
	if (key_figure)
		view_flag(key_figure, "stands_out", true);
}

static void put_runs(json_t *view, const struct fleet *fleet, struct fleet_limits limits)
{
	const struct outlier *outliers = fleet->outliers.items;
	size_t skipped = shared_folder_length(fleet), next = 0;

	for (size_t i = 0; i < fleet->count; i++) {
		const struct fleet_member *member = &fleet->members[i];
		bool is_listed = i < limits.runs || member->study == limits.also;
		json_t *run = json_object();

		if (is_listed)
			put_run_summary(run, member->study, member->name);
		else
			put_run_heading(run, member->study, member->name);
		view_put(run, "short_name", member->name + skipped);
		view_number(run, "rank", (int64_t)i + 1);
		view_number(run, "number", (int64_t)member->index + 1);
		view_number(run, "stored_as", member->study->run.id);
		while (next < fleet->outliers.count && outliers[next].member == member)
			put_outlier(run, &outliers[next++]);
		list_within(view, "runs", run, is_listed ? SIZE_MAX : 0);
		if (json_object_get(run, "deviations"))
			list_within(view, "outliers", run, limits.outliers);
		/* A run that ranks as healthy or critical may still rest on an incomplete log. */
		if (json_object_get(run, "incomplete"))
			list_within(view, "incomplete_runs", run, limits.incomplete);
		if (i == 0)
			json_object_set(view, "columns", json_object_get(run, "key_figures"));
		json_decref(run);
	}
}

static double paused_pct(const struct fleet_member *member)
{
	return 100 - member->study->diagnosis->figures[FIGURE_THROUGHPUT_PCT];
}

static void put_history(json_t *view, const struct history *history, size_t most)
{
	size_t first = history->count > most ? history->count - most : 0;
	double most_paused = 0, most_p99 = 0;

	view_put(view, "label", history->label);
	view_put(view, "run_count", human_count((double)history->count).text);
	if (first > 0)
		view_putf(view, "earlier", "after %s earlier run%s", human_count(first).text,
			  plural(first));
	for (size_t i = first; i < history->count; i++) {
		most_paused = fmax(most_paused, paused_pct(history->items[i]));
		most_p99 = fmax(most_p99,
				history->items[i]->study->diagnosis->figures[FIGURE_PAUSE_P99_MS]);
	}
	for (size_t i = first; i < history->count; i++) {
		const struct diagnosis *diagnosis = history->items[i]->study->diagnosis;
		int64_t wall_ns = member_date_ns(history->items[i]);
		double paused = paused_pct(history->items[i]);
		json_t *row = view_add(view, "rows");

		view_number(row, "stored_as", history->items[i]->study->run.id);
		view_put(row, "date",
			 known(wall_ns) ? date_to_the_second(wall_ns).text : "no date");
		view_put(row, "paused", figure_words(FIGURE_THROUGHPUT_PCT, paused).text);
		view_real(row, "paused_bar", paused / most_paused);
		view_put(row, "p99", figure_reading(diagnosis, FIGURE_PAUSE_P99_MS).text);
		view_real(row, "p99_bar", diagnosis->figures[FIGURE_PAUSE_P99_MS] / most_p99);
	}
}

json_t *fleet_view(const struct fleet *fleet, struct fleet_limits limits)
{
	json_t *view = json_object();

	put_verdicts(view, fleet);
	view_put(view, "run_count", human_count((double)fleet->count).text);
	put_runs(view, fleet, limits);
	for (size_t i = 0; i < fleet->histories.count; i++) {
		json_t *history = json_object();

		put_history(history, &fleet->histories.items[i], limits.runs_of_history);
		list_within(view, "histories", history, limits.histories);
		json_decref(history);
	}
	return view;
}

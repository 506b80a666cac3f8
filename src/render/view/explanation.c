#include "render/view/explanation.h"

#include "base/date.h"
#include "base/short_text.h"
#include "study/fleet.h"
#include "study/phrases.h"

#include <stdlib.h>

#define MOST_STOPS 20
#define MOST_RUNS_LISTED 20
/* A part of a stop that is shorter than this is the usual overhead. */
#define NOTABLE_PART_NS (10 * NS_PER_MS)
#define MOST_OF_A_RUN 0.9
#define LONG_PAUSE_NS (100 * NS_PER_MS)

static const char *const answer_styles[ANSWER_COUNT] = { "unsure", "healthy", "warning",
							 "critical" };

static void add_parts(json_t *row, const struct stop *stop)
{
	struct strbuf parts = { 0 };

	if (stop->reach_ns >= NOTABLE_PART_NS)
		strbuf_addf(&parts, "time to safepoint %s",
			    human_duration((double)stop->reach_ns).text);
	if (stop->gc_ns > 0 && stop_other_ns(stop) >= NOTABLE_PART_NS)
		strbuf_join(&parts, ", ", "GC %s", human_duration((double)stop->gc_ns).text);
	if (stop->other_ns >= NOTABLE_PART_NS && parts.text)
		strbuf_join(&parts, ", ", "other work %s",
			    human_duration((double)stop->other_ns).text);
	if (stop->gc_ns >= LONG_PAUSE_NS && known(stop->cpu_ns) && stop->cpu_ns < stop->gc_ns / 2)
		strbuf_join(&parts, "; ", "it had only %s of CPU, so the host held it up",
			    human_duration((double)stop->cpu_ns).text);
	if (stop->guarantee == GUARANTEE_SKIPPED || stop->guarantee == GUARANTEE_FULL_AFTER_YOUNG)
		strbuf_join(&parts, "; ", "the old generation had no room for a young GC");
	view_give(row, "parts", parts.text);
}

static int by_falling_length(const void *left, const void *right)
{
	int order = compare_numbers(stop_length_ns(right), stop_length_ns(left));

	return order ? order : stop_order(left, right);
}

static void put_stops(json_t *view, const struct study *study, bool in_full)
{
	const struct explanation *it = explanation_of(study);
	size_t count = it->stops.count, shown = in_full || count <= MOST_STOPS ? count : MOST_STOPS;
	struct stop *stops = xcalloc(count, sizeof *stops);

	for (size_t i = 0; i < count; i++)
		stops[i] = it->stops.items[i];
	qsort(stops, count, sizeof *stops, by_falling_length);
	qsort(stops, shown, sizeof *stops, stop_order);
	for (size_t i = 0; i < shown; i++) {
		const struct stop *stop = &stops[i];
		json_t *row = view_add(view, "stops");

		view_put(row, "start", stop_time(it, stop->start_ns).text);
		view_duration(row, "length", stop_length_ns(stop));
		view_put(row, "weight", stop_length_ns(stop) >= LONG_PAUSE_NS ? "bold" : NULL);
		view_give(row, "title", stop_title(stop));
		view_give(row, "where", line_text(&study->run, &stop->start));
		put_failures(row, stop->marks);
		if (stop->gc_ns >= LONG_PAUSE_NS) {
			view_bytes(row, "before", stop->heap.before_bytes);
			view_bytes(row, "after", stop->heap.after_bytes);
		}
		add_parts(row, stop);
	}
	if (shown < count)
		view_putf(view, "more_stops", "and %s of at most %s, which --all lists",
			  human_count((double)(count - shown)).text,
			  human_duration((double)stop_length_ns(&stops[shown])).text);
	free(stops);
}

static void put_comparison(json_t *view, const struct study *study)
{
	const struct explanation *it = explanation_of(study);
	const struct diagnosis *diagnosis = study->diagnosis;
	double here_pct = paused_pct_in_span(study), elsewhere_pct = paused_pct_elsewhere(study);
	int64_t longest_ns = 0;

	if (!isnan(here_pct) && !isnan(elsewhere_pct))
		view_addf(view, "comparisons",
			  "Pauses took %s of the span, and %s of the rest of the run.",
			  figure_words(FIGURE_THROUGHPUT_PCT, here_pct).text,
			  figure_words(FIGURE_THROUGHPUT_PCT, elsewhere_pct).text);
	for (size_t i = 0; i < it->stops.count; i++)
		if (it->stops.items[i].type == STOP_PAUSE)
			longest_ns = max_known(longest_ns, it->stops.items[i].gc_ns);
	if (longest_ns > 0) {
		bool is_longest = longest_ns == diagnosis->worst_pauses.items[0].duration_ns;

		view_addf(view, "comparisons",
			  "The longest pause here took %s. Of the run's %s, the median took %s, "
			  "p99 %s, and %s%s.",
			  human_duration((double)longest_ns).text,
			  figure_reading(diagnosis, FIGURE_PAUSE_COUNT).text,
			  figure_reading(diagnosis, FIGURE_PAUSE_P50_MS).text,
			  figure_reading(diagnosis, FIGURE_PAUSE_P99_MS).text,
			  is_longest ? "none longer than this" : "the longest ",
			  is_longest ? "" : figure_reading(diagnosis, FIGURE_PAUSE_MAX_MS).text);
	}
	if (it->is_held_otherwise && it->totals.worst_other->reach_ns >= LONG_PAUSE_NS)
		view_addf(view, "comparisons", "The run's longest time to safepoint is %s.",
			  figure_reading(diagnosis, FIGURE_SAFEPOINT_REACH_MAX_MS).text);
}

static void put_rate(json_t *view, const struct study *study, const char *title, enum figure figure)
{
	const double *figures = explanation_of(study)->lead_up->diagnosis->figures;
	double then = figures[figure];

	if (then > 0 &&
	    figures[FIGURE_ELAPSED_S] < MOST_OF_A_RUN * study->diagnosis->figures[FIGURE_ELAPSED_S])
		view_addf(view, "lead_up", "%s ran at %s, against %s over the whole run.", title,
			  figure_words(figure, then).text,
			  figure_reading(study->diagnosis, figure).text);
}

static void put_lead_up(json_t *view, const struct study *study)
{
	const struct explanation *it = explanation_of(study);
	const double *figures = it->lead_up->diagnosis->figures;
	double limit_bytes = study->diagnosis->figures[FIGURE_HEAP_MAX_BYTES];
	const struct finding *finding;
	const struct study *source;

	view_put(view, "lead_up_length",
		 figure_words(FIGURE_ELAPSED_S, figures[FIGURE_ELAPSED_S]).text);
	if (figures[FIGURE_PAUSE_COUNT] > 0 && study->run.format != FORMAT_JSTAT)
		view_addf(view, "lead_up", "%s pause%s, with %s Full GC%s.",
			  human_count(figures[FIGURE_PAUSE_COUNT]).text,
			  plural(figures[FIGURE_PAUSE_COUNT]),
			  human_count(figures[FIGURE_FULL_COUNT]).text,
			  plural(figures[FIGURE_FULL_COUNT]));
	if (known(it->first_heap_after_bytes) && known(it->last_heap_after_bytes) &&
	    it->first_heap_after_bytes != it->last_heap_after_bytes)
		view_addf(view, "lead_up",
			  "Up to the worst stop, the heap after GC went from %s to %s%s%s.",
			  human_bytes((double)it->first_heap_after_bytes).text,
			  human_bytes((double)it->last_heap_after_bytes).text,
			  limit_bytes > 0 ? ", of at most " : "",
			  limit_bytes > 0 ? human_bytes(limit_bytes).text : "");
	put_rate(view, study, "Allocation", FIGURE_ALLOCATION_BYTES_PER_S);
	put_rate(view, study, "Promotion", FIGURE_PROMOTION_BYTES_PER_S);
	for (size_t i = 0; (finding = explanation_finding(study, i, &source)); i++) {
		json_t *row = view_add(view, "findings");

		put_finding(row, source, finding);
		/* Its time is in UTC, and the stops are not. */
		view_give(row, "place", line_text(&study->run, &finding->citation));
		if (finding->caused_by)
			view_put(row, "remedy", NULL);
	}
}

static void put_limits(json_t *view, const struct study *study)
{
	const struct explanation *it = explanation_of(study);
	int64_t span_ns = 2 * it->stops.around_ns;

	if (it->covered_ns > 0 && it->covered_ns < span_ns - span_ns / 100)
		view_addf(view, "limits", "The log covers %s of the span's %s.",
			  human_duration((double)it->covered_ns).text,
			  human_duration((double)span_ns).text);
	if (it->blind_spot == BLIND_CUT_PAUSE) {
		char *where = line_text(&study->run, &study->diagnosis->cut_pause.citation);

		view_addf(view, "limits", "The log ends inside %s, of unknown length (%s).",
			  study->diagnosis->cut_pause.text, where);
		free(where);
	}
	if (it->has_unread_line)
		view_add_text(view, "limits", unread_sentence(study));
	if (it->answer != ANSWER_NOT_COVERED && it->answer != ANSWER_YES &&
	    isnan(study->diagnosis->figures[FIGURE_SAFEPOINT_COUNT]))
		view_addf(view, "limits",
			  "The log has no safepoints, so a long time to safepoint or a stop "
			  "outside GC would not show; log with %s.",
			  logging_flags_for(&study->run, NEED_SAFEPOINTS));
}

static void put_run(json_t *view, const struct study *study, const char *name, bool in_full)
{
	const struct explanation *it = explanation_of(study);

	view_put(view, "name", name);
	view_give(view, "description", run_description(study));
	put_stops(view, study, in_full);
	put_limits(view, study);
	if (it->covered_ns > 0 || it->stops.count > 0)
		put_comparison(view, study);
	if (it->lead_up && (was_stopped(it) || it->answer == ANSWER_NOT_COVERED))
		put_lead_up(view, study);
}

static void put_moment(json_t *view, const struct explanation *it, bool with_uptime)
{
	struct strbuf moment = { known(it->wall_ns) ? date_in_both_zones(it->wall_ns, it->zone_s)
						    : NULL };

	if (it->uptime_ns >= 0 && (with_uptime || !moment.text))
		strbuf_join(&moment, ", ", "uptime %s", human_duration((double)it->uptime_ns).text);
	view_give(view, "moment", moment.text);
	view_duration(view, "around", it->stops.around_ns);
}

json_t *explanation_view(const struct studies *studies, bool in_full)
{
	size_t *order = explanation_order(studies), count = studies->count, listed = 0, told = 0;
	const struct explanation *first = explanation_of(studies->items[order[0]]);
	char **names = distinct_run_names(studies);
	json_t *view = json_object();

	view_give(view, "answer", answer_sentence(studies, order));
	view_put(view, "style", answer_styles[first->answer]);
	put_moment(view, first, count == 1);
	for (size_t i = 0; i < count; i++) {
		const struct study *study = studies->items[order[i]];
		const struct explanation *it = explanation_of(study);

		if (count > 1 && (in_full || i < MOST_RUNS_LISTED || was_stopped(it))) {
			json_t *row = view_add(view, "fleet");

			view_put(row, "name", names[order[i]]);
			view_put(row, "style", answer_styles[it->answer]);
			view_give(row, "answer", run_answer_sentence(study));
			listed++;
		}
		if (i == 0 || (was_stopped(it) && (in_full || told < MOST_RUNS_IN_FULL))) {
			put_run(view_add(view, "runs"), study, names[order[i]], in_full);
			told++;
		}
		free(names[order[i]]);
	}
	if (count > 1 && listed < count)
		view_number(view, "more_runs", (int64_t)(count - listed));
	free(names);
	free(order);
	return view;
}

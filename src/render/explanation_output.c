#include "render/explanation_output.h"

#include "base/date.h"
#include "render/summary_json.h"
#include "render/template.h"
#include "render/view/explanation.h"

#include <stdlib.h>

static const char *const answer_names[ANSWER_COUNT] = { "not_covered", "no", "partly", "yes" };
static const char *const stop_type_names[STOP_TYPE_COUNT] = { "pause", "safepoint", "stall",
							      "sampled" };

void explanation_print(const struct studies *studies, bool in_full, struct terminal *terminal)
{
	json_t *view = explanation_view(studies, in_full);

	text_fill("{{>explain.txt}}", view, terminal);
}

static json_t *stop_json(const struct stop *stop)
{
	static const char *const cause_keys[STOP_TYPE_COUNT] = { "cause", "operation", "thread",
								 "cause" };
	json_t *object = json_object();

	json_put(object, "type", json_of_text(stop_type_names[stop->type]));
	json_put(object, "kind", json_of_text(stop->kind));
	json_put(object, "cause", json_null());
	json_put(object, cause_keys[stop->type], json_of_text(stop->cause));
	json_put(object, "offset_s", json_of_s(stop->start_ns));
	json_put(object, "length_ms", json_of_ms(stop_length_ns(stop)));
	json_put(object, "time_to_safepoint_ms", json_of_ms(stop->reach_ns));
	json_put(object, "gc_ms", json_of_ms(stop->gc_ns));
	json_put(object, "other_ms", json_of_ms(stop->other_ns));
	json_put(object, "count", json_of_integer(stop->count));
	json_put(object, "heap_before_bytes", json_of_integer(stop->heap.before_bytes));
	json_put(object, "heap_after_bytes", json_of_integer(stop->heap.after_bytes));
	return json_add_place(object, &stop->start);
}

static json_t *lead_up_json(const struct study *study)
{
	static const enum figure figures[] = {
		FIGURE_OBSERVED_S,
		FIGURE_PAUSE_COUNT,
		FIGURE_FULL_COUNT,
		FIGURE_ALLOCATION_BYTES_PER_S,
		FIGURE_PROMOTION_BYTES_PER_S,
	};
	const struct explanation *it = explanation_of(study);
	json_t *object = json_object(), *findings = json_array();
	const struct finding *finding;
	const struct study *source;

	for (size_t i = 0; i < COUNT_OF(figures); i++)
		json_put_figure(object, it->lead_up->diagnosis, figures[i]);
	json_put(object, "first_heap_after_bytes", json_of_integer(it->first_heap_after_bytes));
	json_put(object, "last_heap_after_bytes", json_of_integer(it->last_heap_after_bytes));
	for (size_t i = 0; (finding = explanation_finding(study, i, &source)); i++)
		json_array_append_new(findings, finding_json(finding));
	json_put(object, "findings", findings);
	return object;
}

static void add_moment(json_t *object, const struct explanation *it)
{
	json_put(object, "at", json_of_date(it->wall_ns));
	json_put(object, "utc_offset_s", json_of_integer(it->zone_s));
	json_put(object, "uptime_s", json_of_s(not_negative(it->uptime_ns)));
}

static json_t *run_json(const struct study *study)
{
	const struct explanation *it = explanation_of(study);
	const double *figures = study->diagnosis->figures;
	bool sees_gc = it->answer != ANSWER_NOT_COVERED;
	bool sees_safepoints = sees_gc && !isnan(figures[FIGURE_SAFEPOINT_COUNT]);
	json_t *object = run_identity_json(&study->run);
	char *sentence = run_answer_sentence(study);

	json_put(object, "answer", json_of_text(answer_names[it->answer]));
	json_put(object, "sentence", json_of_text(sentence));
	json_put(object, "was_stopped",
		 sees_gc || was_stopped(it) ? json_boolean(was_stopped(it)) : json_null());
	add_moment(object, it);
	json_put(object, "covered_s", json_of_s(it->covered_ns));
	json_put(object, "gc_ms", json_of_ms(sees_gc ? it->totals.gc_ns : UNKNOWN));
	json_put(object, "time_to_safepoint_ms",
		 json_of_ms(sees_safepoints && !isnan(figures[FIGURE_SAFEPOINT_REACH_MAX_MS])
				    ? it->totals.reach_ns
				    : UNKNOWN));
	json_put(object, "other_ms", json_of_ms(sees_safepoints ? it->totals.other_ns : UNKNOWN));
	json_put(object, "paused_pct", json_of_real(paused_pct_in_span(study)));
	json_put(object, "paused_elsewhere_pct", json_of_real(paused_pct_elsewhere(study)));
	json_put_figure(object, study->diagnosis, FIGURE_PAUSE_P50_MS);
	json_put_figure(object, study->diagnosis, FIGURE_PAUSE_P99_MS);
	json_put_figure(object, study->diagnosis, FIGURE_PAUSE_MAX_MS);
	json_put(object, "stops", JSON_OF_LIST(it->stops, stop_json));
	json_put(object, "lead_up", it->lead_up ? lead_up_json(study) : json_null());
	free(sentence);
	return object;
}

json_t *explanation_json(const struct studies *studies)
{
	size_t *order = explanation_order(studies);
	const struct explanation *first = explanation_of(studies->items[order[0]]);
	json_t *object = json_object(), *runs = json_array();
	char *sentence = answer_sentence(studies, order);

	json_put(object, "schema", json_integer(1));
	json_put(object, "answer", json_of_text(answer_names[first->answer]));
	json_put(object, "sentence", json_of_text(sentence));
	add_moment(object, first);
	json_put(object, "around_s", json_of_s(first->stops.around_ns));
	for (size_t i = 0; i < studies->count; i++)
		json_array_append_new(runs, run_json(studies->items[order[i]]));
	json_put(object, "runs", runs);
	free(sentence);
	free(order);
	return object;
}

#include "render/summary_json.h"

#include "study/fleet.h"

json_t *run_identity_json(const struct run *run)
{
	json_t *object = json_object();

	json_put(object, "id", json_of_integer(run->id));
	json_put(object, "label", json_of_text(run->label));
	json_put(object, "host", json_of_text(run->host));
	json_put(object, "file", json_of_text(run->first_file));
	json_put(object, "collector", json_of_text(collector_names[run->collector]));
	json_put(object, "format", json_of_text(log_format_names[run->format]));
	json_put(object, "jdk", json_of_integer(run->jdk));
	json_put(object, "version", json_of_text(run->version));
	json_put(object, "pid", json_of_integer(run->facts[FACT_PID]));
	json_put(object, "started_at", json_of_date(run->facts[FACT_STARTED_AT]));
	json_put(object, "jvm_flags",
		 json_of_text(run->logged_flags ? run->logged_flags : run->given_flags));
	return object;
}

json_t *finding_json(const struct finding *finding)
{
	json_t *object = json_object();

	json_put(object, "id", json_of_text(finding->id));
	json_put(object, "severity", json_of_text(severity_names[finding->severity]));
	json_put(object, "message", json_of_text(finding->message));
	json_put(object, "evidence", json_of_text(finding->evidence));
	json_put(object, "remedy", json_of_text(finding->remedy));
	json_put(object, "caused_by", json_of_text(finding->caused_by));
	return json_add_place(object, &finding->citation);
}

static json_t *recommendation_json(const struct recommendation *item)
{
	json_t *object = json_object();

	json_put(object, "flags", json_of_text(item->flags));
	json_put(object, "present", json_of_text(item->present));
	json_put(object, "finding", json_of_text(item->finding));
	json_put(object, "reason", json_of_text(item->reason));
	json_put(object, "prediction", json_of_text(item->prediction));
	return object;
}

json_t *recommendations_json(const struct advice *advice)
{
	return advice ? JSON_OF_LIST(*advice, recommendation_json) : json_array();
}

static json_t *bin_json(const struct histogram_bin *bin)
{
	return json_pack("{soso}", "up_to_ms", json_of_ms(bin->up_to_ns), "count",
			 json_of_integer(bin->count));
}

static json_t *tally_json(const struct tally *tally)
{
	json_t *object = json_object();

	json_put(object, "name", json_of_text(tally->name));
	json_put(object, "count", json_of_integer(tally->count));
	json_put(object, "total_ms", json_of_ms(tally->total_ns));
	json_put(object, "max_ms", json_of_ms(tally->max_ns));
	if (tally->nested)
		json_put(object, "nested", json_true());
	return object;
}

static json_t *pause_json(const struct cited_pause *pause)
{
	json_t *object = json_object();

	json_put(object, "pause_ms", json_of_ms(pause->duration_ns));
	json_put(object, "kind", json_of_text(pause_kind_names[pause->kind]));
	json_put(object, "cause", json_of_text(pause->cause));
	json_put(object, "heap_before_bytes", json_of_integer(pause->heap.before_bytes));
	json_put(object, "heap_after_bytes", json_of_integer(pause->heap.after_bytes));
	return json_add_place(object, &pause->citation);
}

static json_t *incident_json(const struct incident *incident)
{
	json_t *object = json_object();

	json_put(object, "outcome", json_of_text(guarantee_outcome_names[incident->outcome]));
	json_put(object, "concurrent_mode_failure",
		 json_boolean(incident->concurrent_mode_failure));
	json_put(object, "pause_ms", json_of_ms(incident->duration_ns));
	json_put(object, "expected_bytes", json_of_integer(incident->expected_bytes));
	json_put(object, "old_free_bytes", json_of_integer(incident->old_free_bytes));
	json_put(object, "young_bytes", json_of_integer(incident->young_bytes));
	return json_add_place(object, &incident->citation);
}

static json_t *ages_json(const struct diagnosis *diagnosis)
{
	json_t *list = json_array();

	for (size_t i = 0; i < diagnosis->age_count; i++) {
		json_t *object = json_add_object(list);

		json_put(object, "age", json_of_integer((int64_t)i + 1));
		json_put(object, "mean_bytes",
			 json_of_figure(FIGURE_PROMOTED_BYTES, diagnosis->mean_age_bytes[i]));
		json_put(object, "survival", json_of_real(diagnosis->survival[i]));
	}
	return list;
}

static json_t *unread_line_json(const struct unread_line *line)
{
	json_t *object = json_add_place(json_object(), &line->citation);

	json_put(object, "text", json_of_text(line->text));
	return object;
}

static json_t *gap_json(const struct gap *gap)
{
	json_t *object = json_add_place(json_object(), &gap->citation);

	json_put(object, "duration_ms", json_of_ms(gap->duration_ns));
	return object;
}

json_t *run_figures_json(const struct study *study)
{
	json_t *object = run_identity_json(&study->run);

	json_put(object, "live_set_course",
		 json_of_text(course_names[study->diagnosis->live_set_course]));
	json_put(object, "heap_size", json_of_text(heap_verdict_names[study->heap_verdict]));
	json_put(object, "verdict", json_of_text(verdict_names[verdict_of(study->diagnosis)]));
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
		json_put_figure(object, study->diagnosis, figure);
	return object;
}

static json_t *run_json(const struct study *study)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	const struct advice *advice = study->advice;
	json_t *object = run_figures_json(study);

	json_put(object, "findings", JSON_OF_LIST(diagnosis->findings, finding_json));
	json_put(object, "advice", recommendations_json(advice));
	json_put(object, "advised_changes", json_of_text(advice ? advice->changes : NULL));
	json_put(object, "advised_flags", json_of_text(advice ? advice->command_line : NULL));
	json_put(object, "histogram", JSON_OF_LIST(diagnosis->histogram, bin_json));
	json_put(object, "by_kind", JSON_OF_LIST(diagnosis->by_kind, tally_json));
	json_put(object, "by_cause", JSON_OF_LIST(diagnosis->by_cause, tally_json));
	json_put(object, "by_phase", JSON_OF_LIST(diagnosis->by_phase, tally_json));
	json_put(object, "by_cycle_step", JSON_OF_LIST(diagnosis->by_cycle_step, tally_json));
	json_put(object, "by_safepoint", JSON_OF_LIST(diagnosis->by_safepoint, tally_json));
	json_put(object, "worst_pauses", JSON_OF_LIST(diagnosis->worst_pauses, pause_json));
	json_put(object, "guarantee_incidents", JSON_OF_LIST(diagnosis->incidents, incident_json));
	json_put(object, "ages", ages_json(diagnosis));
	json_put(object, "unread", JSON_OF_LIST(diagnosis->unread, unread_line_json));
	json_put(object, "gaps", JSON_OF_LIST(diagnosis->gaps, gap_json));
	json_put(object, "dropped_lines", json_of_integer(diagnosis->dropped_lines));
	json_put(object, "cut_pause",
		 diagnosis->cut_pause.text ? unread_line_json(&diagnosis->cut_pause) : json_null());
	json_put(object, "lost_start", json_boolean(diagnosis->lost_start));
	return object;
}

/* Runs are given by their index in "runs". */
static json_t *outlier_json(const struct outlier *outlier)
{
	json_t *object = json_object();

	json_put(object, "run", json_of_integer((int64_t)outlier->member->index));
	json_put(object, "figure", json_of_text(figure_table[outlier->figure].name));
	json_put(object, "value", json_of_figure(outlier->figure, outlier->value));
	json_put(object, "median", json_of_figure(outlier->figure, outlier->median));
	return object;
}

json_t *summary_json(const struct studies *studies)
{
	json_t *runs = json_array(), *ranking = json_array();
	json_t *document = json_pack("{siso}", "schema", 1, "runs", runs);
	struct fleet fleet;

	fleet_init(&fleet, studies);
	for (size_t i = 0; i < fleet.count; i++) {
		json_array_append_new(runs, run_json(studies->items[i]));
		json_array_append_new(ranking, json_of_integer((int64_t)fleet.members[i].index));
	}
	if (fleet.count > 1)
		json_put(document, "fleet",
			 json_pack("{sOso}", "ranking", ranking, "outliers",
				   JSON_OF_LIST(fleet.outliers, outlier_json)));
	json_decref(ranking);
	fleet_release(&fleet);
	return document;
}

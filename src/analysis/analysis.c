#include "analysis/analysis.h"

#include "analysis/findings.h"

#include <stdlib.h>

struct analysis {
	const struct run *run;
	struct aftermath last;
	struct evidence evidence;
};

static const struct effect no_effect = {
	.allocated_bytes = UNKNOWN,
	.interval_ns = UNKNOWN,
	.promoted_bytes = UNKNOWN,
	.direct_old_bytes = UNKNOWN,
	.live_bytes = UNKNOWN,
	.padded_average_bytes = UNKNOWN,
	.expected_bytes = UNKNOWN,
	.old_free_bytes = UNKNOWN,
};

static const struct aftermath no_aftermath = {
	.kind = PAUSE_OTHER,
	.duration_ns = UNKNOWN,
	.heap = { UNKNOWN, UNKNOWN, UNKNOWN },
	.young = { UNKNOWN, UNKNOWN, UNKNOWN },
	.old = { UNKNOWN, UNKNOWN, UNKNOWN },
	.humongous_bytes = UNKNOWN,
};

struct analysis *analysis_new(const struct run *run)
{
	struct analysis *analysis = xcalloc(1, sizeof *analysis);

	analysis->run = run;
	analysis->last = no_aftermath;
	geometry_init(&analysis->evidence.geometry);
	geometry_read_flags(&analysis->evidence.geometry, run);
	flow_init(&analysis->evidence.flow);
	live_set_break(&analysis->evidence.live_set);
	return analysis;
}

static bool empties_young(const struct pause *pause)
{
	return pause->kind == PAUSE_YOUNG || pause->kind == PAUSE_MIXED ||
	       pause->kind == PAUSE_FULL || pause->marks & MARK_HOLDS_YOUNG;
}

static void take_collection(struct evidence *evidence, const struct scene *scene,
			    struct effect *effect)
{
	const struct run *run = scene->run;

	if (has_guarantee(run) || run->collector == COLLECTOR_UNKNOWN)
		guarantee_take(&evidence->guarantee, scene, &evidence->geometry, effect);
	geometry_take_pause(&evidence->geometry, scene);
	tenuring_take(&evidence->tenuring, scene, &evidence->geometry, effect);
}

static void remember(struct aftermath *last, const struct scene *scene)
{
	*last = (struct aftermath){
		.kind = scene->pause->kind,
		.marks = scene->pause->marks,
		.duration_ns = scene->event->duration_ns,
		.heap = *scene->heap,
		.young = *scene->young,
		.old = *scene->old,
		.humongous_bytes = scene->pause->spaces[SPACE_HUMONGOUS].after_bytes,
	};
}

static void take_pause(struct analysis *analysis, const struct event *event, struct effect *effect)
{
	struct evidence *evidence = &analysis->evidence;
	const struct pause *pause = &event->pause;
	struct scene scene = {
		.run = analysis->run,
		.event = event,
		.pause = pause,
		.heap = &pause->spaces[SPACE_HEAP],
		.young = &pause->spaces[SPACE_YOUNG],
		.old = &pause->spaces[SPACE_OLD],
		.cause = pauses_take(&evidence->pauses, event),
		.last = &analysis->last,
	};

	if (scene.cause == CAUSE_UNSTATED)
		scene.cause = triggers_infer_cause(analysis->run, pause);
	safepoints_take_pause(&evidence->safepoints, event);
	effort_take(&evidence->effort, &scene);
	cycles_take_pause(&evidence->cycles, &scene);
	flow_take_pause(&evidence->flow, &scene, effect);
	if (empties_young(pause))
		take_collection(evidence, &scene, effect);
	else
		geometry_take_heap(&evidence->geometry, scene.heap);
	live_set_take_pause(&evidence->live_set, &scene, effect);
	triggers_take_pause(&evidence->triggers, &scene, effect);
	if (empties_young(pause))
		remember(&analysis->last, &scene);
}

static void take_cycle(struct analysis *analysis, const struct event *event, struct effect *effect)
{
	struct evidence *evidence = &analysis->evidence;

	cycles_take_cycle(&evidence->cycles, event);
	geometry_take_other(&evidence->geometry, event);
	flow_take_cycle(&evidence->flow, analysis->run, event, effect);
	live_set_take_cycle(&evidence->live_set, analysis->run, event, effect);
	triggers_take_cycle(&evidence->triggers, analysis->run, event);
}

static void take_gap(struct analysis *analysis)
{
	struct evidence *evidence = &analysis->evidence;

	analysis->last = no_aftermath;
	pauses_break(&evidence->pauses);
	cycles_break(&evidence->cycles);
	triggers_break(&evidence->triggers);
	flow_break(&evidence->flow);
	tenuring_break(&evidence->tenuring);
	live_set_break(&evidence->live_set);
	evidence->samples.running = false;
}

void analysis_take(struct analysis *analysis, const struct event *event, struct effect *effect)
{
	struct evidence *evidence = &analysis->evidence;

	*effect = no_effect;
	coverage_take(&evidence->coverage, event);
	switch (event->type) {
	case EVENT_PAUSE:
		take_pause(analysis, event, effect);
		break;
	case EVENT_CYCLE:
		take_cycle(analysis, event, effect);
		break;
	case EVENT_SAFEPOINT:
		safepoints_take(&evidence->safepoints, event);
		break;
	case EVENT_STALL:
		cycles_take_stall(&evidence->cycles, event);
		break;
	case EVENT_OCCUPANCY:
		geometry_take_other(&evidence->geometry, event);
		flow_take_occupancy(&evidence->flow, analysis->run, event, effect);
		break;
	case EVENT_SAMPLE:
		geometry_take_other(&evidence->geometry, event);
		samples_take(&evidence->samples, event, effect);
		break;
	case EVENT_NOTICE:
		evidence->pauses.hidden |= event->notice.kind == NOTICE_PAUSES_HIDDEN;
		triggers_take_notice(&evidence->triggers, event);
		break;
	case EVENT_GAP:
		take_gap(analysis);
		break;
	case EVENT_FACT:
		if (event->fact.key == FACT_FLAGS || event->fact.key == FACT_GIVEN_FLAGS)
			geometry_read_flags(&evidence->geometry, analysis->run);
		break;
	default:
		break;
	}
}

/* Where the log leaves the pauses out, what only they would show is unknown unless it cannot occur.
 */
static void withhold_hidden_counts(const struct run *run, double *figures)
{
	bool may_be_any = run->collector == COLLECTOR_UNKNOWN;

	if (may_be_any || has_guarantee(run))
		figures[FIGURE_PROMOTION_FAILURES] = figures[FIGURE_GUARANTEE_SKIPS] =
			figures[FIGURE_GUARANTEE_FULLS_AFTER_YOUNG] = NAN;
	if (may_be_any || run->collector == COLLECTOR_CMS)
		figures[FIGURE_CONCURRENT_MODE_FAILURES] = figures[FIGURE_FRAGMENTATION_FAILURES] =
			NAN;
	if (may_be_any || run->collector == COLLECTOR_G1)
		figures[FIGURE_EVACUATION_FAILURES] = NAN;
	if (may_be_any && figures[FIGURE_STALL_COUNT] == 0)
		figures[FIGURE_STALL_COUNT] = figures[FIGURE_STALL_TOTAL_MS] =
			figures[FIGURE_PACING_TOTAL_MS] = NAN;
	if (figures[FIGURE_CYCLE_COUNT] == 0 && run->collector != COLLECTOR_SERIAL &&
	    run->collector != COLLECTOR_PARALLEL)
		figures[FIGURE_CYCLE_COUNT] = NAN;
}

static void report_log(struct evidence *evidence, const struct dossier *dossier,
		       struct diagnosis *diagnosis)
{
	const struct sightings *waste = &evidence->triggers.tlab_waste;

	pauses_report(&evidence->pauses, diagnosis);
	effort_report(&evidence->effort, diagnosis);
	safepoints_report(&evidence->safepoints, diagnosis);
	cycles_report(&evidence->cycles, dossier->run, diagnosis);
	flow_report(&evidence->flow, diagnosis->figures);
	tenuring_report(&evidence->tenuring, diagnosis);
	guarantee_report(&evidence->guarantee, dossier->run, diagnosis);
	live_set_report(&evidence->live_set, &dossier->growth, dossier->heap_bytes, diagnosis);
	diagnosis->figures[FIGURE_TLAB_WASTE_PCT] = ratio(waste->total, (double)waste->count) / 10;
	if (isnan(diagnosis->figures[FIGURE_PAUSE_COUNT]))
		withhold_hidden_counts(dossier->run, diagnosis->figures);
}

struct diagnosis *analysis_diagnose(struct analysis *analysis)
{
	const struct run *run = analysis->run;
	struct evidence *evidence = &analysis->evidence;
	struct diagnosis *diagnosis = diagnosis_new();
	struct dossier dossier = {
		.run = run,
		.evidence = evidence,
		.diagnosis = diagnosis,
		.figures = diagnosis->figures,
		.heap_bytes = real(geometry_heap_limit_bytes(&evidence->geometry, run)),
		.room_bytes = geometry_room_bytes(&evidence->geometry, run),
	};

	dossier.growth =
		live_set_growth(&evidence->live_set, dossier.heap_bytes, dossier.room_bytes);
	coverage_report(&evidence->coverage, diagnosis);
	geometry_report(&evidence->geometry, run, diagnosis->figures);
	diagnosis->totals_span_s = diagnosis->figures[FIGURE_OBSERVED_S];
	if (evidence->samples.count > 0 && evidence->pauses.all.count == 0) {
		samples_report(&evidence->samples, run, diagnosis->figures);
		diagnosis->totals_span_s = to_s(real(evidence->samples.last_ns));
	} else if (run->format != FORMAT_JSTAT) {
		report_log(evidence, &dossier, diagnosis);
	}
	findings_report(&dossier, diagnosis);
	return diagnosis;
}

void analysis_free(struct analysis *analysis)
{
	if (!analysis)
		return;
	coverage_release(&analysis->evidence.coverage);
	pauses_release(&analysis->evidence.pauses);
	effort_release(&analysis->evidence.effort);
	safepoints_release(&analysis->evidence.safepoints);
	cycles_release(&analysis->evidence.cycles);
	free(analysis);
}

#include "study/study.h"

#include "base/memory.h"
#include "study/fleet.h"

#include <stdlib.h>
#include <string.h>

static void *begin_study(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct studies *studies = (struct studies *)sink;
	struct study *study = xcalloc(1, sizeof *study);

	(void)err;
	run_init(&study->run, origin);
	study->earlier_runs = studies->count;
	study->analysis = analysis_new(&study->run);
	if (studies->parts & (STUDY_ADVICE | STUDY_WORKLOAD | STUDY_WORST_WORKLOAD))
		study->workload = workload_new();
	if (studies->observer)
		study->observed = studies->observer->begin(studies->observer);
	*APPEND(studies) = study;
	return study;
}

static int study_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	const struct studies *studies = (struct studies *)sink;
	struct study *study = run;
	struct derived derived;

	(void)err;
	if (event->type == EVENT_FACT || !study->run.first_file)
		run_learn(&study->run, event);
	analysis_take(study->analysis, event, &derived);
	if (study->workload)
		workload_take(study->workload, event, &derived);
	if (studies->parts & STUDY_FINGERPRINT)
		fingerprint_take(&study->fingerprint, event);
	if (studies->observer)
		studies->observer->take(study, event, &derived);
	return 0;
}

void study_diagnose(struct study *study)
{
	diagnosis_free(study->diagnosis);
	study->diagnosis = findings_diagnose(study->analysis);
}

void study_advise(struct study *study)
{
	struct observed_run observed;

	if (!study->workload)
		return;
	observed = observed_of(study);
	study->advice = advise(&observed, &(struct advice_request){ GOAL_THROUGHPUT, NAN });
}

static void drop_workload(struct study *study)
{
	workload_free(study->workload);
	study->workload = NULL;
}

static void keep_the_worst(struct studies *studies, struct study *study)
{
	struct study *other = studies->worst;
	int order = other ? fleet_order(study, other) : -1;

	if (order < 0 || (order == 0 && study->earlier_runs < other->earlier_runs))
		studies->worst = study;
	else
		other = study;
	if (other && other->earlier_runs >= MOST_RUNS_IN_FULL)
		drop_workload(other);
}

static int end_study(struct sink *sink, void *run, struct error *err)
{
	struct studies *studies = (struct studies *)sink;
	struct study *study = run;

	(void)err;
	study_diagnose(study);
	analysis_free(study->analysis);
	study->analysis = NULL;
	if (study->workload) {
		study->demand = demand_of(&study->run, study->diagnosis->figures, study->workload);
		study->heap_verdict =
			heap_verdict_of(&study->run, study->diagnosis, &study->demand);
	}
	if (studies->parts & STUDY_ADVICE)
		study_advise(study);
	if (studies->parts & STUDY_WORST_WORKLOAD)
		keep_the_worst(studies, study);
	else if (!(studies->parts & STUDY_WORKLOAD))
		drop_workload(study);
	if (studies->observer && studies->observer->end)
		studies->observer->end(studies->observer, study);
	return 0;
}

void studies_init(struct studies *studies, unsigned parts)
{
	*studies = (struct studies){ { begin_study, study_event, end_study }, parts };
}

void studies_drop(struct studies *studies, size_t index)
{
	struct study *study = studies->items[index];

	analysis_free(study->analysis);
	diagnosis_free(study->diagnosis);
	advice_free(study->advice);
	workload_free(study->workload);
	if (study->observed)
		studies->observer->release(study->observed);
	fingerprint_release(&study->fingerprint);
	run_release(&study->run);
	free(study);
	studies->count--;
	memmove(studies->items + index, studies->items + index + 1,
		(studies->count - index) * sizeof(struct study *));
}

void studies_release(struct studies *studies)
{
	while (studies->count > 0)
		studies_drop(studies, studies->count - 1);
	free(studies->items);
	studies_init(studies, studies->parts);
}

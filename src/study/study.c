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
	study->analysis = analysis_new(&study->run);
	if (studies->parts & (STUDY_ADVICE | STUDY_WORKLOAD))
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

/* Advice takes up to 3 ms, which is more than reading a short run does. */
static bool needs_advice(const struct studies *studies, const struct study *study)
{
	bool is_earlier = true;

	if (!(studies->parts & STUDY_WORST_ONLY) || studies->count <= MOST_RUNS_IN_FULL)
		return studies->parts & STUDY_ADVICE;
	for (size_t i = 0; i < studies->count; i++) {
		const struct study *other = studies->items[i];

		/* Of two that tie, the earlier ranks first. */
		is_earlier &= other != study;
		if (!other->analysis && fleet_order(other, study) < is_earlier)
			return false;
	}
	return true;
}

static int end_study(struct sink *sink, void *run, struct error *err)
{
	static const struct advice_request by_default = { GOAL_THROUGHPUT, NAN };
	struct studies *studies = (struct studies *)sink;
	struct study *study = run;

	(void)err;
	study_diagnose(study);
	analysis_free(study->analysis);
	study->analysis = NULL;
	if (study->workload) {
		struct observed_run observed = observed_of(study);

		study->demand = observed.demand;
		study->heap_verdict =
			heap_verdict_of(&study->run, study->diagnosis, &study->demand);
		if (needs_advice(studies, study))
			study->advice = advise(&observed, &by_default);
	}
	if (!(studies->parts & STUDY_WORKLOAD)) {
		workload_free(study->workload);
		study->workload = NULL;
	}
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

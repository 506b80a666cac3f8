/* Everything that a report may say about each run, gathered from a stream of events. */
#ifndef GCSIFT_STUDY_STUDY_H
#define GCSIFT_STUDY_STUDY_H

#include "advice/advice.h"
#include "findings/findings.h"
#include "study/fingerprint.h"

#define MOST_RUNS_IN_FULL 3

enum study_part {
	STUDY_ADVICE = 1 << 0,
	STUDY_WORKLOAD = 1 << 1, /* keeps the workload, for advice and predictions of one's own */
	STUDY_FINGERPRINT = 1 << 2,
	/* Keeps the workloads of the first MOST_RUNS_IN_FULL runs and of the worst. */
	STUDY_WORST_WORKLOAD = 1 << 3,
};

/* Parts that were not asked for are NULL or empty. */
struct study {
	struct run run;
	size_t earlier_runs;
	struct analysis *analysis; /* only while the run is open */
	struct diagnosis *diagnosis;
	struct advice *advice; /* for the default goal */
	struct workload *workload;
	/* With advice or a workload. */
	struct demand demand;
	enum heap_verdict heap_verdict;
	struct fingerprint fingerprint;
	void *observed; /* what the observer keeps of the run */
};

static inline struct observed_run observed_of(const struct study *study)
{
	return observe_run(&study->run, study->diagnosis, study->workload);
}

/* Sees each event with what the analysis derived from it. It may be the head of a larger struct. */
struct observer {
	/* Returns what becomes study->observed. */
	void *(*begin)(struct observer *observer);
	void (*take)(struct study *study, const struct event *event, const struct derived *derived);
	/* Called once the study is complete. May be NULL. */
	void (*end)(struct observer *observer, struct study *study);
	void (*release)(void *observed);
};

/* A sink that collects one study for each run. */
struct studies {
	struct sink sink;
	unsigned parts;
	struct observer *observer; /* borrowed, or NULL; set it before the first run */
	struct study **items;
	size_t count, capacity;
	struct study *worst; /* so far, with STUDY_WORST_WORKLOAD */
};

/* Borrowed studies. Starts zeroed; the owner frees `items`. */
struct study_list {
	const struct study **items;
	size_t count, capacity;
};

void studies_init(struct studies *studies, unsigned parts);
/* Releases one whose run has ended. */
void studies_drop(struct studies *studies, size_t index);
void studies_release(struct studies *studies);

/* Gives a run that is still open the diagnosis of its events so far. */
void study_diagnose(struct study *study);
/* Gives a run that has ended its advice, if its workload was kept. */
void study_advise(struct study *study);

#endif

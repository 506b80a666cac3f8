/* Everything that a report may say about each run, gathered from a stream of events. */
#ifndef GCSIFT_STUDY_STUDY_H
#define GCSIFT_STUDY_STUDY_H

#include "advice/advice.h"
#include "analysis/analysis.h"
#include "chart/timeline.h"

enum study_part {
	STUDY_ADVICE = 1 << 0,
	STUDY_WORKLOAD = 1 << 1, /* keeps the profile, for advice and predictions of one's own */
	STUDY_TIMELINE = 1 << 2,
};

/* Parts that were not asked for are NULL. */
struct study {
	struct run run;
	struct analysis *analysis; /* only while the run is open */
	struct diagnosis *diagnosis;
	struct advice *advice; /* for the default goal */
	struct workload *workload;
	struct timeline *timeline;
};

/* A sink that collects one study for each run. */
struct studies {
	struct sink sink;
	unsigned parts;
	struct study **items;
	size_t count, capacity;
};

void studies_init(struct studies *studies, unsigned parts);
void studies_release(struct studies *studies);

#endif

/*
 * What a model provides: flags in, ranges out. One for another family of collectors defines a
 * struct predictor, and is listed in forecaster.c.
 */
#ifndef GCSIFT_PREDICT_PREDICTOR_H
#define GCSIFT_PREDICT_PREDICTOR_H

#include "predict/demand.h"
#include "predict/layout.h"

/* What the models are fitted to. It must outlive them, and so must what it points to. */
struct observed_run {
	const struct run *run;
	const struct diagnosis *diagnosis;
	const double *figures;
	const struct workload *workload;
	struct demand demand;
	struct layout layout;
};

enum goal {
	GOAL_THROUGHPUT,
	GOAL_LATENCY,
	GOAL_FOOTPRINT,
	GOAL_COUNT
};

#define MOST_CANDIDATES 4
/* Shorter pauses may add up to this multiple of the logged ones. */
#define MOST_TOTAL_FOR_LATENCY 1.7

struct search_goal {
	enum goal goal;
	double heap;   /* bytes */
	size_t most;   /* candidates wanted, up to MOST_CANDIDATES */
	bool by_ratio; /* the heap follows a container, so other sizes must be ratios */
};

struct candidate {
	struct jvm_flags flags;	   /* to put after the present ones */
	struct jvm_flags replaced; /* the values in effect now, whether given or not */
	bool is_guess;		   /* the model has not tried the flags */

	/* Only a clear gain, which is sure enough to advise without a trial, has a reason. */
	char *reason;
	char *caveat; /* or NULL */
	struct forecast forecast;
};

/*
 * The best that is safe by the model comes first, and only that can be a clear gain. The rest are
 * of other kinds, for a trial, and may be bolder. Starts zeroed, and owns all that it holds.
 */
struct candidates {
	struct candidate items[MOST_CANDIDATES];
	size_t count;
	char *why_no_gain; /* what to tell a user who gets none of them, or NULL */
};

struct predictor {
	/* Whether it can predict the run's work under that collector. */
	bool (*covers)(const struct run *, enum collector);
	/* One block to free(); or NULL, with a reason to free, where the log does not suffice. */
	void *(*fit)(const struct observed_run *, char **why_not);
	/* Fills what it can of an empty forecast. Fails on flags that make no heap. */
	int (*predict)(const void *model, const struct jvm_flags *, struct forecast *,
		       struct error *);
	/* Within the goal's heap. Smaller heaps come from search_smaller_heaps(). */
	void (*search)(const void *model, const struct search_goal *, struct candidates *);
};

extern const struct predictor contiguous_predictor; /* Serial, Parallel and CMS */
extern const struct predictor g1_predictor;
extern const struct predictor concurrent_predictor; /* ZGC and Shenandoah */

struct observed_run observe_run(const struct run *run, const struct diagnosis *diagnosis,
				const struct workload *workload);
/* The live set, or what a Full GC left if that is more; NAN if the log shows neither. */
double peak_live_bytes(const struct observed_run *observed);
/* How many pauses had Metaspace as their cause. */
double metaspace_pauses(const struct diagnosis *diagnosis);

/* The reason to give where a model needs that many. The caller frees it. */
char *too_few_collections(const struct observed_run *observed, int fewest);
/* For predict(): returns -1. */
int refuse_young_size(double young, double heap, struct error *err);

void candidates_guess(struct candidates *candidates, const char *format, ...) PRINTF_LIKE(2, 3);
/* Leaves them zeroed. */
void candidates_release(struct candidates *candidates);

#endif

/*
 * The one interface to the models: flags in, ranges out. A model for another family of collectors
 * is a folder that defines a struct predictor, and a row in predictor.c.
 */
#ifndef GCSIFT_PREDICT_PREDICTOR_H
#define GCSIFT_PREDICT_PREDICTOR_H

#include "analysis/diagnosis.h"
#include "predict/forecast.h"
#include "predict/workload.h"

/* What the models are fitted to. All of it must outlive them. */
struct observed_run {
	const struct run *run;
	const struct diagnosis *diagnosis;
	const struct workload *workload;
};

enum goal {
	GOAL_THROUGHPUT,
	GOAL_LATENCY,
	GOAL_FOOTPRINT,
	GOAL_COUNT
};

/* The footprint goal accepts this share of the time more in pauses. */
#define FOOTPRINT_SHARE 0.03
#define MOST_CANDIDATES 4

struct search_goal {
	enum goal goal;
	double heap;   /* bytes */
	double live;   /* the highest measurement of the whole run in bytes, or NAN */
	bool by_ratio; /* the heap follows a container, so other sizes must be ratios */

	size_t most; /* candidates wanted, up to MOST_CANDIDATES */
};

struct candidate {
	struct jvm_flags flags;	   /* to put after the present ones */
	struct jvm_flags replaced; /* the values in effect now, whether given or not */
	bool is_clear_gain;	   /* sure enough to advise without a trial */
	char *reason;
	char *caveat; /* or NULL */
	struct forecast forecast;
};

/*
 * The best that is safe by the model comes first. The rest are of other kinds, for a trial, and
 * may be bolder. Starts zeroed, and owns all that it holds.
 */
struct candidates {
	struct candidate items[MOST_CANDIDATES];
	size_t count;
	char *why_no_gain; /* what to tell a user who gets none of them, or NULL */
};

struct predictor {
	/* Whether it can predict the run's work under its own flags followed by these. */
	bool (*covers)(const struct observed_run *, const struct jvm_flags *);
	/* NULL, with a reason that the caller frees, where the log does not suffice. */
	void *(*fit)(const struct observed_run *, char **why_not);
	/* Fills what it can of an empty forecast. Fails on flags that make no heap. */
	int (*predict)(const void *model, const struct jvm_flags *, struct forecast *,
		       struct error *);
	/* Within the goal's heap. Smaller heaps come from search_smaller_heaps(). */
	void (*search)(const void *model, const struct search_goal *, struct candidates *);
	void (*free)(void *model);
};

extern const struct predictor contiguous_predictor; /* Serial, Parallel and CMS */
extern const struct predictor g1_predictor;
extern const struct predictor concurrent_predictor; /* ZGC and Shenandoah */

/* The first that covers the run under these further flags, which may be none; or NULL. */
const struct predictor *predictor_for(const struct observed_run *observed,
				      const struct jvm_flags *flags);
/* As predictor->fit(), after the checks that all models share. The predictor may be NULL. */
void *predictor_fit(const struct predictor *predictor, const struct observed_run *observed,
		    char **why_not);
/* The reason to give where a model needs that many. The caller frees it. */
char *too_few_collections(const struct observed_run *observed, int fewest);
/* Leaves them zeroed. */
void candidates_release(struct candidates *candidates);

#endif

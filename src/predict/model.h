/* The what-if model of one run under Serial, Parallel or CMS. */
#ifndef GCSIFT_PREDICT_MODEL_H
#define GCSIFT_PREDICT_MODEL_H

#include "predict/lifetime.h"
#include "predict/pause_cost.h"

/* The collections that the logged work takes. */
struct outcome {
	double young_count, full_count, cycle_count;
	double promoted_bytes;
	double pause_total_ns;
	double longest_pause_ns; /* after start-up, and forced collections aside */
};

struct model {
	const struct run *run;
	const struct workload *workload;
	struct layout layout;
	struct reconstruction history;
	struct lifetimes lifetimes;
	struct pause_cost cost;
	double eden_use;      /* large objects leave the end of eden empty */
	double cycle_trigger; /* the share of the old generation at which CMS starts */
	double cycle_bytes;   /* allocated during a cycle */

	struct outcome logged, replayed; /* `logged` holds NAN for what the log does not give */
	char *doubt;			 /* why it cannot predict, or NULL */
};

/* Borrows its arguments. NULL, with a reason that the caller frees, where there is no model. */
struct model *model_fit(const struct run *run, const struct diagnosis *diagnosis,
			const struct workload *workload, char **obstacle);
void model_free(struct model *model);

/* The most that may be live at any time, in bytes. */
double model_peak_live(const struct model *model);

#endif

/* The what-if model of one run under Serial, Parallel or CMS. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_MODEL_H
#define GCSIFT_PREDICT_CONTIGUOUS_MODEL_H

#include "predict/contiguous/lifetime.h"
#include "predict/contiguous/pause_cost.h"
#include "predict/predictor.h"

/* The collections that the logged work takes. */
struct gc_totals {
	double young_count, full_count, cycle_count;
	double promoted_bytes;
	double pause_total_ns;
	double longest_pause_ns;
	double longest_later_ns; /* after start-up, and among those that flags can shorten */
	double eden_bytes, survivor_bytes; /* at the end */
};

struct contiguous_model {
	const struct run *run;
	const double *figures;
	const struct workload *workload;
	struct layout layout;
	struct reconstruction work;
	struct lifetimes lifetimes;
	struct pause_cost cost;
	double peak_live;	/* the most that may be live at any time, in bytes */
	double eden_use;	/* large objects leave the end of eden empty */
	double tail_bytes;	/* allocated after the last collection, or NAN */
	double running_byte_ns; /* the application's time for each byte, or NAN */
	double cycle_trigger;	/* the share of the old generation at which CMS starts */
	double cycle_bytes;	/* allocated during a cycle */

	double forced_youngs, forced_fulls; /* the collections that no layout avoids */
	struct gc_totals logged, replayed;  /* `logged` holds NAN for what the log does not give */
	struct gc_totals unchanged; /* the logged flags, with the JVM's sizing simulated too */
	char *mismatch;		    /* how the replay differs from the log, or NULL */
};

#endif

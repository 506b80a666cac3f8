/* The what-if model of one run under Serial, Parallel or CMS. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_MODEL_H
#define GCSIFT_PREDICT_CONTIGUOUS_MODEL_H

#include "predict/contiguous/pause_cost.h"

/* The collections that the logged work takes. */
struct gc_totals {
	double young_count, full_count;
	double promoted_bytes;
	double pause_total_ns;
	double longest_pause_ns;
	double longest_later_ns; /* after start-up, and among those that flags can shorten */
	double eden_bytes, survivor_bytes; /* at the end */
};

/* How the replay differs from the log. */
enum mismatch {
	MISMATCH_NONE,
	MISMATCH_TOO_FEW_COPIES,
	MISMATCH_COUNTS,
	MISMATCH_PROMOTION,
};

struct contiguous_model {
	const struct observed_run *observed;
	const struct run *run; /* these two are the observed ones */
	struct layout layout;
	struct reconstruction work;
	struct lifetimes lifetimes;
	struct pause_cost cost;
	double peak_live;	/* the most that may be live at any time, in bytes */
	double eden_use;	/* large objects leave the end of eden empty */
	double running_byte_ns; /* the application's time for each byte, or NAN */
	double cycle_trigger;	/* the share of the old generation at which CMS starts */
	double cycle_bytes;	/* allocated during a cycle */

	double forced_youngs, forced_fulls; /* the collections that no layout avoids */
	struct gc_totals logged, replayed;  /* `logged` holds NAN for what the log does not give */
	struct gc_totals unchanged; /* the logged flags, with the JVM's sizing simulated too */
	enum mismatch mismatch;
};

/* After the opening words, for a model that has one. The caller frees the text. */
char *mismatch_text(const struct contiguous_model *model, const char *opening);
/* Fills an empty forecast with the ranges of the likely, the best and the worst case. */
void forecast_layout(const struct contiguous_model *model, const struct layout *layout,
		     bool initial_is_given, struct forecast *forecast);
/* As in struct predictor. */
int contiguous_predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		       struct error *err);
void contiguous_search(const void *fitted, const struct search_goal *goal,
		       struct candidates *candidates);

#endif

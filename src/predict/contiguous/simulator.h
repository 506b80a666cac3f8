/* Runs the logged work through the generations of another layout. */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_SIMULATOR_H
#define GCSIFT_PREDICT_CONTIGUOUS_SIMULATOR_H

#include "predict/contiguous/model.h"

/* One choice for each thing that the log leaves open. */
struct scenario {
	enum lifetime_case which;
	double load;	      /* scales the survivors */
	double spread;	      /* see curve_volume() */
	double live;	      /* from 0 at the live set's lower bound to 1 at its upper */
	double old_share;     /* of the old generation that can be used */
	double cycle_time;    /* scales the length of a CMS cycle */
	double build_share;   /* of a logged eden, in which start-up allocates what it keeps */
	bool as_logged;	      /* follow the sizes that the JVM chose as it ran */
	int most_collections; /* beyond this many, one simulated collection stands for several */
};

extern const struct scenario scenarios[CASE_COUNT];

struct gc_totals simulate(const struct contiguous_model *model, const struct layout *layout,
			  const struct scenario *scenario);

#endif

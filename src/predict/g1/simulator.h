/* Plays a profile through G1's policy, pause by pause. */
#ifndef GCSIFT_PREDICT_G1_SIMULATOR_H
#define GCSIFT_PREDICT_G1_SIMULATOR_H

#include "predict/g1/fitted.h"
#include "predict/g1/profile.h"

enum g1_scenario {
	G1_GROWN,	 /* the whole heap is committed */
	G1_AS_COMMITTED, /* it grows as in the log, and where it must */
	G1_GROWING,	 /* from a smaller start than the log has seen */
	G1_STRESSED,	 /* grown, with the highest live set, more survivors and slow marking */
};

struct g1_totals {
	double young_count; /* with the mixed ones */
	double young_ms;
	double cycle_count, full_count;
};

struct g1_totals g1_simulate(const struct g1_profile *profile, const struct g1_settings *settings,
			     enum g1_scenario scenario, const struct g1_case *assumed);

#endif
